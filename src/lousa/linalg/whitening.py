"""The inverse square root of a well-conditioned Gram matrix, and its condition number."""

from typing import NamedTuple

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector

_BY_EIGENVALUES = 12  # Up to this order one LAPACK call gives everything, at the cost of a call.
_DIRECT = 64  # Below this order LAPACK beats the recursion.
_POWER_STEPS = 4
_MOST_ERROR = 1e-9
_MOST_FLOAT32_INFLATION = 50  # The diagonal of G⁻¹ then keeps five digits.


class Whitening(NamedTuple):
    """W Wᵀ = G⁻¹ for a G of unit diagonal, within `error`, which is ε·trace(G⁻¹).

    `inflation` is the diagonal of G⁻¹. `condition` is √κ₂(G), which is κ₂ of the data: exact for
    a small G, and otherwise estimated from below.
    """

    W: Matrix
    inflation: Vector
    error: float
    condition: float


def whiten(G: Matrix) -> Whitening | None:
    """None if G is too near a singular matrix for its own entries to settle its inverse."""
    condition = 0.0
    try:
        if len(G) <= _BY_EIGENVALUES:
            values, V = np.linalg.eigh(G)
            if not values[0] > EPSILON:
                return None
            W, condition = V / np.sqrt(values), float(values[-1] / values[0]) ** 0.5
        else:
            W = inverse_cholesky(G)
    except np.linalg.LinAlgError:
        return None
    inflation = np.vecdot(W, W)
    error = float(np.finfo(G.dtype).eps * inflation.sum())
    if not (error < _MOST_ERROR if G.dtype == float else inflation.max() < _MOST_FLOAT32_INFLATION):
        return None
    condition = condition or _condition(G, W, int(inflation.argmax()))
    return Whitening(W.astype(float, copy=False), inflation, error, condition)


def inverse_cholesky(G: Matrix) -> Matrix:
    """R⁻¹, where G = RᵀR. Raises `LinAlgError` if G is not positive definite."""
    W = np.zeros(G.shape, G.dtype)
    _invert_cholesky(G, W)
    return W


def _invert_cholesky(G: Matrix, W: Matrix) -> None:
    """By halves, so that nearly all the work is products."""
    if len(G) <= _DIRECT:
        W[:] = np.linalg.inv(np.linalg.cholesky(G).T)
        return
    a, b = slice(len(G) // 2), slice(len(G) // 2, None)
    _invert_cholesky(G[a, a], W[a, a])
    R = W[a, a].T @ G[a, b]
    _invert_cholesky(G[b, b] - R.T @ R, W[b, b])
    np.matmul(W[a, a] @ -R, W[b, b], out=W[a, b])


def _condition(G: Matrix, W: Matrix, most_inflated: int) -> float:
    """The power method on G and on its inverse."""
    top, bottom = G[most_inflated], W[most_inflated]
    for _ in range(_POWER_STEPS):
        top = G @ top / (top @ top) ** 0.5
        bottom = W @ bottom @ W / (bottom @ bottom) ** 0.5
    return float(((top @ top) * (bottom @ bottom)) ** 0.25)
