"""Search in few dimensions: a k-d tree, walked by thousands of queries at once."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from lousa.arrays import Indices, Matrix, Vector
from lousa.linalg.distances import lengths
from lousa.models.neighbors.pairs import Neighbors, Pairs, Points, in_parts, places, slices
from lousa.models.neighbors.screen import Screen

_QUERIES = 4096  # Searched together.
_TILE = 1 << 19  # Screened values held at once.
_BUILT = 1 << 17  # Entries handled at once while building.
_FRONTIER = 1 << 15  # Pairs of a query and a node held at once.
_LEAF_PER_COLUMN = 56  # More columns put more leaves in reach, so larger ones cost less.
_SAMPLE = 16  # Rows that choose the column along which a node is cut.
_NEAREST_FIRST = 8  # Leaves to a query, beyond which it pays to take the nearest ones first.
_FEW = 2048  # Boxes that are tested in less time than a few more steps would take.
_MARGIN = 1 + 1e-12  # Covers the rounding of a distance to a box.


class Tree:
    """Halved at the median until a leaf is small. Node i has children 2i and 2i + 1; the root is 1.

    A few rows are repeated, to make all the leaves of one size. The screen holds NaN for these,
    which passes no comparison. Each leaf is screened from the low corner of its box.
    """

    def __init__(self, points: Points) -> None:
        self.points, self.screen = points, Screen.of(points)
        n, d = points.X.shape
        self.depth = ((n - 1) // (_LEAF_PER_COLUMN * max(d, 2))).bit_length()
        self.leaves = 1 << self.depth
        spare = -n % self.leaves
        # Row i appears again as i − n, which indexes the same row and is told by its sign.
        rows = np.append(np.arange(n), np.arange(spare) * (n // max(spare, 1)) - n)

        self.axis, self.cut = np.zeros(self.leaves, np.intp), np.zeros(self.leaves)
        for level in range(self.depth):
            lines = rows.reshape(1 << level, -1)
            most = max(1, _BUILT // lines.shape[1])
            in_parts(partial(self._halve, lines), len(lines), -(-most // 4), most)

        self.rows = rows.reshape(self.leaves, -1)
        self.low, self.high = np.zeros((2, 2 * self.leaves, d))
        self.codes = np.empty((self.screen.code_size, *self.rows.shape), np.float32)
        for part in slices(self.leaves, _BUILT // (self.rows.shape[1] * d)):
            columns = points.X.take(self.rows[part], axis=0).transpose(2, 0, 1).astype(float, "C")
            self.low[self.leaves :][part] = (low := columns.min(axis=2)).T
            self.high[self.leaves :][part] = columns.max(axis=2).T
            self.codes[:, part] = self.screen.encode_rows(columns - low[..., None])
        self.codes[:, self.rows < 0] = np.nan
        for level in reversed(range(self.depth)):
            parents, children = slice(1 << level, 2 << level), slice(2 << level, 4 << level)
            self.low[parents] = self.low[children].reshape(-1, 2, d).min(axis=1)
            self.high[parents] = self.high[children].reshape(-1, 2, d).max(axis=1)

    def _halve(self, lines: Indices, part: slice) -> None:
        """Part some of a level's nodes, in place, at the median of their widest column."""
        X, rows, size = self.points.X, lines[part], lines.shape[1]
        nodes = slice(len(lines) + part.start, len(lines) + part.stop)
        sample = X.take(rows[:, :: max(1, size // _SAMPLE)].T, axis=0)
        self.axis[nodes] = np.ptp(sample.astype(float), axis=0).argmax(axis=1)
        keys = X.take(rows * X.shape[1] + self.axis[nodes, None])
        moves = keys.argpartition(size // 2)
        moves += np.arange(0, rows.size, size)[:, None]
        self.cut[nodes], rows[:] = keys.take(moves[:, size // 2]), rows.take(moves)

    def nearest(self, queries: Matrix, k: int) -> Neighbors:
        found = Neighbors.unknown(len(queries), k)
        # A query's home is the smallest node around it with 2k rows.
        climb = min((-(-2 * k // self.rows.shape[1]) - 1).bit_length(), self.depth)
        home, _ = self._descend(queries, self.depth - climb)
        order = home.argsort()  # Queries that share leaves are searched together.

        def search(part: slice) -> None:
            found.put(order[part], self._search(queries[order[part]], k, climb))

        in_parts(search, len(queries), _QUERIES // 8, min(_QUERIES, _TILE // (8 * k)))
        return found

    def _descend(self, queries: Matrix, levels: int) -> tuple[Indices, Matrix]:
        """The node that each query falls in, and how far it passed from each cut on the way."""
        node, offsets = np.ones(len(queries), np.intp), np.empty((levels, len(queries)))
        starts = np.arange(0, queries.size, queries.shape[1])
        for offset in offsets:
            np.subtract(queries.take(starts + self.axis[node]), self.cut[node], out=offset)
            node = 2 * node + (offset >= 0)
        return node, np.abs(offsets)

    def _search(self, queries: Matrix, k: int, climb: int) -> Neighbors:
        m = len(queries)
        found, radius = Neighbors.unknown(m, k), np.full(m, np.inf)
        measured: list[Pairs] = []

        def settle() -> None:
            if measured:
                found.admit(Pairs.join(measured))
                np.minimum(radius, found.distances[:, -1], out=radius)
                measured.clear()

        home, clearance = self._descend(queries, self.depth - climb)
        leaves = (home[:, None] << climb) + np.arange(1 << climb)
        measured += self._visit(queries, np.arange(leaves.size) >> climb, leaves.ravel(), radius, k)
        if sum(len(pairs.row) for pairs in measured) > 1.5 * k * m:  # The screen's radii are loose.
            settle()

        # The rest of the tree is the siblings of the home and of its ancestors.
        level, query = np.nonzero(clearance <= radius * _MARGIN)
        siblings = home[query] >> (len(clearance) - 1 - level) ^ 1
        for pairs in self._leaves_in_reach(queries, query, siblings, radius):
            width = _NEAREST_FIRST << climb
            while len(pairs.row) > width * m:  # The nearest leaves may rule out the others.
                pairs = pairs.at(pairs.order())
                now = places(pairs.query) < width
                measured += self._visit(queries, pairs.query[now], pairs.row[now], radius, k)
                settle()
                pairs = pairs.where(~now & (pairs.value <= radius[pairs.query] * _MARGIN))
                width *= 4
            measured += self._visit(queries, pairs.query, pairs.row, radius, k)
            settle()
        return found

    def _leaves_in_reach(
        self, queries: Matrix, query: Indices, node: Indices, radius: Vector
    ) -> Iterator[Pairs]:
        """The leaves under each query's nodes whose box is within its radius, and how far."""
        stack, reached = [(query, node)], []
        while stack:
            query, node = stack.pop()
            pairs = Pairs(query, node, self._gaps(queries.take(query, axis=0), node))
            near, leaf = pairs.value <= radius[query] * _MARGIN, node >= self.leaves
            reached.append(pairs.where(near & leaf))
            query, node, _ = pairs.where(near & ~leaf)
            query, node = self._below(query, node)
            stack += [(query[part], node[part]) for part in slices(len(node), _FRONTIER)]
            if not stack or sum(len(part.row) for part in reached) > _FRONTIER:
                yield Pairs.join(reached)
                reached = []

    def _below(self, query: Indices, node: Indices) -> tuple[Indices, Indices]:
        """The nodes' children; or their leaves, if those cost less than the steps down to them."""
        if len(node) < _FEW:
            height = self.depth + 1 - np.frexp(node)[1]
            if (leaves := 1 << height.astype(np.intp)).sum() < _FEW:
                parent = np.arange(len(node)).repeat(leaves)
                return query[parent], (node * leaves)[parent] + places(parent)
        children = (2 * node).repeat(2)
        children[1::2] += 1
        return query.repeat(2), children

    def _gaps(self, queries: Matrix, node: Indices) -> Vector:
        """The distance from each query to its node's box."""
        nearest = np.maximum(queries, self.low.take(node, axis=0))
        np.minimum(nearest, self.high.take(node, axis=0), out=nearest)
        nearest -= queries
        return lengths(nearest, self.points.norm)

    def _visit(
        self, queries: Matrix, query: Indices, node: Indices, radius: Vector, k: int
    ) -> Iterator[Pairs]:
        """Measure what passes the screen in each query's leaf, and shrink `radius` to suit."""
        size = self.rows.shape[1]
        owners, seated = _seated(node - self.leaves, query)
        for part in slices(len(owners), _TILE // (max(seated.shape[1], len(self.codes)) * size)):
            leaf, guests = owners[part], seated[part]
            offsets = queries.T.take(guests, axis=1) - self.low[self.leaves + leaf].T[..., None]
            codes, blur = self.screen.encode_queries(offsets)
            codes[:, guests < 0] = np.nan
            values = self.screen.values(codes, self.codes.take(leaf, axis=1)).reshape(-1, size)
            guests = guests.ravel()
            passed, tighter = self._sift(values, radius[guests], blur.ravel(), k)
            np.minimum.at(radius, guests, tighter)
            cells = np.flatnonzero(passed)
            line = cells // size
            to_leaf = (leaf.repeat(seated.shape[1]) - np.arange(len(guests))) * size
            yield self.points.measure(queries, guests[line], self.rows.take(cells + to_leaf[line]))

    def _sift(self, values: Matrix, radius: Vector, blur: Vector, k: int) -> tuple[Matrix, Vector]:
        """Which entries of each line may be among its query's k nearest, and a radius for them."""
        if (radius < np.inf).any():
            passed = values <= self.screen.ceiling(radius, blur)[:, None]
            if np.count_nonzero(passed) <= 3 * k * len(values):
                return passed, radius
        radius = self.screen.tightened(values, radius, blur, k)
        return values <= self.screen.ceiling(radius, blur)[:, None], radius


def _seated(leaf: Indices, query: Indices) -> tuple[Indices, Indices]:
    """Tables of one size, each for queries of one leaf, which then share a matrix product.

    Returns each table's leaf and its queries; −1 is an empty seat.
    """
    order = leaf.argsort()
    leaf, query = leaf[order], query[order]
    per_leaf = len(leaf) // int(np.count_nonzero(leaf[1:] != leaf[:-1]) + 1)
    seats = min(max(per_leaf // 3, 1), 32)
    seat = places(leaf) % seats
    first = seat == 0
    seated = np.full((np.count_nonzero(first), seats), -1)
    seated[first.cumsum() - 1, seat] = query
    return leaf[first], seated
