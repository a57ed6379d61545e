"""What a strategy is, and what it may know.

A strategy is its recurrence: a generator that yields a batch of points of the unit cube, and is
sent their values. It always minimises, and a value that is not finite reaches it as +∞.
It need not count: the search cuts it off when the budget ends. A batch that it has yielded is
kept as the record of the search, so it must not write to one.
"""

from collections.abc import Generator
from typing import Protocol, runtime_checkable

import numpy as np

from lousa.arrays import Matrix, Vector

type Proposals[Outcome] = Generator[Matrix, Vector, Outcome]


class Survey:
    """A search so far, in the unit cube: its budget, its random numbers and every evaluation."""

    def __init__(self, start: Vector, budget: int, rng: np.random.Generator) -> None:
        self.start, self.budget, self.rng = start, budget, rng
        self.dimension = len(start)
        self.used = 0
        self.best_point, self.best_value = start, np.inf
        self._batches = [(np.empty((0, self.dimension)), np.empty(0))]

    def record(self, U: Matrix, values: Vector) -> None:
        self._batches.append((U, values))
        self.used += len(U)
        i = values.argmin()
        if values[i] < self.best_value:
            self.best_point, self.best_value = U[i], float(values[i])

    @property
    def left(self) -> int:
        return self.budget - self.used

    def evaluations(self) -> tuple[Matrix, Vector]:
        """Every point so far, in order, and their values."""
        points, values = zip(*self._batches, strict=True)
        self._batches = [(np.concatenate(points), np.concatenate(values))]
        return self._batches[0]

    def uniform(self, count: int) -> Matrix:
        return self.rng.random((count, self.dimension))

    def latin_hypercube(self, count: int) -> Matrix:
        """Random points, one in each of `count` equal slices of every axis."""
        slices = self.uniform(count).argsort(axis=0)
        return (slices + self.uniform(count)) / count


@runtime_checkable
class Strategy(Protocol):
    def proposals(self, survey: Survey) -> Proposals[None]:
        """Yield batches of points. Return only when nothing is left to try."""
        ...
