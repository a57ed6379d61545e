"""What a search returns."""

from dataclasses import dataclass, field
from functools import cached_property

from lousa.arrays import Matrix, Vector
from lousa.optimize.result import Result


@dataclass(frozen=True, eq=False)
class SearchResult(Result):
    """The best point found, and every evaluation in order: f(`points[k]`) was `values[k]`.

    `best_values[k]` is the best of `values[: k + 1]`, and NaN until one of them is finite.
    `steps` counts the batches, which is what a search waits for when workers are plenty.
    """

    points: Matrix = field(kw_only=True, repr=False)
    values: Vector = field(kw_only=True, repr=False)
    best_values: Vector = field(kw_only=True, repr=False)

    @cached_property
    def iterates(self) -> Matrix:
        return self.points
