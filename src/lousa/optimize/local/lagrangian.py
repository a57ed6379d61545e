"""Constrained minimisation as a sequence of problems with bounds alone."""

import math
from collections.abc import Generator, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from lousa.arrays import Vector
from lousa.optimize.driver import Point
from lousa.optimize.local.automatic import Descent
from lousa.optimize.local.certificate import Certificate
from lousa.optimize.local.constraints import Stacked
from lousa.optimize.local.probes import Kind
from lousa.optimize.local.problem import Problem
from lousa.optimize.local.sections import difference_steps, scattered
from lousa.optimize.local.supervisor import Supervisor
from lousa.optimize.result import Status

# Gaps in the constraints, as shares of their own variation: the aim, and the most we accept.
_AIM, _ACCEPTABLE = 1e-12, 1e-8
# The first penalty, in units of f; and how far it may grow before we conclude that it is no use.
_FIRST, _STIFFEST = 300, 1e12
_MAX_ROUNDS = 60


class AugmentedLagrangian(Supervisor):
    """Minimise L(w) = f(w) + Σ ½ρr², then set λ ← ρr, and repeat (Hestenes; Powell, 1969).

    r is the amount by which c(w) + λ/ρ lies outside its limits, so ∇L = ∇f + Jᵀρr, and one
    formula serves equalities and inequalities. A constraint that is slow to close gets a larger ρ.
    """

    def __init__(self, problem: Problem, c: Stacked) -> None:
        super().__init__(problem)
        self.c = c
        self.multipliers = np.zeros_like(c.limits.low)
        self.rho = np.ones_like(c.limits.low)

    def violations(self, w: Vector) -> Vector:
        values = self.c(w)
        return np.asarray(np.abs(values - self.c.limits.clip(values)))

    def next_multipliers(self, w: Vector) -> Vector:
        shifted = self.c(w) + self.multipliers / self.rho
        return np.asarray(self.rho * (shifted - self.c.limits.clip(shifted)))

    def value(self, w: Vector) -> float:
        pull = self.next_multipliers(w)
        return self.problem.value(w) + float(pull @ (pull / self.rho)) / 2

    def gradient(self, w: Vector) -> Vector:
        return np.asarray(self.problem.gradient(w) + self.next_multipliers(w) @ self.c.jacobian(w))

    def steps_from(self, here: Point) -> Iterator[Point]:
        problem = self.problem
        if not np.isfinite(self.c(here.w)).all():
            self.status = Status.UNDEFINED_START
            return
        f_size, c_size = self._variation(here.w, problem.scale(here.w))
        self.rho = first_rho = _FIRST * (f_size / c_size) / c_size
        gap = np.full_like(self.rho, math.inf)
        for _ in range(_MAX_ROUNDS):
            self._choose_difference_steps(here.w, f_size, c_size)
            inner = Descent(Problem(self.value, problem.typical, self.gradient, box=problem.box))
            origin = here
            for point in islice(inner.iterates(None, origin.w), 1, None):
                yield (here := Point(problem, point.w))
            # Sizes from a distant start would excuse a constraint that is plainly broken here.
            local = np.maximum(np.abs(here.w), 1e-6 * problem.typical)
            if inner.status in (Status.UNBOUNDED, Status.DIVERGED):
                feasible = (
                    self.violations(here.w) <= _ACCEPTABLE * self._variation(here.w, local)[1]
                )
                if feasible.all() or (self.rho > _STIFFEST * first_rho).any():
                    self.status = inner.status
                    return
                self.rho, here = 1000 * self.rho, origin  # f fell faster than the penalty rose.
                continue
            f_size, c_size = self._variation(here.w, local)
            updated = self.next_multipliers(here.w)
            # The change in λ/ρ is zero just when w is feasible and no slack constraint pulls.
            before, gap = gap, np.abs(updated - self.multipliers) / self.rho
            self.multipliers = updated
            worst = (gap / c_size).max()
            if worst <= _AIM or (before / c_size).max() / 2 <= worst <= _ACCEPTABLE:
                self._adopt_verdict(inner)
                return
            slow = gap > np.maximum(before / 30, _ACCEPTABLE * c_size)
            stiffest = self.rho > _STIFFEST * np.maximum(first_rho, f_size / c_size / c_size)
            if (slow & stiffest & (gap > 0.9 * before)).any():
                self.status = Status.INFEASIBLE
                return
            self.rho = np.where(slow, 10 * self.rho, self.rho)
            if inner.status is Status.CONVERGED and not slow.any() and np.isfinite(before).all():
                here = yield from self._quick_rounds(inner, here, gap / c_size, c_size)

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

    def _variation(self, w: Vector, scale: Vector) -> tuple[float, Vector]:
        """How much f and each constraint change when the variables move by `scale`."""

        def both(w: Vector) -> Vector:
            return np.append(self.problem.value(w), self.c(w))

        share, centre = 0.1, both(w)
        signs = scattered(2 * len(w)).reshape(2, -1)
        moves = share * scale * np.vstack([signs, -signs])
        changes = np.abs([both(self.problem.clip(w + move)) - centre for move in moves])
        sizes = np.where(np.isfinite(changes), changes, 0).max(axis=0) / share
        sizes[1:] = np.maximum(sizes[1:], self.violations(w))
        sizes[~(sizes > 0)] = 1
        return float(sizes[0]), sizes[1:]
