"""Ordinary least squares, with what the data do and do not say about its coefficients."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np

from lousa.arrays import Vector
from lousa.linalg.identification import Identification
from lousa.models.inference import (
    Dependency,
    as_level,
    coefficient_names,
    critical_value,
    dependencies,
)
from lousa.models.linear.model import LeastSquaresModel, Problem
from lousa.models.linear.report import LinearSummary, Predictions, summarise
from lousa.validation import as_count


class LinearRegression(LeastSquaresModel):
    """Minimises Σ w (y − Xβ − b)². Of several minimisers, `coef_` is the shortest."""

    def __init__(self, *, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        problem = Problem(X, y, sample_weight, self.fit_intercept)
        solution = self._solve(problem, 0.0)
        self.rank_ = solution.certificate.rank - problem.centre
        self._residuals = solution.residuals
        self._identification: Any = solution.identification
        return self._fitted_on(problem.rows)

    def summary(
        self, level: float = 0.95, *, target: int = 0, names: Iterable[str] | None = None
    ) -> LinearSummary:
        """Standard errors, tests and intervals for one target; `names` renames the columns."""
        known = self._known()
        coef, intercept = np.atleast_2d(self.coef_), np.atleast_1d(self.intercept_)
        target = as_count(target, "target", at_least=0, at_most=len(coef) - 1)
        names = coefficient_names(names, self._column_names(), known.columns.centre)
        estimates = np.append(intercept[target], coef[target])
        return summarise(known, self._residuals, estimates, target, names, as_level(level))

    def determined(self, X: Any) -> Any:
        """For each row, whether it obeys the training columns' dependencies.

        Elsewhere the data allow any prediction, and `predict` gives just one of them.
        """
        return self._query_rows(X).map(np.asarray, self._known().determines)

    def leverage(self, X: Any) -> Any:
        """h = xᵀ(XᵀWX)⁺x with the intercept; NaN for a row that the data do not determine."""
        rows, known = self._query_rows(X), self._known()
        return rows.map(
            np.asarray, lambda X: np.where(known.determines(X), known.leverage(X), np.nan)
        )

    def predict_interval(self, X: Any, level: float = 0.95) -> Predictions:
        """Each prediction with its standard error and intervals, NaN where they are not known."""
        mean, leverage = self.predict(X), self.leverage(X)
        dof, sd = self._residuals.dof, self._residuals.sd
        critical = critical_value(as_level(level), dof) if dof > 0 else np.nan
        leverage, sd = (leverage, sd[0]) if mean.ndim == 1 else (leverage[:, None], sd)
        stderr = sd * np.sqrt(leverage)
        narrow, wide = critical * stderr, critical * sd * np.sqrt(1 + leverage)
        return Predictions(mean, stderr, mean - narrow, mean + narrow, mean - wide, mean + wide)

    @property
    def dependencies_(self) -> tuple[Dependency, ...]:
        """One equation, such as x3 = x1 + x2, for each column that others determine."""
        return dependencies(self._known(), self._column_names())

    @property
    def singular_(self) -> Vector:
        """The singular values of the centred X, with zeros past its rank."""
        known = self._known()
        root = np.linalg.pinv(known.W, rtol=0) * (known.columns.scale * known.columns.frame.unit)
        values = np.zeros(min(self._residuals.rows, self.n_features_in_))
        values[: known.rank] = np.linalg.svd(root, compute_uv=False)
        return values

    def _known(self) -> Identification:
        self._require_fitted()
        if not isinstance(self._identification, Identification):
            self._identification = self._identification()
        return self._identification
