"""Logistic regression, binary and multinomial."""

from lousa.models.logistic.certificate import NewtonDecrement
from lousa.models.logistic.estimator import LogisticRegression, SeparationWarning
from lousa.models.logistic.report import LogisticSummary, Separation

__all__ = [
    "LogisticRegression",
    "LogisticSummary",
    "NewtonDecrement",
    "Separation",
    "SeparationWarning",
]
