"""A basis, and what follows from it: its point, its edges, its multipliers and its tableau."""

from typing import NamedTuple, Self

import numpy as np

from lousa.arrays import EPSILON, Indices, Matrix, Vector
from lousa.optimize.lp.proofs import ROUNDING
from lousa.optimize.lp.scaled import Scaled
from lousa.optimize.lp.tableau import Tableau


class Basis:
    """m of the variables z = (x, Ax), which the values of the other n determine.

    Only a square core of A is inverted: the columns of the basic x, in the rows whose value is
    not basic. Everything comes straight from the data, free of the rounding of past pivots.
    `condition` is the core's (Skeel's), and is not finite if the core is singular.
    """

    def __init__(self, lp: Scaled, basic: Indices) -> None:
        m, n = lp.A.shape
        is_basic = np.zeros(n + m, bool)
        is_basic[basic] = True
        self.lp, self.n = lp, n
        self.basic, self.nonbasic = is_basic.nonzero()[0], (~is_basic).nonzero()[0]
        k = n - np.count_nonzero(self.nonbasic < n)
        columns, rows = self.basic[:k], self.nonbasic[n - k :] - n
        core = lp.A.take(columns, axis=1)[rows] if m <= n else lp.A[rows].take(columns, axis=1)
        try:
            inverse = np.linalg.inv(core) if k else core
        except np.linalg.LinAlgError:
            inverse = np.full_like(core, np.inf)
        self._core = _Core(lp.A, lp.sizes, rows, columns, inverse, np.abs(inverse))
        self.condition = (self._core.inverse_sizes @ np.abs(core, out=core).sum(axis=1)).max(
            initial=1
        )

    @classmethod
    def of_rows(cls, lp: Scaled) -> Self:
        """The basis that needs no inverse: every row's value, and no x."""
        return cls(lp, np.arange(lp.A.shape[1], len(lp.cost)))

    def point(self, z: Vector, *marks: Vector) -> Vector:
        """z with its basic entries solved for. One within rounding of 0 or a mark is put there."""
        n, rows = self.n, self._core.rows
        x = self._core.solve(z[:n], z[n + rows], *(mark[:n] for mark in marks))
        noise = ROUNDING * (self.lp.sizes @ np.abs(x))
        s = _snapped(self.lp.A @ x, noise, *(mark[n:] for mark in marks))
        s[rows] = z[n + rows]
        return np.concatenate([x, s])

    def edge(self, variable: int) -> Vector:
        """How z changes for a unit more of one nonbasic variable."""
        step = np.zeros(len(self.lp.cost))
        step[variable] = 1
        return self.point(step)

    def reduced_costs(self, cost: Vector) -> Vector:
        """How costᵀz changes along each variable's edge: cost − (Aᵀy, −y), for multipliers y."""
        n = self.n
        y = self._core.transposed().solve(-cost[n:], cost[self._core.columns])
        reduced = _snapped(cost[:n] - y @ self.lp.A, ROUNDING * (np.abs(y) @ self.lp.sizes))
        return np.concatenate([reduced, cost[n:] + y])

    def tableau(self) -> Tableau:
        A, _, rows, columns, inverse, _ = self._core
        k, n = len(rows), self.n
        if not k:
            return Tableau(A.copy(), self.basic.copy(), self.nonbasic.copy())
        others, loose = self.nonbasic[: n - k], A[self.basic[k:] - n]
        T = np.empty(A.shape)
        T[:k, : n - k] = -inverse @ A[rows].take(others, axis=1)
        T[:k, n - k :] = inverse
        np.matmul(loose.take(columns, axis=1), T[:k], out=T[k:])
        T[k:, : n - k] += loose.take(others, axis=1)
        return Tableau(T, self.basic.copy(), self.nonbasic.copy())


class _Core(NamedTuple):
    """A square part of a matrix M, with its inverse. `sizes` are absolute values."""

    M: Matrix
    sizes: Matrix
    rows: Indices
    columns: Indices
    inverse: Matrix
    inverse_sizes: Matrix

    def transposed(self) -> "_Core":
        M, sizes, rows, columns, inverse, inverse_sizes = self
        return _Core(M.T, sizes.T, columns, rows, inverse.T, inverse_sizes.T)

    def solve(self, known: Vector, target: Vector, *marks: Vector) -> Vector:
        """The v with (Mv)[rows] = target that agrees with `known` outside the core's columns."""
        M, sizes, rows, columns, inverse, inverse_sizes = self
        v = known.copy()
        if not len(rows):
            return v
        v[columns] = 0
        residual = target - (M @ v)[rows]
        for _ in range(3):  # The first pass solves, and the others refine.
            v[columns] += inverse @ residual
            residual = target - (M @ v)[rows]
        noise = np.zeros(len(v))
        terms = (sizes @ np.abs(v))[rows]
        noise[columns] = inverse_sizes @ (2 * np.abs(residual) + 4 * EPSILON * terms)
        # A proof needs its zeros exact. But errors in an ill-conditioned core are large and
        # cancel one another, so snap only as far as the other entries can make up for it.
        for share in (1, 1e-3, 1e-6):
            clean = _snapped(v, share * noise, *marks)
            if (clean == v).all() or self._mend(clean, target, terms, *marks):
                return clean
        return v

    def _mend(self, v: Vector, target: Vector, terms: Vector, *marks: Vector) -> bool:
        """Whether the equations hold, if need be after moving the entries that are on no mark."""
        M, sizes, rows, columns, _, _ = self
        misses = target - (M @ v)[rows]
        if (np.abs(misses) <= ROUNDING * (sizes @ np.abs(v))[rows]).all():
            return True
        loose = columns[np.all([(v != mark)[columns] for mark in (0, *marks)], axis=0)]
        weights, units = 1 / np.where(terms > 0, terms, np.inf), np.abs(v[loose])
        system = weights[:, None] * M[rows][:, loose] * units
        if not np.isfinite(system).all():
            return False
        v[loose] += units * np.linalg.lstsq(system, weights * misses)[0]
        return bool((np.abs(target - (M @ v)[rows]) <= 100 * ROUNDING * terms).all())


def _snapped(values: Vector, noise: Vector, *marks: Vector) -> Vector:
    values = np.where(np.abs(values) <= noise, 0.0, values)
    for mark in marks:
        np.copyto(values, mark, where=np.abs(values - mark) <= noise)
    return values
