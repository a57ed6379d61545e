"""A method of the user's choice, run until it has provably arrived."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from lousa.optimize.driver import Method, Point
from lousa.optimize.local.examination import examine
from lousa.optimize.local.probes import Finding, Kind
from lousa.optimize.local.problem import Problem
from lousa.optimize.local.supervisor import Supervisor
from lousa.optimize.result import Status

# Shares of the first gradient: to stop a run at, and to deserve a look when the steps run out.
_FADED, _CLOSE = 1e-8, 1e-6
# A first-order method is slow to the last digits, so a minimum within these units will do.
_WITHIN = 1e-6


class _Chosen(Supervisor):
    def __init__(self, problem: Problem, method: Method, tolerance: float | None = None) -> None:
        super().__init__(problem, tolerance)
        self.method = method

    def later_iterates(self, start: Point) -> Iterator[Point]:
        return islice(self.method.iterates(self.problem, start.w), 1, None)


class Watched(_Chosen):
    """Stops once the gradient has faded and the probes agree, or on a saddle that it sits on."""

    def steps_from(self, here: Point) -> Iterator[Point]:
        small = _FADED * self.steepness(here) if self.tolerance is None else self.tolerance
        later = self.later_iterates(here)
        while True:
            finding = None
            if (steepness := self.steepness(here)) <= small:
                finding, small = self._examine(here), steepness / 100
                if self.accepts(here, finding):
                    return self.conclude(here, finding)
            point = next(later, None)
            if point is None or (point.value == here.value and (point.w == here.w).all()):
                return self.conclude(here, finding or self._examine(here))
            if finding and finding.kind is Kind.SADDLE and not self._leaves(here, point):
                return self.conclude(here, finding)
            yield (here := point)

    def finish(self, outcome: Status) -> Point:
        here = super().finish(outcome)
        close = outcome is Status.OUT_OF_STEPS and self.steepness(here) <= _CLOSE * self.steepness(
            self.start
        )
        if close and self.accepts(here, finding := self._examine(here)):
            self.conclude(here, finding)
        return here

    def _examine(self, here: Point) -> Finding:
        return examine(self.problem, self.start, here, _WITHIN)

    def _leaves(self, saddle: Point, point: Point) -> bool:
        return bool((np.abs(point.w - saddle.w) > _WITHIN * self.problem.scale(point.w)).any())


class Nonsmooth(_Chosen):
    """For a loss with an L1 penalty: stops once each entry of the least subgradient has faded."""

    def steps_from(self, here: Point) -> Iterator[Point]:
        largest = np.zeros_like(here.w) + self.problem.penalty.strength
        later = self.later_iterates(here)
        while True:
            largest = np.maximum(largest, size := np.abs(here.gradient))
            if (size <= _FADED * largest).all() or self.meets_tolerance(here):
                return self.conclude(here, Finding(Kind.MINIMUM))
            if (point := next(later, None)) is None:
                return None
            yield (here := point)
