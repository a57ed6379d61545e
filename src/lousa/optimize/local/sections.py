"""The slope and the bend of f along a line, with a step that suits the function.

Too long a step sees the bend change, and too short a one sees rounding. Either way the estimates
from steps t and 2t disagree, so we look for a t at which they agree. That needs no units.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from lousa.arrays import EPSILON, Vector
from lousa.optimize.driver import Point
from lousa.optimize.local.problem import DIFFERENCE_STEP, Problem

# First steps to try, as a share of a unit, for differences of gradients and of values.
GRADIENT_STEP = 1e-5
VALUE_STEP = 3e-4
_AGREEMENT = 1e-4
_RUNGS = 8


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
    slope_error: float = 0.0

    @property
    def trusted(self) -> bool:
        return self.error < 0.03


def _judged(near: float, far: float, rounding: float) -> tuple[float, float]:
    """The error and the rounding of two estimates of a bend, relative to the larger."""
    if not math.isfinite(near - far):
        return math.inf, 0.0
    size = max(abs(near), abs(far))
    share = min((rounding + 1e-318) / size, 1.0) if size else 1.0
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
    slope_error = abs((slope - (ahead - near / 2)) / t)
    return Section(t, slope / t, bend / t / t, *judged, None, (ahead, behind), slope_error)


def calibrated(
    look: Callable[[float], Section], t: float, shortest: float, longest: float
) -> Section:
    """The section with the least error, among steps that go down from `t` and then up."""
    best = first = look(t)
    for ladder in (_shorter(look, first, shortest), _longer(look, first, longest)):
        last = first
        while best.error > _AGREEMENT and (seen := next(ladder, None)):
            if seen.error < best.error / 2 and (seen.trusted or best.error == math.inf):
                best = seen
            if last.trusted and seen.error > last.error:
                break
            last = seen
    return best


def _shorter(look: Callable[[float], Section], last: Section, shortest: float) -> Iterator[Section]:
    """A bend that grows as the step shrinks marks something sharp, which we follow far down.

    One that fades, like that of t⁴, would lead us on for ever.
    """
    factor, patience = 30.0, float(_RUNGS)
    while patience > 0 and last.rounding <= last.error / 10 and abs(last.t) > shortest:
        seen = look(max(abs(last.t) / factor, shortest))
        yield seen
        factor = 30.0 if seen.error < 0.3 else 100.0
        patience -= 1 if abs(seen.bend) < abs(last.bend) else 0.25
        last = seen


def _longer(look: Callable[[float], Section], last: Section, longest: float) -> Iterator[Section]:
    for _ in range(_RUNGS):
        blind = last.error >= 0.999 and longest == math.inf
        if last.error == math.inf or (t := abs(last.t) * (1000 if blind else 30)) > longest:
            return
        yield (last := look(t))


def section(
    problem: Problem, here: Point, d: Vector, *, from_values: bool, longest: float = math.inf
) -> Section:
    """The section along `d`, which is about one unit long, with a step of at most `longest`."""
    look, t = (by_values, VALUE_STEP) if from_values else (by_gradients, GRADIENT_STEP)
    moves = np.abs(d)
    top = moves.max()
    # A shorter step would be mostly lost in the rounding of w.
    shortest = 256 * EPSILON * float(np.abs(here.w).dot(moves / top) / top)
    return calibrated(lambda t: look(problem, here, d, t), t, max(shortest, 1e-100), longest)


def difference_steps(problem: Problem, here: Point) -> Vector:
    """A step for each variable that suits a gradient by differences near `here`."""
    steps = problem.scale(here.w)
    for j, size in enumerate(steps.tolist()):
        d = np.zeros_like(steps)
        d[j] = size
        steps[j] *= (
            DIFFERENCE_STEP * abs(section(problem, here, d, from_values=True).t) / VALUE_STEP
        )
    return steps
