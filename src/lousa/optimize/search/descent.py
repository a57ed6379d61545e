"""A quasi-Newton descent from values alone, and the search that restarts it."""

import math
from dataclasses import dataclass

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector
from lousa.optimize.search.box import fold, unfold
from lousa.optimize.search.survey import Proposals, Survey

P = dict(
    radius=0.1,
    noise=10.0,
    floor=1e-12,
    give_up=100.0,
    lo=0.6,
    hi=1.6,
    slow=0.0,
    theta=0.0,
    fails=2,
    shrink=1e-2,
)


def _value(y: Vector) -> Proposals[float]:
    return float((yield fold(y[None]))[0])


def _calibrate(y: Vector, value: float, steps: Matrix) -> Proposals[tuple[Matrix, Vector]]:
    """Rescale each row of `steps` to unit curvature, and give the slopes along the new rows."""
    ahead, behind = (yield fold(np.concatenate([y + steps, y - steps]))).reshape(2, -1) - value
    ahead, behind = (
        np.where(ahead < np.inf, ahead, -behind),
        np.where(behind < np.inf, behind, -ahead),
    )
    slopes = np.nan_to_num((ahead - behind) / 2, posinf=0, neginf=0)
    curvatures = np.nan_to_num(np.abs(ahead + behind))
    lengths = np.sqrt(np.vecdot(steps, steps))
    curvatures = np.maximum(curvatures, np.abs(slopes) * lengths / 0.5)
    curvatures[curvatures == 0] = curvatures.max() or 1
    scales = 1 / np.sqrt(curvatures)
    return steps * scales[:, None], slopes * scales


def _line_search(
    y: Vector, value: float, p: Vector, slope: float
) -> Proposals[tuple[float, float]]:
    alpha = min(1.0, 1 / np.abs(p).max())
    best = 0.0, value
    for _ in range(8):
        trial = yield from _value(y + alpha * p)
        bend = trial - value - alpha * slope
        ratio = -alpha * slope / (2 * bend) if bend > 0 else np.inf
        if trial < best[1]:
            shrunk = best[0] > alpha
            best = alpha, trial
            if P["lo"] < ratio < P["hi"] or shrunk:
                break
        elif best[0]:
            break
        alpha *= min(max(ratio, 0.1), 4)
    return best


def descend(survey: Survey, start: Vector, radius: float) -> Proposals[float]:
    y = unfold(start)
    value = yield from _value(y)
    if value == np.inf:
        return value
    Z, g = yield from _calibrate(y, value, radius * np.eye(len(y)))
    failures = 0
    drops = []
    while g.any() and np.isfinite(g @ g):
        alpha, lower = yield from _line_search(y, value, -g @ Z, -g @ g)
        drop, value = value - lower, lower
        s = -alpha * g
        y = y + s @ Z
        lengths = np.sqrt(np.vecdot(Z, Z))
        h = np.maximum(P["noise"] * math.sqrt(EPSILON * abs(value)), P["floor"] / lengths)
        if drop <= 10 * EPSILON * abs(value) or np.abs(s @ Z).max() < 1e-14:
            failures += 1
            if failures > P["fails"] or g @ g < 1e3 * EPSILON * abs(value):
                break
            Z, g = yield from _calibrate(y, value, 10 * h[:, None] * Z)
            continue
        drops.append(drop)
        if len(drops) > 2 and P["give_up"] * sum(drops[-2:]) < value - survey.best_value:
            break
        h = np.maximum(h, P["theta"] * math.sqrt(s @ s))
        ahead = yield fold(y + h[:, None] * Z)
        g_new = np.where(ahead < np.inf, (ahead - value) / h - h / 2, 0)
        change = g_new - g
        sy = s @ change
        g = g_new
        if sy > 0:
            v = s / math.sqrt(sy) / math.sqrt(s @ s) - change / sy
            Z = Z + np.outer(v, s @ Z)
            g = g + v * (s @ g)
    return value


@dataclass(frozen=True)
class Restarts:
    """A local descent from the start, and then from one random point after another."""

    def proposals(self, survey: Survey) -> Proposals[None]:
        start = survey.start
        while True:
            yield from descend(survey, start, P["radius"])
            start = survey.uniform(1)[0]
