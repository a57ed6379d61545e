"""The form that both solvers work on, in units that make its numbers near 1."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.optimize.lp.programme import Programme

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
        rows, columns = _balancing_exponents(lp)
        row_unit, x_unit = np.ldexp(1.0, rows), np.ldexp(1.0, -columns)
        A = lp.A * x_unit
        A /= row_unit[:, None]
        b, c = lp.b / row_unit, lp.sense * lp.c * x_unit
        length = _typical(b if b.any() else np.append(lp.low / x_unit, lp.high / x_unit))
        price = _typical(c)
        b, x_unit = b / length, x_unit * length
        return cls(
            A,
            np.concatenate([c / price, np.zeros(len(b))]),
            np.concatenate(
                [lp.low / x_unit, np.full(lp.inequalities, -np.inf), b[lp.inequalities :]]
            ),
            np.concatenate([lp.high / x_unit, b]),
            x_unit,
            price / row_unit,
        )

    @cached_property
    def sizes(self) -> Matrix:
        return np.abs(self.A)

    @property
    def origin(self) -> Vector:
        """The point within the bounds that is nearest to zero."""
        return np.minimum(np.maximum(self.low, 0), self.high)


def _balancing_exponents(lp: Programme) -> tuple[Vector, Vector]:
    """Whole r and k with log₂|aᵢⱼ| ≈ rᵢ + kⱼ over the nonzeros (Curtis and Reid, 1972).

    The fit is by least squares, so it undoes whatever units the user chose. b and c take part as
    one more column and row, which ties together blocks of A that share no variable.
    """
    m, n = lp.A.shape
    bordered = np.zeros((m + 1, n + 1))
    bordered[:m, :n], bordered[:m, n], bordered[m, :n] = lp.A, lp.b, lp.c
    logs = np.frexp(bordered)[1]
    nonzero = (bordered != 0).astype(np.float32)
    row_logs, row_counts = logs.sum(axis=1), np.maximum(nonzero.sum(axis=1), 1)
    column_logs, column_counts = logs.sum(axis=0), np.maximum(nonzero.sum(axis=0), 1)
    columns = np.zeros(n + 1, np.float32)
    for _ in range(_BALANCING_SWEEPS):
        rows = np.float32(row_logs - nonzero @ columns) / row_counts
        previous, columns = columns, np.float32(column_logs - rows @ nonzero) / column_counts
        if np.abs(columns - previous).max() < 0.25:
            break
    return np.rint(rows[:m]).astype(int), np.rint(columns[:n]).astype(int)


def _typical(values: Vector) -> float:
    """A power of two near the median magnitude of the finite nonzeros."""
    sizes = np.sort(np.abs(values[np.isfinite(values) & (values != 0)]))
    return float(np.ldexp(0.5, np.frexp(sizes[(len(sizes) - 1) // 2])[1])) if len(sizes) else 1.0
