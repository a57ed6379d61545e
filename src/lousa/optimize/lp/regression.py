"""Least absolute error regression, as a linear programme."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Matrix, Vector
from lousa.linalg.factors import numerical_rank
from lousa.linalg.scaling import binary_unit
from lousa.optimize.lp.programme import Programme
from lousa.optimize.lp.prover import Prover
from lousa.optimize.result import Result
from lousa.validation import as_matrix, as_vector

_MOST_REFITS = 100
# Of the largest residual to the median: interior points cope with no more.
_WIDEST_RANGE = 1e8


@dataclass(frozen=True, eq=False)
class Balance:
    """Proof that w is a best fit: Xᵀsigns = 0, where each of `signs` is the sign of its residual,
    or lies in [−1, 1] if that is zero. So zero is a subgradient of the error at w."""

    signs: Vector
    error: float


def least_absolute(X: ArrayLike, y: ArrayLike) -> Result:
    """The w that minimises Σ|yᵢ − xᵢᵀw|, as `x`, and that sum, as `value`.

    For an intercept, give X a column of ones. Where several fits tie, this gives one of them.

    This solves the dual programme, max yᵀu with Xᵀu = 0 and −1 ≤ u ≤ 1, whose multipliers are w.
    It has one constraint for each column of X, so the time grows about linearly with the rows.
    """
    X = as_matrix(X, "X")
    y = as_vector(y, "y", size=len(X))
    lp = Programme.of(y, A_eq=X.T, b_eq=np.zeros(X.shape[1]), bounds=(-1, 1), maximize=True)
    dual = Prover(lp, _orthogonalised(lp), vertex=False).solve()
    if not dual.converged:
        return replace(dual, x=np.full(X.shape[1], np.nan), value=np.nan)
    w, proof = dual.certificate.y_eq, Balance(dual.x, dual.certificate.error)
    return replace(dual, x=w, value=float(np.abs(y - X @ w).sum()), certificate=proof)


def _orthogonalised(lp: Programme) -> Programme:
    """The same dual with orthonormal rows, and the residual of a rough fit in place of y.

    Offsets and near-dependent columns would otherwise hide the residuals from interior points.
    """
    X = lp.A.T / binary_unit(lp.A, axis=1)
    U, values, _ = np.linalg.svd(X, full_matrices=False)
    Q = U[:, : numerical_rank(values, X.shape[1])]
    rows = np.zeros_like(lp.A)
    rows[: Q.shape[1]] = Q.T
    return replace(lp, c=_rough_residual(Q, lp.c), A=rows)


def _rough_residual(Q: Matrix, y: Vector) -> Vector:
    """Least squares, refitted to capped residuals while that frees it from outliers (Huber)."""
    residual, cap = y, np.inf
    for _ in range(_MOST_REFITS):
        residual = residual - Q @ (residual.clip(-cap, cap) @ Q)
        previous, cap = cap, 2 * np.median(np.abs(residual))
        if not np.abs(residual).max() / _WIDEST_RANGE < cap < 0.9 * previous:
            break
    return residual
