"""From rows to a certified fit: the choice of coordinates, and what to do with no minimum."""

import math
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector
from lousa.blocks import Rows
from lousa.errors import LimitError
from lousa.linalg.design import Design, Wide, identify
from lousa.linalg.factors import solve_lower
from lousa.linalg.identification import Identification
from lousa.models.logistic.certificate import MOST_ERROR, NewtonDecrement
from lousa.models.logistic.coordinates import Coordinates
from lousa.models.logistic.curvature import Curvature
from lousa.models.logistic.likelihood import Likelihood
from lousa.models.logistic.newton import Outcome, attempts
from lousa.models.logistic.separation import Escape, find_escape
from lousa.models.logistic.softmax import contrasts

MOST_UNPENALISED = 5000  # Parameters; their covariance is a dense matrix.
_PREPARED_ENTRIES = 1 << 17
_MOST_INFLATION = 1e3  # Of a standard error by collinearity, before the columns are whitened.
_MOST_KERNEL_ROUNDING = 1e-7  # Of the penalty.


class Fit(NamedTuple):
    """`coef` and `intercept` have a row for every class, and for the first of two it is zero."""

    coef: Matrix
    intercept: Vector
    certificate: NewtonDecrement
    steps: int


class Estimate(NamedTuple):
    """A maximum of the likelihood or, with an `escape`, of its limit along that."""

    known: Identification
    coordinates: Coordinates
    totals: Vector
    theta: Vector
    covariance: Matrix | None
    value: float
    escape: Escape | None


def penalised(rows: Rows, totals: Vector, alpha: float, intercept: bool) -> Fit:
    """`totals` holds the weight of each class."""
    n, d = rows.shape
    if n >= d and (fit := _in(Coordinates.scaled(rows, intercept, alpha), rows, totals, alpha)):
        return fit
    design = Design(replace(rows, y=None), intercept)
    if n < d and (fit := _in_row_space(design, rows, totals, alpha)):
        return fit
    factor = design.factor(4 * alpha)  # A row's curvature is at most a quarter.
    coordinates = Coordinates.whitened(design.columns, factor.W / factor.scale[:, None])
    f, start = _problem(coordinates, rows, totals, alpha)
    return _fit(f, coordinates, _first_proved(f, start, exact=False))


def unpenalised(rows: Rows, totals: Vector, intercept: bool) -> tuple[Fit, Estimate]:
    """A column that depends on earlier ones gets a coefficient of zero."""
    if (count := (len(totals) - 1) * min(rows.shape)) > MOST_UNPENALISED:
        raise LimitError(
            f"alpha=0 takes at most {MOST_UNPENALISED} coefficients, and this model has {count}:"
            " give a positive alpha"
        )
    known = identify(rows, intercept)
    basic, W = known.basic, known.relations.W
    columns = slice(None) if len(basic) == rows.shape[1] else basic
    if np.abs(W).max(initial=0) > _MOST_INFLATION:
        whitened = Coordinates.whitened(known.columns, W / known.columns.scale[basic, None], basic)
        fit, estimate = _maximise(known, whitened, rows, totals)
        if estimate.covariance is not None:  # Or else one far row made the columns look alike.
            return fit, estimate
    return _maximise(known, Coordinates.scaled(rows, intercept, 0.0, columns), rows, totals)


def _maximise(
    known: Identification, coordinates: Coordinates, rows: Rows, totals: Vector
) -> tuple[Fit, Estimate]:
    f, start = _problem(coordinates, rows, totals, 0.0)
    floor = float(totals.sum()) / rows.shape[0]  # Separation takes the objective to zero.
    final, gauge, escape = f, None, None
    for tries, outcome in enumerate(attempts(f, start, exact=True, floor=floor)):
        best = outcome
        if outcome.certificate.holds:
            break
        if tries % 8 == 0 and (found := find_escape(f, outcome.theta, coordinates.T.ndim == 1)):
            final = replace(f, limit=f.by_class(found.direction))
            gauge = found.subspace.gauge() * floor
            best = _first_proved(final, outcome.theta, exact=True, floor=floor, gauge=gauge, most=8)
            escape = found
            outcome = outcome._replace(certificate=replace(outcome.certificate, separated=True))
            break
    proved = best.certificate.holds
    covariance = Curvature.of(final, best.theta, True, gauge).inverse.matrix if proved else None
    estimate = Estimate(known, coordinates, totals, best.theta, covariance, best.value, escape)
    return _fit(f, coordinates, outcome), estimate


def _in(coordinates: Coordinates, rows: Rows, totals: Vector, alpha: float) -> Fit | None:
    """The fit in these coordinates, or None if they leave the Hessian too near to singular."""
    f, start = _problem(coordinates, rows, totals, alpha)
    outcome = _first_proved(f, start, exact=False)
    return _fit(f, coordinates, outcome) if outcome.certificate.holds else None


def _in_row_space(design: Design, rows: Rows, totals: Vector, alpha: float) -> Fit | None:
    """Wide data: w is a combination of the rows, so any L with LLᵀ = XXᵀ can stand for X."""
    data, (_, y, weights) = design.summary, rows.load()
    if not isinstance(data, Wide) or data.x.rescaled:
        return None
    shift = EPSILON * (8 * len(y) ** 0.5 * data.kernel.diagonal().max() + alpha)
    if shift > _MOST_KERNEL_ROUNDING * alpha:
        return None
    try:
        L = np.linalg.cholesky(data.kernel + shift * np.eye(len(y)))
    except np.linalg.LinAlgError:
        return None
    reduced = Rows(L if weights is None else L / np.sqrt(weights)[:, None], y, weights)
    if not (fit := _in(Coordinates.scaled(reduced, design.centre, alpha), reduced, totals, alpha)):
        return None
    coef = solve_lower(L[::-1, ::-1].T, fit.coef.T[::-1])[::-1].T @ data.Z
    return fit._replace(coef=coef, intercept=fit.intercept - coef @ data.x.mean)


def _problem(
    coordinates: Coordinates, rows: Rows, totals: Vector, alpha: float
) -> tuple[Likelihood, Vector]:
    """The objective, and the best start that ignores X."""
    f = Likelihood(rows, coordinates, len(totals), coordinates.penalty(alpha))
    n, d = rows.shape
    if n * d <= _PREPARED_ENTRIES or n <= d:
        f = f.on(rows.load())
        if not math.isfinite(f.rows.X.sum()):
            rows.require_finite()
    start = np.zeros(f.dimension)
    if coordinates.intercept:
        f.free(start)[:, -1] = np.log(totals / totals[0]).dot(contrasts(f.classes))
    return f, start


def _first_proved(
    f: Likelihood,
    start: Vector,
    *,
    exact: bool,
    floor: float = 0.0,
    gauge: Matrix | None = None,
    most: int | None = None,
) -> Outcome:
    """Or the last one, when the Hessian stays singular and more steps would be blind."""
    blind = 0
    for outcome in islice(attempts(f, start, exact=exact, floor=floor, gauge=gauge), most):
        certificate = outcome.certificate
        blind += not certificate.error <= MOST_ERROR and not certificate.reach > 0.9
        if certificate.holds or blind > 1:
            break
    return outcome


def _fit(f: Likelihood, coordinates: Coordinates, outcome: Outcome) -> Fit:
    coef, intercept = coordinates.coefficients(f.by_class(outcome.theta))
    return Fit(coef, intercept, outcome.certificate, outcome.steps)
