"""A few leading eigenvectors of a large positive semidefinite matrix G."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector

_KEPT_BLOCKS, _MOST_BLOCKS = 2, 6
_SPARE = 2


class Ritz(NamedTuple):
    """Estimates of eigenpairs, largest first, and for each the norm of Gv − λv."""

    values: Vector
    vectors: Matrix
    residuals: Vector

    def error(self, k: int) -> float:
        """The largest ‖Zᵀu − σv‖ / σ₁ among the first k, where G = ZᵀZ and u = Zv / σ.

        Forming G has already cost ελ₁, which no residual of G itself would show.
        """
        if not self.values[k - 1] > 0:
            return np.inf
        sigma = np.sqrt(self.values[:k])
        return float(np.max(self.residuals[:k] / sigma / sigma[0] + EPSILON * sigma[0] / sigma))


def block_lanczos(times: Callable[[Matrix], Matrix], start: Matrix) -> Iterator[Ritz]:
    """Ever better estimates, as many as `start` has columns, with a thick restart after each.

    The basis Q spans a block Krylov space, and Rayleigh–Ritz takes the eigenvectors of QᵀGQ.
    """
    d, width = start.shape
    Q, GQ = np.empty((2, _MOST_BLOCKS * width, d)).transpose(0, 2, 1)
    block, filled = start, 0
    while True:
        for used in range(filled, Q.shape[1], width):
            new = slice(used, used + width)
            Q[:, new] = _beyond(Q[:, :used], block)
            GQ[:, new] = block = times(Q[:, new])
        values, W = np.linalg.eigh(Q.T @ GQ)
        filled = _KEPT_BLOCKS * width
        values, W = values[::-1][:width], np.ascontiguousarray(W[:, ::-1][:, :filled])
        Q[:, :filled], GQ[:, :filled] = Q @ W, GQ @ W
        block = GQ[:, :width] - Q[:, :width] * values
        yield Ritz(values, Q[:, :width].copy(), np.linalg.norm(block, axis=0))


def _beyond(Q: Matrix, block: Matrix) -> Matrix:
    """An orthonormal basis of what `block` adds to the columns of Q."""
    block = np.linalg.qr(block - Q @ (Q.T @ block)).Q
    # Where the block added next to nothing, that QR has magnified the rounding along Q.
    overlap = Q.T @ block
    block -= Q @ overlap
    return block if np.abs(overlap).max(initial=0) < 1e-9 else np.linalg.qr(block).Q


def lanczos(
    times: Callable[[Matrix], Matrix], start: Matrix, k: int, tolerance: float, budget: int
) -> Ritz:
    """Iterate until the first k meet `tolerance`, or their pace shows that `budget` products
    with G will not be enough."""
    previous, left = np.inf, (budget - _KEPT_BLOCKS) // (_MOST_BLOCKS - _KEPT_BLOCKS)
    for ritz in block_lanczos(times, start):
        error, left = ritz.error(k), left - 1
        if not tolerance < error < previous or error * (error / previous) ** left > tolerance:
            break
        previous = error
    return ritz


def random_start(d: int, k: int) -> Matrix:
    """Seeded, so that a fit is repeatable. Spare vectors keep the k-th from converging last."""
    return np.random.default_rng(0).standard_normal((d, k + _SPARE))


def pays(k: int, d: int) -> bool:
    """Whether Lanczos finds k eigenvectors of order d sooner than LAPACK finds them all."""
    return d >= max(200, 16 * (k + _SPARE))
