"""The inverse square root of a well-conditioned Gram matrix, and its condition number."""

from typing import NamedTuple

import numpy as np

from lousa.arrays import Matrix, Vector

_DIRECT = 48  # Below this order LAPACK beats the recursion.
_EXACT_CONDITION, _POWER_STEPS = 24, 4
# Rounding a Gram matrix moves its solutions by about ε·Σ inflation. Half the digits must stay.
_MOST_INFLATION = 1e7


class Whitening(NamedTuple):
    """W Wᵀ = G⁻¹, for G of unit diagonal. `inflation` is the diagonal of G⁻¹."""

    W: Matrix
    inflation: Vector


def whiten(G: Matrix) -> Whitening | None:
    """None if G is too near a singular matrix for its own entries to settle its inverse."""
    W = np.zeros(G.shape)
    try:
        _invert_cholesky(G, W)
    except np.linalg.LinAlgError:
        return None
    inflation = np.einsum("ij,ij->i", W, W)
    return Whitening(W, inflation) if inflation.sum() < _MOST_INFLATION else None


def _invert_cholesky(G: Matrix, W: Matrix) -> None:
    """Write R⁻¹ to W, where G = RᵀR: by halves, so that nearly all the work is products."""
    if len(G) <= _DIRECT:
        W[:] = np.linalg.inv(np.linalg.cholesky(G).T)
        return
    a, b = slice(len(G) // 2), slice(len(G) // 2, None)
    _invert_cholesky(G[a, a], W[a, a])
    R = W[a, a].T @ G[a, b]
    _invert_cholesky(G[b, b] - R.T @ R, W[b, b])
    np.matmul(W[a, a] @ -R, W[b, b], out=W[a, b])


def root_condition(G: Matrix, whitening: Whitening) -> float:
    """√κ₂(G), which is κ₂ of the data: exact for a small G, or else estimated from below."""
    if len(G) <= _EXACT_CONDITION:
        values = np.linalg.eigvalsh(G)
        return float(values[-1] / values[0]) ** 0.5
    W, inflation = whitening
    top, bottom = G[inflation.argmax()], W[inflation.argmax()]
    for _ in range(_POWER_STEPS):
        top = G @ top / (top @ top) ** 0.5
        bottom = W @ bottom @ W / (bottom @ bottom) ** 0.5
    return float((top @ top) * (bottom @ bottom)) ** 0.25
