"""The last word in every search: exact distances, ordered with ties to the lower row."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol, Self

import numpy as np

from lousa.arrays import EPSILON, Array, Indices, Matrix, Vector
from lousa.blocks.threads import in_shares
from lousa.linalg.distances import lengths

_DIFFERENCES = 1 << 16  # Coordinates subtracted at once: they stay in the cache.
_QUICK = 1 << 18  # Coordinates that are subtracted in about a third of a millisecond.
_COORDINATES_PER_PAIR = 10  # What a pair costs besides its own.


def slices(count: int, most: int) -> list[slice]:
    """Cut range(count) into the fewest even parts of at most `most`, or else of one."""
    parts = -(-count // max(most, 1))
    return [slice(count * i // parts, count * (i + 1) // parts) for i in range(parts)]


def in_parts(work: Callable[[slice], None], count: int, least: int, most: int) -> None:
    """`work` on slices of range(count), of at most `most`. A thread gets at least `least`."""

    def share(i: int, shares: int) -> None:
        start, stop = count * i // shares, count * (i + 1) // shares
        for part in slices(stop - start, most):
            work(slice(start + part.start, start + part.stop))

    in_shares(share, count // least)


def places(groups: Indices) -> Indices:
    """0, 1, 2, … within each run of the ascending `groups`."""
    sizes = np.bincount(groups)
    return np.arange(len(groups)) - np.repeat(sizes.cumsum() - sizes, sizes)


class Pairs(NamedTuple):
    """A ragged table: each entry joins a query to a row, with a value that is not negative."""

    query: Indices
    row: Indices
    value: Vector

    @classmethod
    def join(cls, parts: Iterable[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, mask: Array) -> "Pairs":
        return self.at(mask.nonzero()[0])

    def at(self, positions: Indices) -> "Pairs":
        return Pairs(self.query[positions], self.row[positions], self.value[positions])

    def order(self) -> Indices:
        """The positions, sorted by query, then value, then row.

        Floats that are not negative sort as their bits do, so one integer holds the query, the
        leading bits of the value and the position. That sorts ten times faster than `lexsort`,
        which is left with the entries that the leading bits do not tell apart.
        """
        low = len(self.query).bit_length()
        high = int(self.query.max(initial=0)).bit_length()
        keys = self.value.astype(float, copy=False).view(np.int64) >> (high + low) << low
        keys |= self.query << (63 - high)
        keys |= np.arange(len(keys))
        keys.sort()
        order, leading = keys & ((1 << low) - 1), keys >> low
        same = leading[1:] == leading[:-1]
        if same.any():
            unsure = np.flatnonzero(np.append(same, False) | np.append(False, same))
            entries = order[unsure]
            by = self.row[entries], self.value[entries], leading[unsure]
            order[unsure] = entries[np.lexsort(by)]
        return np.asarray(order)

    def best(self, k: int) -> tuple[Indices, "Neighbors"]:
        """The queries that appear, and the first k entries of each; a missing one is infinite."""
        sizes = np.bincount(self.query)
        present, place = np.flatnonzero(sizes), np.arange(k)
        starts = (sizes.cumsum() - sizes)[present, None]
        first = self.order().take(starts + place, mode="clip")
        values = self.value.take(first)
        values[place >= sizes[present, None]] = np.inf
        return present, Neighbors(values, self.row.take(first))


class Neighbors(NamedTuple):
    """For each query, its k nearest rows and their distances, nearest first."""

    distances: Matrix
    rows: Indices

    @classmethod
    def unknown(cls, queries: int, k: int) -> Self:
        return cls(np.full((queries, k), np.inf), np.zeros((queries, k), np.intp))

    def put(self, queries: slice | Indices, found: "Neighbors") -> None:
        self.distances[queries], self.rows[queries] = found

    def admit(self, offered: Pairs) -> None:
        """Keep the k nearest among the neighbours held and the `offered`, which must be new."""
        k = self.rows.shape[1]
        if (self.distances[:, 0] < np.inf).any():
            query, row, distance = offered
            last, last_row = self.distances[:, -1][query], self.rows[:, -1][query]
            offered = offered.where((distance < last) | (distance == last) & (row < last_row))
            query = np.flatnonzero(np.bincount(offered.query))
            held = Pairs(query.repeat(k), self.rows[query].ravel(), self.distances[query].ravel())
            offered = Pairs.join([held, offered])
        self.put(*offered.best(k))


def quick(queries: int, rows: int, columns: int) -> bool:
    """Whether comparing every pair costs less than setting out to rule some out."""
    return queries * rows * (columns + _COORDINATES_PER_PAIR) <= _QUICK


class Search(Protocol):
    def nearest(self, queries: Matrix, k: int) -> Neighbors: ...


class Points(NamedTuple):
    """The rows to be searched, in C order, under one of the norms. The plainest `Search`."""

    X: Matrix
    norm: str
    largest: float  # No coordinate that is searched has a greater magnitude.

    def measure(self, queries: Matrix, query: Indices, row: Indices) -> Pairs:
        """The given pairs with their distances, from differences of coordinates in float64."""
        distances = np.empty(len(row))
        for part in slices(len(row), _DIFFERENCES // self.X.shape[1]):
            differences = queries.take(query[part], axis=0)
            differences -= self.X.take(row[part], axis=0)
            if len(differences) == 1:  # numpy sums a long row in another order when it is alone.
                differences = differences.repeat(2, axis=0)
            distances[part] = lengths(differences, self.norm)[: part.stop - part.start]
        return Pairs(query, row, distances)

    def nearest(self, queries: Matrix, k: int) -> Neighbors:
        """Compare every row in float64, for a few queries at a time."""
        parts = slices(len(queries), _DIFFERENCES // self.X.size)
        if len(parts) == 1:
            return self._nearest_of_few(queries, k)
        found = Neighbors.unknown(len(queries), k)
        for part in parts:
            found.put(part, self._nearest_of_few(queries[part], k))
        return found

    def _nearest_of_few(self, queries: Matrix, k: int) -> Neighbors:
        n, d = self.X.shape
        tables = [self._sums(queries, self.X[rows]) for rows in slices(n, _DIFFERENCES // d)]
        table = np.concatenate(tables, axis=1) if tables[1:] else tables[0]
        kth = np.partition(table, k - 1, axis=1)[:, k - 1 : k]
        # These sums round otherwise than those of `measure`, and squares may leave the range.
        ceiling = np.where(kth < 1e307, kth, np.inf) * (1 + 4 * d * EPSILON) + 1e-300
        (close,) = (table <= ceiling).ravel().nonzero()
        query = close // n
        _, row, distance = self.measure(queries, query, close - n * query)
        # Both sorts are stable, so ties keep the order of rows.
        if len(close) == k * len(queries):
            nearest = distance.reshape(-1, k).argsort(kind="stable") + k * query[::k, None]
        else:
            nearest = np.lexsort((distance, query))[places(query) < k].reshape(-1, k)
        return Neighbors(distance.take(nearest), row.take(nearest))

    def _sums(self, queries: Matrix, X: Matrix) -> Matrix:
        """Every distance, or its square. The coordinates come first, so that loops are long."""
        gaps = np.subtract(queries.T[:, :, None], X.T.copy()[:, None], order="C")
        if self.norm == "l2":
            return np.asarray(np.einsum("iqn,iqn->qn", gaps, gaps))
        np.abs(gaps, out=gaps)
        return np.asarray(gaps.sum(axis=0) if self.norm == "l1" else gaps.max(axis=0))
