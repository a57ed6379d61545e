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
    norms = lengths(A.T)
    order = np.argsort(-norms)  # Reflections do least harm when the large columns come first.
    A, noise = A[:, order], 8 * len(A) ** 0.5 * EPSILON * norms[order]
    U, values, Vt = np.linalg.svd(A, full_matrices=False)
    V, done = Vt.T, 0
    while values[done] > 0:
        done += int(np.count_nonzero(values[done:] > _RESOLVED * values[done]))
        if done == len(values):
            break
        large, small = V[:, :done], V[:, done:]
        for _ in range(2):
            angles = U[:, :done].T @ (A @ small) / values[:done, None]
            large[:], small[:] = large + small @ angles.T, small - large @ angles
        rest = A @ small
        left, found, right = np.linalg.svd(rest - U[:, :done] @ (U[:, :done].T @ rest), False)
        small = small @ right.T
        found[found <= noise @ np.abs(small)] = 0
        by_size = np.argsort(-found, kind="stable")
        U[:, done:], values[done:], V[:, done:] = (
            left[:, by_size],
            found[by_size],
            small[:, by_size],
        )
    V -= V @ (V.T @ V - np.eye(len(values))) / 2  # The turns were orthogonal to first order only.
    return U, values, V[order.argsort()]
