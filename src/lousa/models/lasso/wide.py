"""Wide data: solve on a working set of columns, then check the answers against all the others.

Only the working set is copied and centred. One product with X checks several alphas.
"""

import numpy as np

from lousa.arrays import EPSILON, Indices, Matrix, Vector
from lousa.blocks import Rows
from lousa.linalg.scaling import binary_unit
from lousa.models.lasso.active_set import Iterate, minimise
from lousa.models.lasso.certificate import duality_gap
from lousa.models.lasso.problem import Fit, Problem, penalties

_FEWEST_ADDED = 96
_ALPHAS_AT_ONCE, _NEARBY = 6, 0.6  # Checked together, if no less than this share of the first.
_STRIDE = 0.25  # From further away, the active set fills with columns that must leave again.
_MOST_STRIDES = 8
_SLACK = 0.25  # For a solve that only points to the next columns.


class Wide(Problem):
    def __init__(self, rows: Rows, centre: bool) -> None:
        self.X, y, weights = rows.load()
        self.centre = centre
        self.shares = np.full(len(y), 1 / len(y)) if weights is None else weights / weights.sum()
        self.roots = np.sqrt(self.shares)
        with np.errstate(all="ignore"):
            (self.b,), (self.y_mean,), (y_spread,) = self._standardised(y[None])
            # A plain mean, since a product may skip the rows where its vector is zero.
            self.start, means = (self.b * self.roots) @ self.X, self.shares @ self.X
        if not np.isfinite(self.start.sum() + means.sum()):
            rows.require_finite()
        self.y_spread = float(y_spread)
        # A residual is centred only to rounding, which a column's offset magnifies.
        self.doubt = np.abs(means) * (centre * EPSILON * (8 + len(y) ** 0.5))
        self.index: Indices = np.empty(0, np.intp)
        self.A, self.means, self.spreads = np.empty((0, len(y))), np.empty(0), np.empty(0)

    @property
    def largest_alpha(self) -> float:
        lowest = (np.abs(self.start) - self.doubt).max()
        A, _, spreads = self._standardised(self.X.T[np.abs(self.start) + self.doubt >= lowest])
        return float((np.abs(A @ self.b) * spreads).max()) * self.y_spread

    def path(self, alphas: Vector) -> list[Fit]:
        fits, here = list[Fit](), Iterate.zero(self.b)
        reach = np.abs(self.start) + self.doubt
        stops, wanted = _with_strides(alphas, float(reach.max()) * self.y_spread)
        done = 0
        while done < len(stops):
            batch = stops[done : done + _ALPHAS_AT_ONCE]
            batch = batch[batch >= _NEARBY * batch[0]]
            iterates = [here] * len(batch)
            settled = 0
            while settled < len(batch):
                complete = self._widen(reach, batch[-1], len(here.w))
                slack = 0 if complete and wanted[done + len(batch) - 1] else _SLACK
                for i in range(settled, len(batch)):
                    start = iterates[i] if iterates[i] is not here or not i else iterates[i - 1]
                    iterates[i] = minimise(self.A, self.b, self._penalties(batch[i]), start, slack)
                reaches = self._reaches(np.array([each.dual for each in iterates[settled:]]))
                for alpha, reach in zip(batch[settled:], reaches, strict=True):
                    if wanted[done + settled]:
                        if slack or reach.max() * self.y_spread > alpha:
                            break
                        fits.append(self._fit(alpha, iterates[settled]))
                    settled += 1
                reach = reaches[-min(len(reaches), max(1, len(batch) - settled)) :].max(axis=0)
            here, done = iterates[-1], done + len(batch)
        return fits

    def _reaches(self, duals: Matrix) -> Matrix:
        """Bounds on the correlations outside the working set, over the spread of y."""
        reaches: Matrix = np.abs((duals * self.roots) @ self.X)
        reaches += self.doubt
        reaches[:, self.index] = 0
        return reaches

    def _widen(self, reach: Vector, alpha: float, support: int) -> bool:
        """Take in the columns nearest to entering at `alpha`. True if all that would enter fit."""
        near = np.flatnonzero(reach * self.y_spread > 0.85 * alpha)
        if len(near) > (most := max(_FEWEST_ADDED, support, len(self.index) // 4)):
            near = np.sort(near[np.argpartition(-reach[near], most)[:most]])
        if len(near):
            A, means, spreads = self._standardised(self.X.T[near])
            self.index, self.A = np.concatenate([self.index, near]), np.concatenate([self.A, A])
            self.means, self.spreads = (
                np.append(self.means, means),
                np.append(self.spreads, spreads),
            )
        return bool(np.count_nonzero(reach * self.y_spread > alpha) <= most)

    def _standardised(self, columns: Matrix) -> tuple[Matrix, Vector, Vector]:
        """The given rows centred, weighted and of unit length, with their means and spreads."""
        origin = columns[:, 0] * self.centre  # Measured from an entry, a constant is exactly zero.
        A = columns - origin[:, None]
        offset = A @ self.shares * self.centre
        A -= offset[:, None]
        A *= self.roots
        unit = binary_unit(A, axis=1)
        A /= unit[:, None]
        lengths = np.sqrt(np.vecdot(A, A))
        lengths[lengths == 0] = 1
        A /= lengths[:, None]
        return A, origin + offset, lengths * unit

    def _penalties(self, alpha: float) -> Vector:
        return penalties(alpha, self.y_spread, self.spreads)

    def _fit(self, alpha: float, at: Iterate) -> Fit:
        index = at.face.members
        coef = at.w * self.y_spread / self.spreads[index]
        certificate = duality_gap(self.b, self._penalties(alpha), at, 0.0, self.y_spread)
        intercept = float(self.y_mean - self.means[index].dot(coef))
        return Fit(self.index[index], coef, intercept, certificate, at.rounds)


def _with_strides(alphas: Vector, largest: float) -> tuple[Vector, list[bool]]:
    """The alphas with stepping stones across any wide gap, and which are the ones asked for."""
    stops, wanted = list[float](), list[bool]()
    for alpha in alphas.tolist():
        stones = [largest * _STRIDE**k for k in range(1, _MOST_STRIDES + 1)]
        stones = [stone for stone in stones if stone > 1.5 * alpha]
        stops += [*stones, alpha]
        wanted += [False] * len(stones) + [True]
        largest = min(largest, alpha)
    return np.array(stops), wanted
