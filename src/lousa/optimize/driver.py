"""The one loop that runs a method, watches it, and says why it stopped.

A method is a generator of points. It never tests convergence and never prints.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, suppress
from functools import cached_property
from typing import Any, Protocol, cast

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Matrix, Vector
from lousa.linalg.distances import lengths
from lousa.objectives import Penalized, Smooth
from lousa.optimize.result import Result, Status
from lousa.validation import as_count, as_number, as_vector


class Point:
    """An iterate. Its value and gradient are computed on first use, and then shared."""

    def __init__(self, f: Smooth, w: Vector) -> None:
        self.f, self.w = f, w

    @cached_property
    def value(self) -> float:
        return self.f.value(self.w)

    @cached_property
    def gradient(self) -> Vector:
        return self.f.gradient(self.w)


class Method(Protocol):
    def iterates(self, f: Any, w: Vector) -> Iterator[Point]:
        """Yield the start and then each iterate. Return only when no step is left to take."""
        ...


type Observer = Callable[[int, Point], object]
type StopTest = Callable[[Point], bool]


class Trace:
    """An observer that keeps every point of a run. Row k of each array is step k."""

    def __init__(self) -> None:
        self.points: list[Point] = []

    def __call__(self, step: int, point: Point) -> None:
        self.points.append(point)

    def __len__(self) -> int:
        return len(self.points)

    @property
    def iterates(self) -> Matrix:
        return np.array([point.w for point in self.points])

    @property
    def values(self) -> Vector:
        with np.errstate(all="ignore"):
            return np.array([point.value for point in self.points])


class _Counted:
    """An objective that counts the values and gradients asked of it."""

    def __init__(self, f: Smooth, whole: "_Counted | None" = None) -> None:
        self.uncounted, self._whole, self.evaluations = f, whole, 0

    def value(self, w: Vector) -> float:
        (self._whole or self).evaluations += 1
        return self.uncounted.value(w)

    def gradient(self, w: Vector) -> Vector:
        (self._whole or self).evaluations += 1
        return self.uncounted.gradient(w)

    @property
    def loss(self) -> "_Counted":
        """A proximal method asks the loss for its gradient, which counts all the same."""
        return _Counted(cast(Penalized, self.uncounted).loss, self._whole or self)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "uncounted":  # Unpickling asks before it is set.
            raise AttributeError(name)
        return getattr(self.uncounted, name)


def length(v: Vector) -> float:
    """‖v‖₂, at a cost that suits a test at every step. Overflow warnings must be off."""
    square = v.dot(v)
    return math.sqrt(square) if 1e-280 < square < math.inf else float(lengths(v))


def small_gradient(tolerance: float) -> StopTest:
    """The test ‖∇f(w)‖₂ ≤ tolerance."""
    tolerance = as_number(tolerance, "tolerance", at_least=0)
    return lambda point: length(np.asarray(point.gradient, float)) <= tolerance


def run(
    f: Smooth,
    w0: ArrayLike,
    method: Method,
    *,
    until: StopTest | None = None,
    max_steps: int = 10_000,
    observers: Iterable[Observer] = (),
    trace: bool = True,
    interruptible: bool = False,
) -> Result:
    """Run `method` from `w0`, which is step 0, and say why it stopped.

    The run has converged when `until` holds; without a test it takes all `max_steps` steps.
    A run that overflows ends as diverged, at its last finite iterate. Ctrl-C ends an
    `interruptible` run at its latest iterate, instead of raising.
    """
    start = as_vector(w0, "w0", size=getattr(f, "dimension", None)).copy()
    max_steps = as_count(max_steps, "max_steps", at_least=0)
    counted = _Counted(f)
    record = Trace() if trace else None
    watching: list[Observer] = [*observers] if record is None else [record, *observers]
    last, steps, status = Point(counted, start), 0, Status.INTERRUPTED
    with np.errstate(all="ignore"):  # Overflow is an outcome here, not a warning.
        with suppress(KeyboardInterrupt) if interruptible else nullcontext():
            for step, point in enumerate(method.iterates(counted, start)):
                if not (math.isfinite(point.w.dot(point.w)) or np.isfinite(point.w).all()):
                    status = Status.DIVERGED
                    break
                last, steps = point, step
                for observe in watching:
                    observe(step, point)
                if until is not None and until(point):
                    status = Status.CONVERGED
                    break
                if step == max_steps:
                    status = Status.OUT_OF_STEPS
                    break
            else:
                status = Status.STALLED
        if not np.isfinite(last.value):
            defined = steps > 0 and np.isfinite(f.value(start))
            status = Status.DIVERGED if defined else Status.UNDEFINED_START
    return Result(last.w, last.value, status, steps, counted.evaluations, trace=record)
