"""Local minimisation that checks its answer."""

from lousa.optimize.local.certificate import Certificate
from lousa.optimize.local.constraints import Constraint, at_least, at_most, equal_to
from lousa.optimize.local.entry import maximize, minimize
from lousa.optimize.local.names import METHODS
from lousa.optimize.local.probes import Kind

__all__ = [
    "METHODS",
    "Certificate",
    "Constraint",
    "Kind",
    "at_least",
    "at_most",
    "equal_to",
    "maximize",
    "minimize",
]
