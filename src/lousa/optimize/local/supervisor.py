"""What `minimize` wraps around a method so that its run ends with a verdict."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np

from lousa.arrays import Vector
from lousa.optimize.driver import Point, length
from lousa.optimize.local.certificate import Certificate
from lousa.optimize.local.probes import Finding, Kind
from lousa.optimize.local.problem import Problem
from lousa.optimize.result import Status


class Supervisor(ABC):
    """A method for one run of one problem. When its iterates end, `status` and `kind` say why."""

    start: Point
    latest: Point
    lowest: Point
    far = 1e50  # A run has left for infinity once a variable has grown by this factor twice over.

    def __init__(self, problem: Problem, tolerance: float | None = None) -> None:
        self.problem, self.tolerance = problem, tolerance
        self.status = Status.STALLED
        self.kind: Kind | None = None

    @abstractmethod
    def steps_from(self, here: Point) -> Iterator[Point]: ...

    def iterates(self, f: object, w: Vector) -> Iterator[Point]:
        self.start = self.latest = self.lowest = near = start = Point(self.problem, w)
        yield start
        if not (math.isfinite(start.value) and np.isfinite(start.gradient).all()):
            self.status = Status.UNDEFINED_START
            return
        far = self.far * float(self.problem.typical.max())
        for point in self.steps_from(start):
            size = length(point.w)
            if not (size < math.inf and math.isfinite(point.value)):
                falling = size < math.inf and point.value == -math.inf
                self.status = Status.UNBOUNDED if falling else Status.DIVERGED
                return
            self.latest = point
            if point.value <= self.lowest.value:
                self.lowest = point
            yield point
            if size < far:
                near = point
            elif size > far * self.far:
                # A logarithm falls as much out here as it did before; 1/x has all but stopped.
                falling = near.value - point.value > 1e-3 * abs(start.value - near.value)
                self.status = Status.UNBOUNDED if falling else Status.DIVERGED
                return

    def finish(self, outcome: Status) -> Point:
        """The answer, given how the driver saw the run end."""
        if outcome is not Status.STALLED:
            self.status, self.kind = outcome, None
        return self.lowest if outcome is Status.INTERRUPTED else self.latest

    def certificate(self, point: Point) -> Certificate:
        if self.status in (Status.UNDEFINED_START, Status.INTERRUPTED):
            return Certificate(None, math.nan)
        gradient = self.gradient_at(point)
        held = np.where(self.problem.free(point.w, gradient), 0.0, gradient)
        multipliers = None if self.problem.box is None else 0.0 - held
        residual = float(np.abs(gradient - held).max())
        return Certificate(self.kind, residual, bound_multipliers=multipliers)

    def gradient_at(self, point: Point) -> Vector:
        return point.gradient

    def meets_tolerance(self, point: Point) -> bool:
        return self.tolerance is not None and self.steepness(point) <= self.tolerance

    def steepness(self, point: Point) -> float:
        """‖∇f‖ over the variables that are free to move."""
        if self.problem.box is None:
            return length(point.gradient)
        return length(point.gradient * self.problem.free(point.w, point.gradient))

    def accepts(self, here: Point, finding: Finding) -> bool:
        """Whether the run is done: at a minimum, or within the user's tolerance and no saddle."""
        return finding.is_minimum or (self.meets_tolerance(here) and finding.kind != Kind.SADDLE)

    def conclude(self, here: Point, finding: Finding) -> None:
        self.kind = finding.kind
        if self.accepts(here, finding):
            self.status = Status.CONVERGED
        elif (
            self.problem.reached_minus_infinity
            or self._has_pole_at_zero(here)
            or self._outran_rounding(here)
        ):
            self.status = Status.UNBOUNDED
        elif finding.kind is Kind.SADDLE:
            self.status = Status.SADDLE

    def _outran_rounding(self, here: Point) -> bool:
        """Whether a slanting valley has led so far that rounding hides it, with f still falling."""
        travel, fall = here.w - self.start.w, self.start.value - here.value
        if not (np.abs(travel) > 1e6 * self.problem.typical).any():
            return False
        return self.problem.value(here.w + travel) < here.value - fall / 2

    def _has_pole_at_zero(self, here: Point) -> bool:
        """As ln x has, which no run of steps ever reaches."""
        vanishing = np.abs(here.w) < 1e-12 * self.problem.typical
        return self.problem.value(np.where(vanishing, 0.0, here.w)) == -math.inf
