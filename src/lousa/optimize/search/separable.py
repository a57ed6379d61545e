"""Global search of a function that is a sum of terms in one variable each.

Such a function needs d searches along a line instead of one in d dimensions. Each line is searched
in the manner of Brent-STEP (Baudiš and Pošík, 2015), all d of them in one batch.
"""

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.optimize.search.survey import Proposals, Survey

_NARROWEST = 1e-10


def _along_axes(base: Vector, t: Vector) -> Matrix:
    """Row j is `base` with its entry j replaced by tⱼ."""
    return np.where(np.eye(len(base), dtype=bool), t, base)


def _next_positions(T: Matrix, F: Matrix, trust_parabolas: bool) -> Vector:
    """Where to try each line next. Column j has its sorted positions in T, their values in F."""
    lines = np.arange(T.shape[1])
    low = F.min(axis=0)
    height = F - low + 1e-8 * (F.max(axis=0) - low)  # Above a level just under the best.
    width = np.diff(T, axis=0)

    # STEP halves the gap where the gentlest parabola through both ends would reach that level.
    roots = np.sqrt(height)
    gap = np.where(width > _NARROWEST, (roots[:-1] + roots[1:]) / width, np.inf).argmin(axis=0)
    halves = T[gap, lines] + width[gap, lines] / 2
    if not trust_parabolas:
        return halves

    # But first, a dip among three neighbours whose parabola goes under the level gets its tip.
    slope = np.diff(F, axis=0) / width
    bend = np.diff(slope, axis=0) / (width[:-1] + width[1:])
    shift = -(slope[:-1] + bend * width[:-1]) / (2 * bend)
    dips = (slope[:-1] < 0) & (slope[1:] > 0) & (np.abs(shift) > _NARROWEST)
    tips = np.where(dips, height[1:-1] - bend * shift**2, np.inf)
    dip = tips.argmin(axis=0)
    return np.where(tips[dip, lines] < 0, T[dip + 1, lines] + shift[dip, lines], halves)


def search_axes(survey: Survey, rounds: int) -> Proposals[bool]:
    """Search each axis through the best point, if f proves to be separable; say whether it did."""
    base, value, d = survey.best_point, survey.best_value, survey.dimension
    other = survey.uniform(1)[0]
    values = yield np.vstack([_along_axes(base, other), other])
    # In a sum, the changes from moving one variable at a time add up to that from moving all.
    changes = values - value
    if not abs(changes[:-1].sum() - changes[-1]) < 1e-9 * np.abs(changes).sum():
        return False
    T, F = np.array([base, other]), np.array([np.full(d, value), values[:-1]])
    for k in range(rounds):
        if k < 2:
            t = np.full(d, float(k))
        else:
            defined = np.minimum(F, F[np.isfinite(F)].max())
            t = _next_positions(T, defined, trust_parabolas=k % 4 != 3)
        T, F = np.vstack([T, t]), np.vstack([F, (yield _along_axes(base, t))])
        order = T.argsort(axis=0, kind="stable"), np.arange(d)
        T, F = T[order], F[order]
        if k % 10 == 9 or k == rounds - 1:
            yield T[F.argmin(axis=0), np.arange(d)][None]
    return True
