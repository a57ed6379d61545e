"""Standard errors, tests and intervals, shared by least squares and logistic regression."""

from lousa.models.inference.dependencies import Dependency, dependencies
from lousa.models.inference.distributions import critical_value, f_tail, two_sided_tail
from lousa.models.inference.summary import (
    INTERCEPT,
    Coefficient,
    Summary,
    as_level,
    coefficient_names,
    wald_table,
)

__all__ = [
    "INTERCEPT",
    "Coefficient",
    "Dependency",
    "Summary",
    "as_level",
    "coefficient_names",
    "critical_value",
    "dependencies",
    "f_tail",
    "two_sided_tail",
    "wald_table",
]
