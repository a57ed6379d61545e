"""A quasi-Newton descent from values alone, and the search that restarts it.

BFGS is kept in product form: the inverse Hessian is ZᵀZ, so f has about unit curvature along each
row of Z. Slopes are measured along those rows, not along the axes. One forward difference is then
accurate however ill-conditioned f is, since its error h/2 is known and can be taken off.
"""

import math
from dataclasses import dataclass

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector
from lousa.optimize.search.cube import fold, unfold
from lousa.optimize.search.survey import Proposals, Survey

_FIRST_PROBE = 0.15  # So wide that the first step follows the trend of f, not its ripples.
_SHORTEST_PROBE = 1e-12
_SHORTEST_STEP, _LONGEST_STEP = 1e-14, 0.5
_ROUGHNESS_SPAN = 1e-5


def _value(y: Vector) -> Proposals[float]:
    return float((yield fold(y[None]))[0])


def _calibrate(y: Vector, value: float, probes: Matrix) -> Proposals[tuple[Matrix, Vector]]:
    """By central differences: the rows of `probes` at unit curvature, and the slopes along them."""
    rises = (yield fold(np.concatenate([y + probes, y - probes]))).reshape(2, -1) - value
    # Where f is undefined on one side, continue the other side's line; on both, call it flat.
    ahead, behind = np.nan_to_num(np.where(rises < np.inf, rises, -rises[::-1]), neginf=0) / 2
    slopes = ahead - behind
    least = np.abs(slopes) * np.abs(probes).max(axis=1) / _LONGEST_STEP
    curvatures = np.maximum(2 * np.abs(ahead + behind), least)
    curvatures[curvatures == 0] = curvatures.max() or 1
    scales = 1 / np.sqrt(curvatures)
    return probes * scales[:, None], slopes * scales


def _line_search(
    y: Vector, value: float, p: Vector, slope: float
) -> Proposals[tuple[float, float]]:
    """The best α tried and its value. Each trial moves α to the tip of the parabola it implies."""
    reach = np.abs(p).max()
    alpha = 1 / max(1.0, reach)
    best_alpha, best_value = 0.0, value
    for _ in range(8):
        if value + alpha * slope == value or alpha * reach < _SHORTEST_STEP:
            break
        trial = yield from _value(y + alpha * p)
        bend = trial - value - alpha * slope
        ratio = -alpha * slope / (2 * bend) if bend > 0 else np.inf
        if trial < best_value:
            turned_back = alpha < best_alpha
            best_alpha, best_value = alpha, trial
            if 0.6 < ratio < 1.6 or turned_back:
                break
        elif best_alpha:
            break
        alpha *= min(max(ratio, 0.1), 4)
    return best_alpha, best_value


def _bfgs(Z: Matrix, s: Vector, change: Vector, g: Vector) -> tuple[Matrix, Vector]:
    """The new Z, and the slopes g along it, after the step s changed the slopes by `change`."""
    ss, sy = s @ s, s @ change
    if not sy > 0:
        return Z, g
    # BFGS is slow to lengthen its steps, so all of Z grows where f is flatter than was thought.
    grow = math.sqrt(min(max(ss / sy, 1), 4))
    v = s / (math.sqrt(sy) * math.sqrt(ss)) - grow * change / sy
    return grow * Z + v[:, None] * (s @ Z), grow * g + v * (s @ g)


def descend(survey: Survey, start: Vector, precision: float) -> Proposals[None]:
    """Go down from `start` to a local minimum, or until it plainly will not be the best one.

    `precision` is the relative error of the values of f, which sets the length of the probes.
    """
    y = unfold(start)
    known = survey.best_value < np.inf and np.array_equal(start, survey.best_point)
    value = survey.best_value if known else (yield from _value(y))
    if value == np.inf:
        return
    Z, g = yield from _calibrate(y, value, _FIRST_PROBE * np.eye(len(y)))
    shortest = max(_SHORTEST_PROBE, 10 * precision)
    last_drop, second_chances = np.inf, 2
    while np.isfinite(Z).all() and np.isfinite(g @ g):
        alpha, lower = yield from _line_search(y, value, -g @ Z, float(-g @ g))
        s, drop, value = -alpha * g, value - lower, lower
        y = y + (step := s @ Z)
        if 100 * (drop + last_drop) < value - survey.best_value:
            return
        last_drop, noise = drop or np.inf, precision * abs(value)
        # At unit curvature a probe adds h²/2 to f, which must stand clear of the noise.
        h = np.maximum(10 * math.sqrt(noise), shortest / np.abs(Z).max(axis=1))
        if drop > 10 * noise and np.abs(step).max() > shortest / 100:
            rises = (yield fold(y + h[:, None] * Z)) - value
            slopes = np.where(rises < np.inf, rises / h - h / 2, 0)
            Z, g = _bfgs(Z, s, slopes - g, slopes)
        elif second_chances:  # No way down: this is a minimum, or Z has gone wrong.
            second_chances -= 1
            Z, g = yield from _calibrate(y, value, 10 * h[:, None] * Z)
        else:
            return


def measure_precision(survey: Survey) -> Proposals[float | None]:
    """The relative error of f: how far five close values are from a parabola. None if all equal."""
    t = np.array([0, 0.19, 0.53, 0.71, 1])  # Uneven, or rounded values could lie on a line.
    here, there = survey.uniform(2)
    values = yield here + np.outer(_ROUGHNESS_SPAN * t, there - here)
    if values.max() == np.inf:
        return EPSILON
    if values.min() == values.max():
        return None
    values = values / np.abs(values).max()
    error = float(np.abs(values - np.polyval(np.polyfit(t, values, 2), t)).max())
    return error if error > 1e-11 else EPSILON  # Less may be the cubic term, and does no harm.


def descents(survey: Survey, precision: float) -> Proposals[None]:
    """Descend from one random point after another."""
    while True:
        yield from descend(survey, survey.uniform(1)[0], precision)


@dataclass(frozen=True)
class Restarts:
    """A local descent from the start, and then from one random point after another."""

    def proposals(self, survey: Survey) -> Proposals[None]:
        precision = (yield from measure_precision(survey)) or EPSILON
        yield from descend(survey, survey.start, precision)
        yield from descents(survey, precision)
