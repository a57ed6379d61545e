"""Mehrotra's (1992) predictor-corrector method, from a start that need not be feasible.

Write the constraints s = Ax as Mz = 0, with M = [A, −I]. Each finite bound has a gap g > 0 and a
multiplier λ > 0, and the method takes Newton steps towards gλ = μ while μ falls to zero.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.optimize.lp.scaled import Scaled

# A bound this far out is left to the simplex method, since it would swamp the start.
_FAR = 1e9
_REGULARISATION = 1e-9
_TO_BOUNDARY = 0.995
_BLOCK = 48


@dataclass(frozen=True, eq=False)
class Interior:
    """An iterate. `freedom` grows for a variable that will end off its bounds and vanishes for
    one that will end on them; `error` is the larger of μ and the residuals."""

    z: Vector
    freedom: Vector
    mu: float
    residual: float


def central_path(lp: Scaled) -> Iterator[Interior]:
    """Yield each iterate. Return when the Newton system can no longer be solved."""
    A, size, n = lp.A, len(lp.cost), lp.A.shape[1]
    movable = lp.low < lp.high
    lower, upper = (np.flatnonzero(movable & (np.abs(bound) < _FAR)) for bound in (lp.low, lp.high))
    bounded = np.concatenate([lower, upper])
    bound = np.concatenate([lp.low[lower], lp.high[upper]])
    side = np.repeat([1.0, -1.0], [len(lower), len(upper)])
    if not len(bounded):
        return

    def gather(values: Vector) -> Vector:
        return np.bincount(bounded, values, size)

    def newton(target: Vector) -> tuple[Vector, Vector, Vector, Vector]:
        """The step that clears the residuals and, to first order, changes gλ by `target`."""
        dz, dy = solve(primal, dual - gather(side * (target - lam * gap_residual) / g))
        dg = side * dz[bounded] + gap_residual
        return dz, dy, dg, (target - lam * dg) / g

    try:
        z = lp.origin
        solve = _newton_system(A, movable + _REGULARISATION)
        z = z + solve(z[n:] - A @ z[:n], np.zeros(size))[0] * movable
        minus_reduced, y = solve(np.zeros(len(A)), lp.cost)
        g, lam = _inside(side * (z[bounded] - bound), -side * minus_reduced[bounded])
        while True:
            primal = z[n:] - A @ z[:n]
            dual = (lp.cost - np.concatenate([y @ A, -y]) - gather(side * lam)) * movable
            gap_residual = side * (z[bounded] - bound) - g
            mu = g @ lam / len(g)
            freedom = movable / (gather(lam / g) + _REGULARISATION) + _REGULARISATION
            residuals = np.abs(np.concatenate([primal, dual, gap_residual])).max()
            yield Interior(z, freedom, mu, residuals)
            solve = _newton_system(A, freedom)
            _, _, dg, dlam = newton(-g * lam)
            predicted = (g + _reach(g, dg) * dg) @ (lam + _reach(lam, dlam) * dlam) / len(g)
            dz, dy, dg, dlam = newton(mu * (predicted / mu) ** 3 - g * lam - dg * dlam)
            alpha, beta = _TO_BOUNDARY * _reach(g, dg), _TO_BOUNDARY * _reach(lam, dlam)
            z, g = z + alpha * dz * movable, g + alpha * dg
            y, lam = y + beta * dy, lam + beta * dlam
    except np.linalg.LinAlgError:
        return


def _inside(g: Vector, lam: Vector) -> tuple[Vector, Vector]:
    """Mehrotra's shifts, which make a start positive and its products alike."""
    g, lam = g + max(-1.5 * g.min(), 0.01), lam + max(-1.5 * lam.min(), 0.01)
    return g + g @ lam / (2 * lam.sum()), lam + g @ lam / (2 * g.sum())


def _reach(v: Vector, dv: Vector) -> float:
    """The longest step, up to 1, that keeps v + t·dv ≥ 0."""
    return float(1 / max(1, -(dv / v).min()))


def _newton_system(A: Matrix, theta: Vector) -> Callable[[Vector, Vector], tuple[Vector, Vector]]:
    """A solver of M dz = r and Mᵀdy − dz/θ = h, through normal equations on A's shorter side."""
    m, n = A.shape
    theta_x, theta_s = theta[:n], theta[n:]

    def by_rows(r: Vector, h: Vector) -> tuple[Vector, Vector]:
        dy = (W @ (r + A @ (theta_x * h[:n]) - theta_s * h[n:])) @ W
        return theta * (np.concatenate([dy @ A, -dy]) - h), dy

    def by_columns(r: Vector, h: Vector) -> tuple[Vector, Vector]:
        dx = (W @ ((r / theta_s - h[n:]) @ A - h[:n])) @ W
        ds = A @ dx - r
        return np.concatenate([dx, ds]), -ds / theta_s - h[n:]

    B, diagonal = (
        (A * np.sqrt(theta_x), theta_s) if m <= n else (A.T / np.sqrt(theta_s), 1 / theta_x)
    )
    normal = B @ B.T
    np.fill_diagonal(normal, (normal.diagonal() + diagonal) * (1 + 1e-13))
    W = _inverse_cholesky(normal)
    return by_rows if m <= n else by_columns


def _inverse_cholesky(S: Matrix) -> Matrix:
    """The lower triangular W with S⁻¹ = WᵀW, by halves: numpy has no triangular solve."""
    if len(S) <= _BLOCK:
        return np.linalg.inv(np.linalg.cholesky(S).T).T
    half = len(S) // 2
    W = np.zeros_like(S)
    W[:half, :half] = top = _inverse_cholesky(S[:half, :half])
    L = S[half:, :half] @ top.T
    W[half:, half:] = bottom = _inverse_cholesky(S[half:, half:] - L @ L.T)
    W[half:, :half] = -bottom @ (L @ top)
    return W
