"""The tall estimators beyond memory. Words select the tables: cluster, memory, time.

`memory` and `time` write a 2.6 GB file in the temporary folder, and delete it.
"""

import logging
import os
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
from harness import duration, print_table
from workloads import classification, regression

from lousa import models
from lousa.arrays import Array, Matrix

ROWS, COLUMNS, CHUNK = 3_250_000, 100, 50_000
MODELS = {
    "LinearRegression": {},
    "Ridge": {},
    "Lasso": {"alpha": 0.01},
    "LogisticRegression": {},
    "PCA": {"n_components": 5},
    "StandardScaler": {},
}


def fit(name: str, X: Any, y: Any, labels: Any) -> Any:
    model = getattr(models, name)(**MODELS[name])
    return model.fit(X, labels if name == "LogisticRegression" else y)


def outputs(model: Any, X: Any) -> Any:
    methods = ("predict_proba", "predict", "transform")
    return next(getattr(model, name) for name in methods if hasattr(model, name))(X)


def end_worker_once(chunk: Matrix, fuse: Path, block_id: tuple[int, ...]) -> Matrix:
    """The worker that reaches the last chunk while `fuse` exists dies, with all that it holds."""
    if block_id[0] == 7 and fuse.exists():
        fuse.unlink()
        os._exit(1)
    return chunk


def cluster(folder: Path) -> None:
    import dask.array as da
    from distributed import Client, LocalCluster

    X, y = regression("hard", 40_000, 20)
    labels = classification("hard", 40_000, 20)[1]
    fuse, rows = folder / "fuse", []
    lazy = da.from_array(X, (5000, 20)).map_blocks(end_worker_once, fuse, meta=X[:0])
    options = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "silence_logs": logging.CRITICAL,
    }
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as workers,
        Client(workers) as client,
    ):
        for name in MODELS:
            expected, row = outputs(fit(name, X, y, labels), X), [name]
            for ended in (False, True):
                client.wait_for_workers(2)
                if ended:
                    fuse.touch()
                model = fit(name, lazy, da.from_array(y, 5000), da.from_array(labels, 5000))
                if fuse.exists():
                    raise RuntimeError("no worker was ended during the fit")
                gap = np.abs(outputs(model, lazy).compute() - expected).max() / expected.std()
                row.append(f"{gap:.0e}")
            rows.append(row)
    print_table(["Against memory", "Two worker processes", "One ended mid-fit"], rows)


def write(folder: Path) -> None:
    """Copies of one hard chunk, each stretched a little, which are quick to make."""
    X, y = regression("hard", CHUNK, COLUMNS)
    with (folder / "X").open("wb") as file:
        for stretch in np.linspace(1, 1.01, ROWS // CHUNK):
            (X * stretch).tofile(file)
    noise = np.random.default_rng(0).normal(size=ROWS)
    np.save(folder / "y.npy", np.tile(y, ROWS // CHUNK) + noise)


def read_chunk(path: Path, block_id: tuple[int, ...]) -> Matrix:
    entries = CHUNK * COLUMNS
    return np.fromfile(path, count=entries, offset=8 * entries * block_id[0]).reshape(CHUNK, -1)


def opened(folder: Path, store: str) -> tuple[Any, Array, Array]:
    y = np.load(folder / "y.npy")
    if store == "memmap":
        return np.memmap(folder / "X", float, "r", shape=(ROWS, COLUMNS)), y, y > 3
    import dask.array as da

    chunks = ((CHUNK,) * (ROWS // CHUNK), (COLUMNS,))
    return da.map_blocks(read_chunk, folder / "X", chunks=chunks, meta=np.empty((0, 0))), y, y > 3


def peak_megabytes(folder: Path, store: str, name: str) -> float:
    fit(name, *opened(folder, store))
    # `ru_maxrss` would start from the parent's peak. Linux counts in KiB.
    status = Path("/proc/self/status").read_text("utf-8")
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def memory(folder: Path) -> None:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        rows = [
            [
                name,
                *(
                    f"{fresh.submit(peak_megabytes, folder, store, name).result():.0f} MB"
                    for store in ("memmap", "dask")
                ),
            ]
            for name in MODELS
        ]
    print_table(["Peak resident memory, 2.6 GB of X", "memmap", "Dask, 40 MB chunks"], rows)


def timing(folder: Path) -> None:
    data, rows = opened(folder, "memmap"), []
    for name in MODELS:
        seconds = []
        for n in (ROWS // 10, ROWS // 10, ROWS):  # The first call warms up.
            start = time.perf_counter()
            fit(name, *(array[:n] for array in data))
            seconds.append(time.perf_counter() - start)
        rows.append([name, *map(duration, seconds[1:]), f"{seconds[2] / seconds[1]:.1f}x"])
    print_table(["Fit on a memmap", f"{ROWS // 10} rows", f"{ROWS} rows", "Growth"], rows)


if __name__ == "__main__":
    tables = {"cluster": cluster, "memory": memory, "time": timing}
    with tempfile.TemporaryDirectory() as scratch:
        for word in sys.argv[1:] or tables:
            if word != "cluster" and not Path(scratch, "X").exists():
                write(Path(scratch))
            tables[word](Path(scratch))
