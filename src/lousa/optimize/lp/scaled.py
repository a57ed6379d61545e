"""The form that both solvers work on, in units that make its numbers near 1."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from lousa.arrays import Array, Matrix, Vector
from lousa.optimize.lp.programme import Programme

# A bound this far out usually stands for none, and its rounding would swamp the rest. Only an
# improving pivot goes to it.
FAR = 1e8
_BALANCING_SWEEPS = 30


@dataclass(frozen=True, eq=False)
class Scaled:
    """Minimise costᵀz over low ≤ z ≤ high, where z = (x, s) and s = Ax.

    The value of each row is a variable like any other, so a constraint is a bound on it. The
    user's x is `x_unit` times this x, and the user's multipliers are `y_unit` times those here.
    Every unit is a power of two, so nothing is rounded on the way in or out.
    """

    A: Matrix
    cost: Vector
    low: Vector
    high: Vector
    x_unit: Vector
    y_unit: Vector

    @classmethod
    def of(cls, lp: Programme) -> Self:
        sizes = np.abs(lp.A, order="C")
        rows, columns = _balancing_factors(sizes)
        A = np.multiply(lp.A, columns, out=sizes)
        A *= rows[:, None]
        b, c = lp.b * rows, lp.sense * lp.c * columns
        length = _typical(b if b.any() else np.append(lp.low / columns, lp.high / columns))
        price = _typical(c)
        b, x_unit = b / length, columns * length
        floors = np.where(np.arange(len(b)) < lp.inequalities, -np.inf, b)
        return cls(
            A,
            np.concatenate([c / price, np.zeros(len(b))]),
            np.concatenate([lp.low / x_unit, floors]),
            np.concatenate([lp.high / x_unit, b]),
            x_unit,
            price * rows,
        )

    @cached_property
    def sizes(self) -> Matrix:
        return np.abs(self.A)

    @property
    def origin(self) -> Vector:
        """The point within the bounds that is nearest to zero."""
        return np.minimum(np.maximum(self.low, 0), self.high)


def _balancing_factors(sizes: Matrix) -> tuple[Vector, Vector]:
    """Factors that bring the mean nonzero of each row and column near 1 (Sinkhorn's iteration).

    Unlike a geometric mean, this is not led astray by a few tiny entries.
    """
    nonzero = sizes > 0
    in_row, in_column = nonzero.sum(axis=1, dtype=np.int32), nonzero.sum(axis=0, dtype=np.int32)
    rows, columns = np.ones(len(in_row)), np.ones(len(in_column))
    used_rows, used_columns = in_row > 0, in_column > 0
    for _ in range(_BALANCING_SWEEPS):
        previous = columns.copy()
        np.divide(in_row, sizes @ columns, out=rows, where=used_rows)
        np.divide(in_column, rows @ sizes, out=columns, where=used_columns)
        if np.abs(columns / previous - 1).max() < 0.2:
            break
    return _power_of_two(rows), _power_of_two(columns)


def _typical(values: Vector) -> float:
    """A power of two near the median magnitude of the finite nonzeros."""
    sizes = np.sort(np.abs(values[np.isfinite(values) & (values != 0)]))
    return float(_power_of_two(sizes[(len(sizes) - 1) // 2])) if len(sizes) else 1.0


def _power_of_two(values: Array) -> Array:
    return np.asarray(np.ldexp(0.5, np.frexp(np.sqrt(2) * values)[1]))
