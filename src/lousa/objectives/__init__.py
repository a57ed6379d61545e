"""Functions to minimise, each with its derivatives."""

from lousa.objectives.base import FiniteSum, Smooth, TwiceSmooth
from lousa.objectives.differences import central_differences
from lousa.objectives.formula import Formula
from lousa.objectives.function import Function, Fused
from lousa.objectives.losses import LogisticLoss, SquaredLoss, sigmoid
from lousa.objectives.penalties import L1, L2, Penalized, soft_threshold
from lousa.objectives.quadratic import Quadratic

__all__ = [
    "L1",
    "L2",
    "FiniteSum",
    "Formula",
    "Function",
    "Fused",
    "LogisticLoss",
    "Penalized",
    "Quadratic",
    "Smooth",
    "SquaredLoss",
    "TwiceSmooth",
    "central_differences",
    "sigmoid",
    "soft_threshold",
]
