"""Iterative refinement with a doubled-precision residual, which small problems can afford.

The residual and its correlations come from the users' own numbers, not from centred ones, so the
result is the exact solution of their problem, rounded.
"""

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.linalg.design import Design, Factor
from lousa.linalg.doubled import Sliced, ceiling, two_sum
from lousa.linalg.frames import column_squares, targets

_MOST_WORK = 1 << 15  # Multiplications in one residual.
_MOST_STEPS = 8
_NEGLIGIBLE = 1e-19  # Of the coefficients' length: the smaller ones need their digits too.


def can_polish(design: Design) -> bool:
    data, d = design.summary, design.rows.shape[1]
    work = data.count * (d + 1 + len(data.yy)) * len(data.yy)
    return work <= _MOST_WORK and not (data.x.rescaled or data.y.rescaled)


def polish(
    design: Design, factor: Factor, alpha: float, beta: Matrix
) -> tuple[Matrix, Vector, Matrix, Vector]:
    """The refined β and intercept, the last gradient that was measured, and the rss."""
    block, data, (d, t) = design.rows.load(), design.summary, beta.shape
    mean = data.x.mean
    # With A = [X, 1, y] and B = [β; b; −I], the product AB is minus the residual.
    A = np.empty((data.count, d + 1 + t), order="F")
    A[:, :d], A[:, d], A[:, d + 1 :] = block.X, design.centre, targets(block)
    unit = ceiling(A)[:, None]
    sliced = Sliced.of(A / unit.T)
    high = np.concatenate([beta, [data.y.mean - mean @ beta], -np.eye(t)]) * unit
    low: Matrix | float = 0.0
    step, previous = np.zeros(high.shape), np.inf
    # A step leaves about this share of itself as error in the coefficients.
    rate = factor.condition * (factor.error + factor.condition * design.columns.noise.max())
    enough = _NEGLIGIBLE**2 * column_squares(beta * factor.scale[:, None]).min()

    for _ in range(_MOST_STEPS):
        r, r_low = two_sum(*sliced.times(high, low))
        weighted = (r, r_low) if block.weights is None else block.weights[:, None] * (r, r_low)
        sums = np.add(*sliced.T.times(*weighted)) * -unit
        gradient = sums[:d] - mean[:, None] * sums[d] - alpha * (high / unit)[:d]
        coordinates, shift = factor.project(gradient), sums[d] / data.weight
        gain = column_squares(coordinates) + shift * sums[d]
        rss = ((r + r_low) * np.add(*weighted)).sum(axis=0)
        if not (most := gain.max()) < previous:
            break
        step[:d] = factor.expand(coordinates)
        step[d] = shift - mean @ step[:d]
        high, low = two_sum(high, low + step * unit)
        rss, previous = rss - gain, most
        if rate**2 * most <= enough:
            break
    solution = high / unit
    return solution[:d], solution[d], gradient, rss
