"""Rows that are repeated many times are searched once."""

from collections.abc import Callable

import numpy as np

from lousa.arrays import Matrix, Vector, scattered
from lousa.models.neighbors.pairs import Neighbors, Pairs, Points, Search, places, slices

# Under about fifty copies cost less to measure than to merge: that is six in an eighth of the rows.
_SAMPLED, _MANY = 8, 6
_AT_ONCE = 1 << 16


def without_copies(points: Points, search: Callable[[Points], Search]) -> Search:
    """`search(points)`, run on the distinct rows alone if some row has many copies."""
    n = len(points.X)
    rows = np.random.default_rng(0).integers(n, size=n // _SAMPLED)
    sample = np.sort(_fingerprints(points.X.take(rows, axis=0)))
    if (sample[_MANY:] == sample[:-_MANY]).any():
        return Copies(points, search)
    return search(points)


def _fingerprints(X: Matrix) -> Vector:
    """A number for each row. Equal rows get equal ones, which a BLAS product does not promise."""
    weights = scattered(X.shape[1]) / X.shape[1]
    return np.asarray(np.einsum("ij,j->i", X, weights))


class Copies:
    """Groups of equal rows, each stood for by its first."""

    def __init__(self, points: Points, search: Callable[[Points], Search]) -> None:
        X = points.X
        self.members = _fingerprints(X).argsort(kind="stable")
        new = np.ones(len(X), bool)
        for part in slices(len(X) - 1, _AT_ONCE // X.shape[1]):
            rows = X.take(self.members[part.start : part.stop + 1], axis=0)
            new[1:][part] = (rows[1:] != rows[:-1]).any(axis=1)
        starts = np.flatnonzero(new)
        by_first_row = self.members[starts].argsort()
        self.starts, self.sizes = starts[by_first_row], np.diff(starts, append=len(X))[by_first_row]
        self.distinct = search(points._replace(X=X[self.members[self.starts]]))

    def nearest(self, queries: Matrix, k: int) -> Neighbors:
        """Each of the k nearest rows is in one of the k nearest groups, among its first k."""
        found = Neighbors.unknown(len(queries), k)
        all_distances, all_groups = self.distinct.nearest(queries, min(k, len(self.starts)))
        for part in slices(len(queries), _AT_ONCE // k):
            distances, groups = all_distances[part], all_groups[part]
            counts = np.minimum(self.sizes[groups], k)
            enough = (counts.cumsum(axis=1) >= k).argmax(axis=1)[:, None]
            counts[distances > np.take_along_axis(distances, enough, axis=1)] = 0
            cells = np.arange(counts.size).repeat(counts.ravel())
            rows = self.members[self.starts[groups.take(cells)] + places(cells)]
            offered = Pairs(cells // groups.shape[1], rows, distances.take(cells))
            Neighbors(found.distances[part], found.rows[part]).admit(offered)
        return found
