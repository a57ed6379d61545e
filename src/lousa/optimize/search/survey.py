"""What a strategy is, and what it may know.

A strategy is its recurrence: a generator that yields a batch of points of the unit cube, and is
sent their values. It always minimises, and a value that is not finite reaches it as +∞.
It need not count: the search cuts it off when the budget ends.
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
        self.used = self.improvements = 0
        self.best_point, self.best_value = start, np.inf
        self._points: list[Matrix] = [np.empty((0, self.dimension))]
        self._values: list[Vector] = [np.empty(0)]

    def record(self, U: Matrix, values: Vector) -> None:
        i = int(values.argmin())
        if values[i] < self.best_value:
            self.best_point, self.best_value = U[i], float(values[i])
            self.improvements += 1
        self._points.append(U)
        self._values.append(values)
        self.used += len(U)

    @property
    def left(self) -> int:
        return self.budget - self.used

    @property
    def points(self) -> Matrix:
        self._points = [np.concatenate(self._points)]
        return self._points[0]

    @property
    def values(self) -> Vector:
        self._values = [np.concatenate(self._values)]
        return self._values[0]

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
