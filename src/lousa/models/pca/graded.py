"""An SVD that keeps the small singular values which come from columns in small units."""

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector
from lousa.linalg.distances import lengths

_RESOLVED = 1e-6  # LAPACK gives ten digits of a singular value that is this share of the largest.


def graded_svd(A: Matrix) -> tuple[Matrix, Vector, Matrix]:
    """U, σ and V. A value that is only the rounding of the columns it combines is set to 0.

    LAPACK's error is εσ₁ in every value, so beside a column of nanoseconds all else is noise.
    The small values are found again in A V, once V has been turned clear of the large ones.
    """
    squares = np.einsum("ij,ij->j", A, A)
    order = (-squares).argsort()  # Reflections do least harm when the large columns come first.
    A = A.take(order, axis=1)
    U, values, Vt = np.linalg.svd(A, full_matrices=False)
    if values[-1] <= _RESOLVED * values[0]:
        _resolve_small(A, U, values, Vt.T)
    return U, values, Vt.T.take(order.argsort(), axis=0)


def _resolve_small(A: Matrix, U: Matrix, values: Vector, V: Matrix) -> None:
    """Mend the factors in place, six decades at a time."""
    noise, done = 8 * len(A) ** 0.5 * EPSILON * lengths(A.T), 0
    while values[done] > 0:
        done += int(np.count_nonzero(values[done:] > _RESOLVED * values[done]))
        if done == len(values):
            break
        known, large, small = U[:, :done], V[:, :done], V[:, done:]
        for _ in range(2):
            angles = known.T @ (A @ small) / values[:done, None]
            large[:], small[:] = large + small @ angles.T, small - large @ angles
        rest = A @ small
        left, found, right = np.linalg.svd(rest - known @ (known.T @ rest), full_matrices=False)
        small = small @ right.T
        found[found <= noise @ np.abs(small)] = 0
        order = np.argsort(-found, kind="stable")
        U[:, done:], values[done:], V[:, done:] = left[:, order], found[order], small[:, order]
    # The turns were orthogonal to first order only. Of each pair the larger gives way, since a
    # trace of its vector would swamp the smaller value.
    overlap = V.T @ V - np.eye(len(values))
    V -= V @ (np.tril(overlap) - np.diag(overlap.diagonal()) / 2)
