"""The linear system of an interior-point step, solved through its normal equations."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from lousa.arrays import Matrix, Vector

_BLOCK = 40
# Dependent rows make the normal matrix singular; this much more on its diagonal does not.
_RIDGE = 1e-13
# Single precision pays from this order of the normal matrix, and serves while every pivot keeps
# this share of its diagonal entry.
_SINGLE_ORDER, _SINGLE_PIVOT = 100, 1e-4


class NewtonSystem:
    """M dz = r and Mᵀdy − dz/θ = h, where M = [A, −I].

    Either dy or dx can be solved for first. The shorter one is, so the cost is mn·min(m, n).
    """

    def __init__(self, A: Matrix) -> None:
        self.A, self.wide = A, len(A) <= A.shape[1]
        self._short = A if self.wide else A.T
        self._single = self._short.astype(np.float32) if min(A.shape) >= _SINGLE_ORDER else None

    def factor(self, theta: Vector) -> None:
        """A step need not be exact, since the next one starts from the true residuals."""
        self._theta, (theta_x, theta_s) = theta, np.split(theta, [self.A.shape[1]])
        weights, diagonal = (theta_x, theta_s) if self.wide else (1 / theta_s, 1 / theta_x)
        if self._single is not None:
            with suppress(np.linalg.LinAlgError):
                self._normal = _normal_solver(self._single, weights, diagonal, _SINGLE_PIVOT)
                return
            self._single = None
        self._normal = _normal_solver(self._short, weights, diagonal)

    def solve(self, r: Vector, h: Vector) -> tuple[Vector, Vector]:
        """dz and dy."""
        A, theta, n = self.A, self._theta, self.A.shape[1]
        if self.wide:
            pull = theta * h
            dy = self._normal(r + A @ pull[:n] - pull[n:])
            return theta * np.concatenate([dy @ A, -dy]) - pull, dy
        dx = self._normal((r / theta[n:] - h[n:]) @ A - h[:n])
        ds = A @ dx - r
        return np.concatenate([dx, ds]), -ds / theta[n:] - h[n:]


def _normal_solver(
    A: Matrix, weights: Vector, diagonal: Vector, least_pivot: float = 0
) -> Callable[[Vector], Vector]:
    """Solve with A diag(weights) Aᵀ + diag(diagonal), by a block Cholesky factor in A's precision.

    numpy has no triangular solve. With the diagonal blocks inverted, it is a few products.
    """
    B = A * np.sqrt(weights).astype(A.dtype)
    L = B @ B.T
    diagonal = (L.diagonal() + diagonal) * (1 + _RIDGE)
    np.fill_diagonal(L, diagonal)
    blocks = []
    for start in range(0, len(L), _BLOCK):
        done, here, rest = slice(start), slice(start, start + _BLOCK), slice(start + _BLOCK, None)
        panel = L[start:, here] - L[start:, done] @ L[here, done].T
        root = np.linalg.cholesky(panel[:_BLOCK])
        if not (root.diagonal() ** 2 >= least_pivot * diagonal[here]).all():
            raise np.linalg.LinAlgError
        inverse = np.linalg.inv(root.T)
        L[rest, here] = below = panel[_BLOCK:] @ inverse
        blocks.append((here, rest, inverse, below))

    def solve(right: Vector) -> Vector:
        v = right.astype(A.dtype)
        for here, rest, inverse, below in blocks:
            v[here] = forward = v[here] @ inverse
            v[rest] -= below @ forward
        for here, rest, inverse, below in reversed(blocks):
            v[here] = inverse @ (v[here] - v[rest] @ below)
        return v.astype(float)

    return solve
