"""Five decompositions as a textbook writes them (Golub and Van Loan, *Matrix Computations*).

They are as accurate as LAPACK's and return the same types, but are meant to be read, and are slow
past a hundred rows or so.
"""

from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import EPSILON, Matrix
from lousa.errors import SingularError
from lousa.linalg.distances import lengths
from lousa.linalg.elimination import largest, lu_factors, to_echelon
from lousa.linalg.factors import LU, QR, SVD, Cholesky, Eigen
from lousa.linalg.scaling import binary_unit
from lousa.validation import as_matrix, as_symmetric


def lu(A: ArrayLike) -> LU:
    """PA = LU, read from Gaussian elimination with partial pivoting."""
    A = as_matrix(A, "A").copy()
    order, L, U = lu_factors(A, to_echelon(A, largest))
    return LU(np.array(order), L, U)


def qr(A: ArrayLike) -> QR:
    """Householder's QR: the reflection I − 2vvᵀ sends a column onto its first axis."""
    R = as_matrix(A, "A").copy()
    size = min(R.shape)
    reflections = []
    for j in range(size):
        v = R[j:, j] / binary_unit(R[j:, j])
        v[0] += np.copysign(lengths(v), v[0])  # The sign that adds, so that nothing cancels.
        v /= lengths(v) or 1
        R[j:, j:] -= 2 * np.outer(v, v @ R[j:, j:])
        reflections.append(v)
    Q = np.eye(len(R), size)
    for j, v in reversed(list(enumerate(reflections))):
        Q[j:] -= 2 * np.outer(v, v @ Q[j:])
    return QR.of(Q, R[:size])


def cholesky(A: ArrayLike) -> Cholesky:
    """A = LLᵀ, one column of L at a time."""
    A = as_symmetric(A, "A")
    L = np.zeros_like(A)
    for j in range(len(A)):
        column = A[j:, j] - L[j:, :j] @ L[j, :j]
        if column[0] <= 0:
            raise SingularError(f"A is not positive definite: pivot {j} is not positive")
        L[j:, j] = column / np.sqrt(column[0])
    return Cholesky.of(L)


def _rotation(a: float, b: float, c: float) -> Matrix:
    """The smallest rotation J that makes Jᵀ [[a, b], [b, c]] J diagonal."""
    half_gap = (c - a) / 2
    tangent = b / (half_gap + np.copysign(np.hypot(half_gap, b), half_gap))
    return np.asarray(np.array([[1, tangent], [-tangent, 1]]) / np.hypot(1, tangent))


def eigh(S: ArrayLike) -> Eigen:
    """Jacobi's method: rotate away each off-diagonal entry in turn, until none is left."""
    S = as_symmetric(S, "S")
    unit = binary_unit(S)
    S, Q = S / unit, np.eye(len(S))
    rotated = True
    while rotated:
        rotated = False
        for p, q in combinations(range(len(S)), 2):
            if abs(S[p, q]) > EPSILON * max(np.sqrt(abs(S[p, p] * S[q, q])), EPSILON):
                J, pair = _rotation(S[p, p], S[p, q], S[q, q]), [p, q]
                S[:, pair] = S[:, pair] @ J
                S[pair] = J.T @ S[pair]
                S[p, q] = S[q, p] = 0
                Q[:, pair] = Q[:, pair] @ J
                rotated = True
    return Eigen.of(unit * S.diagonal(), Q)


def svd(A: ArrayLike) -> SVD:
    """One-sided Jacobi: rotate pairs of columns until all are orthogonal. Then AV = UΣ."""
    A = as_matrix(A, "A")
    if len(A) < A.shape[1]:
        transposed = svd(A.T)
        return SVD.of(transposed.V, transposed.values, transposed.U)
    unit = binary_unit(A)
    W, V = A / unit, np.eye(A.shape[1])
    rotated = True
    while rotated:
        rotated = False
        for p, q in combinations(range(len(V)), 2):
            pair = [p, q]
            (a, b), (_, c) = W[:, pair].T @ W[:, pair]
            if abs(b) > 2 * len(W) * EPSILON * max(np.sqrt(a * c), EPSILON**2):
                J = _rotation(a, b, c)
                W[:, pair], V[:, pair] = W[:, pair] @ J, V[:, pair] @ J
                rotated = True
    order = np.argsort(-lengths(W.T), kind="stable")
    # QR normalises the columns, and completes U where a singular value is zero.
    normalised = qr(W[:, order])
    return SVD.of(normalised.Q, unit * normalised.R.diagonal(), V[:, order])
