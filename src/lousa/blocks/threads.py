"""Sharing row blocks among the cores.

The BLAS splits the product of one narrow block poorly, and numpy's elementwise work not at all.
Whole blocks split well, once the BLAS is held to one thread for each. numpy has no call for
that, so it takes the `threads` extra; without it the blocks run in turn.
"""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.util import find_spec
from typing import Any

# The BLAS limit belongs to the process: two callers could each restore the other's value.
_IN_USE = threading.Lock()


@cache
def _blas() -> Any:
    if find_spec("threadpoolctl") is None:
        return None
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


def in_shares[T](task: Callable[[int, int], T], most: int) -> list[T]:
    """`task(i, shares)` for each share i: as many as the BLAS may use threads, up to `most`."""
    if most < 2 or _blas() is None or not _IN_USE.acquire(blocking=False):
        return [task(0, 1)]
    try:
        shares = min(most, min((pool["num_threads"] for pool in _blas().info()), default=1))
        if shares == 1:
            return [task(0, 1)]
        with _blas().limit(limits=1), ThreadPoolExecutor(shares - 1) as pool:
            others = [pool.submit(task, i, shares) for i in range(1, shares)]
            return [task(0, shares), *(other.result() for other in others)]
    finally:
        _IN_USE.release()
