"""The fast decompositions: LAPACK's, through `np.linalg`, in our factor types."""

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Array, Matrix
from lousa.errors import SingularError
from lousa.linalg.factors import (
    PROBES,
    QR,
    SVD,
    Cholesky,
    Eigen,
    Polar,
    condition_number,
    probes,
    require_bounded,
)
from lousa.linalg.scaling import binary_unit
from lousa.validation import as_matrix, as_right_side, as_square, as_symmetric


def solve(A: ArrayLike, b: ArrayLike) -> Array:
    """The x with Ax = b, by LU. A matrix that is singular to rounding is refused."""
    A = as_square(A, "A")
    b = as_right_side(b, "b", rows=len(A))
    columns = binary_unit(A, axis=0)
    rows = binary_unit(A / columns, axis=1)[:, None]
    sides = np.column_stack([b.reshape(len(A), -1) / rows, probes(len(A))])
    try:
        solutions = np.linalg.solve(A / columns / rows, sides)
    except np.linalg.LinAlgError:
        solutions = np.full_like(sides, np.inf)
    require_bounded(solutions[:, -PROBES:])
    return np.asarray(solutions[:, :-PROBES] / columns[:, None]).reshape(b.shape)


def qr(A: ArrayLike) -> QR:
    return QR.of(*np.linalg.qr(as_matrix(A, "A")))


def cholesky(A: ArrayLike) -> Cholesky:
    try:
        return Cholesky.of(np.linalg.cholesky(as_symmetric(A, "A")))
    except np.linalg.LinAlgError:
        raise SingularError("A is not positive definite") from None


def eigh(S: ArrayLike) -> Eigen:
    """The eigenvalues and orthonormal eigenvectors of a symmetric matrix."""
    return Eigen.of(*np.linalg.eigh(as_symmetric(S, "S")))


def svd(A: ArrayLike) -> SVD:
    U, values, Vt = np.linalg.svd(as_matrix(A, "A"), full_matrices=False)
    return SVD.of(U, values, Vt.T)


def condition(A: ArrayLike) -> float:
    """κ₂(A) = σ_max / σ_min."""
    return condition_number(np.linalg.svd(as_matrix(A, "A"), compute_uv=False))


def low_rank(A: ArrayLike, k: int) -> Matrix:
    """A matrix of rank at most `k` closest to `A`, in the spectral and Frobenius norms."""
    return svd(A).truncated(k)


def polar(A: ArrayLike) -> Polar:
    return svd(A).polar
