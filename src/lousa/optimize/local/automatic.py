"""The default method."""

from collections.abc import Generator, Iterator
from itertools import islice

import numpy as np

from lousa.arrays import Vector
from lousa.optimize.driver import Point
from lousa.optimize.local.curvature import Survey
from lousa.optimize.local.probes import Finding, Probes, noise_band, polished
from lousa.optimize.local.supervisor import DENSE, Supervisor
from lousa.optimize.quasi_newton import LBFGS

_SMALL = 12  # The most variables for which a Hessian is cheap enough to start with.


class Automatic(Supervisor):
    """Rounds of L-BFGS, each preconditioned by a fresh survey of the curvature.

    The survey makes the steps independent of the units of f and of each variable. When a round
    gets nowhere, probes either find a lower point to go on from, or give the verdict.
    """

    def steps_from(self, here: Point) -> Iterator[Point]:
        problem, n = self.problem, len(here.w)
        length = 2 * min(n, DENSE) + 20
        if n > _SMALL:
            here = yield from self._round(LBFGS(box=problem.box), here, 2 * length, problem.typical)
        while True:
            problem.reached_minus_infinity = False
            survey = self.survey(here)
            if not problem.has_gradient:  # The survey has chosen better steps for differences.
                here.gradient = problem.gradient(here.w)
            memory, rescale = (20, False) if n <= DENSE else (10, True)
            method = LBFGS(memory, survey.preconditioner(), rescale, problem.box)
            origin, here = here, (yield from self._round(method, here, length, survey.unit))
            if n > DENSE:
                length *= 2
            moved = (np.abs(here.w - origin.w) > 1e-5 * survey.unit).any()
            fall = origin.value - here.value
            if moved and fall > 1e-3 * abs(here.value):
                continue
            band = noise_band(problem, here, survey)
            if moved and fall > band:
                continue
            here, finding = yield from self._settle(here, survey, band)
            if finding.lower is None or self.accepts(here, finding):
                return self.conclude(here, finding)
            yield (here := finding.lower)

    def _round(
        self, method: LBFGS, here: Point, length: int, unit: Vector
    ) -> Generator[Point, None, Point]:
        """At most `length` steps, and fewer once they become negligible. Returns the last."""
        negligible = 1e-10 * unit
        for point in islice(method.steps_from(here), 0 if self.meets_tolerance(here) else length):
            yield point
            here, before = point, here
            if before.value - here.value <= 1e-15 * abs(here.value) or self.meets_tolerance(here):
                break
            if (np.abs(here.w - before.w) <= negligible).all():
                break
        return here

    def _settle(
        self, here: Point, survey: Survey, band: float
    ) -> Generator[Point, None, tuple[Point, Finding]]:
        axes = survey.axes(here)
        if closer := polished(self.problem, here, axes, band):
            here, axes = closer
            yield here
        return here, Probes(self.problem, here, axes, band).finding()
