"""Constrained minimisation as a sequence of problems with bounds alone."""

import math
from collections.abc import Generator, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from lousa.arrays import Vector, scattered
from lousa.optimize.driver import Point
from lousa.optimize.local.automatic import Descent
from lousa.optimize.local.certificate import Certificate
from lousa.optimize.local.constraints import Stacked
from lousa.optimize.local.feasibility import least_violating
from lousa.optimize.local.probes import Kind
from lousa.optimize.local.problem import Problem
from lousa.optimize.local.sections import difference_steps
from lousa.optimize.local.supervisor import Supervisor
from lousa.optimize.result import Status

# Gaps in the constraints, as shares of their own variation: the aim, and the most we accept.
_AIM, _ACCEPTABLE = 1e-12, 1e-8
# The first penalty, in units of f; and how far it may grow before we conclude that it is no use.
_FIRST, _STIFFEST = 300, 1e12
_MOST_GROWTH = 1e3  # Of a constraint's variation, before its penalty is chosen again.
_MAX_STARTS, _MAX_ROUNDS = 6, 60


class AugmentedLagrangian(Supervisor):
    """Minimise L(w) = f(w) + Σ ½ρr², then set λ ← ρr, and repeat (Hestenes; Powell, 1969).

    r is the amount by which c(w) + λ/ρ lies outside its limits, so ∇L = ∇f + Jᵀρr, and one
    formula serves equalities and inequalities. A constraint that is slow to close gets a larger ρ.
    """

    far = math.inf  # Only the rounds can tell whether a run that leaves is still feasible.

    def __init__(self, problem: Problem, c: Stacked) -> None:
        super().__init__(problem)
        self.c = c
        self.multipliers = np.zeros_like(c.limits.low)
        self.rho = np.ones_like(c.limits.low)
        self.fence: Vector | None = None  # The violations past which L is infinite.

    def violations(self, w: Vector) -> Vector:
        return np.abs(self.c.excess(w))

    def next_multipliers(self, w: Vector) -> Vector:
        shifted = self.c(w) + self.multipliers / self.rho
        return np.asarray(self.rho * (shifted - self.c.limits.clip(shifted)))

    def value(self, w: Vector) -> float:
        if self.fence is not None and (self.violations(w) > self.fence).any():
            return math.inf
        pull = self.next_multipliers(w)
        return self.problem.value(w) + float(pull @ (pull / self.rho)) / 2

    def gradient(self, w: Vector) -> Vector:
        return np.asarray(self.problem.gradient(w) + self.next_multipliers(w) @ self.c.jacobian(w))

    def steps_from(self, here: Point) -> Iterator[Point]:
        """Rounds, begun afresh where their first penalty proves far too stiff or too soft."""
        problem, first, typical = self.problem, _FIRST, self.problem.typical
        if not np.isfinite(self.c(here.w)).all():
            self.status = Status.UNDEFINED_START
            return
        for _ in range(_MAX_STARTS):
            here, outgrown = yield from self._rounds(here, first)
            if outgrown or (self.status is Status.CONVERGED and not self._is_stationary(here)):
                self.status, self.kind, problem.typical = Status.STALLED, None, self._units(here.w)
                continue
            if self.status is Status.CONVERGED and (lower := self._off_the_bounds(here)):
                self.status, self.kind = Status.STALLED, None
                moved = np.abs(lower.w - here.w)  # However small, that is no rounding.
                reach = np.maximum(moved, np.abs(lower.w))
                problem.typical = np.where(moved > 0, reach, self._units(lower.w))
                yield (here := lower)
                continue
            if self.status not in (Status.INFEASIBLE, Status.UNBOUNDED, Status.DIVERGED):
                return
            # Each of these is a claim about the feasible points, so look for one.
            ran_off, start = self.status is not Status.INFEASIBLE, self.start.w
            problem.typical, sizes = typical, self._variation(start, typical)[1]
            found = next(filter(self._is_feasible, least_violating(self.c, start, sizes)), None)
            if found is None:
                self.status = Status.INFEASIBLE
                if ran_off:
                    yield Point(problem, next(least_violating(self.c, start, sizes)))
                return
            if ran_off and self._falls_while_feasible(here, sizes):
                return
            # f fell faster than the penalty rose, and may outrun any square: hence the fence.
            self.status, first = Status.STALLED, 1000 * first
            self.fence = sizes + self.c.slack(found)
            yield (here := Point(problem, found))

    def _off_the_bounds(self, here: Point) -> Point | None:
        """A lower feasible point, with the variables that are on bounds moved towards the start.

        In a corner a product is level along every edge, and the probes feel only the penalty.
        """
        if (box := self.problem.box) is None:
            return None
        back = (self.start.w - here.w) * ((here.w <= box.low) | (here.w >= box.high))
        # The feasible set may be tiny. But where a constraint binds, a tiny move is only rounding.
        decades = 100 if (self.c.slack(here.w) > 0).all() else 10
        moved = (here.w + back / 10.0**k for k in range(decades))
        feasible = (Point(self.problem, w) for w in moved if not self.c.excess(w).any())
        to_beat = here.value - 1e-6 * abs(here.value)
        return next((point for point in islice(feasible, 10) if point.value < to_beat), None)

    def _falls_while_feasible(self, end: Point, sizes: Vector) -> bool:
        if self._is_feasible(end.w):
            return True
        w = next(least_violating(self.c, end.w, sizes))
        return self._is_feasible(w) and self.problem.value(w) < end.value / 2 + self.start.value / 2

    def _rounds(self, here: Point, first: float) -> Generator[Point, None, tuple[Point, bool]]:
        """Returns the last point, and whether it has outgrown the sizes seen at the start."""
        problem = self.problem
        f_size, c_size = self._variation(here.w, problem.scale(here.w))
        # A constraint may be level here, as a ball's is at its centre, and steep at its limit.
        reach = np.maximum(c_size, self.c.slack(here.w))
        self.rho = first_rho = first * (f_size / reach) / reach
        self.multipliers = np.zeros_like(self.rho)
        gap, largest = np.full_like(self.rho, math.inf), _MOST_GROWTH * c_size
        for _ in range(_MAX_ROUNDS):
            self._choose_difference_steps(here.w, f_size, c_size)
            inner = Descent(Problem(self.value, problem.typical, self.gradient, box=problem.box))
            for point in islice(inner.iterates(None, here.w), 1, None):
                yield (here := Point(problem, point.w))
            if inner.status in (Status.UNBOUNDED, Status.DIVERGED):
                self.status = inner.status
                break
            f_size, c_size = self._local_variation(here.w)
            # ρ is then so stiff that the probes would take any point of its valley for the lowest.
            if (c_size > largest).any():
                return here, True
            updated = self.next_multipliers(here.w)
            # The change in λ/ρ is zero just when w is feasible and no slack constraint pulls.
            before, gap = gap, np.abs(updated - self.multipliers) / self.rho
            self.multipliers = updated
            worst = (gap / c_size).max()
            if worst <= _AIM or (before / c_size).max() / 2 <= worst <= _ACCEPTABLE:
                self._adopt_verdict(inner)
                break
            slow = gap > np.maximum(before / 30, _ACCEPTABLE * c_size)
            stiffest = self.rho > _STIFFEST * np.maximum(first_rho, f_size / c_size / c_size)
            if (slow & stiffest & (gap > 0.9 * before)).any():
                self.status = Status.INFEASIBLE
                break
            self.rho = np.where(slow, 10 * self.rho, self.rho)
            if inner.status is Status.CONVERGED and not slow.any() and np.isfinite(before).all():
                here = yield from self._quick_rounds(inner, here, gap / c_size, c_size)
        return here, False

    def _quick_rounds(
        self, inner: Descent, here: Point, gap: Vector, c_size: Vector
    ) -> Generator[Point, None, Point]:
        """While the gaps close fast, L changes so little that the last survey still serves."""
        worst = gap.max()
        while worst > _AIM:
            for point in inner.resume(here.w):
                yield (here := Point(self.problem, point.w))
            updated = self.next_multipliers(here.w)
            before, worst = worst, (np.abs(updated - self.multipliers) / self.rho / c_size).max()
            if not worst < before / 10:
                break
            self.multipliers = updated
        return here

    def _adopt_verdict(self, inner: Descent) -> None:
        self.status, self.kind = inner.status, inner.kind
        if inner.kind is Kind.ROUGH:
            # L has no second derivative where an inequality only just holds, so it may look
            # rough to the probes. They found no lower point; the gradient settles the rest.
            point, scale = inner.latest, self.problem.scale(inner.latest.w)
            slopes = point.gradient * self.problem.free(point.w, point.gradient) * scale
            if np.abs(slopes).max() <= 1e-7 * self._variation(point.w, scale)[0]:
                self.status, self.kind = Status.CONVERGED, Kind.MINIMUM

    def finish(self, outcome: Status) -> Point:
        super().finish(outcome)
        return self.latest  # The lowest point is seldom a feasible one.

    def gradient_at(self, point: Point) -> Vector:
        return np.asarray(point.gradient + self.multipliers @ self.c.jacobian(point.w))

    def certificate(self, point: Point) -> Certificate:
        return replace(
            super().certificate(point),
            violation=float(self.violations(point.w).max()),
            multipliers=self.multipliers + 0.0,
        )

    def _choose_difference_steps(self, w: Vector, f_size: float, c_size: Vector) -> None:
        """Steps that suit a blend of f and the constraints suit each of them."""
        problem = self.problem
        if problem.has_gradient and all(c.jac for c, _ in self.c.parts):
            return
        share = 0.0 if problem.has_gradient else 1 / f_size
        weights = scattered(len(c_size)) / c_size
        blend = Problem(
            lambda w: weights @ self.c(w) + (share and share * problem.value(w)),
            problem.typical,
            box=problem.box,
        )
        problem.steps = difference_steps(blend, Point(blend, w))

    def _is_stationary(self, point: Point) -> bool:
        """Whether ∇f + Jᵀλ vanishes: a check that owes nothing to ρ."""
        w, gradient, units = point.w, self.gradient_at(point), self._units(point.w)
        slope = np.abs(gradient * self.problem.free(w, gradient) * units).max()
        rounding = 1e-18 * self._variation(w, self.problem.scale(w))[0] + 1e-8 * abs(point.value)
        return not slope > 1e-4 * self._variation(w, units)[0] + rounding

    def _units(self, w: Vector) -> Vector:
        """The size of each variable here, unless that is zero but for rounding."""
        return np.where(np.abs(w) > 1e-9 * self.problem.typical, np.abs(w), self.problem.typical)

    def _is_feasible(self, w: Vector) -> bool:
        return bool((self.violations(w) <= _ACCEPTABLE * self._local_variation(w)[1]).all())

    def _local_variation(self, w: Vector) -> tuple[float, Vector]:
        """Sizes from a distant start would excuse a constraint that is plainly broken here."""
        local = np.maximum(np.abs(w), 1e-6 * self.problem.typical)
        # So would a long move, which a small feasible set far from the origin fits inside.
        return self._variation(w, local)[0], self._variation(w, local, share=1e-4)[1]

    def _variation(self, w: Vector, scale: Vector, share: float = 0.1) -> tuple[float, Vector]:
        """How much f and each constraint change when the variables move by `scale`."""

        def both(w: Vector) -> Vector:
            return np.append(self.problem.value(w), self.c(w))

        centre = both(w)
        signs = scattered(2 * len(w)).reshape(2, -1)
        moves = share * scale * np.vstack([signs, -signs])
        changes = np.abs([both(self.problem.clip(w + move)) - centre for move in moves])
        sizes = np.where(np.isfinite(changes), changes, 0).max(axis=0) / share
        sizes[1:] = np.maximum(sizes[1:], self.violations(w))
        sizes[~(sizes > 0)] = 1
        return float(sizes[0]), sizes[1:]
