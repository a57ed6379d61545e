"""A class from logistic regression: by maximum likelihood where that exists, or else penalised."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from lousa.analysis.folds import Scaling, cross_validate
from lousa.analysis.messages import Says
from lousa.analysis.model import LEVEL, Forecast, Model, Problem, Shrunken, Tuning
from lousa.arrays import Array, Matrix, Vector
from lousa.models.logistic import LogisticRegression
from lousa.text import Message

_MOST_GROUPS = 5


def logistic(problem: Problem) -> Model:
    X = problem.X
    model = LogisticRegression(alpha=0.0).fit(X, problem.y)
    model.classes_ = np.array(problem.classes)  # It was given codes, so that the event comes last.
    summary = model.summary(LEVEL, names=problem.terms)
    separation, notes, has_one_limit = summary.separation, [], False
    if separation is not None:
        notes = list(islice(_pure_groups(problem), _MOST_GROUPS))
        if model.determined(X).mean() < 0.5:  # Too little is left finite to be of use.
            instead = penalised_logistic(problem, None)
            notes = [separation.message, *notes, Says.penalised_instead(), *instead.notes]
            return replace(instead, notes=notes, separation=separation)
        notes.append(Says.try_penalty())
        diverging = [name for name, change in separation.direction.items() if change]
        has_one_limit = len(diverging) == 1 and not summary.dependencies

    def forecast(new: Matrix) -> Forecast:
        P, is_determined = model.predict_proba(new), model.determined(new)
        if has_one_limit:
            P[~is_determined] = P[~is_determined].round(6)
            return Forecast(P, remark=(np.flatnonzero(~is_determined), Says.at_the_limit()))
        return Forecast(np.where(is_determined[:, None], P, np.nan))

    held_out, _, validation = _validate(problem, np.zeros(1))
    return Model(
        "logistic",
        summary.title,
        summary,
        model.certificate_,
        forecast,
        model.predict_proba(X),
        held_out,
        validation,
        notes=notes,
        separation=separation,
    )


def penalised_logistic(problem: Problem, alpha: float | None) -> Model:
    X, y = problem.X, problem.y
    alphas = len(y) * np.logspace(0, -5, 11) if alpha is None else np.array([alpha])
    held_out, tuning, validation = _validate(problem, alphas)
    scaling = Scaling.of(X, problem.is_indicator)
    Z = scaling(X)
    model = LogisticRegression(alpha=tuning.chosen).fit(Z, y)
    return Model(
        "logistic",
        Says.penalised_logistic(alpha=tuning.chosen),
        Shrunken(scaling.undo(model.intercept_, model.coef_.T), model.coef_[0]),
        model.certificate_,
        lambda new: Forecast(model.predict_proba(scaling(new))),
        model.predict_proba(Z),
        held_out,
        validation,
        tuning,
        notes=[Says.no_stderr()],
    )


def _validate(problem: Problem, alphas: Vector) -> tuple[Array, Tuning, Message]:
    def candidates(Z: Matrix, y: Vector, new: Matrix) -> Array:
        P = np.zeros((len(alphas), len(new), len(problem.classes)))
        seen = np.unique(y)  # A rare class may be missing from a fold, and then has probability 0.
        if len(seen) == 1:
            P[:, :, seen] = 1
            return P
        for each, alpha in zip(P, alphas * len(y) / len(problem.y), strict=True):
            each[:, seen] = LogisticRegression(alpha=alpha).fit(Z, y).predict_proba(new)
        return P

    return cross_validate(problem, candidates, "alpha", alphas)


def _pure_groups(problem: Problem) -> Iterator[Message]:
    """Separation in its plainest form: one value of a two-valued column has a single class."""
    for term, column in zip(problem.terms, problem.X.T, strict=True):
        ends = column.min(), column.max()
        if np.isin(column, ends).all():
            for value in ends:
                if len(found := np.unique(y := problem.y[column == value])) == 1:
                    label = problem.classes[found[0]]
                    yield Says.pure_group(term=term, value=float(value), label=label, rows=len(y))
