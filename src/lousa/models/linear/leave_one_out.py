"""Exact leave-one-out errors of ridge regression, without refitting.

Taking weight m from a row of leverage h turns its residual r into r / (1 − m h).
"""

from dataclasses import replace

import numpy as np

from lousa.arrays import Array, Matrix, Vector
from lousa.blocks import Block, add
from lousa.errors import InputError
from lousa.linalg.design import Design, Wide
from lousa.linalg.factors import solve_upper
from lousa.linalg.frames import targets
from lousa.models.linear.path import Pencil, nearby, path

_MOST_CONDITION = 1e7  # By how much a shortcut may magnify rounding.
_MOST_WIDE_CONDITION = 1e10  # The same, where the alternative is a refit for nearly every row.
_TINY = float(np.finfo(float).tiny)

# Σ w e² by target and alpha, and the rows left out of it: those that are alone in some direction
# and fitted so closely that r and 1 − m h are both lost in rounding.
type Sums = tuple[Matrix, list[Vector]]


def leave_one_out(design: Design, alphas: Vector) -> tuple[Vector, float]:
    """The mean squared error for each alpha, over rows and targets, and the unit of its root."""
    data = design.summary
    if data.count == 1 and data.weight <= 1:
        raise InputError("leave-one-out has nothing left to fit with only 1 sample")
    squares = np.empty((len(data.yy), len(alphas)))
    with np.errstate(all="ignore"):
        for group in nearby(alphas):
            near = alphas[group]
            sums, pinned = (
                _wide(design, data, near) if isinstance(data, Wide) else _tall(design, near)
            )
            squares[:, group] = sums + sum(_refitted(design, x, near) for x in pinned)
    unit = float(data.y.unit.max())
    return (data.y.unit / unit) ** 2 @ squares / (data.weight * len(squares)), unit


def _tall(design: Design, alphas: Vector) -> Sums:
    """One pass."""
    data, rows = design.summary, design.rows
    B, shrinkage, coordinates, error = Pencil.of(design, alphas)
    least_slack = min(max(error * 1e6, 1 / _MOST_CONDITION), 1e-3)  # It keeps six digits of e.
    rank, t, count = coordinates.shape
    offset, flat = data.x.offset @ B, coordinates.reshape(rank, t * count)

    def residuals_and_slack(block: Block) -> tuple[Array, Matrix]:
        U = data.x.shifted(block.X) @ B
        U -= offset
        r = (U @ flat).reshape(len(U), t, count)
        r -= data.y.centred(targets(block))[:, :, None]
        h = np.square(U, out=U) @ shrinkage
        h += design.centre / data.weight
        return r, 1 - (h if block.weights is None else h * np.minimum(block.weights, 1)[:, None])

    def summarise(block: Block) -> Sums:
        e, slack = residuals_and_slack(block)
        e /= slack[:, None]
        pinned = slack[:, 0] < least_slack
        e[pinned] = 0
        weights = np.ones(len(e)) if block.weights is None else block.weights
        sums = weights @ np.square(e, out=e).reshape(len(e), -1)
        return sums.reshape(t, count), list(block.X[pinned])

    return rows.fold(summarise, add, max(256, rows.block_size(rank + (t + 1) * count)))


def _refitted(design: Design, x: Vector, alphas: Vector) -> Matrix:
    """w e² of the row x, by a fit without it."""
    block = design.rows.load()
    weights = np.ones(len(block.X)) if block.weights is None else block.weights.copy()
    i = ((x == block.X).all(axis=1) * weights).argmax()
    weight = weights[i]
    weights[i] = max(weight - 1, 0)
    rest = replace(design.rows, X=block.X, y=block.y, weights=weights)
    coefs, intercepts = path(Design(rest, design.centre), alphas)
    errors = targets(block)[i][:, None] - block.X[i] @ coefs - intercepts
    return np.asarray(weight * (errors / design.summary.y.unit[:, None]) ** 2)


def _wide(design: Design, data: Wide, alphas: Vector) -> Sums:
    """With M = α (ZZᵀ + αI)⁻¹, √w r = M T and 1 − w h = diag(M): neither is a difference."""
    X, _, weights = design.rows.load()
    E, roots = _inverse_kernel(data, float(alphas[0]))
    U, largest = data.restore(E), roots.max(initial=_TINY)
    # M's eigenvalues, over a common factor that could underflow.
    values = (roots / largest)[:, None] ** 2 / (1 + (alphas - alphas[0]) * roots[:, None] ** 2)
    common = np.maximum(alphas * largest**2, _TINY)
    share = 1.0 if weights is None else (np.minimum(weights, 1) / weights)[:, None]
    slack = share * (U**2 @ values) + (1 - share) / common
    pinned = slack[:, 0] * _MOST_WIDE_CONDITION < 1
    slack[pinned] = np.inf
    sums = [((U @ (c[:, None] * values) / slack) ** 2).sum(axis=0) for c in data.T.T @ U]
    return np.array(sums), list(X[pinned])


def _inverse_kernel(data: Wide, alpha: float) -> tuple[Matrix, Vector]:
    """The eigenvectors of (ZZᵀ + αI)⁻¹ and the roots of its eigenvalues, in the centred basis."""
    if not data.x.rescaled:
        values, E = np.linalg.eigh(data.reduce(data.reduce(data.kernel).T))
        if (values + alpha > values.max(initial=0) / _MOST_CONDITION).all():
            return E, (values + alpha) ** -0.5
    # Columns of very different sizes: Householder QR keeps the small ones if the large come first.
    F = data.reduce(data.Z).T * data.x.unit[:, None]
    stacked = np.vstack([F, alpha**0.5 * np.eye(F.shape[1])])
    R = np.linalg.qr(stacked[np.argsort(-np.abs(stacked).max(axis=1))], mode="r")
    E, roots, _ = np.linalg.svd(solve_upper(R, np.eye(len(R))))
    return E, roots
