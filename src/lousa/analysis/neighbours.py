"""A number or a class from the k nearest rows, measured on standardised columns."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lousa.analysis.folds import FOLDS, Scaling, cross_validate, with_intervals
from lousa.analysis.messages import Says
from lousa.analysis.model import Forecast, Model, Problem
from lousa.analysis.refusals import Refuses
from lousa.analysis.scores import squared_errors
from lousa.arrays import Array, Matrix, Vector
from lousa.errors import InputError
from lousa.models.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors
from lousa.text import Language

_COUNTS = np.array([1, 2, 3, 4, 5, 7, 9, 11, 15, 20, 25, 35, 50, 75, 100])
# Each query visits every row, so scoring them all would take time quadratic in the rows.
_MOST_QUERIES = 10_000


@dataclass(frozen=True)
class _Audit:
    queries: int
    mismatches: int

    @property
    def holds(self) -> bool:
        return not self.mismatches

    def text(self, lang: Language = "en") -> str:
        return Says.audit(queries=self.queries, mismatches=self.mismatches).text(lang)


def neighbours(problem: Problem, k: int | None) -> Model:
    X, y, n = problem.X, problem.y, len(problem.y)
    most = n - math.ceil(n / FOLDS)  # The fewest rows that a fold trains on.
    if k is not None and k > most:
        raise InputError(Refuses.k_too_large(k=k, most=most))
    counts = _COUNTS[max(most // 2, 1) >= _COUNTS] if k is None else np.array([k])

    def candidates(Z: Matrix, y: Vector, new: Matrix) -> Array:
        near = y[NearestNeighbors(int(counts[-1])).fit(Z).kneighbors(new)[1]]
        if not problem.classes:
            return np.array([near[:, :count].mean(axis=1) for count in counts])
        return np.array([_shares(near[:, :count], len(problem.classes)) for count in counts])

    # The log loss would punish a small k without measure for each share of exactly zero.
    held_out, tuning, validation = cross_validate(
        problem, candidates, "k", counts, _MOST_QUERIES, squared_errors
    )
    scaling = Scaling.of(X, problem.is_indicator)
    k = int(tuning.chosen)
    model: KNeighborsClassifier | KNeighborsRegressor
    if problem.classes:
        model = KNeighborsClassifier(k).fit(scaling(X), y)
        forecast = _voting(model, scaling)
    else:
        model = KNeighborsRegressor(k).fit(scaling(X), y)
        forecast = with_intervals(lambda new: model.predict(scaling(new)), y - held_out)
    training = np.full(held_out.shape, np.nan)
    sample = slice(None, None, math.ceil(n / _MOST_QUERIES))
    training[sample] = forecast(X[sample]).value
    audit = _Audit(model.certificate_.queries, model.certificate_.mismatches)
    return Model(
        "knn", Says.knn(k=k), None, audit, forecast, training, held_out, validation, tuning
    )


def _voting(model: KNeighborsClassifier, scaling: Scaling) -> Callable[[Matrix], Forecast]:
    def forecast(X: Matrix) -> Forecast:
        tied = np.flatnonzero(model.tied_votes(Z := scaling(X)))
        return Forecast(model.predict_proba(Z), remark=(tied, Says.tied()))

    return forecast


def _shares(near: Matrix, classes: int) -> Matrix:
    """Each class's share of the votes, with a hair more for the nearer voter to break a tie."""
    votes = np.zeros((len(near), classes))
    nearest = np.zeros_like(votes)
    rows = np.arange(len(near))
    for rank in reversed(range(near.shape[1])):
        votes[rows, near[:, rank]] += 1
        nearest[rows, near[:, rank]] = 1e-9 / (rank + 1)
    return np.asarray((votes + nearest) / near.shape[1])
