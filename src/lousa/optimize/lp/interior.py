"""Mehrotra's (1992) predictor-corrector method, from a start that need not be feasible.

Write the constraints s = Ax as Mz = 0, with M = [A, −I]. Each finite bound has a gap g > 0 and a
multiplier λ > 0, and the method takes Newton steps towards gλ = μ while μ falls to zero.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from lousa.arrays import Vector
from lousa.optimize.lp.newton import NewtonSystem
from lousa.optimize.lp.scaled import FAR, Scaled

# The freedom of a fixed variable, and the inverse of a free one's.
_REGULARISATION = 1e-9
_TO_BOUNDARY = 0.99


class Interior(NamedTuple):
    """An iterate. `freedom` grows for a variable that will end off its bounds and vanishes for
    one that will end on them. `error` joins μ and the residuals."""

    z: Vector
    freedom: Vector
    error: float


class _Step(NamedTuple):
    """The primal direction and its length, then the dual direction and its length."""

    dz: Vector
    dg: Vector
    alpha: float
    dy: Vector
    dlam: Vector
    beta: float


def central_path(lp: Scaled) -> Iterator[Interior]:
    """Yield each iterate. Return when the Newton system can no longer be solved."""
    A, size, n = lp.A, len(lp.cost), lp.A.shape[1]
    movable = lp.low < lp.high
    lower, upper = (np.flatnonzero(movable & (np.abs(bound) < FAR)) for bound in (lp.low, lp.high))
    bounded = np.concatenate([lower, upper])
    bound = np.concatenate([lp.low[lower], lp.high[upper]])
    side = np.repeat([1.0, -1.0], [len(lower), len(upper)])
    if not len(bounded):
        return

    def per_variable(per_bound: Vector) -> Vector:
        return np.bincount(bounded, per_bound, size)

    def newton(change: Vector) -> _Step:
        """The step that clears the residuals and, to first order, adds `change` to gλ."""
        dz, dy = system.solve(primal, dual - per_variable(side * (change - lam * gap_residual) / g))
        dg = side * dz[bounded] + gap_residual
        dlam = (change - lam * dg) / g
        return _Step(movable * dz, dg, _reach(g, dg), dy, dlam, _reach(lam, dlam))

    def products(step: _Step, further: float = 0) -> Vector:
        alpha, beta = min(1, step.alpha + further), min(1, step.beta + further)
        return np.asarray((g + alpha * step.dg) * (lam + beta * step.dlam))

    with suppress(np.linalg.LinAlgError):
        # The start is the least-squares solution of the primal and of the dual equations.
        z, system = lp.origin, NewtonSystem(A)
        system.factor(movable + _REGULARISATION)
        z = z + movable * system.solve(z[n:] - A @ z[:n], np.zeros(size))[0]
        minus_reduced, y = system.solve(np.zeros(len(A)), lp.cost)
        g, lam = _inside(side * (z[bounded] - bound), -side * minus_reduced[bounded])
        while True:
            primal = z[n:] - A @ z[:n]
            dual = movable * (lp.cost - np.concatenate([y @ A, -y]) - per_variable(side * lam))
            gap_residual = side * (z[bounded] - bound) - g
            residual = np.abs(np.concatenate([primal, dual, gap_residual])).max()
            mu = g @ lam / len(g)
            freedom = np.where(
                movable, 1 / (per_variable(lam / g) + _REGULARISATION), _REGULARISATION
            )
            yield Interior(z, freedom, mu + residual / 100)
            system.factor(freedom)
            affine = newton(-g * lam)
            target = mu * (products(affine).mean() / mu) ** 3
            change = target - g * lam - affine.dg * affine.dlam
            step = newton(change)
            # Gondzio (1996): pull in the products that would keep the step from being longer.
            hoped = products(step, further=0.3)
            pull = np.maximum(hoped.clip(target / 10, 10 * target) - hoped, -10 * target)
            step = max(step, newton(change + pull), key=lambda step: step.alpha + step.beta)
            z, g = z + step.alpha * step.dz, g + step.alpha * step.dg
            y, lam = y + step.beta * step.dy, lam + step.beta * step.dlam


def _inside(g: Vector, lam: Vector) -> tuple[Vector, Vector]:
    """Mehrotra's shifts, which make a start positive and its products alike."""
    g, lam = g + max(-1.5 * g.min(), 0.01), lam + max(-1.5 * lam.min(), 0.01)
    return g + g @ lam / (2 * lam.sum()), lam + g @ lam / (2 * g.sum())


def _reach(v: Vector, dv: Vector) -> float:
    """The longest step, up to 1, that keeps v + t·dv safely positive."""
    return float(_TO_BOUNDARY / max(_TO_BOUNDARY, -(dv / v).min()))
