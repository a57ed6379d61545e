"""Numbers that stand for others: 1e30 for no limit, and cos(π/2) for zero.

Taken at their word, they would decide the status: x ≤ 0.3 − 0.1 − 0.2 has no solution x ≥ 0.
"""

from dataclasses import replace

import numpy as np

from lousa.arrays import Array, Vector
from lousa.optimize.lp.programme import Programme

_NO_LIMIT = (1e20, 1e30, 1e100, np.finfo(float).max)  # As other solvers and their files write it.
_RESIDUE = 1e-14
_LARGEST_RESIDUE = 1e-9  # Beside a huge penalty, an ordinary number is still meant.


def tidied(lp: Programme) -> Programme:
    """With no stand-ins for infinity, and zero for what is rounding in both its row and column."""
    low = np.where(_no_limit(-lp.low), -np.inf, lp.low)
    high = np.where(_no_limit(lp.high), np.inf, lp.high)
    A, b, c = lp.A, lp.b, lp.c
    if (idle := _no_limit(b) & (np.arange(len(b)) < lp.inequalities)).any():
        A, b = A * ~idle[:, None], np.where(idle, 0, b)
    if any(map(_has_tiny, (A, b, c))):
        rows, columns = (np.abs(A).max(axis=axis, initial=0) for axis in (1, 0))
        limits = np.abs(np.concatenate([b, low, high]))
        A = _without_residue(A, np.minimum(rows[:, None], columns))
        rows[rows == 0] = columns[columns == 0] = np.inf  # An empty one has no unit to go by.
        b = _without_residue(b, np.minimum(rows, limits.max(where=limits < np.inf, initial=0)))
        c = _without_residue(c, np.minimum(columns, np.abs(c).max()))
    return replace(lp, c=c, A=A, b=b, low=low, high=high)


def _no_limit(upper: Vector) -> Array:
    return np.asarray((upper[:, None] == _NO_LIMIT).any(axis=1))


def _has_tiny(values: Array) -> bool:
    return bool(values[np.abs(values) <= _LARGEST_RESIDUE].any())


def _without_residue(values: Array, beside: Array) -> Array:
    return np.where(np.abs(values) <= np.minimum(_RESIDUE * beside, _LARGEST_RESIDUE), 0.0, values)
