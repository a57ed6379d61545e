"""What least squares and ridge regression share as estimators."""

import warnings
from typing import Any

from lousa.arrays import Array
from lousa.linalg.design import Design
from lousa.models.base import CertificateWarning, Regressor, regression_rows
from lousa.models.linear.certificate import Orthogonality
from lousa.models.linear.solve import Solution, solve
from lousa.validation import one_of


def design_of(X: Any, y: Any, sample_weight: Any, fit_intercept: bool) -> Design:
    centre = bool(one_of(fit_intercept, "fit_intercept", (True, False)))
    return Design(regression_rows(X, y, sample_weight), centre)


class LeastSquaresModel(Regressor):
    _multi_output = True

    coef_: Array
    intercept_: Any
    certificate_: Orthogonality

    def predict(self, X: Any) -> Any:
        rows = self._query_rows(X)
        coef, intercept = self.coef_.T, self.intercept_
        return rows.map(lambda block: block @ coef + intercept)

    def _solve(self, design: Design, alpha: float) -> Solution:
        solution = solve(design, alpha)
        if failure := solution.certificate.failure:
            warnings.warn(str(failure), CertificateWarning, stacklevel=3)
        if design.rows.y.ndim == 1:
            self.coef_, self.intercept_ = solution.coef[:, 0], float(solution.intercept[0])
        else:
            self.coef_, self.intercept_ = solution.coef.T, solution.intercept
        self.certificate_ = solution.certificate
        return solution
