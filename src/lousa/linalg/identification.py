"""What the data determine: the rank, the relations among columns, and which rows obey them.

Columns are centred and scaled to unit length first, so nothing depends on their units or offsets.
A combination of them counts as zero when the rounding of their own entries could account for it.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from lousa.arrays import EPSILON, Array, Indices, Matrix, Vector
from lousa.linalg.frames import Frame, Measured, column_squares

# A short float may hold exact values, such as integers, so its rounding gets only so much blame.
_MOST_SHORT_NOISE = 1e-4
_MARGIN = 8  # Between an estimate of rounding and a value that is taken for data.


class Columns(NamedTuple):
    """`scale` is each centred column's length, and `noise` the share of it that may be rounding.

    A column that is not `live` is constant, exactly or to within that rounding.
    """

    frame: Frame
    weight: float
    centre: bool
    scale: Vector
    noise: Vector
    live: Array
    sizes: Vector  # The lengths before centring.

    @classmethod
    def of(cls, summary: Measured, centre: bool, rounding: float | Vector = 0.0) -> Self:
        """`rounding` is that of columns that were stored in a short float."""
        frame, norms = summary.x, np.sqrt(summary.squares, dtype=float)
        sizes = np.hypot(norms, frame.origin / frame.unit * summary.weight**0.5)
        errors = 2 * EPSILON * sizes
        if np.count_nonzero(rounding):
            errors += np.minimum(rounding * sizes, _MOST_SHORT_NOISE * norms)
        live = norms > errors
        scale = norms if np.count_nonzero(live) == len(live) else np.where(live, norms, 1)
        return cls(frame, summary.weight, centre, scale, errors / scale, live, sizes)


class Relations(NamedTuple):
    """The `dependent` columns are the `basic` ones times C, all centred and of unit length.

    W Wᵀ inverts the Gram matrix of the basic ones; `noise` is what each relation may miss by.
    """

    basic: Indices
    dependent: Indices
    C: Matrix
    W: Matrix
    noise: Vector


@dataclass(eq=False)
class Identification:
    """W Wᵀ is the pseudoinverse of the scaled Gram matrix, and V an orthonormal basis of its range.

    V is None when the live columns are independent. The arithmetic adds `floor` to any noise.
    """

    columns: Columns
    W: Matrix
    V: Matrix | None = None
    floor: float = 0.0

    @property
    def rank(self) -> int:
        """Of the centred columns: an intercept adds one."""
        return int(self.W.shape[1])

    @cached_property
    def relations(self) -> Relations:
        """Each dependent column in terms of the earliest columns that will serve."""
        return self.relations_preferring(np.arange(len(self.W)))

    def relations_preferring(self, order: Indices) -> Relations:
        noise, live = self.columns.noise, self.columns.live
        if self.V is None:
            basic, constant = np.flatnonzero(live), np.flatnonzero(~live)
            C = np.zeros((len(basic), len(constant)))
            return Relations(basic, constant, C, self.W[basic], noise[constant])
        basic = np.sort(_first_independent(self.V, order))
        dependent = np.setdiff1d(order, basic)
        inverse = np.linalg.inv(self.V[basic].T)
        C, W = inverse @ self.V[dependent].T, inverse @ (self.V.T @ self.W)
        noise = np.hypot(noise, self.floor * live)
        missed = np.sqrt(noise[dependent] ** 2 + noise[basic] ** 2 @ C**2)
        # Leaving out term i adds |Cᵢ| / ‖Wᵢ‖ to what a relation misses by.
        needed = np.abs(C) > np.sqrt(column_squares(W.T))[:, None] * missed
        R = (self.V / np.sqrt(column_squares(self.W))).T
        return Relations(basic, dependent, _pruned(C, needed, R[:, basic], missed), W, missed)

    @property
    def basic(self) -> Indices:
        return self.relations.basic

    @property
    def identified(self) -> Array:
        """For each column, whether all the best fits give it the same coefficient."""
        identified = np.zeros(len(self.W), bool)
        identified[self.basic] = ~self.relations.C.any(axis=1)
        return identified

    @property
    def intercept_identified(self) -> bool:
        return bool(self.determines(np.zeros((1, len(self.W))))[0])

    def determines(self, X: Matrix) -> Array:
        """For each row, whether all the best fits give it the same prediction."""
        return np.asarray(~self.departures(X).any(axis=1))

    def departures(self, X: Matrix) -> Matrix:
        """By how much each row breaks each relation, with zero for what may be rounding."""
        basic, dependent, C, W, noise = self.relations
        frame, scale = self.columns.frame, self.columns.scale
        if not len(dependent):
            return X[:, :0]
        Z, sizes = frame.centred(X) / scale, np.abs(X) / frame.unit / scale
        # A fitted relation is as uncertain at a row as any prediction there.
        reach = np.sqrt(column_squares((Z[:, basic] @ W).T) + 1 / self.columns.weight)
        rounding = EPSILON * (sizes[:, dependent] + sizes[:, basic] @ np.abs(C))
        gaps = Z[:, dependent] - Z[:, basic] @ C
        return np.where(np.abs(gaps) > _MARGIN * (reach[:, None] * noise + rounding), gaps, 0)

    def equations(self) -> tuple[Matrix, Vector]:
        """In the users' units, X[:, dependent] = X[:, basic] · factors + constants."""
        basic, dependent, C, _, _ = self.relations
        unit, scale = self.columns.frame.unit, self.columns.scale
        sizes = unit * scale
        factors = C * sizes[dependent] / sizes[basic, None]
        return factors, 0 - self.departures(np.zeros((1, len(unit))))[0] * sizes[dependent]

    def leverage(self, X: Matrix) -> Vector:
        """The variance of the fit at each row that the data determine, over that of the noise."""
        U = self.columns.frame.centred(X) / self.columns.scale @ self.W
        return column_squares(U.T) + self.columns.centre / self.columns.weight


class Spectrum(NamedTuple):
    """R / scale = U diag(values) Vᵀ, without the directions that are only noise."""

    U: Matrix
    values: Vector
    V: Matrix
    dropped: float  # The largest value left out.
    identification: Identification

    @classmethod
    def of(cls, R: Matrix, columns: Columns) -> Self:
        live = columns.live
        right, values, Ut = np.linalg.svd((R[:, live] / columns.scale[live]).T, full_matrices=False)
        floor = (8 + 2 * len(right) ** 0.5) * EPSILON * values.max(initial=0)
        kept = values > floor + np.sqrt(columns.noise[live] ** 2 @ right**2)
        V = np.zeros((len(live), kept.sum()))
        V[live] = right[:, kept]
        basis = None if kept.sum() == live.sum() else V
        identification = Identification(columns, V / values[kept], basis, floor)
        return cls(Ut[kept].T, values[kept], V, values[~kept].max(initial=0), identification)


def _pruned(C: Matrix, needed: Array, R: Matrix, missed: Vector) -> Matrix:
    """C with only the terms that are needed, where those alone still give R C within `missed`."""
    pruned = C * needed
    # Among nearly dependent columns, the errors of the other terms were cancelling these.
    for j in np.flatnonzero(column_squares(R @ (C - pruned)) > missed**2):
        terms, gap = needed[:, j], R @ (C[:, j] - pruned[:, j])
        change = np.linalg.lstsq(R[:, terms], gap, rcond=0)[0]
        pruned[terms, j] += change
        if np.linalg.norm(gap - R[:, terms] @ change) > _MARGIN / 2 * missed[j]:
            pruned[:, j] = C[:, j]
    return pruned


def _first_independent(V: Matrix, order: Indices) -> Indices:
    """The first rows of V, in `order`, that make a basis without being nearly dependent."""
    rank, chosen = V.shape[1], list[int]()
    Q = np.empty((rank, rank))
    # The squares of what is skipped add up to less than 1, so a basis is always found.
    least = 0.1 / len(V) ** 0.5
    for j in order:
        if len(chosen) == rank:
            break
        known = Q[: len(chosen)]
        new = V[j] - known @ V[j] @ known
        new -= known @ new @ known
        if (length := (new @ new) ** 0.5) > least:
            Q[len(chosen)] = new / length
            chosen.append(j)
    return np.array(chosen, np.intp)
