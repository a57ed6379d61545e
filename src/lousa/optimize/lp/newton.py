"""The linear system of an interior-point step, solved through its normal equations."""

from collections.abc import Callable

import numpy as np

from lousa.arrays import Matrix, Vector

_BLOCK = 48
# Dependent rows make the normal matrix singular; this much more on its diagonal does not.
_RIDGE = 1e-13


def newton_solver(A: Matrix, theta: Vector) -> Callable[[Vector, Vector], tuple[Vector, Vector]]:
    """The map from (r, h) to the (dz, dy) with M dz = r and Mᵀdy − dz/θ = h, where M = [A, −I].

    Either dy or dx can be solved for first. The shorter one is, so the cost is mn·min(m, n).
    """
    m, n = A.shape
    theta_x, theta_s = theta[:n], theta[n:]

    def by_rows(r: Vector, h: Vector) -> tuple[Vector, Vector]:
        dy = solve(r + A @ (theta_x * h[:n]) - theta_s * h[n:])
        return theta * (np.concatenate([dy @ A, -dy]) - h), dy

    def by_columns(r: Vector, h: Vector) -> tuple[Vector, Vector]:
        dx = solve((r / theta_s - h[n:]) @ A - h[:n])
        ds = A @ dx - r
        return np.concatenate([dx, ds]), -ds / theta_s - h[n:]

    if m <= n:
        solve = _normal_solver(A * np.sqrt(theta_x), theta_s)
        return by_rows
    solve = _normal_solver(A.T / np.sqrt(theta_s), 1 / theta_x)
    return by_columns


def _normal_solver(B: Matrix, diagonal: Vector) -> Callable[[Vector], Vector]:
    """Solve with BBᵀ + diag(diagonal), by a block Cholesky factor.

    numpy has no triangular solve. With the diagonal blocks inverted, it is a few products.
    """
    L = B @ B.T
    np.fill_diagonal(L, (L.diagonal() + diagonal) * (1 + _RIDGE))
    blocks = []
    for start in range(0, len(L), _BLOCK):
        done, here, rest = slice(start), slice(start, start + _BLOCK), slice(start + _BLOCK, None)
        L[start:, here] -= L[start:, done] @ L[here, done].T
        inverse = np.linalg.inv(np.linalg.cholesky(L[here, here]).T)
        L[rest, here] = below = L[rest, here] @ inverse
        blocks.append((here, rest, inverse, below))

    def solve(v: Vector) -> Vector:
        for here, rest, inverse, below in blocks:
            v[here] = v[here] @ inverse
            v[rest] -= below @ v[here]
        for here, rest, inverse, below in reversed(blocks):
            v[here] = inverse @ (v[here] - v[rest] @ below)
        return v

    return solve
