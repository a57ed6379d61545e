import logging
import os

import dask.array as da
import numpy as np
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose

from lousa import models

TALL = [
    (models.LinearRegression(), "predict"),
    (models.Ridge(), "predict"),
    (models.Lasso(alpha=0.01), "predict"),
    (models.LogisticRegression(), "predict_proba"),
    (models.PCA(n_components=2), "transform"),
    (models.StandardScaler(), "transform"),
]


@pytest.mark.parametrize(("model", "method"), TALL, ids=[repr(model) for model, _ in TALL])
def test_dask_and_memmap_give_the_answer_in_memory(model, method, hard, tmp_path):
    X, y = hard(600, 4, noise=3)
    y = y > np.median(y) if method == "predict_proba" else y
    expected = getattr(model.fit(X, y), method)(X)

    np.save(tmp_path / "X.npy", X)
    mapped = np.load(tmp_path / "X.npy", mmap_mode="r")
    assert_allclose(getattr(model.fit(mapped, y), method)(mapped), expected, rtol=0, atol=1e-9)

    reads = []
    lazy = da.from_array(X, (250, 3)).map_blocks(lambda x: reads.append(1) or x, meta=X[:0])
    model.fit(lazy, da.from_array(y, 400))
    reads.clear()
    result = getattr(model, method)(lazy)
    assert not reads
    assert_allclose(result.compute(), expected, rtol=0, atol=1e-9)
    assert reads


def test_a_fit_survives_the_end_of_a_worker_process(hard, tmp_path):
    X, y = hard(600, 4)
    (fuse := tmp_path / "fuse").touch()

    def end_worker_once(chunk, block_id):
        if block_id[0] == 5 and fuse.exists():
            fuse.unlink()
            os._exit(1)
        return chunk

    lazy = da.from_array(X, (100, 4)).map_blocks(end_worker_once, meta=X[:0])
    options = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "silence_logs": logging.CRITICAL,
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster):
        coef = models.Ridge().fit(lazy, y).coef_
    assert not fuse.exists()
    assert_allclose(coef, models.Ridge().fit(X, y).coef_, rtol=1e-9)
