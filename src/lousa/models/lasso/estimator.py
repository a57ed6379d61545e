"""`Lasso` and `lasso_path`."""

import numbers
import warnings
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Matrix, Vector
from lousa.blocks import Rows
from lousa.errors import InputError
from lousa.models.base import CertificateWarning, LinearRegressor, regression_rows
from lousa.models.lasso.certificate import DualityGap
from lousa.models.lasso.problem import Fit, Problem
from lousa.models.lasso.tall import Tall
from lousa.models.lasso.wide import Wide
from lousa.validation import as_count, as_number, as_vector, one_of


class Lasso(LinearRegressor):
    """Minimises ‖y − Xw − c‖² / 2n + alpha·‖w‖₁, for each target on its own.

    `certificate_` is the duality gap; with several targets, the worst of theirs.
    """

    _multi_output = True

    dual_gap_: Any
    n_iter_: Any
    certificate_: DualityGap

    def __init__(self, alpha: float = 1.0, *, fit_intercept: bool = True) -> None:
        self.alpha, self.fit_intercept = alpha, fit_intercept

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        alphas = np.array([as_number(self.alpha, "alpha", at_least=0)])
        rows = regression_rows(X, y, sample_weight)
        each = [rows] if rows.y.ndim == 1 else [replace(rows, y=column) for column in rows.y.T]
        fits = [_problem(one, self.fit_intercept).path(alphas)[0] for one in each]
        self.certificate_ = _worst_certificate(fits)
        coefs = _coefficients(fits, rows.shape[1])
        if len(fits) == 1:
            (fit,) = fits
            self.coef_, self.dual_gap_, self.n_iter_ = coefs[0], fit.certificate.gap, fit.rounds
        else:
            self.coef_, self.n_iter_ = coefs, [fit.rounds for fit in fits]
            self.dual_gap_ = np.array([fit.certificate.gap for fit in fits])
        intercepts = [fit.intercept for fit in fits]
        self.intercept_ = intercepts[0] if rows.y.ndim == 1 else np.array(intercepts)
        return self._fitted_on(rows)


def lasso_path(
    X: Any,
    y: Any,
    *,
    alphas: int | ArrayLike | None = 100,
    eps: float = 1e-3,
    fit_intercept: bool = False,
    sample_weight: Any = None,
) -> tuple[Vector, Matrix, Vector]:
    """The alphas in decreasing order, a column of coefficients for each, and their duality gaps.

    A whole number of `alphas` is spaced geometrically, from the least that leaves every
    coefficient zero down to `eps` times that. As in scikit-learn, there is no intercept unless
    asked for; it is then mean(y) − mean(X)·coefs.
    """
    rows = regression_rows(X, y, sample_weight, many=False)
    problem = _problem(rows, fit_intercept)
    if alphas is None or isinstance(alphas, numbers.Integral):
        count = as_count(100 if alphas is None else alphas, "alphas")
        grid = problem.largest_alpha * np.geomspace(
            1, as_number(eps, "eps", above=0, below=1), count
        )
    else:
        grid = -np.sort(-as_vector(alphas, "alphas"))
        if grid[-1] < 0:
            raise InputError(f"alphas must not be negative, but holds {grid[-1]:g}")
    fits = problem.path(grid)
    _worst_certificate(fits)
    gaps = np.array([fit.certificate.gap for fit in fits])
    return grid, _coefficients(fits, rows.shape[1]).T, gaps


def _problem(rows: Rows, fit_intercept: bool) -> Problem:
    centre = bool(one_of(fit_intercept, "fit_intercept", (True, False)))
    n, d = rows.shape
    return Tall(rows, centre) if n > d else Wide(rows, centre)


def _coefficients(fits: list[Fit], columns: int) -> Matrix:
    coefs = np.zeros((len(fits), columns))
    for row, fit in zip(coefs, fits, strict=True):
        row[fit.support] = fit.coef
    return coefs


def _worst_certificate(fits: list[Fit]) -> DualityGap:
    worst = max((fit.certificate for fit in fits), key=lambda each: (not each.holds, each.relative))
    if failure := worst.failure:
        warnings.warn(str(failure), CertificateWarning, stacklevel=3)
    return worst
