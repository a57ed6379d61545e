"""Cross-validation. All that is learnt from data, scaling included, is learnt inside a fold."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from lousa.analysis.messages import Says
from lousa.analysis.model import LEVEL, Forecast, Problem, Tuning
from lousa.analysis.scores import losses
from lousa.arrays import Array, Indices, Matrix, Vector
from lousa.models.inference import critical_value
from lousa.models.scaler import StandardScaler
from lousa.optimize.progress import Progress
from lousa.text import Message

FOLDS = 5
# Scoring more rows than this would only polish digits that are not shown.
_MOST_SCORED = 100_000

# From scaled training rows, their y, and scaled new rows: predictions by (candidate, new row, ...).
type Candidates = Callable[[Matrix, Vector, Matrix], Array]


@dataclass(frozen=True, eq=False)
class Scaling:
    """Numbers to mean 0 and deviation 1. Indicators are only centred: a rare one stays small."""

    mean: Vector
    scale: Vector

    @classmethod
    def of(cls, X: Matrix, is_indicator: Array) -> Self:
        scaler = StandardScaler().fit(X)
        return cls(np.asarray(scaler.mean_), np.where(is_indicator, 1.0, np.asarray(scaler.scale_)))

    def __call__(self, X: Matrix) -> Matrix:
        Z: Matrix = X - self.mean
        Z /= self.scale
        return Z

    def undo(self, intercept: Vector, coef: Matrix) -> Matrix:
        """Estimates in the user's units, intercept first, from a column of `coef` for each."""
        slopes = coef / self.scale[:, None]
        return np.vstack([intercept - self.mean @ slopes, slopes])


def assign_folds(problem: Problem) -> list[Indices]:
    """The rows of each fold, dealt from a seeded shuffle so that classes are spread evenly."""
    n = len(problem.y)
    order = np.random.default_rng(0).permutation(n)
    if problem.classes:
        _, first_seen = np.unique(problem.y, return_index=True)  # No class's name plays a part.
        order = order[np.argsort(first_seen[problem.y[order]], kind="stable")]
    return [np.sort(order[k::FOLDS]) for k in range(min(FOLDS, n))]


def cross_validate(
    problem: Problem,
    candidates: Candidates,
    name: str,
    values: Vector,
    most_scored: int = _MOST_SCORED,
    loss: Callable[[Vector, Array], Vector] = losses,
) -> tuple[Array, Tuning, Message]:
    """Held-out predictions, the best of `values`, and a description of how they were had.

    Each fold is predicted with the value that does best on the other folds, so that the choice
    does not flatter the score. Of equally good values, the first wins.
    """
    X, y = problem.X, problem.y
    parts = assign_folds(problem)
    folds = parts[: max(math.ceil(most_scored / len(parts[0])), min(len(values), 2))]
    tested = [fold[:: max(len(fold) * len(folds) // most_scored, 1)] for fold in folds]
    predicted = []
    with Progress(len(folds), "cross-validation", unit="fold", show=problem.progress) as bar:
        for fold, test in zip(folds, tested, strict=True):
            Z = np.delete(X, fold, axis=0)
            scaling = Scaling.of(Z, problem.is_indicator)
            Z = scaling(Z)
            predicted.append(candidates(Z, np.delete(y, fold), scaling(X[test])))
            bar.advance()
    unit = 1 if problem.classes else np.ptp(y)  # Squares of extreme values would leave the range.
    truth = y if problem.classes else y / unit
    pairs = zip(tested, predicted, strict=True)
    sums = np.array([[loss(truth[t], each / unit).sum() for each in p] for t, p in pairs])
    held_out = np.full((len(y), *predicted[0].shape[2:]), np.nan)
    for k, test in enumerate(tested):
        held_out[test] = predicted[k][np.delete(sums, k, axis=0).sum(axis=0).argmin()]
    scored = sum(map(len, tested))
    mean = sums.sum(axis=0) / scored
    curve = mean if problem.classes else np.sqrt(mean) * unit
    tuning = Tuning(name, values, curve, float(values[mean.argmin()]))
    phrase = Says.folds if scored == len(y) else Says.folds_sampled
    return held_out, tuning, phrase(folds=len(parts), rows=scored)


def with_intervals(
    predict: Callable[[Matrix], Vector], errors: Vector
) -> Callable[[Matrix], Forecast]:
    """Intervals wide enough for 95% of the held-out `errors`, or Student's if those are few."""
    sizes = np.sort(np.abs(errors[~np.isnan(errors)]))
    rank = math.ceil(LEVEL * (len(sizes) + 1))
    if rank <= len(sizes):
        margin = sizes[rank - 1]
    else:
        margin = critical_value(LEVEL, len(sizes) - 1) * np.hypot.reduce(sizes) / len(sizes) ** 0.5

    def forecast(X: Matrix) -> Forecast:
        value = predict(X)
        return Forecast(value, value - margin, value + margin)

    return forecast
