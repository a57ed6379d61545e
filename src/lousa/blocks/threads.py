"""Sharing row blocks among the cores.

The BLAS splits the product of one narrow block poorly, and numpy's elementwise work not at all.
Whole blocks split well, once the BLAS is held to one thread for each. numpy has no call for
that, so it takes the `threads` extra; without it the blocks run in turn.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from typing import Any

# The BLAS limit belongs to the process: two holders could each restore the other's value.
_LIMITING = threading.Lock()


class _Spare(threading.local):
    cores = 1  # Taken from the BLAS by this thread, and not yet shared out.


_SPARE = _Spare()


@cache
def _blas() -> Any:
    if find_spec("threadpoolctl") is None:
        return None
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Keep the BLAS's cores for `in_shares`.

    Worth holding from one fold to the next: after a threaded call the BLAS's idle threads spin
    for a tenth of a second, on the cores that the next fold needs.
    """
    if _blas() is None or not _LIMITING.acquire(blocking=False):
        yield
        return
    try:
        _SPARE.cores = min((pool["num_threads"] for pool in _blas().info()), default=1)
        with _blas().limit(limits=1):
            yield
    finally:
        _SPARE.cores = 1
        _LIMITING.release()


def in_shares[T](task: Callable[[int, int], T], most: int) -> list[T]:
    """`task(i, shares)` for each share i: as many as the BLAS may use threads, up to `most`."""
    if most < 2:
        return [task(0, 1)]
    with one_blas_thread():
        cores, _SPARE.cores = _SPARE.cores, 1
        try:
            shares = min(most, cores)
            with ThreadPoolExecutor(shares) as pool:
                others = [pool.submit(task, i, shares) for i in range(1, shares)]
                return [task(0, shares), *(other.result() for other in others)]
        finally:
            _SPARE.cores = cores
