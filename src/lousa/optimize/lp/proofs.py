"""The three proofs that end a linear programme, and their checks.

Nothing here knows how a proof was found. A check takes the programme as its user gave it, and
measures each condition against the sizes of that condition's own terms (Oettli and Prager, 1964).
So `error` is the relative change in the coefficients that makes the condition exact. It does not
depend on the units of any row or variable, and a zero coefficient stays zero.
"""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from lousa.arrays import Vector
from lousa.optimize.lp.programme import Programme
from lousa.optimize.result import Status

# A proof holds when its error is at most this.
TOLERANCE = 1e-9
# A sum that is smaller than this, beside its terms, has no sign that can be trusted.
ROUNDING = 1e-13
_WIDEST_GAP = 1e-7


@dataclass(frozen=True, eq=False)
class Duals:
    """Proof that x is optimal: c = A_ubᵀy_ub + A_eqᵀy_eq + reduced_costs, where a multiplier is
    nonzero only if its constraint or bound is tight at x, and has the sign that opposes leaving it.

    Each multiplier is the rate at which the optimal value changes with its right side or bound.
    They bound the objective over all feasible points, and `gap` is from that bound to cᵀx.
    """

    status: ClassVar[Status] = Status.OPTIMAL
    y_ub: Vector
    y_eq: Vector
    reduced_costs: Vector
    gap: float
    error: float

    @classmethod
    def checked(cls, lp: Programme, x: Vector, y: Vector) -> Self:
        """Measure how far x and the multipliers y, inequalities first, are from a proof."""
        y_ub, y_eq = y[: lp.inequalities], y[lp.inequalities :]
        reduced, sizes = lp.c - y @ lp.A, np.abs(lp.c) + np.abs(y) @ np.abs(lp.A)
        must_vanish = np.where(lp.sense * reduced > 0, x > lp.low, x < lp.high)
        reduced_costs = np.where(must_vanish, 0.0, reduced)
        gap = float(abs(lp.c @ x - lp.b @ y - reduced_costs @ x))
        # A huge x meets every row to rounding. Only the gap, beside the given b and bounds, tells.
        given = np.abs(lp.b) @ np.abs(y) + sizes @ (np.abs(x) * ((x == lp.low) | (x == lp.high)))
        error = np.max(
            [
                _infeasibility(lp, x, lp.b, lp.low, lp.high, tight=y != 0),
                _relative(reduced * must_vanish, sizes),
                _unless((lp.sense * y_ub <= 0).all() and not 0 < _WIDEST_GAP * given < gap),
            ]
        )
        return cls(y_ub, y_eq, reduced_costs, gap, float(error))


@dataclass(frozen=True, eq=False)
class Ray:
    """Proof that there is no optimum: point + t·direction is feasible for every t ≥ 0, and the
    objective changes by `slope` for each unit of t."""

    status: ClassVar[Status] = Status.UNBOUNDED
    point: Vector
    direction: Vector
    slope: float
    error: float

    @classmethod
    def checked(cls, lp: Programme, point: Vector, direction: Vector) -> Self:
        slope = float(lp.c @ direction)
        low, high = (np.where(np.isfinite(bound), 0, bound) for bound in (lp.low, lp.high))
        error = np.max(
            [
                _infeasibility(lp, point, lp.b, lp.low, lp.high),
                _infeasibility(lp, direction, 0 * lp.b, low, high),
                _unless(-lp.sense * slope > ROUNDING * (np.abs(lp.c) @ np.abs(direction))),
            ]
        )
        return cls(point, direction, slope, float(error))


@dataclass(frozen=True, eq=False)
class Farkas:
    """Proof that no point is feasible. Add the constraints with weights y_ub ≥ 0 and y_eq: every
    x within the bounds breaks that one inequality by at least `shortfall`."""

    status: ClassVar[Status] = Status.INFEASIBLE
    y_ub: Vector
    y_eq: Vector
    shortfall: float
    error: float

    @classmethod
    def checked(cls, lp: Programme, y: Vector) -> Self:
        y_ub, y_eq = y[: lp.inequalities], y[lp.inequalities :]
        if (lp.low > lp.high).any():  # No x is within the bounds at all.
            return cls(y_ub, y_eq, np.inf, 0.0)
        row, sizes = y @ lp.A, np.abs(y) @ np.abs(lp.A)
        lowest = np.where(row > 0, lp.low, lp.high)
        must_vanish = np.isinf(lowest) | (np.abs(row) <= ROUNDING * sizes)
        lowest[must_vanish] = 0
        shortfall = float(row @ lowest - y @ lp.b)
        clear = shortfall > ROUNDING * (sizes @ np.abs(lowest) + np.abs(y) @ np.abs(lp.b))
        error = np.max([_relative(row * must_vanish, sizes), _unless(clear and (y_ub >= 0).all())])
        return cls(y_ub, y_eq, shortfall, float(error))


type Proof = Duals | Ray | Farkas


def _infeasibility(
    lp: Programme, x: Vector, b: Vector, low: Vector, high: Vector, tight: Vector | bool = False
) -> float:
    """The worst relative violation of a row. Bounds get no tolerance."""
    if not ((low <= x) & (x <= high)).all():
        return np.inf
    excess = lp.A @ x - b
    counts = tight | (excess > 0)
    counts[lp.inequalities :] = True
    return _relative(excess * counts, np.abs(lp.A) @ np.abs(x) + np.abs(b))


def _relative(sums: Vector, sizes: Vector) -> float:
    """The largest sum beside the size of its terms; infinite if those overflowed."""
    if not np.isfinite(sizes).all():
        return np.inf
    return float((np.abs(sums) / np.where(sizes > 0, sizes, 1)).max(initial=0))


def _unless(condition: bool | np.bool) -> float:
    return 0.0 if condition else np.inf
