"""Least squares and ridge regression."""

from lousa.models.linear.certificate import Orthogonality
from lousa.models.linear.ordinary import LinearRegression
from lousa.models.linear.report import LinearSummary, Predictions
from lousa.models.linear.ridge import Ridge, RidgeCV, ridge_path

__all__ = [
    "LinearRegression",
    "LinearSummary",
    "Orthogonality",
    "Predictions",
    "Ridge",
    "RidgeCV",
    "ridge_path",
]
