"""Minimise Σ w (y − Xβ − b)² + α‖β‖², and measure how well that was done.

Inside, β is in the units of Z and T (see `linalg.gram`), with a column for each target.
"""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector
from lousa.errors import InputError
from lousa.linalg.design import Design, Factor, Wide
from lousa.linalg.frames import column_squares
from lousa.linalg.gram import Gram, residual_sums
from lousa.linalg.identification import Columns, Identification, Spectrum
from lousa.linalg.whitening import whiten
from lousa.models.linear.certificate import TOLERANCE, Orthogonality
from lousa.models.linear.polish import can_polish, polish
from lousa.models.linear.solution import Residuals, Solution

_WORTH_POLISHING = 1e-13  # Where refining costs next to nothing, a smaller doubt is enough.
_MOST_PASSES = 4


def solve(design: Design, alpha: float) -> Solution:
    with np.errstate(all="ignore"):
        return _by_kernel(design, alpha) or solve_by_factor(design, design.factor(alpha), alpha)


def solve_by_factor(design: Design, factor: Factor, alpha: float) -> Solution:
    data, intercept = design.summary, None
    beta = factor.expand(factor.coordinates)
    certify = partial(_certify, design, alpha, factor.W.shape[1], factor.condition, factor.dropped)
    doubt = factor.error
    if doubt <= TOLERANCE:
        correlations, rss = _residual_sums(data, beta)
        # From the Gram matrix, the rss of a close fit is a small difference of large terms.
        doubt = doubt if alpha else max(doubt, _rss_error(_size(data, factor.scale, beta), rss))

    if doubt > _WORTH_POLISHING and can_polish(design):
        beta, intercept, gradient, rss = polish(design, factor, alpha, beta)
        proof = certify(beta, gradient)
    elif doubt > TOLERANCE:
        beta, intercept, rss, proof = _refine(design, factor, alpha, beta, certify)
    else:
        proof = certify(beta, correlations - _penalty_gradient(data, alpha, beta))
    coef, intercept = _in_users_units(data, beta, intercept)
    return Solution(coef, intercept, proof, Residuals.of(data, rss, proof), factor.identification)


def _refine(
    design: Design,
    factor: Factor,
    alpha: float,
    beta: Matrix,
    certify: Callable[[Matrix, Matrix], Orthogonality],
) -> tuple[Matrix, Vector, Vector, Orthogonality]:
    """Newton steps on residuals from the data, a pass each, until one starts from a proved β."""
    data, mean = design.summary, 0 * design.summary.yy
    for _ in range(_MOST_PASSES):
        if isinstance(data, Gram):
            correlations, rss, mean = residual_sums(design.rows, data, beta)
        else:
            correlations, rss = _residual_sums(data, beta)
        gradient = correlations - _penalty_gradient(data, alpha, beta)
        proof, step = certify(beta, gradient), factor.project(gradient)
        beta = beta + factor.expand(step)
        if proof.residual <= proof.tolerance:
            break
    intercept = _in_users_units(data, beta)[1] + mean * data.y.unit
    return beta, intercept, rss - column_squares(step), proof


def _by_kernel(design: Design, alpha: float) -> Solution | None:
    """Wide data: β = Zᵀa with (ZZᵀ + αI) a = T, if that system is well conditioned."""
    data, columns = design.summary, design.columns
    if not isinstance(data, Wide) or data.x.rescaled or data.squares[~columns.live].any():
        return None
    Z = data.Z
    # Centring leaves ZZᵀ singular along the intercept's column, where T has nothing to fit.
    K = data.kernel + data.squares.sum() / data.count * data.ones[:, None] * data.ones
    scale = np.sqrt(K.diagonal() + alpha)[:, None]
    K /= scale * scale.T
    K.flat[:: len(K) + 1] = 1
    whitening = whiten(K) if scale.all() else None
    noise = column_squares((columns.noise * columns.scale * columns.live)[:, None])[0]
    if whitening is None or noise * (whitening.inflation / scale.T**2).sum() > 0.25:
        return None
    W = whitening.W / scale
    a = W @ (W.T @ data.T)
    beta = Z.T @ a
    beta += Z.T @ (W @ (W.T @ (data.T - Z @ beta - alpha * a)))
    correlations, rss = _residual_sums(data, beta)
    gradient, rank = correlations - alpha * beta, data.count - design.centre
    proof = _certify(design, alpha, rank, whitening.condition, 0.0, beta, gradient)
    later = partial(_identify, data, columns)
    return Solution(*_in_users_units(data, beta), proof, Residuals.of(data, rss, proof), later)


def _identify(data: Wide, columns: Columns) -> Identification:
    return Spectrum.of(data.reduce(data.Z), columns).identification


def _residual_sums(data: Gram | Wide, beta: Matrix) -> tuple[Matrix, Vector]:
    """Zᵀr and ‖r‖², with no pass over the rows."""
    if isinstance(data, Wide):
        r = data.T - data.Z @ beta
        return data.Z.T @ r, column_squares(r)
    correlations = data.xy - data.xx @ beta
    return correlations, data.yy - (beta * (data.xy + correlations)).sum(axis=0)


def _penalty_gradient(data: Gram | Wide, alpha: float, beta: Matrix) -> Matrix:
    unit = data.x.unit[:, None]
    return np.asarray(alpha * (beta / unit) / unit)


def _size(data: Gram | Wide, lengths: Vector, beta: Matrix) -> Vector:
    """‖T‖ + Σ|βⱼ|‖zⱼ‖: the terms of the residual, to which its rounding is proportional."""
    return np.asarray(np.sqrt(data.yy) + lengths @ np.abs(beta))


def _rss_error(size: Vector, rss: Vector) -> float:
    """Its rounding relative to it, discounted: a standard error needs fewer digits than β."""
    return EPSILON / 10 / max(float(np.fmin.reduce(rss / size / size, initial=1)), EPSILON)


def _certify(
    design: Design,
    alpha: float,
    rank: int,
    condition: float,
    dropped: float,
    beta: Matrix,
    gradient: Matrix,
) -> Orthogonality:
    data, columns = design.summary, design.columns
    # A penalty is one more row under each column, which also makes them independent.
    lengths = np.hypot(columns.scale, alpha**0.5 / data.x.unit)
    residuals = np.abs(gradient / lengths[:, None])[columns.live] / _size(data, lengths, beta)
    roundings = EPSILON * (columns.sizes @ np.abs(beta)) / np.sqrt(data.yy)
    return Orthogonality(
        float(np.fmax.reduce(residuals, None, initial=0)),  # A constant target gives 0/0.
        TOLERANCE + 2 * dropped,
        (len(beta) if alpha else rank) + design.centre,
        condition,
        float(np.fmax.reduce(roundings, initial=0)),
    )


def _in_users_units(
    data: Gram | Wide, beta: Matrix, intercept: Vector | None = None
) -> tuple[Matrix, Vector]:
    coef = (
        beta * (data.y.unit / data.x.unit[:, None]) if data.x.rescaled or data.y.rescaled else beta
    )
    if intercept is None:
        intercept = data.y.mean - data.x.mean @ coef
    if not math.isfinite(intercept.sum()):  # It is a sum over all the coefficients.
        raise InputError("the coefficients are too large for float64: change the unit of X or of y")
    return coef, intercept
