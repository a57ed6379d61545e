"""A number from a linear model: least squares, ridge or lasso."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lousa.analysis.folds import Candidates, Scaling, cross_validate, with_intervals
from lousa.analysis.messages import Says
from lousa.analysis.model import LEVEL, Forecast, Model, Problem, Shrunken
from lousa.arrays import Array, Matrix, Vector
from lousa.models.lasso import Lasso, lasso_path
from lousa.models.linear import LinearRegression, Ridge, ridge_path

# A row of leverage this near 1 is alone in some direction: the others say nothing about it.
_LEAST_SLACK = 1e-7


def least_squares(problem: Problem) -> Model:
    """Leaving out a row of leverage h turns its residual r into r / (1 − h), with no refit."""
    X, y = problem.X, problem.y
    model = LinearRegression().fit(X, y)
    fitted, leverage = model.predict(X), model.leverage(X)
    slack = np.where(1 - leverage > _LEAST_SLACK, 1 - leverage, np.nan)
    alone = int(np.count_nonzero(np.isnan(slack)))

    def forecast(new: Matrix) -> Forecast:
        answer = model.predict_interval(new, LEVEL)
        value = np.where(model.determined(new), answer.mean, np.nan)
        return Forecast(value, answer.low, answer.high, answer.stderr)

    summary = model.summary(LEVEL, names=problem.terms)
    return Model(
        "linear",
        summary.title,
        summary,
        model.certificate_,
        forecast,
        fitted,
        held_out=y - (y - fitted) / slack,
        validation=Says.leave_one_out_but(count=alone) if alone else Says.leave_one_out(),
        leverage=leverage,
    )


def ridge(problem: Problem, alpha: float | None) -> Model:
    n = len(problem.y)
    alphas = n * np.logspace(3, -10, 40) if alpha is None else np.array([alpha])

    def candidates(Z: Matrix, y: Vector, new: Matrix) -> Array:
        # The penalty weighs against a sum over rows, of which a fold has fewer.
        coefs, intercepts = ridge_path(Z, y, alphas * len(y) / n)
        return np.asarray((new @ coefs + intercepts).T)

    return _penalised(problem, "ridge", Ridge, alphas, candidates)


def lasso(problem: Problem, alpha: float | None) -> Model:
    X, y = problem.X, problem.y
    if alpha is None:
        all_zero = np.abs((y - y.mean()) @ Scaling.of(X, problem.is_indicator)(X)).max() / len(y)
        decades = 7 if len(y) > X.shape[1] else 3
        alphas = (all_zero or 1.0) * np.logspace(0, -decades, 6 * decades + 1)
    else:
        alphas = np.array([alpha])

    def candidates(Z: Matrix, y: Vector, new: Matrix) -> Array:
        _, coefs, _ = lasso_path(Z, y - y.mean(), alphas=alphas)
        return np.asarray((new @ coefs + y.mean()).T)

    return _penalised(problem, "lasso", Lasso, alphas, candidates)


def _penalised(
    problem: Problem,
    name: str,
    estimator: Callable[[float], Any],
    alphas: Vector,
    candidates: Candidates,
) -> Model:
    X, y = problem.X, problem.y
    held_out, tuning, validation = cross_validate(problem, candidates, "alpha", alphas)
    scaling = Scaling.of(X, problem.is_indicator)
    Z = scaling(X)
    model = estimator(tuning.chosen).fit(Z, y)
    estimates = scaling.undo(np.array([model.intercept_]), model.coef_[:, None])
    notes = [Says.no_stderr()]
    if name == "lasso":
        notes.insert(0, Says.kept(count=np.count_nonzero(model.coef_), terms=X.shape[1]))
    return Model(
        name,
        (Says.ridge if name == "ridge" else Says.lasso)(alpha=tuning.chosen),
        Shrunken(estimates, model.coef_),
        model.certificate_,
        with_intervals(lambda new: model.predict(scaling(new)), y - held_out),
        model.predict(Z),
        held_out,
        validation,
        tuning,
        notes=notes,
    )
