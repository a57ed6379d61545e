"""A set of columns with the inverse of their Gram matrix, kept up to date as they come and go."""

from typing import NamedTuple, Self

import numpy as np

from lousa.arrays import Array, Indices, Matrix, Vector
from lousa.linalg.whitening import inverse_cholesky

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
        """With the first new column and most of the others after its own."""
        return self._by_cholesky(index, new) or self._by_gram_schmidt(index, new)

    def _by_cholesky(self, index: Indices, new: Matrix) -> Self | None:
        """From inner products alone: a third of the work, but None where that loses digits."""
        overlap = new.dot(self.A.T).dot(self.W.T)
        try:
            inverse = inverse_cholesky(new.dot(new.T) - overlap.dot(overlap.T)).T
        except np.linalg.LinAlgError:
            return None
        face = self._bordered(index, new, overlap.dot(self.W), inverse)
        return face if np.vdot(face.W, face.W) < _MOST_INFLATION else None

    def _by_gram_schmidt(self, index: Indices, new: Matrix) -> Self:
        Z, rest = self._split(new)
        gram = rest @ rest.T + _LEAST_DISTANCE**2 * (Z @ Z.T)
        gram.flat[:: len(index) + 1] += _LEAST_DISTANCE**2
        kept, inverse = _whitened_subset(gram)
        return self._bordered(index[kept], new[kept], Z[kept], inverse)

    def _bordered(self, index: Indices, new: Matrix, Z: Matrix, inverse: Matrix) -> Self:
        """The rows of inverse·(new − Z·A) are orthonormal, and orthogonal to A."""
        old = len(self.members)
        W = np.zeros((old + len(index),) * 2)
        W[:old, :old], W[old:, :old], W[old:, old:] = self.W, -inverse.dot(Z), inverse
        return type(self)(np.concatenate([self.members, index]), np.concatenate([self.A, new]), W)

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
