"""A quasi-Newton descent from values alone, and the search that restarts it.

BFGS is kept in product form: the inverse Hessian is ZᵀZ, so f has about unit curvature along each
row of Z. Slopes are measured along those rows, not along the axes. One forward difference is then
accurate however ill-conditioned f is, since its error h/2 is known and can be taken off.
"""

import math
from dataclasses import dataclass

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector
from lousa.optimize.search.box import fold, unfold
from lousa.optimize.search.survey import Proposals, Survey

P = {"radius":0.1, "give_up":100.0, "grow":100, "fails":3, "smax":4}
_FIRST_PROBE = 0.1  # So wide that the first step follows the trend of f, not its ripples.
_SHORTEST_PROBE = 1e-12
_LONGEST_STEP = 0.5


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
    alpha = min(1.0, 1 / np.abs(p).max())
    best_alpha, best_value = 0.0, value
    for _ in range(8):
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
    grow = math.sqrt(min(max(ss / sy, 1), P["smax"]))
    v = s / (math.sqrt(sy) * math.sqrt(ss)) - grow * change / sy
    return grow * Z + v[:, None] * (s @ Z), grow * g + v * (s @ g)


def descend(survey: Survey, start: Vector) -> Proposals[None]:
    """Go down from `start` to a local minimum, or until it is plain that it will not be the best."""
    y = unfold(start)
    value = yield from _value(y)
    if value == np.inf:
        return
    Z, g = yield from _calibrate(y, value, P["radius"] * np.eye(len(y)))
    coarseness, last_drop = 1.0, np.inf
    while 0 < g @ g < np.inf and np.isfinite(Z).all():
        alpha, lower = yield from _line_search(y, value, -g @ Z, -g @ g)
        s, drop, value = -alpha * g, value - lower, lower
        y = y + s @ Z
        if P["give_up"] * (drop + last_drop) < value - survey.best_value:
            return
        last_drop = drop
        rounding = 10 * EPSILON * abs(value)
        h = coarseness * np.maximum(math.sqrt(10 * rounding), _SHORTEST_PROBE / np.abs(Z).max(axis=1))
        if drop > rounding and np.abs(s @ Z).max() > _SHORTEST_PROBE / 100:
            rises = (yield fold(y + h[:, None] * Z)) - value
            slopes = np.where(rises < np.inf, rises / h - h / 2, 0)
            Z, g = _bfgs(Z, s, slopes - g, slopes)
        elif coarseness < P["grow"] ** P["fails"]:
            # No way down. Unless this is a minimum, f has fewer good digits than was assumed.
            coarseness *= P["grow"]
            Z, g = yield from _calibrate(y, value, P["grow"] * h[:, None] * Z)
        else:
            return


@dataclass(frozen=True)
class Restarts:
    """A local descent from the start, and then from one random point after another."""

    def proposals(self, survey: Survey) -> Proposals[None]:
        start = survey.start
        while True:
            yield from descend(survey, start)
            start = survey.uniform(1)[0]
