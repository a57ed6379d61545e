"""The floating-point tableau, whose pivots are applied many at a time."""

import numpy as np

from lousa.arrays import Indices, Matrix, Vector

_BATCH = 32


class Tableau:
    """The matrix T with z[basic] = T z[nonbasic].

    A pivot changes T by a matrix of rank one. Those changes wait as T = T₀ − UᵀV, and a full batch
    is applied as one matrix product, which costs little more than a single one of them would.
    """

    def __init__(self, T: Matrix, basic: Indices, nonbasic: Indices) -> None:
        self.basic, self.nonbasic = basic, nonbasic
        self._T = T
        self._U, self._V = np.empty((_BATCH, len(basic))), np.empty((_BATCH, len(nonbasic)))
        self._waiting = 0

    def column(self, j: int) -> Vector:
        k = self._waiting
        return np.asarray(self._T[:, j] - self._V[:k, j] @ self._U[:k])

    def row(self, i: int) -> Vector:
        k = self._waiting
        return np.asarray(self._T[i] - self._U[:k, i] @ self._V[:k])

    def combination(self, weights: Vector) -> Vector:
        """weightsᵀT."""
        k, used = self._waiting, weights.nonzero()[0]
        sparse = 4 * len(used) < len(weights)
        settled = weights[used] @ self._T[used] if sparse else weights @ self._T
        return np.asarray(settled - (self._U[:k] @ weights) @ self._V[:k])

    def squared_edges(self) -> Vector:
        """The squared length of each nonbasic variable's edge."""
        self._settle()
        return np.asarray(1 + np.einsum("ij,ij->j", self._T, self._T))

    def exchange(self, i: int, j: int, column: Vector) -> Vector:
        """Swap basic i with nonbasic j, whose `column` is given. Return the new row i."""
        row: Vector = self.row(i) / -column[i]
        row[j] = 1 / column[i]
        # Row i and column j are replaced, not corrected: a correction would cancel their digits.
        k = self._waiting
        self._T[i] = self._T[:, j] = self._U[:k, i] = self._V[:k, j] = 0
        self._U[k], self._V[k] = -column, row
        self._U[k, i] = -1
        self._waiting += 1
        if self._waiting == _BATCH:
            self._settle()
        self.basic[i], self.nonbasic[j] = self.nonbasic[j], self.basic[i]
        return row

    def _settle(self) -> None:
        if k := self._waiting:
            self._T -= self._U[:k].T @ self._V[:k]
            self._waiting = 0
