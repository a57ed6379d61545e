"""The last word on whether a point is a minimum belongs to the values of f.

Derivatives only say where to look. Along each axis of curvature we walk out both ways, until f
has changed by more than its own rounding noise.
"""

import math
from dataclasses import replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple

import numpy as np

from lousa.arrays import EPSILON, Vector, scattered
from lousa.optimize.driver import Point
from lousa.optimize.local.curvature import Axes, Survey
from lousa.optimize.local.problem import Problem

_FARTHEST = 4.0  # In units.
_CORRECTIONS, _SAMPLED_AXES = 4, 8


class Kind(StrEnum):
    """What f looks like around a point."""

    MINIMUM = "minimum"  # It rises in every direction.
    VALLEY = "valley"  # It is level along some line and rises elsewhere: one of many minimisers.
    SADDLE = "saddle"  # The gradient vanishes, yet it falls in some direction.
    SLOPE = "slope"  # It falls as the gradient says.
    PLATEAU = "plateau"  # It has levelled off, with no sign of rising again.
    ROUGH = "rough"  # Its values and its gradient disagree: a kink, noise or a wrong gradient.
    EDGE = "edge"  # It stops being defined before it rises.


class Finding(NamedTuple):
    kind: Kind
    lower: Point | None = None

    @property
    def is_minimum(self) -> bool:
        return self.kind in (Kind.MINIMUM, Kind.VALLEY)


class _Side(Enum):
    RISES = auto()
    FALLS = auto()
    LEVEL = auto()
    BOUNDED = auto()
    UNDEFINED = auto()


class _Walk(NamedTuple):
    side: _Side
    t: float
    point: Point


def noise_band(problem: Problem, here: Point, survey: Survey) -> float:
    """The least change in f near `here` that is surely not rounding.

    Fourth differences of closely spaced values cancel the smooth part of f and leave its noise.
    """
    d = survey.unit * scattered(len(here.w))
    if problem.box is not None:
        d = np.where(problem.box.high - here.w > here.w - problem.box.low, 1, -1) * np.abs(d)
    noise = 0.0
    for spacing in (1e-13, 1e-11, 1e-9, 1e-7, 1e-5):
        points = (problem.clip(here.w + k * spacing * d) for k in range(1, 7))
        values = [here.value, *map(problem.value, points)]
        if not math.isfinite(sum(values)):
            break
        noise = float(np.abs(np.diff(values, 4)).max()) / 8
        if len(set(values)) > 2:  # Equal values mean steps too short for f to notice.
            break
    band = 30 * (max(noise, EPSILON * abs(here.value)) + survey.rounding) + 1e-320
    return math.inf if math.isnan(band) else band


class Probes:
    """Walks from `here` along `axes`. A change in f counts when it exceeds `band`.

    No walk starts nearer than `tolerance` units, so a minimum within that distance passes.
    """

    def __init__(
        self, problem: Problem, here: Point, axes: Axes, band: float, tolerance: float = 0.0
    ) -> None:
        self.problem, self.here, self.axes, self.band = problem, here, axes, band
        # Where the bend alone would raise f by four bands.
        self.reach = np.sqrt(8 * band / np.abs(axes.bends))
        first = np.minimum(self.reach, np.where(axes.trusted, 1e-2, 1e-6))
        self.first = np.fmax(first, max(tolerance, 1e-100))
        self.tolerance = tolerance
        self.vagueness = 0.0  # How far f has stayed level, where no firm bend accounts for it.

    def finding(self) -> Finding:
        kinds = set()
        for k in self._worth_probing():
            found = self._along(k)
            if found.lower is not None:
                return found
            kinds.add(found.kind)
        if kinds == {Kind.VALLEY}:  # Level everywhere is no evidence of anything.
            return Finding(Kind.PLATEAU)
        worst_first = (Kind.EDGE, Kind.ROUGH, Kind.PLATEAU, Kind.VALLEY)
        return Finding(next((kind for kind in worst_first if kind in kinds), Kind.MINIMUM))

    def _worth_probing(self) -> list[int]:
        """Every axis in doubt and a few of the others, from the softest to the stiffest."""
        axes, order = self.axes, np.argsort(self.axes.bends)
        sure = (axes.stiff & (np.abs(axes.slopes) * self.reach < self.band / 10))[order]
        sure[np.flatnonzero(sure)[:: max(sure.sum() // _SAMPLED_AXES, 1)]] = False
        return list(order[~sure].tolist())

    def _along(self, k: int) -> Finding:
        slope, bend = float(self.axes.slopes[k]), float(self.axes.bends[k])
        walks = []
        for sign in (-1, 1) if slope > 0 else (1, -1):
            walk = self._walk(k, sign * float(self.first[k]))
            if walk.side is _Side.FALLS:
                explained = self.here.value - walk.point.value < -2 * slope * walk.t
                return Finding(Kind.SLOPE if explained else Kind.SADDLE, self._farther(k, walk))
            walks.append(walk)
            unforeseen = bend <= 0 or abs(walk.t) > 4 * self.reach[k] or walk.side is _Side.LEVEL
            if self.axes.free[k] and (abs(walk.t) > 1e-2 if self.axes.stiff[k] else unforeseen):
                self.vagueness = max(self.vagueness, abs(walk.t))
        sides = {walk.side for walk in walks}
        if _Side.UNDEFINED in sides:
            return Finding(Kind.EDGE)
        if _Side.LEVEL not in sides:
            return Finding(Kind.ROUGH if self._belies(k, walks[0]) else Kind.MINIMUM)
        # A bend this far below the others is what rounding leaves of none.
        negligible = abs(bend) < 1e-24 * np.abs(self.axes.bends).max()
        if (
            self.axes.trusted[k] and not negligible
        ):  # Values are too coarse here, but the derivatives are not.
            settled = self.problem.has_gradient and abs(slope) < max(self.tolerance, 1e-7) * bend
            return Finding(Kind.MINIMUM if settled else Kind.PLATEAU)
        if _Side.RISES not in sides:
            return Finding(Kind.VALLEY)
        return self._off_the_plateau(k, next(w for w in walks if w.side is _Side.RISES))

    def _walk(self, k: int, t: float) -> _Walk:
        while True:
            point = self._at(k, t)
            side = self._side(point)
            if side is _Side.LEVEL and self._is_held(k, t, point):
                side = _Side.BOUNDED
            if side is not _Side.LEVEL or abs(t) >= _FARTHEST:
                return _Walk(side, t, point)
            t = math.copysign(min(4 * abs(t), _FARTHEST), t)

    def _is_held(self, k: int, t: float, point: Point) -> bool:
        box, heading = self.problem.box, t * self.axes.directions[k]
        return box is not None and not box.along(point.w, heading).any()

    def _side(self, point: Point) -> _Side:
        change = point.value - self.here.value
        if math.isnan(change) or change == -math.inf:
            return _Side.UNDEFINED
        if abs(change) <= self.band:
            return _Side.LEVEL
        return _Side.RISES if change > 0 else _Side.FALLS

    def _at(self, k: int, t: float) -> Point:
        """The point t units along axis k; where a valley curves away, the floor beside it."""
        problem, axes = self.problem, self.axes
        point = Point(problem, problem.clip(self.here.w + t * axes.directions[k]))
        if not axes.free[k]:
            return point
        expected = self.band + (axes.bends[k] * t * t if axes.stiff[k] else 0)
        across = axes.stiff & (self.reach < abs(t) / 100)
        across[k] = False
        for _ in range(_CORRECTIONS if across.any() else 0):
            if not expected < point.value - self.here.value < math.inf:
                break
            step = axes.newton_step(axes.directions @ point.gradient, across)
            lower = Point(problem, problem.clip(point.w + step))
            if not (np.isfinite(step).all() and lower.value < point.value):
                break
            point = lower
        return point

    def _farther(self, k: int, walk: _Walk) -> Point:
        """The lowest point found by doubling the distance."""
        best, t = walk.point, walk.t
        while abs(t := 2 * t) <= _FARTHEST and -math.inf < (p := self._at(k, t)).value < best.value:
            best = p
        return best

    def _belies(self, k: int, downhill: _Walk) -> bool:
        """Whether f rose where its slope promised a fall, or long after its bend said it would."""
        if downhill.side is not _Side.RISES:
            return False
        t, bend = abs(downhill.t), self.axes.bends[k]
        rise = downhill.point.value - self.here.value
        promise = (abs(self.axes.slopes[k]) - self.axes.slope_errors[k]) * t
        sharpest = self.axes.trusted[k] and self.reach[k] == self.reach.min()
        if sharpest and t > 100 * max(self.reach[k], self.tolerance):
            return True
        steep = rise > 5 * abs(bend) * t * t + 10 * self.band
        misled = promise > max(10 * self.band, 1e-8 * rise)
        return bool((misled and steep and t == self.first[k]) or promise > 100 * rise)

    def _off_the_plateau(self, k: int, rising: _Walk) -> Finding:
        """A dip often lies where a plateau ends, so bisect between the level and the rise."""
        level, high = rising.t / 4, rising.t
        for _ in range(40):
            middle = (level + high) / 2
            point = self._at(k, middle)
            side = self._side(point)
            if side is _Side.FALLS:
                return Finding(Kind.SADDLE, point)
            level, high = (middle, high) if side is _Side.LEVEL else (level, middle)
        return Finding(Kind.PLATEAU)


def polished(problem: Problem, here: Point, axes: Axes, band: float) -> tuple[Point, Axes] | None:
    """Newton's step along the stiff axes, which the gradient can judge where values cannot."""
    stiff = axes.stiff

    def decrement(slopes: Vector) -> float:
        return float(slopes[stiff] @ (slopes[stiff] / axes.bends[stiff]))

    point = Point(problem, problem.clip(here.w + axes.newton_step(axes.slopes, stiff)))
    if np.array_equal(point.w, here.w) or not -math.inf < point.value <= here.value + band:
        return None
    if not problem.has_gradient:
        return point, replace(axes, slopes=np.where(stiff, 0.0, axes.slopes))
    slopes = axes.directions @ point.gradient
    closer = decrement(slopes) < decrement(axes.slopes) / 2
    return (point, replace(axes, slopes=slopes)) if closer else None
