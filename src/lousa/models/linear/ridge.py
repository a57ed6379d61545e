"""Ridge regression, for one penalty or for many."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Array, Vector
from lousa.models.linear.model import LeastSquaresModel, Problem
from lousa.models.linear.path import path
from lousa.validation import as_number, as_vector


class Ridge(LeastSquaresModel):
    """Minimises Σ w (y − Xβ − b)² + alpha·‖β‖². The intercept b is not penalised."""

    def __init__(self, alpha: float = 1.0, *, fit_intercept: bool = True) -> None:
        self.alpha = alpha
        self.fit_intercept = fit_intercept

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        alpha = as_number(self.alpha, "alpha", at_least=0)
        problem = Problem(X, y, sample_weight, self.fit_intercept)
        self._solve(problem, alpha)
        return self._fitted_on(problem.rows)


class RidgeCV(LeastSquaresModel):
    """`Ridge` at the alpha of least leave-one-out squared error, which is computed exactly.

    Weights are frequencies, and one copy of a row is left out; all of it, if it weighs less than 1.
    `cv_scores_` holds minus that mean error for each alpha, and `best_score_` the largest.
    """

    def __init__(self, alphas: ArrayLike = (0.1, 1.0, 10.0), *, fit_intercept: bool = True) -> None:
        self.alphas = alphas
        self.fit_intercept = fit_intercept

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        alphas = _as_alphas(self.alphas)
        problem = Problem(X, y, sample_weight, self.fit_intercept)
        errors, unit = problem.leave_one_out(alphas)
        best = errors.argmin()
        self._solve(problem, float(alphas[best]))
        with np.errstate(over="ignore"):
            self.cv_scores_ = errors * -unit * unit
        self.alpha_, self.best_score_ = float(alphas[best]), float(self.cv_scores_[best])
        return self._fitted_on(problem.rows)


def ridge_path(
    X: Any, y: Any, alphas: ArrayLike, *, fit_intercept: bool = True, sample_weight: Any = None
) -> tuple[Array, Array]:
    """`Ridge`'s `coef_` and `intercept_` for each alpha, along a last axis, from one factoring."""
    alphas = _as_alphas(alphas)
    problem = Problem(X, y, sample_weight, fit_intercept)
    coefs, intercepts = path(problem.design, alphas)
    return (coefs[0], intercepts[0]) if problem.rows.y.ndim == 1 else (coefs, intercepts)


def _as_alphas(values: ArrayLike) -> Vector:
    alphas = as_vector(values, "alphas")
    as_number(alphas.min(), "each alpha", above=0)
    return alphas
