import operator
import threading
import tracemalloc
from fractions import Fraction

import dask.array as da
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from threadpoolctl import threadpool_info, threadpool_limits

from lousa.blocks import Rows, rows
from lousa.blocks.threads import in_shares, one_blas_thread
from lousa.errors import NotFiniteError
from lousa.linalg.doubled import Sliced
from lousa.linalg.gram import centred_gram, centred_root
from lousa.linalg.scaling import Moments, moments
from lousa.models import LinearRegression, Ridge, RidgeCV


@pytest.fixture(params=["array", "threads", "memmap", "dask"])
def store(request, tmp_path, monkeypatch):
    """Each way of holding X, with limits lowered so that small data meet them."""
    monkeypatch.setattr(rows, "_FEWEST_ENTRIES", 30)
    monkeypatch.setattr(rows, "_RESIDENT_BYTES", 100)
    if request.param == "threads":
        monkeypatch.setattr(rows, "_ENTRIES_FOR_A_THREAD", 50)

    def stored(X):
        if request.param == "dask":
            return da.from_array(X, chunks=((0, 7, 0, 20, 1, 30, len(X) - 58), 2))
        if request.param == "memmap":
            np.save(tmp_path / "X.npy", X)
            return np.load(tmp_path / "X.npy", mmap_mode="r")
        return X

    with threadpool_limits(2):
        yield stored


def test_a_fold_sees_each_row_of_positive_weight_once_and_in_order(store):
    X, weights = np.arange(300).reshape(100, 3), np.arange(100.0) // 10 % 2
    blocks = Rows(store(X), X[:, 0], weights).fold(lambda block: [block], operator.add)
    assert {block.X.dtype for block in blocks} == {np.dtype(float)}
    for seen, whole in zip(zip(*blocks, strict=True), (X, X[:, 0], weights), strict=True):
        assert_array_equal(np.concatenate(seen), whole[weights > 0])


def test_a_map_keeps_the_order_and_names_a_bad_entry(store, rng):
    X = rng.normal(size=(100, 3))
    assert_array_equal(
        Rows(store(X)).map(np.negative, lambda Z: Z.argmax(axis=1)), X.argmin(axis=1)
    )
    X[83, 2] = np.nan
    with pytest.raises(NotFiniteError, match="NaN at row 83, column 2"):
        np.asarray(Rows(store(X)).map(np.negative))
    with pytest.raises(NotFiniteError, match="NaN at row 83, column 2"):
        centred_gram(Rows(store(X)))


def test_moments_at_any_magnitude(store, rng):
    Z, weights = rng.integers(-99, 99, (100, 4)), rng.random(100)
    units, offsets = np.array([2.0**1000, 2.0**-1000, 1, 0]), np.array([0, 0, 1e15, 0.1])
    found = moments(Rows(store(Z * units + offsets), None, weights))
    mean = np.average(Z, axis=0, weights=weights)
    deviation = np.average((Z - mean) ** 2, axis=0, weights=weights) ** 0.5
    assert_allclose(found.mean, mean * units + offsets, rtol=1e-13)
    assert_allclose(found.deviation, deviation * units, rtol=1e-13)


def test_moments_merge_across_the_whole_range():
    found = Rows(np.array([[-1.5e308], [1.5e308]])).fold(Moments.of, Moments.merge, 1)
    assert (found.mean[0], found.deviation[0]) == (0, pytest.approx(1.5e308))


def test_the_root_keeps_singular_values_that_the_gram_matrix_loses(store, rng):
    values = np.logspace(0, -12, 5)
    U, V = np.linalg.qr(rng.normal(size=(100, 5))).Q, np.linalg.qr(rng.normal(size=(5, 5))).Q
    X, y, beta = U * values @ V, rng.normal(size=100), rng.normal(size=5)
    data = Rows(store(X), y)
    R, qty, rss = centred_root(data, centred_gram(data, centre=False))
    assert_allclose(np.linalg.svd(R, compute_uv=False), values, rtol=1e-10, atol=1e-15)
    assert np.sum((R @ beta - qty[:, 0]) ** 2) + rss == pytest.approx(np.sum((X @ beta - y) ** 2))


def test_a_misleading_sample_costs_no_digits(rng):
    X, weights = 1e8 + rng.normal(size=(1280, 1)), np.ones(1280)
    X[::5], weights[::5] = 0, 1e-30  # Just the rows that are sampled.
    kept = X[weights == 1] - 1e8
    assert centred_gram(Rows(X, None, weights)).xx == pytest.approx(kept.var() * len(kept), 1e-11)


@pytest.mark.parametrize("model", [LinearRegression, Ridge, RidgeCV])
def test_every_store_gives_the_same_fit(model, store, hard):
    X, y = hard(100, 4)
    X, weights = np.column_stack([X, X[:, 1] + X[:, 2]]), np.arange(100) % 3
    expected, fit = model().fit(X, y, weights), model().fit(stored := store(X), y, weights)
    assert_allclose(fit.coef_, expected.coef_, rtol=1e-10)
    assert isinstance(fit.predict(stored), da.Array) == isinstance(stored, da.Array)
    assert fit.score(stored, y) == pytest.approx(expected.score(X, y))


def test_a_sample_of_a_file_holds_none_of_its_pages(tmp_path):
    np.save(tmp_path / "X.npy", np.arange(100.0)[:, None])
    X = np.load(tmp_path / "X.npy", mmap_mode="r")
    sample = Rows(X).sample(4).X
    assert sample[:, 0].tolist() == [0, 25, 50, 75]
    assert not np.shares_memory(sample, X)


def test_changes_to_a_copy_on_write_map_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(rows, "_RESIDENT_BYTES", 1)
    np.save(tmp_path / "X.npy", np.zeros((5000, 2)))
    X = np.load(tmp_path / "X.npy", mmap_mode="c")
    X += 1
    assert moments(Rows(X)).mean.tolist() == X.min(axis=0).tolist() == [1, 1]


@pytest.mark.parametrize(("dtype", "order"), [(float, "C"), (np.float32, "F")])
def test_a_tall_fit_takes_under_a_quarter_of_x(dtype, order, rng):
    X, y = np.array(rng.random((100_000, 20)), dtype, order=order), rng.random(100_000)
    LinearRegression().fit(X, y)
    tracemalloc.start()
    for model in (LinearRegression(), RidgeCV()):
        model.fit(X, y, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes / 4


def test_the_blas_gets_its_threads_back_even_after_an_error():
    def task(i, shares):
        seen.add((threading.get_ident(), shares, len(in_shares(lambda *_: 0, 2))))
        return 1 / (i - 1)

    seen = set()
    with threadpool_limits(2):
        before = threadpool_info()
        with pytest.raises(ZeroDivisionError), one_blas_thread():
            in_shares(task, 8)
        assert threadpool_info() == before
    assert [share[1:] for share in seen] == [(2, 1), (2, 1)]


def test_sliced_products_keep_twenty_five_digits(rng):
    A, x = rng.uniform(-1, 1, (3, 200)), rng.normal(size=(200, 1))
    exact = np.frompyfunc(Fraction, 1, 1)
    high, low = Sliced.of(A).times(x, 0.0)
    assert abs(exact(high) + exact(low) - exact(A) @ exact(x)).max() < 1e-24
