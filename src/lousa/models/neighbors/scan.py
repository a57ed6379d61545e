"""Search in many dimensions: screen every row, and measure only the few that pass."""

from typing import Literal

import numpy as np

from lousa.arrays import Array, Indices, Matrix, Vector
from lousa.blocks.threads import one_blas_thread
from lousa.linalg.distances import lengths
from lousa.models.neighbors.pairs import Neighbors, Pairs, Points, in_parts, quick, slices
from lousa.models.neighbors.screen import Screen, unbuffered

_TILE = 360_000  # Screened values that a thread holds at once.
_ENCODED = 1 << 16  # Coordinates encoded at once.
_WORD = 8  # Passes are rare, so they are looked for eight booleans at a time.
_GROWTH = 4  # The radii shrink each time the rows seen have grown by this factor.
_CROWD = 500  # Rows that blur may let through to a query before a zoom is the cheaper way.
_MOST_ZOOMS = 4


class Scan:
    """The rows, or some of them, as one screen: centred on their median, in shuffled order.

    After j rows a query knows a radius that holds k of them, and by the shuffle only about k of
    the next j fall inside it, however the data were sorted.
    """

    def __init__(self, points: Points, rows: Indices | None = None, zooms: int = 0) -> None:
        self.points, self.screen, self.zooms = points, Screen.of(points), zooms
        self.order = np.random.default_rng(0).permutation(len(points.X) if rows is None else rows)
        n, d = len(self.order), points.X.shape[1]
        sample = np.sort(points.X[self.order[:63]], axis=0)
        self.centre = sample[len(sample) // 2].astype(float)
        layout: Literal["C", "F"] = "F" if points.norm == "l2" else "C"  # F needs no transposing.
        self.codes = np.empty((self.screen.code_size, 1, n + -n % _WORD), np.float32, layout)
        self.codes[..., n:] = np.nan

        def encode(part: slice) -> None:
            offsets = points.X.take(self.order[part], axis=0).astype(float, copy=False)
            offsets -= self.centre
            self.codes[:, 0, part] = self.screen.encode_rows(offsets.T)

        in_parts(encode, n, 1 + 8 * _ENCODED // d, _ENCODED // d)

    def nearest(self, queries: Matrix, k: int) -> Neighbors:
        found = Neighbors.unknown(len(queries), k)
        radius, blurred = np.empty(len(queries)), np.empty(len(queries), bool)

        def search(part: slice) -> None:
            with unbuffered():
                sweep = _Sweep(self, queries[part], k)
                found.put(part, sweep.run())
            radius[part], blurred[part] = sweep.radius, sweep.blurred

        # A product wants many queries, the other norms long runs of rows, and a thread some tiles.
        least, most = (64, 512) if self.points.norm == "l2" else (1, 128)
        least, most = max(least, 10 * _TILE // self.codes.size), max(most, _TILE // len(self.order))
        in_parts(search, len(queries), least, min(most, _TILE // (8 * k)))
        if blurred.any():
            with one_blas_thread():
                found.put(blurred, self._zoom(queries[blurred], radius[blurred], k))
        return found

    def encode(self, queries: Matrix) -> tuple[Array, Vector]:
        codes, blur = self.screen.encode_queries((queries - self.centre).T)
        return codes[:, None], blur

    def _zoom(self, queries: Matrix, radius: Vector, k: int) -> Neighbors:
        """Search again, group by group, among only the rows near each and from their own centre.

        The neighbours of q lie within its radius, so within ‖q − p‖ + radius of any pivot p.
        """
        groups, left = [], radius.argsort()
        while len(left):
            reach = lengths(queries[left] - queries[left[0]], self.points.norm) + radius[left]
            near = reach <= 3 * reach[0]
            groups.append((left[near], left[0], reach[near].max()))
            left = left[~near]

        found = Neighbors.unknown(len(queries), k)
        for part in slices(len(groups), _TILE // len(self.order)):
            members, pivots, reaches = zip(*groups[part], strict=True)
            codes, blur = self.encode(queries[list(pivots)])
            ceiling = self.screen.ceiling(np.array(reaches), blur)
            within = self.screen.values(codes, self.codes)[0] <= ceiling[:, None]
            farthest = self.screen.radius(ceiling, blur)
            for group, inside, reach in zip(members, within, farthest, strict=True):
                rows = self.order[inside.nonzero()]
                found.put(group, self._among(rows, reach, queries[group], k))
        return found

    def _among(self, rows: Indices, reach: float, queries: Matrix, k: int) -> Neighbors:
        """Search only these `rows`, which are within `reach` of one of the queries."""
        X, points = self.points.X, self.points._replace(largest=np.abs(queries).max() + reach)
        closer = len(rows) < len(self.order) and self.zooms < _MOST_ZOOMS
        if closer and not quick(len(queries) // 2, len(rows), X.shape[1]):
            return Scan(points, rows, self.zooms + 1).nearest(queries, k)
        if len(rows) == len(X):
            return points.nearest(queries, k)
        rows = np.sort(rows)
        distances, nearest = points._replace(X=X.take(rows, axis=0)).nearest(queries, k)
        return Neighbors(distances, rows[nearest])


class _Sweep:
    """Some queries on their way through the rows. One that is `blurred` gets only a radius."""

    def __init__(self, scan: Scan, queries: Matrix, k: int) -> None:
        self.scan, self.screen, self.queries, self.k = scan, scan.screen, queries, k
        self.codes, self.blur = scan.encode(queries)
        self.radius, self.blurred = np.full(len(queries), np.inf), self.blur == np.inf
        self.seen = 0

    def run(self) -> Neighbors:
        k, m, n = self.k, len(self.queries), len(self.scan.order)
        found = Neighbors.unknown(m, k)
        shortlist: list[Pairs] = []
        while self.seen < n and not self.blurred.all():
            shortlist = [pairs := self._pruned(Pairs.join([*shortlist, self._stage()]))]
            # A long list is one of ties, which only exact distances can break.
            if self.seen >= n or len(pairs.row) > 4 * k * m:
                found.admit(self.scan.points.measure(self.queries, pairs.query, pairs.row))
                self.radius, shortlist = np.minimum(self.radius, found.distances[:, -1]), []
        return found

    def _stage(self) -> Pairs:
        """What passes the screen in the next rows. Its loop is kept to few calls, for threads."""
        screen, k, n, first = self.screen, self.k, len(self.scan.order), self.seen
        query = np.flatnonzero(~self.blurred)
        codes, radius, blur = self.codes[..., query], self.radius[query], self.blur[query]
        width = max(_TILE // len(query), 2 * k)
        width += -width % _WORD
        stop, room = min(n, _GROWTH * first or width), max(_TILE // 32, 2 * k * len(query))
        ceiling, parts = screen.ceiling(radius, blur), []
        while self.seen < stop and room > 0:
            tile = screen.values(codes, self.scan.codes[..., self.seen : self.seen + width])[0]
            if not first:
                self.radius[query] = radius = screen.tightened(tile, radius, blur, k)
                ceiling = screen.ceiling(radius, blur)
            (words,) = ((tile <= ceiling[:, None]).view(np.uint64) != 0).ravel().nonzero()
            line, column = np.divmod(words * _WORD, tile.shape[1])
            parts.append((line, column + self.seen, tile.reshape(-1, _WORD).take(words, axis=0)))
            self.seen, room = self.seen + width, room - len(words)
            del tile  # Or the next would be made beside it.
        line, column, values = map(np.concatenate, zip(*parts, strict=True))

        # Where blur is much of the ceiling, and will let a crowd through at this rate, give up.
        screened = self.seen - first
        expected = k * screened / (first or screened)
        rate = (np.bincount(line, minlength=len(query)) - 1.5 * expected) / screened
        self.blurred[query] = (ceiling < 32 * blur) & (rate * n > min(_CROWD, n / 16))
        ceiling[self.blurred[query]] = -np.inf
        cells = np.flatnonzero(values <= ceiling[line, None])
        word, place = cells // _WORD, cells % _WORD
        value = np.abs(values.take(cells))  # Nearer the truth than a negative value.
        return Pairs(query[line[word]], self.scan.order[column[word] + place], value)

    def _pruned(self, pairs: Pairs) -> Pairs:
        """Shrink each radius to that of the k-th best value, and drop what then falls outside."""
        # Floats that are not negative sort as their bits do.
        keys = np.sort(pairs.query << 32 | pairs.value.view(np.int32))
        sizes = np.bincount(pairs.query)
        query = np.flatnonzero(sizes >= self.k)
        kth = keys[(sizes.cumsum() - sizes)[query] + self.k - 1].astype(np.int32).view(np.float32)
        radius = self.screen.radius(kth, self.blur[query])
        self.radius[query] = np.minimum(self.radius[query], radius)
        return pairs.where(pairs.value <= self.screen.ceiling(self.radius, self.blur)[pairs.query])
