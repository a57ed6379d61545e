"""The curvature of f at a point, from products with a Hessian too large to form."""

from collections.abc import Callable

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector
from lousa.linalg.distances import lengths
from lousa.optimize.driver import Point
from lousa.optimize.local.curvature import Axes, finite, unit_length
from lousa.optimize.local.problem import Problem
from lousa.optimize.local.sections import (
    GRADIENT_STEP,
    Section,
    by_gradients,
    difference_steps,
    section,
)
from lousa.optimize.quasi_newton import Preconditioner

_KRYLOV_SIZE = 40
_SWEEPS, _PROBES = 4, 4


def ritz_pairs(times: Callable[[Vector], Vector], start: Vector) -> tuple[Vector, Matrix]:
    """Lanczos's method: eigenvalues, and eigenvectors as rows, of a symmetric map within the
    Krylov space of `start`. The extreme ones are the first to come right."""
    Q, T = np.zeros((_KRYLOV_SIZE, len(start))), np.zeros((_KRYLOV_SIZE, _KRYLOV_SIZE))
    q = start
    for k in range(_KRYLOV_SIZE):
        Q[k], known = q / lengths(q), Q[: k + 1]
        product = times(Q[k])
        T[k, : k + 1] = known @ product
        q = product - T[k, : k + 1] @ known
        q -= (known @ q) @ known  # Once is not enough to keep the basis orthogonal.
        if not lengths(q) > 1e-5 * np.abs(T).max():  # The space holds all there is.
            break
    values, vectors = np.linalg.eigh(T[: k + 1, : k + 1])
    return values, vectors.T @ known


class LanczosSurvey:
    """Random products give each variable its unit, and Lanczos's method the extreme bends."""

    def __init__(self, problem: Problem, here: Point) -> None:
        self.problem, self.rng = problem, np.random.default_rng(0)
        self.span = self.unit = problem.scale(here.w)
        self.t = GRADIENT_STEP
        if not problem.has_gradient:
            problem.steps = difference_steps(problem, here)
            here.gradient = problem.gradient(here.w)
        # The diagonal S for which the rows of S∇²fS have length 1.
        self.S = np.full_like(here.w, np.median(self.unit))
        inside = self._inside(here)
        felt = np.zeros_like(inside)
        for _ in range(_SWEEPS if inside.any() else 0):
            signs = self.rng.choice([-1.0, 1.0], (_PROBES, len(inside)))
            responses = [self._times(here, z * inside, k == 0) for k, z in enumerate(signs)]
            rows = np.abs(responses).mean(axis=0)
            if not (felt := inside & (rows > 0)).any():
                break
            change = np.sqrt(rows[felt])
            self.S[felt] /= change
            self.S[~felt] *= np.where(inside[~felt], 100, 1) / np.median(change)
            if change.max() < 5 * change.min() and (felt == inside).all():
                break
        self.rounding = float(np.sum((EPSILON * self.unit / self.S)[felt] ** 2))

    def preconditioner(self) -> Preconditioner | None:
        """S², unless the units differ by less than its own sampling error."""
        if self.S.max() < 10 * self.S.min():
            return None
        return lambda v: self.S * (self.S * v)

    def axes(self, here: Point) -> Axes:
        g, box = here.gradient, self.problem.box
        directions, bends, trusted = self._ritz(here)
        free, exact = np.ones_like(trusted), np.zeros_like(bends)
        axes = Axes(directions, directions @ g, bends, trusted, free, exact)
        # Lanczos's method leaves out the variables at a bound, and may miss a gentle slope.
        others = [-self.problem.free(here.w, g).astype(float) * self.S * (self.S * g)]
        if box is not None:
            inward = 1.0 * (here.w <= box.low) - (here.w >= box.high)
            others.append(inward * (g == 0) * self.unit)
        for d in filter(np.any, others):
            d = d * unit_length(d, self.unit)
            bend = section(self.problem, here, d, from_values=False).bend
            axes = axes.extended(d[None], d[None] @ g, finite([bend]))
        return axes

    def _ritz(self, here: Point) -> tuple[Matrix, Vector, Vector]:
        """The Ritz pairs of S∇²fS, in a Krylov space that starts at random."""
        inside = self._inside(here)
        start = self.rng.normal(size=len(inside)) * inside
        if not inside.any():
            return np.empty((0, len(inside))), np.empty(0), np.empty(0, bool)
        self._times(here, start, calibrate=True)
        values, vectors = ritz_pairs(lambda z: self._times(here, z, False) * inside, start)
        directions = vectors * self.S
        stretch = unit_length(directions, self.unit)
        trusted = np.abs(values) > 1e-4 * np.abs(values).max(initial=0)
        return directions * stretch[:, None], values * stretch * stretch, trusted

    def _inside(self, here: Point) -> Vector:
        """The variables with room for a difference in either direction."""
        box, margin = self.problem.box, 4 * GRADIENT_STEP * self.unit
        if box is None:
            return np.ones(len(here.w), bool)
        return np.asarray((box.low + margin < here.w) & (here.w < box.high - margin))

    def _times(self, here: Point, z: Vector, calibrate: bool) -> Vector:
        """S∇²fSz."""
        d = self.S * z
        stretch = float(unit_length(d, self.unit))
        seen: Section
        if calibrate:
            seen = section(self.problem, here, stretch * d, from_values=False)
            self.t = abs(seen.t)
        else:
            seen = by_gradients(self.problem, here, stretch * d, self.t)
        product = self.S * np.asarray(seen.product) / stretch
        return finite(product)
