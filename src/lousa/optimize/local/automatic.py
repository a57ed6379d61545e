"""The default method."""

from collections import deque
from collections.abc import Generator, Iterator
from itertools import islice

import numpy as np

from lousa.arrays import Vector
from lousa.optimize.driver import Point
from lousa.optimize.local.curvature import Axes, Survey
from lousa.optimize.local.examination import DENSE, survey_at, weigh
from lousa.optimize.local.probes import Finding, Kind, noise_band, polished
from lousa.optimize.local.supervisor import Supervisor
from lousa.optimize.quasi_newton import LBFGS
from lousa.optimize.result import Status

_FEW = 12  # Variables, that is: few enough to have units of their own, and for detours to be cheap.
_PATIENCE = 40  # Rounds that may end before their time.
_OPENING_STEPS, _RESUMED_STEPS, _DETOUR_STEPS, _LONGEST_ROUND = 8, 10, 500, 100_000


def _distance(a: Point, b: Point, survey: Survey) -> float:
    return float(np.abs((a.w - b.w) / survey.span).max())


class Descent(Supervisor):
    """Rounds of L-BFGS, each preconditioned by a fresh survey of the curvature.

    The survey makes the steps independent of the units of f and of each variable. When a round
    gets nowhere, probes either find a lower point to go on from, or give the verdict.
    """

    short_rounds = 0
    # Those of the latest round.
    method: LBFGS
    axes: Axes
    band = 0.0

    def steps_from(self, here: Point) -> Iterator[Point]:
        problem, n = self.problem, len(here.w)
        length, slack, self.short_rounds = 2 * min(n, DENSE) + 20, 0.0, 0
        while self.short_rounds < _PATIENCE:
            problem.reached_minus_infinity = False
            survey = survey_at(problem, here)
            if not problem.has_gradient:  # The survey has chosen better steps for differences.
                here.gradient = problem.gradient(here.w)
            memory, rescale = (20, False) if n <= DENSE else (10, True)
            self.method = LBFGS(memory, survey.preconditioner(), rescale, problem.box)
            origin, here = here, (yield from self._round(self.method, here, length, survey.span))
            if n > DENSE:  # Such a survey goes stale slowly, and a restart loses the memory.
                length = min(2 * length, _LONGEST_ROUND)
            moved, fall = _distance(here, origin, survey) > 1e-5, origin.value - here.value
            if moved and fall > 1e-3 * abs(here.value):
                slack = 0.0
                continue
            self.band = max(noise_band(problem, here, survey), slack)
            if moved and fall > self.band:
                continue
            self.axes = survey.axes(here)
            if closer := polished(problem, here, self.axes, self.band):
                here, self.axes = closer
                yield here
            finding = weigh(problem, self.start, here, survey, self.axes, self.band)
            if finding.lower is None or self.accepts(here, finding):
                return self.conclude(here, finding)
            # Gains in digits that the gradient cannot resolve would never end: ask for more.
            gain = 10 * (here.value - finding.lower.value)
            creeping = _distance(finding.lower, here, survey) < 1e-7
            slack = min(gain, 1e-14 * (self.start.value - here.value)) if creeping else 0.0
            yield (here := finding.lower)
        # Round after round has broken off, as they do along a kink.
        return self.conclude(here, Finding(Kind.ROUGH))

    def resume(self, w: Vector) -> Iterator[Point]:
        """One more round with no new survey, and no verdict, for a function that changed little."""
        return self._round(
            self.method, Point(self.problem, w), _RESUMED_STEPS, self.problem.scale(w)
        )

    def _round(
        self, method: LBFGS, here: Point, length: int, unit: Vector
    ) -> Generator[Point, None, Point]:
        """At most `length` steps, and fewer once they become negligible. Returns the last."""
        negligible = unit * (1e-10 if len(unit) <= DENSE else 1e-13)
        taken = 0
        for point in islice(method.steps_from(here), 0 if self.meets_tolerance(here) else length):
            yield point
            here, before, taken = point, here, taken + 1
            if before.value - here.value <= 1e-15 * abs(here.value) or self.meets_tolerance(here):
                break
            if (np.abs(here.w - before.w) <= negligible).all():
                break
        self.short_rounds += taken < length
        return here


class Automatic(Descent):
    """A cautious opening, then `Descent`, and a second opinion on any doubtful ending."""

    def steps_from(self, here: Point) -> Iterator[Point]:
        start = here
        here = yield from self._opening(here)
        while True:
            yield from super().steps_from(here)
            lower = self._lower_point(self._other_starts(start))
            if lower is None:
                return
            self.status, self.kind = Status.STALLED, None
            yield (here := lower)

    def _opening(self, here: Point) -> Generator[Point, None, Point]:
        """Steps that change each variable in proportion to its size.

        Far from a minimum, the curvature would send them over ridges and onto plateaus. Many
        variables are likely to share one unit, which their separate sizes would only blur.
        """
        box, unit = self.problem.box, self.problem.typical
        if len(unit) > _FEW:
            length = 100 + len(unit) if len(unit) <= DENSE else 100
            return (yield from self._round(LBFGS(box=box), here, length, unit))
        weights = unit * (0.1 / (np.abs(unit * here.gradient).max() or 1))
        method = LBFGS(20, lambda v: unit * (weights * v), box=box)
        return (yield from self._round(method, here, _OPENING_STEPS, unit))

    def _other_starts(self, start: Point) -> list[Vector]:
        here = self.latest
        if len(here.w) > _FEW or self.tolerance is not None or self.short_rounds >= _PATIENCE:
            return []
        if self.kind in (Kind.PLATEAU, Kind.ROUGH):
            return [start.w]
        if self.status is Status.CONVERGED and abs(here.value) >= 1e-20 * abs(start.value):
            # A level valley may tip downhill further on, as where two terms of a model merge.
            level, unit = self.axes.directions[self.axes.soft], self.problem.typical
            moves = [t * d for d in level[:2] for t in (2, -2)]
            if len(level):  # Its point nearest to the start comes first.
                shares = np.linalg.lstsq((level / unit).T, (start.w - here.w) / unit)[0]
                moves.insert(0, shares @ level)
            return [self.problem.clip(here.w + move) for move in moves]
        return []

    def _lower_point(self, starts: list[Vector]) -> Point | None:
        to_beat = self.latest.value - max(100 * self.band, 1e-9 * abs(self.latest.value))
        for w in starts:
            descent = Descent(self.problem)
            deque(islice(descent.iterates(None, w), _DETOUR_STEPS), maxlen=0)
            if descent.latest.value < to_beat:
                return descent.latest
        return None
