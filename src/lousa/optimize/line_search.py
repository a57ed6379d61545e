"""How far to go along a direction."""

from typing import NamedTuple

import numpy as np

from lousa.arrays import Vector
from lousa.optimize.driver import Point

SUFFICIENT_DECREASE = 1e-4


class Accepted(NamedTuple):
    point: Point
    alpha: float


def backtrack(here: Point, direction: Vector, alpha: float) -> Accepted | None:
    """Halve α until Armijo's condition holds; None once the step no longer moves the point.

    A trial where f is NaN fails the comparison, so the search backs off from it.
    """
    slope = here.gradient @ direction
    while np.isfinite(slope) and not np.array_equal(w := here.w + alpha * direction, here.w):
        trial = Point(here.f, w)
        if trial.value < here.value + SUFFICIENT_DECREASE * alpha * slope:
            return Accepted(trial, alpha)
        alpha /= 2
    return None
