"""Proximal gradient methods for `loss + penalty` (Beck and Teboulle, 2009)."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from lousa.arrays import Vector
from lousa.errors import InputError
from lousa.objectives import Penalized
from lousa.optimize.driver import Point
from lousa.optimize.schedules import StepSize, step_sizes


def _proximal_steps(alpha: StepSize, F: Penalized) -> Iterator[float]:
    if not hasattr(F, "penalty"):
        raise InputError("a proximal method needs an objective of the form loss + penalty")
    return step_sizes(alpha, F.loss)


@dataclass(frozen=True)
class ISTA:
    """w ← prox(w − α∇f(w)), where f is the loss. The gap in the objective falls like 1/t."""

    alpha: StepSize = None

    def iterates(self, F: Penalized, w: Vector) -> Iterator[Point]:
        for alpha in _proximal_steps(self.alpha, F):
            yield Point(F, w)
            w = F.penalty.prox(w - alpha * F.loss.gradient(w), alpha)


@dataclass(frozen=True)
class FISTA:
    """ISTA's step, taken from a point z ahead of w. The gap falls like 1/t²."""

    alpha: StepSize = None

    def iterates(self, F: Penalized, w: Vector) -> Iterator[Point]:
        z, theta = w, 1.0
        for alpha in _proximal_steps(self.alpha, F):
            yield Point(F, w)
            previous, w = w, F.penalty.prox(z - alpha * F.loss.gradient(z), alpha)
            next_theta = (1 + math.sqrt(1 + 4 * theta**2)) / 2
            z, theta = w + (theta - 1) / next_theta * (w - previous), next_theta
