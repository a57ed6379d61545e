"""A set of columns with the inverse of their Gram matrix, kept up to date as they come and go."""

from typing import NamedTuple, Self

import numpy as np

from lousa.arrays import Array, Indices, Matrix, Vector

# A column that depends on the others counts as this far from them. The Newton step is then a
# long ray along which the fit is constant, and following it to the first zero is a simplex pivot.
_LEAST_DISTANCE = 1e-11
# Columns that enter together must be this far from dependent among themselves.
_MOST_INFLATION = 1e7
_MOST_PROJECTIONS = 4


class Face(NamedTuple):
    """`A` has the columns numbered `members` as its rows, and the rows of W·A are orthonormal."""

    members: Indices
    A: Matrix
    W: Matrix

    @classmethod
    def empty(cls, length: int) -> Self:
        return cls(np.empty(0, np.intp), np.empty((0, length)), np.empty((0, 0)))

    def solve(self, g: Vector) -> Vector:
        """(AAᵀ)⁻¹g."""
        return self.W.dot(g).dot(self.W)  # type: ignore[no-any-return]

    def joined(self, index: Indices, new: Matrix) -> Self:
        """With the first new column and most of the others after its own: block Gram-Schmidt."""
        old, count = len(self.members), len(index)
        Z, rest = self._split(new)
        gram = rest @ rest.T + _LEAST_DISTANCE**2 * (Z @ Z.T)
        gram.flat[:: count + 1] += _LEAST_DISTANCE**2
        kept, inverse = _whitened_subset(gram)
        W = np.zeros((old + len(inverse),) * 2)
        W[:old, :old], W[old:, :old], W[old:, old:] = self.W, inverse @ -Z[kept], inverse
        return type(self)(
            np.concatenate([self.members, index[kept]]), np.concatenate([self.A, new[kept]]), W
        )

    def _split(self, new: Matrix) -> tuple[Matrix, Matrix]:
        """new = Z·A + rest, with the rest orthogonal to A."""
        Z, rest = np.zeros((len(new), len(self.A))), new
        for _ in range(_MOST_PROJECTIONS if len(self.A) else 0):
            overlap = rest @ self.A.T @ self.W.T
            Z += (change := overlap @ self.W)
            rest = rest - change @ self.A
            left = np.vecdot(rest, rest) + _LEAST_DISTANCE**2
            if (np.vecdot(overlap, overlap) <= left).all():  # Little cancelled, so little was lost.
                break
        return Z, rest


def without(W: Matrix, leaving: Array) -> Matrix:
    """The W of a face that loses the columns marked `leaving`.

    Householder reflections gather their entries in the first few rows, which are then cut off.
    """
    gone = W[:, leaving]
    count = gone.shape[1]
    # Reflecting onto the largest rows keeps their rounding out of the small ones.
    order = np.argsort(-np.vecdot(gone, gone))
    V = np.triu(np.linalg.qr(gone[order], mode="raw")[0], 1)
    V.flat[:: len(W) + 1] = 1
    T = np.tril(V @ V.T)
    T.flat[:: count + 1] /= 2
    W = W[order].compress(~leaving, axis=1)
    rest: Matrix = W[count:]
    rest -= np.dot(V[:, count:].T, np.linalg.inv(T) @ (V @ W))
    return rest


def _whitened_subset(gram: Matrix) -> tuple[Array | slice, Matrix]:
    """Columns that are far from dependent, and L⁻¹ for their Gram matrix LLᵀ."""
    lengths = np.sqrt(gram.diagonal())
    cosines = gram / lengths / lengths[:, None]
    cosines.flat[:: len(gram) + 1] = 1 + 1e-15 * len(gram)  # Enough for Cholesky to get through.
    inverse = np.linalg.inv(np.linalg.cholesky(cosines))
    apart = np.vecdot(inverse, inverse) < _MOST_INFLATION
    if apart.all():
        return slice(None), inverse / lengths
    kept, inverse = _whitened_subset(gram[np.ix_(apart, apart)])
    return np.flatnonzero(apart)[kept], inverse
