"""The slope and the bend of f along a line, with a step that suits the function.

Too long a step sees the bend change, and too short a one sees rounding. Either way the estimates
from steps t and 2t disagree, so we look for a t at which they agree. That needs no units.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lousa.arrays import EPSILON, Vector
from lousa.optimize.driver import Point
from lousa.optimize.local.problem import Problem

# First steps to try, as a share of a unit, for differences of gradients and of values.
GRADIENT_STEP = 1e-5
VALUE_STEP = 3e-4
_AGREEMENT = 1e-4
_RUNGS = 10


class Section(NamedTuple):
    """φ(t) = f(w + t·d) near t = 0, as seen with step `t`.

    `error` is the relative error of `bend`, and `rounding` the part of it that is sure to be
    rounding. Differences of gradients also give `product` = ∇²f·d; differences of values keep
    `rises` = φ(t) − φ(0) and φ(−t) − φ(0).
    """

    t: float
    slope: float
    bend: float
    error: float
    rounding: float
    product: Vector | None = None
    rises: tuple[float, float] = (math.nan, math.nan)

    @property
    def trusted(self) -> bool:
        return self.error < 0.03


def _judged(near: float, far: float, rounding: float) -> tuple[float, float]:
    """The error and the rounding of two estimates of a bend, relative to the larger."""
    if not math.isfinite(near - far):
        return math.inf, 0.0
    size = max(abs(near), abs(far))
    share = min(rounding / size, 1.0) if size else 1.0
    return min((abs(near - far) / size if size else 0.0) + share, 1.0), share


def by_gradients(problem: Problem, here: Point, d: Vector, t: float) -> Section:
    """From the gradients at t and 2t; or at −t and −2t, if f is not defined ahead."""
    g = here.gradient
    for h in (t, -t):
        near = problem.gradient(here.w + h * d) - g
        far = problem.gradient(here.w + 2 * h * d) - g
        bends = float(d.dot(near)) / h, float(d.dot(far)) / (2 * h)
        if math.isfinite(bends[0] - bends[1]):
            break
    rounding = 100 * EPSILON * float(np.abs(d).dot(np.abs(g))) / t
    product = (4 * near - far) / (2 * h)
    return Section(h, float(d.dot(g)), 2 * bends[0] - bends[1], *_judged(*bends, rounding), product)


def by_values(problem: Problem, here: Point, d: Vector, t: float) -> Section:
    """From the values at ±t and ±2t; or from one side, if f is not defined on the other."""

    def rise(h: float) -> float:
        return problem.value(here.w + h * d) - here.value

    ahead, behind = rise(t), rise(-t)
    far_ahead, far_behind = rise(2 * t), rise(-2 * t)
    if math.isfinite(ahead + behind + far_ahead + far_behind):
        near, far = ahead + behind, (far_ahead + far_behind) / 4
        slope, bend = (8 * (ahead - behind) - (far_ahead - far_behind)) / 12, (4 * near - far) / 3
    else:
        if not math.isfinite(ahead + far_ahead):
            t, ahead, far_ahead = -t, behind, far_behind
        near, far = far_ahead - 2 * ahead, (rise(4 * t) - 2 * far_ahead) / 4
        bend, behind = 2 * near - far, math.nan
        slope = ahead - bend / 2 - (far - near) / 6
    judged = _judged(near, far, 100 * EPSILON * abs(here.value))
    return Section(t, slope / t, bend / t / t, *judged, rises=(ahead, behind))


def calibrated(look: Callable[[float], Section], t: float, shortest: float) -> Section:
    """The section with the least error, among steps that go down from `t` and then up."""
    best = first = look(t)
    if first.error <= _AGREEMENT:
        return first
    for upward in (False, True):
        last = first
        for _ in range(_RUNGS):
            factor = 1000.0 if last.error >= 0.999 else 30.0
            t = abs(last.t) * factor if upward else max(abs(last.t) / factor, shortest)
            if not upward and (last.rounding > last.error / 10 or t >= abs(last.t)):
                break
            section = look(t)
            if section.error < best.error / 2 and (section.trusted or best.error == math.inf):
                best = section
            if best.error <= _AGREEMENT:
                return best
            past_the_best = last.trusted and section.error > last.error
            if past_the_best or _is_a_power(last, section) or (upward and section.error > 1):
                break
            last = section
    return best


def _is_a_power(a: Section, b: Section) -> bool:
    """Whether the bend fades towards w as that of t⁴ does, in which case no step will do."""
    alike = 0.3 < a.error < 0.999 and abs(a.error - b.error) < 0.003
    return alike and (abs(a.bend) < abs(b.bend)) == (abs(a.t) < abs(b.t))


def section(problem: Problem, here: Point, d: Vector, *, from_values: bool) -> Section:
    """The section along `d`, which is about one unit long."""
    look, t = (by_values, VALUE_STEP) if from_values else (by_gradients, GRADIENT_STEP)
    moves = np.abs(d)
    # A shorter step would be mostly lost in the rounding of w.
    shortest = 256 * EPSILON * float(np.abs(here.w).dot(moves / moves.max()) / moves.max())
    return calibrated(lambda t: look(problem, here, d, t), t, shortest)
