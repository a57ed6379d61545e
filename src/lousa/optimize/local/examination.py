"""Whether the point that a run has reached is a minimum: survey it, probe it, weigh the result."""

import numpy as np

from lousa.optimize.driver import Point
from lousa.optimize.local.curvature import Axes, DenseSurvey, Survey
from lousa.optimize.local.lanczos import LanczosSurvey
from lousa.optimize.local.probes import Finding, Kind, Probes, noise_band
from lousa.optimize.local.problem import Problem

DENSE = 300  # The most variables for which the Hessian is formed.


def survey_at(problem: Problem, here: Point) -> Survey:
    return (DenseSurvey if len(here.w) <= DENSE else LanczosSurvey)(problem, here)


def examine(problem: Problem, start: Point, here: Point, within: float) -> Finding:
    """What f looks like around `here`. A minimum `within` so many units counts as reached."""
    survey = survey_at(problem, here)
    band = noise_band(problem, here, survey)
    return weigh(problem, start, here, survey, survey.axes(here), band, within)


def weigh(
    problem: Problem,
    start: Point,
    here: Point,
    survey: Survey,
    axes: Axes,
    band: float,
    within: float = 0.0,
) -> Finding:
    """What the probes find, unless the run has gone where they cannot be believed."""
    travel, fall = here.w - start.w, start.value - here.value
    leads = [travel]
    if (box := problem.box) is not None:  # From a corner, a random blend seldom points inwards.
        leads.append(survey.unit * np.subtract(here.w <= box.low, here.w >= box.high, dtype=float))
    probes = Probes(problem, here, axes.with_blends(survey.unit, *leads), band, within)
    finding = probes.finding()
    if finding.lower is not None or fall <= 0 or (np.abs(travel) <= 1e-2 * survey.unit).all():
        return finding
    if band > 1e-3 * fall:  # The noise here is a fair part of the whole descent.
        doubtful = abs(here.value) < 2 * fall and finding.kind is not Kind.EDGE
        return Finding(Kind.ROUGH) if doubtful else finding
    if not finding.is_minimum:
        return finding
    # Two signs of a lowest value that is only approached at infinity: a level valley far from the
    # start, and no rise on going further the way we came, as when classes are separable.
    far = (np.abs(travel) > 1e4 * problem.typical).any()
    onward = (problem.value(here.w + t * travel) for t in (0.37, 1.3))
    level = finding.kind is Kind.VALLEY or probes.vagueness > 1e-5
    # Values alone cannot follow such a valley, so a bend that they cannot measure is enough.
    level |= not problem.has_gradient and len(travel) <= DENSE and bool(axes.soft.any())
    if (far and level) or all(abs(v - here.value) <= band for v in onward):
        return Finding(Kind.PLATEAU)
    return finding
