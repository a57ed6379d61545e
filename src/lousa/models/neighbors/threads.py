"""Independent pieces of numpy work, on several cores."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

# Threads take turns at the interpreter between numpy calls, so more would only wait.
_MOST_THREADS = 4


def in_threads[T](work: Callable[[T], None], pieces: Iterable[T]) -> None:
    pieces = list(pieces)
    if len(pieces) == 1:
        work(pieces[0])
        return
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        list(pool.map(work, pieces))  # Reading the results raises a worker's error here.
