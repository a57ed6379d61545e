"""What least squares and ridge regression share as estimators."""

import warnings
from functools import cached_property
from typing import Any

import numpy as np

from lousa.arrays import Vector
from lousa.linalg.design import Design
from lousa.models.base import CertificateWarning, LinearRegressor, regression_rows
from lousa.models.linear.certificate import Orthogonality
from lousa.models.linear.float32 import solve_from_float32
from lousa.models.linear.leave_one_out import leave_one_out
from lousa.models.linear.small import Small
from lousa.models.linear.solution import Solution
from lousa.models.linear.solve import solve
from lousa.validation import one_of


class Problem:
    """The users' data, and the choice of a solver. Each shortcut gives None if in doubt."""

    def __init__(self, X: Any, y: Any, sample_weight: Any, fit_intercept: bool) -> None:
        self.centre = bool(one_of(fit_intercept, "fit_intercept", (True, False)))
        self.rows = regression_rows(X, y, sample_weight)
        with np.errstate(all="ignore"):
            self._small = Small.of(self.rows) if self.centre else None

    @cached_property
    def design(self) -> Design:
        return Design(self.rows, self.centre)

    def solve(self, alpha: float) -> Solution:
        solution = self._small and self._small.solve(alpha)
        if not solution and "design" not in vars(self):  # No float64 Gram matrix is at hand.
            solution = solve_from_float32(self.rows, self.centre, alpha)
        return solution or solve(self.design, alpha)

    def leave_one_out(self, alphas: Vector) -> tuple[Vector, float]:
        """The mean squared error for each alpha, and the unit of its root."""
        errors = self._small.leave_one_out(alphas) if self._small else None
        return leave_one_out(self.design, alphas) if errors is None else (errors, 1.0)


class LeastSquaresModel(LinearRegressor):
    _multi_output = True

    certificate_: Orthogonality

    def _solve(self, problem: Problem, alpha: float) -> Solution:
        solution = problem.solve(alpha)
        if failure := solution.certificate.failure:
            warnings.warn(str(failure), CertificateWarning, stacklevel=3)
        if problem.rows.y.ndim == 1:
            self.coef_, self.intercept_ = solution.coef[:, 0], float(solution.intercept[0])
        else:
            self.coef_, self.intercept_ = solution.coef.T, solution.intercept
        self.certificate_ = solution.certificate
        return solution
