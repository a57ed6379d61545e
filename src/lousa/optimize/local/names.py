"""The methods by name, with steps that suit the problem when none is given."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lousa.arrays import Vector, scattered
from lousa.optimize import first_order as first
from lousa.optimize.driver import Method, Point
from lousa.optimize.local.problem import Problem
from lousa.optimize.local.sections import section
from lousa.optimize.proximal import FISTA, ISTA
from lousa.optimize.quasi_newton import LBFGS
from lousa.optimize.schedules import InverseTime, StepSize, safe_step
from lousa.optimize.second_order import Newton, SafeguardedNewton
from lousa.optimize.stochastic import Stochastic, WithoutReplacement

_POWER_STEPS = 12
_BATCH = 32


class _Setting:
    """What a method may need to know about the start, computed only if it does."""

    def __init__(self, problem: Problem, start: Vector, step: StepSize) -> None:
        self.problem, self.start, self.step = problem, Point(problem, start), step

    @property
    def descent_step(self) -> StepSize:
        """1/L. If the objective states no L, the largest curvature at the start stands for it."""
        if self.step is not None:
            return self.step
        if hasattr(self.problem, "smoothness"):
            return safe_step(self.problem)
        here, g = self.start, self.start.gradient
        alpha = 1 / (self._largest_curvature() or self._steepness / self._size or 1)
        for _ in range(60):  # A true 1/L lowers f by at least α‖∇f‖²/2.
            if self.problem.value(here.w - alpha * g) <= here.value - 0.49 * (alpha * g) @ g:
                return alpha
            alpha /= 2
        return alpha * 2**60  # The start is a minimum to rounding, and no step lowers f.

    @property
    def adaptive_step(self) -> StepSize:
        """RMSProp and Adam move each variable by about α, so α is a length."""
        return InverseTime(0.05 * self._size, rate=0.002) if self.step is None else self.step

    @property
    def epsilon(self) -> float:
        return 1e-8 * (self._steepness or 1) if self.step is None else 1e-8

    @cached_property
    def _size(self) -> float:
        return float(np.abs(self.start.w).max() or 1)

    @cached_property
    def _steepness(self) -> float:
        return float(np.abs(self.start.gradient).max())

    def _largest_curvature(self) -> float:
        v, largest = scattered(len(self.start.w)), 0.0
        for _ in range(min(_POWER_STEPS, len(v) ** 2)):
            d = self._size * (v / np.abs(v).max())
            v = np.asarray(section(self.problem, self.start, d, from_values=False).product)
            if not 0 < (top := np.abs(v).max()) < np.inf:
                break
            largest = float(top * np.linalg.norm(v / top) / np.linalg.norm(d))
        return largest

    def jacobi(self) -> Method:
        """Scaled to a unit diagonal, the Hessian has no eigenvalue above n."""
        return first.JacobiDescent(self.step or 1 / len(self.start.w))

    def chebyshev(self) -> Method:
        return first.GradientDescent(first.chebyshev(self.problem.hessian(self.start.w)).step)

    def sgd(self) -> Method:
        size = min(_BATCH, getattr(self.problem, "samples", 1))
        step = self.descent_step
        if self.step is None and isinstance(step, float):
            step = InverseTime(step / 2, rate=0.01)
        return Stochastic(first.GradientDescent(step), WithoutReplacement(size))


_WITH_STEP: dict[str, Callable[[_Setting], Method]] = {
    "gd": lambda s: first.GradientDescent(s.descent_step),
    "jacobi": _Setting.jacobi,
    "momentum": lambda s: first.HeavyBall(s.descent_step),
    "nesterov": lambda s: first.Nesterov(s.descent_step),
    "rmsprop": lambda s: first.RMSProp(s.adaptive_step, epsilon=s.epsilon),
    "adam": lambda s: first.Adam(s.adaptive_step, epsilon=s.epsilon),
    "sgd": _Setting.sgd,
    "ista": lambda s: ISTA(s.step),
    "fista": lambda s: FISTA(s.step),
}
_WITHOUT_STEP: dict[str, Callable[[_Setting], Method]] = {
    "chebyshev": _Setting.chebyshev,
    "backtracking": lambda s: first.BacktrackingDescent(float(np.asarray(s.descent_step))),
    "newton": lambda s: SafeguardedNewton(),
    "pure-newton": lambda s: Newton(),
    "lbfgs": lambda s: LBFGS(box=s.problem.box),
}
TAKE_A_STEP = tuple(_WITH_STEP)
METHODS = ("auto", *_WITH_STEP, *_WITHOUT_STEP)


@dataclass(frozen=True)
class Named:
    name: str
    step: StepSize

    def iterates(self, f: Problem, w: Vector) -> Iterator[Point]:
        return (_WITH_STEP | _WITHOUT_STEP)[self.name](_Setting(f, w, self.step)).iterates(f, w)
