"""Newton's method, which keeps a costly Hessian for several steps as L-BFGS's first guess."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector
from lousa.models.logistic.certificate import TOLERANCE, NewtonDecrement
from lousa.models.logistic.curvature import Curvature, cost_in_passes, is_by_class
from lousa.models.logistic.diagonal import diagonal_preconditioner
from lousa.models.logistic.likelihood import Likelihood
from lousa.objectives import Fused
from lousa.optimize.driver import Point
from lousa.optimize.line_search import SUFFICIENT_DECREASE
from lousa.optimize.quasi_newton import LBFGS

# λ²/2 over the objective. Where passes are cheap, L-BFGS goes on to the finer goal.
_GOAL, _FINE_GOAL, _CHEAP_ENTRIES = 1e-10, 1e-14, 1 << 20
_ROWS_TO_PROVE, _ROWS_TO_STEER, _ROWS_ENOUGH = 3, 25, 100  # In a sample, for each column.
_LEAST_WIDTH, _LEAST_MULTIPLIER = 40, 12
_MOST_ROUNDS, _MEMORY = 200, 30
_SLOW = 0.4  # A sample's Hessian that leaves more of the decrement after a step is a poor one.


class Outcome(NamedTuple):
    theta: Vector
    value: float
    certificate: NewtonDecrement
    steps: int


type Progress = tuple[Point, int, Outcome | None]  # Where, in how many steps, and any proof.


def attempts(
    f: Likelihood, theta: Vector, *, exact: bool, floor: float = 0.0, gauge: Matrix | None = None
) -> Iterator[Outcome]:
    """An outcome each time the decrement is small, and one at the end. Take the first that holds.

    With `exact`, each comes with the float64 Hessian of all the rows at its own point. An
    objective under `floor` counts as that much.
    """
    sample = _sample(f, _ROWS_TO_STEER) if f.limit is None else None
    progress = None if exact else _with_diagonal(f, sample, theta)
    if not progress:
        progress = _with_sample(f, sample, theta) if sample else (_point(f, theta), 0, None)
    here, steps, outcome = progress
    if outcome and not exact:
        yield outcome
    if not math.isfinite(here.value + here.gradient.sum()):
        f.rows.require_finite()
    patience = 0 if exact else _patience(f)
    enough = _FINE_GOAL if f.rows.X.size <= _CHEAP_ENTRIES else _GOAL
    for rounds_left in reversed(range(_MOST_ROUNDS)):
        curvature = Curvature.of(f, here.w, exact, gauge)
        if patience and _estimate(here, curvature) > enough * here.value:
            for there in islice(_quasi_newton(here, curvature, rescale=True), patience):
                here, steps = there, steps + 1
                if _estimate(here, curvature) <= enough * here.value:
                    break
            else:
                if rounds_left and here.w is not curvature.theta:
                    continue
        step, fresh = curvature.solve(here.gradient), here.w is curvature.theta
        # With the Hessian of this very point, one more step squares the error for nothing.
        goal = (TOLERANCE / 2 if fresh and not exact else _GOAL) * max(here.value, floor)
        if not rounds_left or not step.dot(here.gradient) / 2 > goal:
            outcome = _outcome(here, curvature, step, steps, floor)
            polish = fresh and outcome.certificate.holds
            yield outcome._replace(theta=here.w - step) if polish else outcome
        if fresh:
            if (lower := _damped(f, here, step if exact else _stretched(here, step))) is None:
                yield _outcome(here, curvature, step, steps, floor)
                return
            here, steps = lower, steps + 1


def _with_diagonal(f: Likelihood, sample: Likelihood | None, start: Vector) -> Progress | None:
    """Where a Hessian is costly and nearly diagonal, measure one only for the proof."""
    if cost_in_passes(sample or f) < (sample or f).multiplier:
        return None
    sample = sample or _sample(f, _ROWS_TO_PROVE)
    if not sample or not (guess := diagonal_preconditioner(sample, start)):
        return None
    here, steps = _point(f, start), 0
    for there in LBFGS(_MEMORY, guess).steps_from(here):
        here, steps, now = there, steps + 1, float(there.gradient.dot(guess(there.gradient))) / 2
        if now <= _sampled_goal(sample) * here.value:
            return here, steps, _proof(here, Curvature.of(sample, here.w, exact=False), steps)
        if not now < _SLOW**steps * here.value:
            break
    return here, steps, None


def _with_sample(f: Likelihood, sample: Likelihood, start: Vector) -> Progress:
    """Start from the sample's own fit, and take the steps with its Hessian while that works."""
    here = _point(f, _rough_fit(sample, start))
    if not here.value <= sample.evaluate(start)[0]:
        here = _point(f, start)
    goal, steps, slow = _sampled_goal(sample), 0, 0
    for _ in range(3):
        curvature = Curvature.of(sample, here.w, exact=False)
        before = _estimate(here, curvature)
        for there in _quasi_newton(here, curvature):
            here, steps, now = there, steps + 1, _estimate(there, curvature)
            slow, before = slow + (not now < _SLOW * before), now
            if now <= goal * here.value or slow > max(1, _patience(f) // 2):
                break
        if not before <= goal * here.value:
            break
        if outcome := _proof(here, curvature, steps):
            return here, steps, outcome
    return here, steps, None


def _sampled_goal(sample: Likelihood) -> float:
    """A sample's bound on the decrement is loose by its multiplier."""
    return min(_GOAL, TOLERANCE / 4 / sample.multiplier)


def _proof(here: Point, curvature: Curvature, steps: int) -> Outcome | None:
    outcome = _outcome(here, curvature, curvature.solve(here.gradient), steps, 0.0)
    return outcome if outcome.certificate.holds else None


def _rough_fit(sample: Likelihood, theta: Vector) -> Vector:
    """No closer to the sample's minimum than that is to the minimum of all the rows."""
    here, noise = _point(sample, theta), sample.multiplier * sample.dimension / 8
    for _ in range(4):
        curvature = Curvature.of(sample, here.w, exact=False)
        steps = _quasi_newton(here, curvature)
        for there in islice(steps, max(4, 2 * _patience(sample))):
            if _estimate(here := there, curvature) <= noise:
                return here.w
    return here.w


def _sample(f: Likelihood, fewest_per_column: int) -> Likelihood | None:
    """Evenly spaced rows, if a small share of them can show the curvature."""
    n, width = f.rows.shape[0], max(len(f.penalty), _LEAST_WIDTH)
    count = min(_ROWS_ENOUGH * width, n // _LEAST_MULTIPLIER)
    if count < fewest_per_column * width:
        return None
    # A step with a small factor would keep meeting the same phase of periodic data.
    step = next(k for k in range(n // count, n) if k % 2 and k % 3 and k % 5 and k % 7)
    return f.on(f.rows.sample(n // step), step)


def _patience(f: Likelihood) -> int:
    """The steps to take with one Hessian: as many as cost about what a new one does, or none."""
    cost = cost_in_passes(f)
    return 0 if cost < 2 and not is_by_class(f) else max(5, round(1.5 * cost))


def _point(f: Likelihood, theta: Vector) -> Point:
    here = Point(Fused(f.evaluate), theta)
    here.value, here.gradient = f.evaluate(theta)
    return here


def _quasi_newton(here: Point, curvature: Curvature, rescale: bool = False) -> Iterator[Point]:
    """`rescale` helps a Hessian from far away, and costs one from nearby a step."""
    return LBFGS(_MEMORY, curvature.precondition, rescale).steps_from(here)


def _estimate(here: Point, curvature: Curvature) -> float:
    return float(here.gradient.dot(curvature.precondition(here.gradient))) / 2


def _stretched(here: Point, step: Vector) -> Vector:
    """The curvature falls as the fit improves, so Newton's step falls short until near the end.

    From zero, this is about the step of discriminant analysis, which is Newton's over 1 − R².
    """
    return step * (1 + min(1.0, step.dot(here.gradient) / here.value))


def _damped(f: Likelihood, here: Point, step: Vector) -> Point | None:
    """Armijo's rule with room for rounding: a far row may have to move when f cannot show it."""
    slope, highest = float(step.dot(here.gradient)), here.value * (1 + 64 * EPSILON)
    for _ in range(60 if slope > 0 else 0):
        there = _point(f, here.w - step)
        if there.value <= highest - SUFFICIENT_DECREASE * slope:
            return there
        step, slope = step / 2, slope / 2
    return None


def _outcome(here: Point, curvature: Curvature, step: Vector, steps: int, floor: float) -> Outcome:
    squared, reach = curvature.f.price(step, curvature.theta, here.w)
    relative = squared / 2 / max(here.value, floor, np.finfo(float).tiny)
    certificate = NewtonDecrement(squared**0.5, float(relative), reach, curvature.inverse.error)
    return Outcome(here.w, here.value, certificate, steps)
