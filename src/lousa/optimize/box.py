"""Lower and upper limits on each variable."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from lousa.arrays import Array, Vector
from lousa.errors import InputError, ShapeError
from lousa.validation import as_real

type Bounds = Iterable[tuple[float | None, float | None]]


@dataclass(frozen=True, eq=False)
class Box:
    """The points with low ≤ w ≤ high. A limit may be infinite."""

    low: Vector
    high: Vector

    @classmethod
    def of(cls, bounds: Bounds, size: int) -> Self:
        """From one (low, high) pair for each variable, where None is no limit."""
        try:
            pairs = [
                (-np.inf if low is None else low, np.inf if high is None else high)
                for low, high in bounds
            ]
        except (TypeError, ValueError):
            raise ShapeError("bounds must hold one (low, high) pair for each variable") from None
        if len(pairs) != size:
            raise ShapeError(f"bounds has {len(pairs)} pairs, but there are {size} variables")
        low, high = as_real(pairs, "bounds").T.copy()
        if (empty := ~(low <= high) | (low == np.inf) | (high == -np.inf)).any():
            j = empty.argmax()
            raise InputError(f"bounds[{j}] = ({low[j]:g}, {high[j]:g}) holds no number")
        return cls(low, high)

    def clip(self, w: Vector) -> Vector:
        return np.asarray(np.minimum(np.maximum(w, self.low), self.high))

    def contains(self, w: Vector) -> bool:
        return bool(np.count_nonzero((self.low <= w) & (w <= self.high)) == len(w))

    def blocks(self, w: Vector, direction: Vector) -> Array:
        """True for each variable that is on a bound, which `direction` would cross."""
        return np.asarray((w <= self.low) & (direction < 0) | (w >= self.high) & (direction > 0))

    def along(self, w: Vector, direction: Vector) -> Vector:
        """`direction`, with zero for each variable that a bound blocks."""
        return np.where(self.blocks(w, direction), 0.0, direction)
