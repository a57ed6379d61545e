"""How far to go along a direction."""

import math
from typing import NamedTuple

import numpy as np

from lousa.arrays import EPSILON, Vector
from lousa.optimize.box import Box
from lousa.optimize.driver import Point

SUFFICIENT_DECREASE = 1e-4
# Values this close, relative to their size, may differ by rounding alone.
ROUNDING = 8 * EPSILON
_MAX_TRIALS = 50


class Accepted(NamedTuple):
    point: Point
    alpha: float


def backtrack(here: Point, direction: Vector, alpha: float) -> Accepted | None:
    """Halve α until Armijo's condition holds; None once the step no longer moves the point.

    A trial where f is NaN fails the comparison, so the search backs off from it.
    """
    while np.isfinite(direction).all() and math.isfinite(alpha):
        step = alpha * direction
        trial = Point(here.f, here.w + step)
        if np.array_equal(trial.w, here.w):
            break
        if trial.value < here.value + SUFFICIENT_DECREASE * (here.gradient @ step):
            return Accepted(trial, alpha)
        alpha /= 2
    return None


class _Trial(NamedTuple):
    """φ(α) = f(w + α·direction) and φ′(α). The slope is NaN where it was not computed."""

    alpha: float
    value: float
    slope: float
    point: Point


def wolfe(
    here: Point,
    direction: Vector,
    alpha: float = 1.0,
    *,
    flatness: float = 0.9,
    box: Box | None = None,
) -> Accepted | None:
    """A step with φ(α) ≤ φ(0) + 10⁻⁴αφ′(0) and |φ′(α)| ≤ flatness·|φ′(0)|: strong Wolfe.

    The search widens until it brackets such a step, then narrows. It backs off where f or its
    gradient is not finite, and bends along the walls of `box`. Once values differ by rounding
    alone, the slope decides. Failing all that, it gives the lowest point seen, or else None.
    """
    slope = float(here.gradient.dot(direction))
    if not -math.inf < slope < 0:
        return None
    best = start = _Trial(0.0, here.value, slope, here)
    beyond: _Trial | None = None
    rounding, growth = ROUNDING * abs(start.value), 4.0
    for count in range(_MAX_TRIALS):
        w = here.w + (direction if alpha == 1 else alpha * direction)
        heading, fall = direction, alpha * slope
        if box is not None:
            w = box.clip(w)
            heading, fall = box.along(w, direction), min(here.gradient.dot(w - here.w), 0.0)
        if count and beyond is not None and (w == best.point.w).all():
            break
        point = Point(here.f, w)
        value, new_slope = point.value, math.nan
        ceiling = min(start.value + SUFFICIENT_DECREASE * fall, best.value)
        if -math.inf < value <= ceiling + rounding:
            new_slope = float(point.gradient.dot(heading))
        if abs(new_slope) <= -flatness * slope:
            return Accepted(point, alpha)
        trial = _Trial(alpha, value, new_slope, point)
        if not math.isfinite(new_slope):
            beyond = trial
        else:
            if new_slope * (alpha - best.alpha) > 0:
                beyond = best
            best = trial
        if beyond is None:
            alpha *= growth
            if new_slope < 0.999 * slope:  # No upward bend in sight: the scale may be far off.
                growth = min(2 * growth, 1e8)
        else:
            alpha = _between(best, beyond, caution=max(0.1**count, 1e-8) / 10)
            if abs(beyond.alpha - best.alpha) <= 1e-6 * best.alpha:
                break
    return Accepted(best.point, best.alpha) if best.value < start.value - rounding else None


def _between(best: _Trial, beyond: _Trial, caution: float) -> float:
    """The lowest point of the parabola that fits two trials, kept away from both.

    While no trial has succeeded, the next step is between `caution` and 1000 times that share of
    the last. It is a parabola's poor fit, on a plateau or a cliff, that makes many trials fail.
    """
    span = beyond.alpha - best.alpha
    fall = -best.slope * span
    if math.isfinite(beyond.slope):
        bend = (beyond.slope - best.slope) * span
    else:
        bend = 2 * (beyond.value - best.value + fall)
    if best.alpha == 0:
        share = fall / bend if bend > 0 else 5 * caution
        return span * min(max(share, caution), 1000 * caution, 0.9)
    if beyond.alpha > 100 * best.alpha:
        return math.sqrt(best.alpha) * math.sqrt(beyond.alpha)
    share = fall / bend if 0 < bend < math.inf else 0.5
    return best.alpha + span * min(max(share, 0.2), 0.8)
