"""A basis, and what follows from it: its point, its multipliers and its tableau."""

import numpy as np

from lousa.arrays import EPSILON, Indices, Matrix, Vector
from lousa.optimize.lp.proofs import ROUNDING
from lousa.optimize.lp.scaled import Scaled
from lousa.optimize.lp.tableau import Tableau


class Basis:
    """m of the variables z = (x, Ax), which the values of the other n determine.

    Only a square core of A is inverted: the columns of the basic x, in the rows whose value is
    not basic. Everything comes straight from the data, free of the rounding of past pivots.
    """

    def __init__(self, lp: Scaled, basic: Indices) -> None:
        m, n = lp.A.shape
        is_basic = np.zeros(n + m, bool)
        is_basic[basic] = True
        self.lp, self.n = lp, n
        self.basic, self.nonbasic = is_basic.nonzero()[0], (~is_basic).nonzero()[0]
        self.columns, self.rows = is_basic[:n].nonzero()[0], (~is_basic[n:]).nonzero()[0]
        core = lp.A[self.rows][:, self.columns]
        try:
            self.inverse = np.linalg.inv(core)
        except np.linalg.LinAlgError:
            self.inverse = np.full_like(core, np.inf)
        self.inverse_sizes = np.abs(self.inverse)
        self.growth = (self.inverse_sizes @ np.abs(core).sum(axis=1)).max(initial=1)

    def point(self, z: Vector, low: Vector, high: Vector) -> Vector:
        """z with its basic entries solved for. One within rounding of a bound or 0 is put there."""
        A, sizes, n, columns = self.lp.A, self.lp.sizes, self.n, self.columns
        x, s = z[:n].copy(), z[n:][self.rows]
        if len(columns):
            noise = _solve(A, sizes, self.inverse, self.inverse_sizes, self.rows, columns, x, s)
            x[columns] = _snapped(x[columns], noise, 0, low[columns], high[columns])
        values = _snapped(A @ x, ROUNDING * (sizes @ np.abs(x)), low[n:], high[n:])
        values[self.rows] = s
        return np.concatenate([x, values])

    def edge(self, variable: int) -> Vector:
        """How z changes for a unit more of one nonbasic variable."""
        step, zeros = np.zeros((2, len(self.lp.cost)))
        step[variable] = 1
        return self.point(step, zeros, zeros)

    def reduced_costs(self, cost: Vector) -> Vector:
        """How costᵀz changes along each variable's edge. Those of the rows are the multipliers."""
        A, sizes, n, rows = self.lp.A, self.lp.sizes, self.n, self.rows
        y = -cost[n:]
        if len(rows):
            inverse, inverse_sizes, columns = self.inverse.T, self.inverse_sizes.T, self.columns
            noise = _solve(A.T, sizes.T, inverse, inverse_sizes, columns, rows, y, cost[columns])
            y[rows] = _snapped(y[rows], noise, 0)
        reduced = _snapped(cost[:n] - y @ A, ROUNDING * (np.abs(y) @ sizes), 0)
        return np.concatenate([reduced, cost[n:] + y])

    def tableau(self) -> Tableau:
        A, k, n = self.lp.A, len(self.columns), self.n
        others, loose = self.nonbasic[: n - k], A[self.basic[k:] - n]
        T = np.empty(A.shape)
        T[:k, : n - k] = self.inverse @ -A[self.rows][:, others]
        T[:k, n - k :] = self.inverse
        np.matmul(loose[:, self.columns], T[:k], out=T[k:])
        T[k:, : n - k] += loose[:, others]
        return Tableau(T, self.basic.copy(), self.nonbasic.copy())


def _solve(
    M: Matrix,
    sizes: Matrix,
    inverse: Matrix,
    inverse_sizes: Matrix,
    equations: Indices,
    unknowns: Indices,
    v: Vector,
    target: Vector,
) -> Vector:
    """Set v[unknowns] so that (Mv)[equations] = target, and return a bound on their errors."""
    v[unknowns] = 0
    residual = target - (M @ v)[equations]
    for _ in range(3):  # The first pass solves, and the others refine.
        v[unknowns] += inverse @ residual
        residual = target - (M @ v)[equations]
    return np.asarray(
        inverse_sizes @ (2 * np.abs(residual) + 4 * EPSILON * (sizes @ np.abs(v))[equations])
    )


def _snapped(values: Vector, noise: Vector, *marks: Vector | float) -> Vector:
    for mark in marks:
        values = np.where(np.abs(values - mark) <= noise, mark, values)
    return values
