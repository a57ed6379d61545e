"""Constrained minimisation as a sequence of problems with bounds alone."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lousa.arrays import Vector
from lousa.optimize.driver import Point
from lousa.optimize.local.automatic import Automatic
from lousa.optimize.local.certificate import Certificate
from lousa.optimize.local.constraints import Stacked
from lousa.optimize.local.problem import Problem
from lousa.optimize.local.supervisor import Supervisor
from lousa.optimize.result import Status

# Gaps in the constraints, as shares of their own variation: the aim, and the most we accept.
_AIM, _ACCEPTABLE = 1e-12, 1e-8
_STIFFEST = 1e12  # How far a penalty may grow before we conclude that it does not help.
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
        f_size, c_size = self._variation(here.w)
        c_size = np.maximum(c_size, self.violations(here.w))
        self.rho = first_rho = 100 * (f_size / c_size) / c_size
        gap = np.full_like(self.rho, math.inf)
        for _ in range(_MAX_ROUNDS):
            gradient = self.gradient if problem.has_gradient else None
            inner = Automatic(Problem(self.value, problem.typical, gradient, box=problem.box))
            origin = here
            for point in inner.iterates(None, origin.w):
                if point.w is not origin.w:
                    yield (here := Point(problem, point.w))
            problem.steps, self.kind = inner.problem.steps, inner.kind
            stiffest = (self.rho / first_rho).max() >= _STIFFEST
            c_size = self._variation(here.w)[1]
            if inner.status in (Status.UNBOUNDED, Status.DIVERGED):
                if stiffest or (self.violations(here.w) <= _ACCEPTABLE * c_size).all():
                    self.status = inner.status
                    return
                self.rho, here = 1000 * self.rho, origin  # f fell faster than the penalty rose.
                continue
            updated = self.next_multipliers(here.w)
            # The change in λ/ρ is zero just when w is feasible and no slack constraint pulls.
            before, gap = gap, np.abs(updated - self.multipliers) / self.rho / c_size
            self.multipliers = updated
            slow = gap > np.maximum(before / 30, _ACCEPTABLE)
            if gap.max() <= _AIM or before.max() / 2 <= gap.max() <= _ACCEPTABLE:
                self.status = inner.status
                return
            if stiffest and (gap[slow] > 0.9 * before[slow]).any():
                self.status, self.kind = Status.INFEASIBLE, None
                return
            self.rho = np.where(slow, 10 * self.rho, self.rho)

    def finish(self, outcome: Status) -> Point:
        super().finish(outcome)
        return self.latest  # The lowest point is seldom a feasible one.

    def gradient_at(self, point: Point) -> Vector:
        return np.asarray(point.gradient + self.multipliers @ self.c.jacobian(point.w))

    def certificate(self, point: Point) -> Certificate:
        return replace(
            super().certificate(point),
            violation=float(self.violations(point.w).max()),
            multipliers=self.problem.sign * self.multipliers + 0.0,
        )

    def _variation(self, w: Vector) -> tuple[float, Vector]:
        """How much f and each constraint change when the variables move by their own size."""

        def both(w: Vector) -> Vector:
            return np.append(self.problem.value(w), self.c(w))

        share, centre = 0.1, both(w)
        signs = np.cos(np.outer((1, 2), np.arange(1, len(w) + 1) ** 2))
        moves = share * self.problem.scale(w) * np.vstack([signs, -signs])
        changes = np.abs([both(self.problem.clip(w + move)) - centre for move in moves])
        sizes = np.where(np.isfinite(changes), changes, 0).max(axis=0) / share
        sizes[sizes == 0] = 1
        return float(sizes[0]), sizes[1:]
