"""Search in many dimensions: screen every row, and measure only the few that pass."""

import numpy as np

from lousa.arrays import Array, Indices, Matrix, Vector
from lousa.linalg.distances import lengths
from lousa.models.neighbors.pairs import Neighbors, Pairs, Points, in_parts, slices
from lousa.models.neighbors.screen import Screen

_TILE = 400_000  # Screened values held at once.
_ENCODED = 1 << 16  # Coordinates encoded at once.
_CROWD = 128  # Candidates beyond 2k, for one query, that are cheaper to measure than to avoid.
_ZOOMS = 4


class Scan:
    """All the rows as one screen, centred on their median, in shuffled order.

    After j rows a query holds the k best so far, and by the shuffle only about k of the next j
    can beat them, however the data were sorted.
    """

    def __init__(self, points: Points, zooms: int = _ZOOMS) -> None:
        self.points, self.zooms, self.screen = points, zooms, Screen.of(points)
        n, d = points.X.shape
        self.order = np.random.default_rng(0).permutation(n)
        sample = np.sort(points.X[self.order[:63]], axis=0)
        self.centre = sample[len(sample) // 2].astype(float)
        self.codes = self.screen.blank(1, n)
        for part in slices(n, _ENCODED // d):
            offsets = points.X.take(self.order[part], axis=0) - self.centre
            self.codes[:, 0, part] = self.screen.encode_rows(offsets.T)

    def nearest(self, queries: Matrix, k: int) -> Neighbors:
        found = Neighbors.unknown(len(queries), k)
        radius, blurred = np.empty(len(queries)), np.empty(len(queries), bool)

        def search(part: slice) -> None:
            shortlist = self._sweep(queries[part], k)
            found.put(part, shortlist.settle())
            radius[part], blurred[part] = shortlist.radius, shortlist.blurred

        # A product wants many queries; the other norms want long runs of rows.
        least, most = (128, 512) if self.points.norm == "l2" else (2, 32)
        in_parts(search, len(queries), least, min(most, _TILE // (32 * k)))
        if blurred.any():
            found.put(blurred, self._zoom(queries[blurred], radius[blurred], k))
        return found

    def _encode(self, queries: Matrix) -> tuple[Array, Vector]:
        codes, blur = self.screen.encode_queries((queries - self.centre).T)
        return codes[:, None], blur

    def _sweep(self, queries: Matrix, k: int) -> "_Shortlist":
        codes, blur = self._encode(queries)
        shortlist = _Shortlist(self.points, self.screen, queries, blur, k)
        stop = 0
        while stop < len(self.order) and len(active := np.flatnonzero(~shortlist.blurred)):
            # The first tile is half the size, since it is copied to be partitioned.
            rows = slice(
                stop, stop := stop + max(_TILE // len(active) // (1 if stop else 2), 4 * k)
            )
            tile = self.screen.values(codes.take(active, axis=2), self.codes[..., rows])[0]
            shortlist.offer(active, self.order[rows], tile)
            del tile  # Or the next would be made beside it.
        return shortlist

    def _zoom(self, queries: Matrix, radius: Vector, k: int) -> Neighbors:
        """Search again, group by group, among only the rows near each and from their own centre.

        The neighbours of q lie within its radius, so within ‖q − p‖ + radius of any pivot p.
        """
        X, norm = self.points
        groups, left = [], np.arange(len(queries))
        while len(left):
            reach = lengths(queries[left] - queries[left[0]], norm) + radius[left]
            near = reach <= 3 * reach[0]
            groups.append((left[near], left[0], reach[near].max()))
            left = left[~near]

        found = Neighbors.unknown(len(queries), k)
        for part in slices(len(groups), _TILE // len(X)):
            members, pivots, reaches = zip(*groups[part], strict=True)
            codes, blur = self._encode(queries[list(pivots)])
            ceilings = self.screen.ceiling(np.array(reaches), blur)
            within = self.screen.values(codes, self.codes)[0] <= ceilings[:, None]
            for group, inside in zip(members, within, strict=True):
                rows = np.sort(self.order[inside])
                local = Points(X[rows] if len(rows) < len(X) else X, norm)
                worthwhile = (
                    self.zooms and len(rows) < len(X) and not local.quick_for(len(group) // 2)
                )
                search = Scan(local, self.zooms - 1) if worthwhile else local
                distances, nearest = search.nearest(queries[group], k)
                found.put(group, Neighbors(distances, rows[nearest]))
        return found


class _Shortlist:
    """The rows that may still be neighbours of some queries, as tile after tile goes by."""

    def __init__(
        self, points: Points, screen: Screen, queries: Matrix, blur: Vector, k: int
    ) -> None:
        self.points, self.screen, self.queries, self.blur, self.k = points, screen, queries, blur, k
        self.found = Neighbors.unknown(len(queries), k)
        self.radius = np.full(len(queries), np.inf)
        self.blurred = blur == np.inf
        self.crowd = np.zeros(len(queries), np.intp)
        self.waiting: list[Pairs] = []

    def offer(self, query: Indices, row: Indices, tile: Matrix) -> None:
        screen, k, blur = self.screen, self.k, self.blur[query]
        passed, self.radius[query] = screen.sift(tile, self.radius[query], blur, k)

        # Where blur is a large part of the ceiling and lets a crowd through, give up and zoom.
        hazy = np.flatnonzero(screen.ceiling(self.radius[query], blur) < 32 * blur)
        self.crowd[query[hazy]] += np.count_nonzero(passed[hazy], axis=1)
        self.blurred |= self.crowd > _CROWD + 8 * k
        passed[self.blurred[query]] = False

        cells = np.flatnonzero(passed)
        line = cells // len(row)
        value = np.maximum(tile.take(cells), 0)
        self.waiting.append(Pairs(query[line], row[cells - line * len(row)], value))
        needed = k * len(self.queries)
        if 2 * needed < self._size() <= 4 * needed:
            self._prune()
        if self._size() > 2 * needed:  # These are ties, which only exact distances can break.
            self._measure()

    def settle(self) -> Neighbors:
        if self.waiting:
            self._prune()
            self._measure()
        return self.found

    def _size(self) -> int:
        return sum(len(pairs.row) for pairs in self.waiting)

    def _prune(self) -> None:
        """Shrink each radius to that of the k-th best value, and drop what then falls outside."""
        pairs = Pairs.join(self.waiting)
        query, best = pairs.best(self.k)
        radius = self.screen.radius(best.distances[:, -1], self.blur[query])
        self.radius[query] = np.minimum(self.radius[query], radius)
        ceiling = self.screen.ceiling(self.radius, self.blur)
        self.waiting = [pairs.where(pairs.value <= ceiling[pairs.query])]

    def _measure(self) -> None:
        query, row, _ = Pairs.join(self.waiting)
        self.found.admit(self.points.measure(self.queries, query, row))
        self.radius = np.minimum(self.radius, self.found.distances[:, -1])
        self.waiting = []
