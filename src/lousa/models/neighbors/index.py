"""The fitted rows under a metric: the choice of search, and the audit of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lousa.arrays import EPSILON, Matrix
from lousa.blocks import Rows
from lousa.errors import LimitError
from lousa.linalg.distances import directions
from lousa.models.neighbors.copies import without_copies
from lousa.models.neighbors.pairs import Neighbors, Points, Search, quick
from lousa.models.neighbors.scan import Scan
from lousa.models.neighbors.screen import MOST_COLUMNS
from lousa.models.neighbors.tree import Tree

_LARGEST = 1e300  # Beyond this a distance could overflow.
_AUDITED = 8


@dataclass(frozen=True)
class Audit:
    """The fast search against one that measures every distance, with fitted rows as queries."""

    queries: int
    mismatches: int  # Queries for which a neighbour, a distance or the order differs.
    resolution: float  # Distances that differ by a smaller fraction may be ordered by rounding.

    @property
    def holds(self) -> bool:
        return self.mismatches == 0


def _fastest(points: Points) -> Search:
    n, d = points.X.shape
    if d > MOST_COLUMNS:
        return points
    # A tree rules leaves out only when there are rows enough to halve every column.
    return Tree(points) if n >= 128 << d else Scan(points)


class Index:
    """Exact neighbours under `l1`, `l2`, `linf` or `cosine`, with ties to the lower row."""

    def __init__(self, rows: Rows, metric: str) -> None:
        self.metric = metric
        # A copy, so that a later change to the user's array cannot put the screen out of step.
        # The directions of `cosine` are a copy already.
        dtype = np.float32 if rows.X.dtype == np.float32 else np.float64
        X = np.array(rows.X, dtype, order="C", copy=None if metric == "cosine" else True)
        self.points = self._placed(X, rows)

    def __len__(self) -> int:
        return len(self.points.X)

    def _placed(self, X: Matrix, rows: Rows) -> Points:
        """`X`, checked, and on the unit sphere for `cosine`: there 1 − cos θ = ‖u − v‖²/2."""
        if not (largest := float(np.maximum(X.max(), -X.min()))) <= _LARGEST:
            rows.require_finite()
            raise LimitError(f"X holds a value of size {largest:g}; the limit is {_LARGEST:g}")
        if self.metric == "cosine":
            return Points(directions(X.astype(float, copy=False), "X"), "l2", 1)
        return Points(X, self.metric, largest)

    @cached_property
    def search(self) -> Search:
        """Built on first need: a small problem is answered sooner than it is indexed."""
        return without_copies(self.points, _fastest)

    def nearest(self, rows: Rows, k: int) -> Neighbors:
        return self._nearest(self._placed(np.ascontiguousarray(rows.X, float), rows).X, k)

    def nearest_others(self, k: int) -> Neighbors:
        """The neighbours of each fitted row, which is not its own neighbour."""
        distances, rows = self._nearest(self.points.X.astype(float, copy=False), k + 1)
        others = rows != np.arange(len(rows))[:, None]
        others[others.all(axis=1), -1] = False  # Earlier copies of the row pushed it out.
        return Neighbors(distances[others].reshape(-1, k), rows[others].reshape(-1, k))

    def _nearest(self, queries: Matrix, k: int) -> Neighbors:
        search = self.points if quick(len(queries), *self.points.X.shape) else self.search
        distances, rows = search.nearest(queries, k)
        return Neighbors(distances**2 / 2 if self.metric == "cosine" else distances, rows)

    def audit(self, k: int) -> Audit:
        X, k = self.points.X, min(k + 1, len(self))
        queries = X[:: -(-len(X) // _AUDITED)].astype(float)
        fast, plain = self.search.nearest(queries, k), self.points.nearest(queries, k)
        differs = (fast.rows != plain.rows) | (fast.distances != plain.distances)
        return Audit(len(queries), int(differs.any(axis=1).sum()), (X.shape[1] + 2) * EPSILON)
