"""Search in many dimensions: screen every row, and measure only the few that pass."""

from typing import Literal

import numpy as np

from lousa.arrays import Array, Matrix, Vector
from lousa.linalg.distances import lengths
from lousa.models.neighbors.pairs import Neighbors, Pairs, Points, in_parts, slices
from lousa.models.neighbors.screen import Screen, unbuffered

_TILE = 400_000  # Screened values that a thread holds at once.
_ENCODED = 1 << 16  # Coordinates encoded at once.
_WORD = 8  # Passes are rare, so they are looked for eight booleans at a time.
_GROWTH = 3  # The radii shrink each time the rows seen have grown by this factor.
_CROWD = 500  # Rows that blur may let through to a query before a zoom is the cheaper way.
_ZOOMS = 4


class Scan:
    """All the rows as one screen, centred on their median, in shuffled order.

    After j rows a query knows a radius that holds k of them, and by the shuffle only about k of
    the next j fall inside it, however the data were sorted.
    """

    def __init__(self, points: Points, zooms: int = _ZOOMS) -> None:
        self.points, self.zooms, self.screen = points, zooms, Screen.of(points)
        n, d = points.X.shape
        self.order = np.random.default_rng(0).permutation(n)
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

        # A product wants many queries; the other norms want long runs of rows.
        least, most = (64, 512) if self.points.norm == "l2" else (1, 128)
        least = max(least, 10 * _TILE // self.points.X.size)
        in_parts(search, len(queries), least, min(most, _TILE // (8 * k)))
        if blurred.any():
            found.put(blurred, self._zoom(queries[blurred], radius[blurred], k))
        return found

    def encode(self, queries: Matrix) -> tuple[Array, Vector]:
        codes, blur = self.screen.encode_queries((queries - self.centre).T)
        return codes[:, None], blur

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
        for part in slices(len(groups), 4 * _TILE // len(X)):
            members, pivots, reaches = zip(*groups[part], strict=True)
            within = self._within(queries[list(pivots)], np.array(reaches))
            for group, inside in zip(members, within, strict=True):
                rows = np.sort(self.order[inside.nonzero()])
                local = Points(X.take(rows, axis=0) if len(rows) < len(X) else X, norm)
                plain = not self.zooms or len(rows) == len(X) or local.quick_for(len(group) // 2)
                search = local if plain else Scan(local, self.zooms - 1)
                distances, nearest = search.nearest(queries[group], k)
                found.put(group, Neighbors(distances, rows[nearest]))
        return found

    def _within(self, pivots: Matrix, reach: Vector) -> Matrix:
        """For each pivot, the rows, as shuffled, that may be within its reach."""
        codes, blur = self.encode(pivots)
        ceiling = self.screen.ceiling(reach, blur)[:, None]
        within = np.empty((len(pivots), len(self.order)), bool)

        def compare(rows: slice) -> None:
            within[:, rows] = self.screen.values(codes, self.codes[..., rows])[0] <= ceiling

        in_parts(compare, len(self.order), _ENCODED // 8, _TILE // len(pivots))
        return within


class _Sweep:
    """Some queries on their way through the rows. One that is `blurred` gets only a radius."""

    def __init__(self, scan: Scan, queries: Matrix, k: int) -> None:
        self.scan, self.screen, self.queries, self.k = scan, scan.screen, queries, k
        self.codes, self.blur = scan.encode(queries)
        self.radius, self.blurred = np.full(len(queries), np.inf), self.blur == np.inf
        self.seen = 0

    def run(self) -> Neighbors:
        k, m, n = self.k, len(self.queries), len(self.scan.order)
        found, shortlist = Neighbors.unknown(m, k), []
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
        # The first tile is the narrower, since it is copied to be partitioned.
        width = _TILE // len(query) if first else max(_TILE // len(query) // 4, 2 * k)
        width += -width % _WORD
        ceiling, parts, passes = screen.ceiling(radius, blur), [], 0
        while self.seen < min(n, max(_GROWTH * first, 1)) and passes < max(
            _TILE // 32, 2 * k * len(query)
        ):
            tile = screen.values(codes, self.scan.codes[..., self.seen : self.seen + width])[0]
            if not first:
                self.radius[query] = radius = screen.tightened(tile, radius, blur, k)
                ceiling = screen.ceiling(radius, blur)
            (words,) = ((tile <= ceiling[:, None]).view(np.uint64) != 0).ravel().nonzero()
            line, column = np.divmod(words * _WORD, tile.shape[1])
            parts.append((line, column + self.seen, tile.reshape(-1, _WORD).take(words, axis=0)))
            self.seen, passes = self.seen + width, passes + len(words)
            del tile  # Or the next would be made beside it.
        line, column, values = map(np.concatenate, zip(*parts, strict=True))

        # Where blur is much of the ceiling, and will let a crowd through at this rate, give up.
        rate = (np.bincount(line, minlength=len(query)) - _GROWTH * k) / (self.seen - first)
        self.blurred[query] = (ceiling < 32 * blur) & (rate * n > min(_CROWD, n / 16))
        ceiling[self.blurred[query]] = -np.inf
        cells = np.flatnonzero(values <= ceiling[line, None])
        word, place = cells // _WORD, cells % _WORD
        value = np.abs(
            values.take(cells)
        )  # A negative one is rounding, and is now nearer the truth.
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
