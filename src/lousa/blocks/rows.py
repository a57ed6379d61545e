"""Rows of data, and the loop over their blocks."""

import math
import mmap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Self, cast

import numpy as np

from lousa.arrays import Array, Matrix, Vector
from lousa.blocks.chunks import fold_chunks, is_dask, map_chunks, merged
from lousa.blocks.threads import in_shares
from lousa.errors import NotFiniteError

# A block stays in the cache, is a small part of X, and is worth the cost of a few numpy calls.
_MOST_ENTRIES, _FEWEST_ENTRIES, _FEWEST_BLOCKS = 1 << 18, 1 << 14, 32
_RESIDENT_BYTES = 1 << 26  # Of a mapped file, between two releases of its pages.
_ENTRIES_FOR_A_THREAD = 1 << 20


class Block(NamedTuple):
    """Some rows, all of positive weight. X is float64; nothing here may be written to."""

    X: Matrix
    y: Any = None
    weights: Vector | None = None

    @property
    def weight(self) -> float:
        return float(len(self.X) if self.weights is None else self.weights.sum())


@dataclass(eq=False)
class Rows:
    """X of any real type and layout, with the targets and weights of its rows, if any.

    Entries are not checked: a NaN or an infinity spoils any sum that it enters, so callers
    look at their small summary, and call `require_finite` when that is not finite.
    """

    X: Any
    y: Any = None
    weights: Any = None
    names: tuple[str, ...] | None = None  # Of the columns, when X came from a data frame.
    first: int = 0  # Where these rows start in the user's array.
    roundings: Any = None  # Of each column's own type, when a frame mixed types.

    @property
    def shape(self) -> tuple[int, int]:
        return self.X.shape  # type: ignore[no-any-return]

    def block_size(self, width: int = 0) -> int:
        """The rows in a block, for work that takes `width` floats a row if that is more than d."""
        entries = min(_MOST_ENTRIES, max(_FEWEST_ENTRIES, self.X.nbytes // 8 // _FEWEST_BLOCKS))
        return max(1, int(entries) // max(width, self.shape[1]))

    def fold[S](
        self, summarise: Callable[[Block], S], merge: Callable[[S, S], S], size: int | None = None
    ) -> S:
        """Summarise each block of about `size` rows, and merge the summaries in row order.

        Both functions may run in other threads or processes, and twice: they must not change
        their arguments or share a buffer. Rows of weight zero are left out. Overflow and NaN
        raise no warning.
        """
        size = size or self.block_size()
        if self._is_one_block(size):
            with np.errstate(all="ignore"):
                return summarise(Block(self.X, self.y))
        return self._run(partial(Rows._fold, summarise=summarise, merge=merge, size=size), merge)

    def map(
        self, compute: Callable[[Matrix], Array], then: Callable[[Array], Array] | None = None
    ) -> Any:
        """`then(compute(X))`, block by block; lazy if X is a Dask array.

        `compute` must carry a NaN or an infinity through to its result, as sums and products
        do: that is how one is noticed and refused.
        """
        if is_dask(self.X):
            rows = partial(Rows, names=self.names)
            return map_chunks(lambda first, X: rows(X, first=first)._map(compute, then), self.X)
        return self._map(compute, then, self._most_threads())

    def sample(self, count: int) -> Block:
        """About `count` evenly spaced rows, in memory; all of them if there are no more."""
        if self._is_one_block(count):
            return Block(self.X, self.y)
        step = max(1, self.shape[0] // count)
        spaced = self._slice(slice(None, None, step))
        if is_dask(self.X) or _shared_mapping(self.X):
            # Spaced rows still bring in whole pages, so they are copied and the pages released.
            size = max(1, self.block_size() // step)
            blocks = spaced._run(
                lambda part: [b._replace(X=b.X.copy()) for b in part._blocks(size)], list.__add__
            )
        else:
            blocks = list(spaced._blocks(self.shape[0]))
        if not blocks:  # Every spaced row has weight zero.
            return self.fold(lambda block: block, lambda first, _: first)
        if len(blocks) == 1:
            return blocks[0]
        parts = zip(*blocks, strict=True)
        return Block(*(None if part[0] is None else np.concatenate(part) for part in parts))  # type: ignore[arg-type]

    def load(self) -> Block:
        """Every row of positive weight as one block, copied only if it has to be."""
        return self.sample(self.shape[0])

    def head(self) -> Self:
        """Rows that are cheap to reach: a Dask array's first chunk, or else all of them."""
        if not is_dask(self.X) or self.weights is not None:  # That chunk may weigh nothing.
            return self
        return self._slice(slice(next(size for size in self.X.chunks[0] if size)))

    def require_finite(self) -> None:
        """A pass of its own, which names the first NaN or infinity in X or y."""
        if problem := self._run(Rows._first_not_finite, lambda earlier, _: earlier):
            raise NotFiniteError(problem)

    def _run[S](self, task: Callable[["Rows"], S | None], merge: Callable[[S, S], S]) -> S:
        """`task` on each Dask chunk or each thread's share of the rows, with the results merged."""
        if is_dask(self.X):
            rows = partial(Rows, names=self.names)
            result = fold_chunks(
                lambda first, *arrays: task(rows(*arrays, first=first)),
                merge,
                self.X,
                self.y,
                self.weights,
            )
        elif (most := self._most_threads()) > 1:
            result = merged(merge, in_shares(lambda i, n: task(self._share(i, n)), most))
        else:
            result = task(self)
        return cast(S, result)

    def _fold[S](
        self, summarise: Callable[[Block], S], merge: Callable[[S, S], S], size: int
    ) -> S | None:
        total = None
        with np.errstate(all="ignore"):
            for block in self._blocks(size):
                total = summarise(block) if total is None else merge(total, summarise(block))
        return total

    def _map(
        self,
        compute: Callable[[Matrix], Array],
        then: Callable[[Array], Array] | None,
        threads: int = 1,
    ) -> Array:
        def mapped(part: Rows) -> Array:
            with np.errstate(all="ignore"):
                result = compute(part.X.astype(float, copy=False))
                suspect = not math.isfinite(result.sum())
            if suspect:
                part.require_finite()
            return result if then is None else then(result)

        if len(self.X) <= (size := self.block_size()):
            return mapped(self)
        head = mapped(self._slice(slice(2)))
        whole = np.empty((len(self.X), *head.shape[1:]), head.dtype)

        def fill(share: Rows) -> None:
            for span in share._spans(size):
                part = share._slice(span)
                whole[part.first - self.first :][: len(part.X)] = mapped(part)

        in_shares(lambda i, n: fill(self._share(i, n)), threads)
        return whole

    def _blocks(self, size: int) -> Iterator[Block]:
        for span in self._spans(size):
            X, y, weights = self.X[span], _take(self.y, span), _take(self.weights, span)
            if weights is not None and not weights.all():
                kept = weights > 0
                X, y, weights = X[kept], _take(y, kept), weights[kept]
            if len(X):
                yield Block(X.astype(float, copy=False), y, weights)

    def _spans(self, size: int) -> Iterator[slice]:
        mapping, resident = _shared_mapping(self.X), 0
        row_bytes = max(self.X.strides[0], self.X.itemsize * self.shape[1])
        for start in range(0, len(self.X), size):
            yield slice(start, start + size)
            resident += size * row_bytes
            if mapping and resident >= _RESIDENT_BYTES:
                mapping.madvise(mmap.MADV_DONTNEED)
                resident = 0

    def _is_one_block(self, size: int) -> bool:
        """Whether the rows can go as they are, which spares a small fit a tenth of its time."""
        X = self.X
        return (
            type(X) is np.ndarray and len(X) <= size and self.weights is None and X.dtype == float
        )

    def _most_threads(self) -> int:
        """Two as soon as they pay; more only while their blocks together are a small part of X."""
        worthwhile: int = self.X.size // _ENTRIES_FOR_A_THREAD
        return min(worthwhile, max(2, worthwhile // 4))

    def _share(self, i: int, shares: int) -> Self:
        return self._slice(slice(len(self.X) * i // shares, len(self.X) * (i + 1) // shares))

    def _slice(self, span: slice) -> Self:
        y, weights = _take(self.y, span), _take(self.weights, span)
        return type(self)(self.X[span], y, weights, self.names, self.first + (span.start or 0))

    def _first_not_finite(self) -> str | None:
        for span in self._spans(self.block_size()):
            for name, array in (("X", self.X[span]), ("y", _take(self.y, span))):
                if array is None or array.dtype.kind != "f" or np.isfinite(array).all():
                    continue
                array = array.reshape(len(array), -1)
                row, column = np.argwhere(~np.isfinite(array))[0]
                found = "NaN" if np.isnan(array[row, column]) else "infinity"
                where = f"row {self.first + span.start + row}"
                if name == "X":
                    where += f", column {repr(self.names[column]) if self.names else column}"
                return f"{name} contains {found} at {where}"
        return None


def add[T: tuple[Any, ...]](left: T, right: T) -> T:
    """The merge of summaries that are tuples of sums."""
    return tuple(a + b for a, b in zip(left, right, strict=True))  # type: ignore[return-value]


def _take(array: Any, rows: slice | Array) -> Any:
    return None if array is None else array[rows]


def _shared_mapping(array: object) -> mmap.mmap | None:
    """The mapped file behind `array`, if the system can drop its pages and read them again."""
    while isinstance(array, np.ndarray):
        if isinstance(array, np.memmap) and isinstance(array.base, mmap.mmap):
            # The pages of a copy-on-write map hold the only copy of the user's changes.
            return array.base if array.mode != "c" and hasattr(mmap, "MADV_DONTNEED") else None
        array = array.base
    return None
