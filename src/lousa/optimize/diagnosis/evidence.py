"""What can be measured from a function and the iterates of a run on it."""

import math
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector, scattered
from lousa.linalg.distances import lengths
from lousa.optimize.driver import Point
from lousa.optimize.local.curvature import finite
from lousa.optimize.local.examination import DENSE, examine
from lousa.optimize.local.lanczos import ritz_pairs
from lousa.optimize.local.probes import Finding
from lousa.optimize.local.problem import Problem
from lousa.optimize.local.sections import section

# A minimum this many units away counts as reached.
_WITHIN = 1e-4


class Recurrence(NamedTuple):
    """Descent with a fixed step α; with momentum β, in Polyak's form or in Nesterov's."""

    alpha: float
    beta: float
    looks_ahead: bool

    def stable_step(self, L: float) -> float:
        """The step below which a mode of curvature L shrinks: 2/L, without momentum."""
        return 2 * (1 + self.beta) / (1 + 2 * self.beta * self.looks_ahead) / L

    def critical_momentum(self, curvature: float) -> float:
        """The β above which a mode swings about its minimum, and more momentum only slows it."""
        root = min(math.sqrt(self.alpha * curvature), 1)
        return (1 - root) / (1 + root) if self.looks_ahead else (1 - root) ** 2

    def rate(self, curvature: float) -> float:
        """The factor by which each step multiplies a mode: 1 − αλ, without momentum."""
        plain = 1 - self.alpha * curvature
        if not self.beta:
            return plain
        carried = self.beta * (plain if self.looks_ahead else 1)
        roots = np.roots([1, -(plain + carried), carried])
        largest = roots[np.abs(roots).argmax()]
        return float(abs(largest) if largest.imag else largest.real)


class Curvature(NamedTuple):
    """The extreme eigenvalues of the Hessian, and the Hessian itself if it is small."""

    least: float
    largest: float
    hessian: Matrix | None

    @property
    def condition(self) -> float:
        return self.largest / self.least if self.least > 0 else math.inf

    def standardised_condition(self) -> float | None:
        """κ if f is the loss of a linear model whose other columns are centred and scaled.

        Centring takes the intercept's row out of the Hessian; the intercept is first or last.
        """
        if (H := self.hessian) is None or len(H) < 2 or self.least <= 0:
            return None
        conditions = []
        for k in (0, -1):
            centred = H - np.outer(H[k], H[k] / H[k, k])
            centred[k, k] = H[k, k]
            size = np.sqrt(np.abs(centred.diagonal()))
            if size.all():
                conditions.append(float(np.linalg.cond(centred / size / size[:, None])))
        return min(conditions, default=None)


class Evidence:
    """A run, cut off before its first point that is not finite or where f is not."""

    def __init__(self, problem: Problem, iterates: Matrix) -> None:
        self.problem = problem
        self.points: list[Point] = []
        self.escape: Point | None = None
        for w in iterates:
            point = Point(problem, w)
            if not (np.isfinite(w).all() and math.isfinite(point.value)):
                self.escape = point
                break
            self.points.append(point)
        self.W = iterates[: len(self.points)]
        self.values = np.array([point.value for point in self.points])
        self.steps = np.diff(self.W, axis=0)

    @cached_property
    def finding(self) -> Finding:
        """What f looks like around the last point."""
        return examine(self.problem, self.points[0], self.points[-1], _WITHIN)

    def curvature(self, point: Point) -> Curvature | None:
        problem = self.problem
        if len(point.w) <= DENSE:
            if not np.isfinite(H := problem.hessian(point.w)).all():
                return None
            values = np.linalg.eigvalsh(H)
            return Curvature(float(values[0]), float(values[-1]), H)
        size = float(problem.scale(point.w).max())

        def times(v: Vector) -> Vector:
            seen = section(problem, point, size * v, from_values=False)
            return finite(np.asarray(seen.product)) / size

        # A slow run's gradient lies along the gentlest modes, which are hard to find otherwise.
        starts = filter(np.any, (scattered(len(point.w)), point.gradient))
        values = np.concatenate([ritz_pairs(times, start)[0] for start in starts])
        return Curvature(float(values.min()), float(values.max()), None)

    def step_size(self, k: int) -> float | None:
        """The α with which step k is −α∇f, if it lies along the gradient."""
        step, g = self._step(k), self.points[k].gradient
        if step is None or not 0 < (size := float(lengths(g))) < math.inf:
            return None
        alpha = -float(step @ (g / size)) / size
        return alpha if self._agree(k, -alpha * g) else None

    @cached_property
    def recurrence(self) -> Recurrence | None:
        """The fixed-step method that would have taken these steps, if there is one."""
        if not (alpha := self.step_size(0)):
            return None
        last = max(len(self.steps) - 1, 0)
        checked = sorted({min(k, last) for k in (1, 2, 3, last // 2, last)} - {0})
        betas = [0.0, 0.9, 0.5, 0.8, 0.95, 0.99]
        if checked:
            carried, first = self.steps[1] + alpha * self.points[1].gradient, self.steps[0]
            betas.append(round(float(carried @ first / (first @ first)), 6))
        for beta, looks_ahead in product(betas, (False, True)):
            method = Recurrence(float(f"{alpha:.8g}"), beta, looks_ahead)
            if beta >= 0 and all(self._agree(k, self._predicted(method, k)) for k in checked):
                return method
        return None

    @cached_property
    def tail(self) -> Matrix:
        """The iterates of the second half of the run."""
        return self.W[len(self.W) // 2 :]

    def turn(self, apart: int) -> float:
        """The typical cosine between late steps that are `apart` steps apart."""
        steps = np.diff(self.tail[-200:], axis=0)
        units = steps / lengths(steps)[:, None]
        cosines = (units[apart:] * units[:-apart]).sum(axis=1)
        cosines = cosines[np.isfinite(cosines)]
        return float(np.median(cosines)) if len(cosines) else math.nan

    @property
    def goes_nowhere(self) -> bool:
        """Whether the second half keeps moving about one place, at one level of f."""
        late = self.values[len(self.W) // 2 :]
        if len(late) < 6:
            return False
        before, after = np.array_split(late, 2)
        path = lengths(np.diff(self.tail, axis=0)).sum()
        drift = lengths(self.tail[-1] - self.tail[0])
        rises = (np.diff(late) >= 0).mean()
        level = abs(before.mean() - after.mean()) <= before.std() + 1e-9 * abs(late[0])
        return bool(drift < 0.4 * path and rises > 0.2 and level)

    @property
    def falls_into_a_hole(self) -> bool:
        """Whether f fell at each step and then failed, though the slope there is still downhill."""
        step = self._step(len(self.steps))
        if self.escape is None or step is None or not self.problem.has_gradient:
            return False
        falls = len(self.steps) > 2 and (np.diff(self.values) < 0).all()
        return bool(falls and self.escape.gradient @ step < 0)

    def _step(self, k: int) -> Vector | None:
        if k < len(self.steps):
            return np.asarray(self.steps[k])
        escaped = self.escape is not None and np.isfinite(self.escape.w).all()
        return self.escape.w - self.W[-1] if self.escape and escaped else None

    def _predicted(self, method: Recurrence, k: int) -> Vector:
        carried = method.beta * self.steps[k - 1]
        ahead = Point(self.problem, self.W[k] + carried) if method.looks_ahead else self.points[k]
        return np.asarray(carried - method.alpha * ahead.gradient)

    def _agree(self, k: int, predicted: Vector) -> bool:
        step = np.asarray(self._step(k))
        rounding = (8 * EPSILON if self.problem.has_gradient else 1e-8) * lengths(self.W[k])
        return bool(lengths(step - predicted) <= 1e-3 * lengths(step) + rounding)
