"""Minimise Σ w (y − Xβ − b)² + α‖β‖², and measure how well that was done.

Inside, β is in the units of Z and T (see `linalg.gram`), with a column for each target.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector
from lousa.errors import InputError
from lousa.linalg.design import Design, Factor, Wide
from lousa.linalg.frames import column_squares
from lousa.linalg.gram import Gram, residual_sums
from lousa.linalg.identification import Columns, Identification, Spectrum
from lousa.linalg.whitening import root_condition, whiten
from lousa.models.linear.certificate import Orthogonality
from lousa.models.linear.polish import can_polish, polish

_TOLERANCE = 1e-11  # Of the certificate; a result that may be further off is refined.
_RSS_TOLERANCE = 1e-10


class Solution(NamedTuple):
    """`coef` and `intercept` are in the users' units, and `rss` in T's.

    `identification` is there without a penalty; for wide data, as a call to make when it is needed.
    """

    coef: Matrix
    intercept: Vector
    rss: Vector
    certificate: Orthogonality
    identification: Identification | Callable[[], Identification] | None


def solve(design: Design, alpha: float) -> Solution:
    with np.errstate(all="ignore"):
        return _by_kernel(design, alpha) or _by_factor(design, design.factor(alpha), alpha)


def _by_factor(design: Design, factor: Factor, alpha: float) -> Solution:
    data, intercept = design.summary, None
    beta = factor.expand(factor.coordinates)
    doubtful = factor.error > _TOLERANCE
    if (doubtful or not alpha) and can_polish(design):
        beta, intercept, gradient, rss = polish(design, factor, alpha, beta)
    else:
        correlations, rss = _residual_sums(data, beta)
        # From the Gram matrix, the rss of a close fit is a small difference of large terms.
        doubtful |= not alpha and (EPSILON * _size(data, beta) ** 2 > _RSS_TOLERANCE * rss).any()
        if doubtful and isinstance(data, Gram):
            correlations, rss = residual_sums(design.rows, data, beta)
        gradient = correlations - _penalty_gradient(data, alpha, beta)
        if doubtful:
            step = factor.project(gradient)
            beta, rss = beta + factor.expand(step), rss - column_squares(step)
    rank = len(beta) if alpha else factor.W.shape[1]
    proof = _certify(design, alpha, beta, gradient, rank, factor.condition, factor.dropped)
    return Solution(*_in_users_units(data, beta, intercept), rss, proof, factor.identification)


def _by_kernel(design: Design, alpha: float) -> Solution | None:
    """Wide data: β = Zᵀa with (ZZᵀ + αI) a = T, if that system is well conditioned."""
    data, columns = design.summary, design.columns
    if not isinstance(data, Wide) or data.x.rescaled or data.squares[~columns.live].any():
        return None
    Z, rank = data.Z, data.count - design.centre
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
    gradient, condition = correlations - alpha * beta, root_condition(K, whitening)
    proof = _certify(design, alpha, beta, gradient, len(beta) if alpha else rank, condition)
    later = None if alpha else partial(_identify, data, columns)
    return Solution(*_in_users_units(data, beta), rss, proof, later)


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


def _size(data: Gram | Wide, beta: Matrix) -> Vector:
    """‖T‖ + Σ|βⱼ|‖zⱼ‖: the terms of the residual, to which its rounding is proportional."""
    return np.asarray(np.sqrt(data.yy) + np.sqrt(data.squares) @ np.abs(beta))


def _certify(
    design: Design,
    alpha: float,
    beta: Matrix,
    gradient: Matrix,
    rank: int,
    condition: float,
    dropped: float = 0.0,
) -> Orthogonality:
    data, columns = design.summary, design.columns
    lengths = np.hypot(columns.scale, alpha**0.5 / data.x.unit) if alpha else columns.scale
    size = _size(data, beta)
    residuals = np.abs(gradient * (columns.live / lengths)[:, None]).max(axis=0)
    terms = size + np.abs(data.x.origin / data.x.unit) @ np.abs(beta) * data.weight**0.5
    residual = rounding = 0.0
    for each, total, uncentred, yy in zip(residuals, size, terms, data.yy, strict=True):
        if yy > 0:  # A constant target is met exactly.
            residual = max(float(each / total), residual)
            rounding = max(float(EPSILON * uncentred / yy**0.5), rounding)
    return Orthogonality(
        residual, _TOLERANCE + 2 * dropped, rank + design.centre, condition, rounding
    )


def _in_users_units(
    data: Gram | Wide, beta: Matrix, intercept: Vector | None = None
) -> tuple[Matrix, Vector]:
    coef = (
        beta * (data.y.unit / data.x.unit[:, None]) if data.x.rescaled or data.y.rescaled else beta
    )
    if intercept is None:
        intercept = data.y.mean - data.x.mean @ coef
    if not np.isfinite(coef.sum() + intercept.sum()):
        raise InputError("the coefficients are too large for float64: change the unit of X or of y")
    return coef, intercept
