"""The Dask graphs of a fold and a map. Dask is imported only by those who pass its arrays."""

import sys
from collections.abc import Callable, Iterable
from functools import partial, reduce
from itertools import accumulate, batched
from typing import Any

import numpy as np

from lousa.arrays import Array, Matrix

_MERGED_AT_ONCE = 4  # Summaries that one task holds.


def is_dask(array: object) -> bool:
    module = sys.modules.get("dask.array")
    return module is not None and isinstance(array, module.Array)


def merged[S](merge: Callable[[S, S], S], results: Iterable[S | None]) -> S | None:
    """The results merged in order. None stands for rows that had nothing to add."""
    present = [result for result in results if result is not None]
    with np.errstate(all="ignore"):
        return reduce(merge, present) if present else None


def fold_chunks[S](
    task: Callable[..., S | None], merge: Callable[[S, S], S], X: Any, *beside: Any
) -> S | None:
    """`task(first row, X, *beside)` on each chunk of whole rows, merged in a tree."""
    import dask.array as da
    from dask.delayed import delayed

    sizes = X.chunks[0]

    def chunks(array: Any) -> Any:
        if array is None:
            return [None] * len(sizes)
        shape = (sizes, *array.shape[1:])
        if not is_dask(array):
            array = da.from_array(array, shape, name=False)  # type: ignore[no-untyped-call]
        return array.rechunk(shape).to_delayed().ravel()

    starts = accumulate(sizes[:-1], initial=0)
    on_chunk, on_group = delayed(task), delayed(partial(merged, merge))
    level = [on_chunk(*part) for part in zip(starts, *map(chunks, (X, *beside)), strict=True)]
    while len(level) > 1:
        level = [on_group(group) for group in batched(level, _MERGED_AT_ONCE)]
    result: S | None = level[0].compute()
    return result


def map_chunks(task: Callable[[int, Matrix], Array], X: Any) -> Any:
    """The lazy array of `task(first row, X)` on each chunk of whole rows."""
    empty = task(0, np.zeros((1, X.shape[1])))[:0]
    starts = list(accumulate(X.chunks[0], initial=0))

    def on_chunk(chunk: Matrix, block_id: tuple[int, ...]) -> Array:
        return task(starts[block_id[0]], chunk) if len(chunk) else empty

    return X.rechunk({1: -1}).map_blocks(
        on_chunk,
        chunks=(X.chunks[0], *((size,) for size in empty.shape[1:])),
        drop_axis=[1] if empty.ndim == 1 else [],
        meta=empty,
    )
