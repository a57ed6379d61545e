import dask.array as da
import numpy as np
import pandas as pd
import pytest
from sklearn import preprocessing

from lousa.errors import NotFiniteError
from lousa.models import StandardScaler


@pytest.mark.parametrize("with_mean", [True, False])
@pytest.mark.parametrize("with_std", [True, False])
def test_agrees_with_scikit_learn(rng, with_mean, with_std):
    X, weights = rng.normal(3, [1, 50, 0], (60, 3)), rng.integers(4, size=60)
    settings = {"with_mean": with_mean, "with_std": with_std}
    ours = StandardScaler(**settings).fit(X, sample_weight=weights)
    theirs = preprocessing.StandardScaler(**settings).fit(X, sample_weight=weights)
    for name in ("mean_", "var_", "scale_"):
        if (expected := getattr(theirs, name)) is None:
            assert getattr(ours, name) is None
        else:
            np.testing.assert_allclose(getattr(ours, name), expected, rtol=1e-12, atol=1e-25)
    assert ours.n_samples_seen_ == weights.sum()
    np.testing.assert_allclose(ours.transform(X), theirs.transform(X), atol=1e-12)
    np.testing.assert_allclose(ours.inverse_transform(ours.transform(X)), X, atol=1e-12)


def test_neither_unit_nor_offset_changes_the_scores(rng):
    steps = rng.integers(8, size=(500, 1))
    X = steps * [2.0**-12, 1e160, 1e-160, 0] + [2.0**40, 0, 0, 0.1]
    expected = (steps - steps.mean()) / steps.std() * [1, 1, 1, 0]
    np.testing.assert_allclose(StandardScaler().fit_transform(X), expected, rtol=1e-11)


def test_rows_may_come_in_parts_or_from_dask(rng):
    X = rng.normal(1e6, 2, (300, 3))
    expected = StandardScaler().fit_transform(X)
    in_parts = StandardScaler().partial_fit(X[:7]).partial_fit(X[7:])
    assert in_parts.n_samples_seen_ == 300
    np.testing.assert_allclose(in_parts.transform(X), expected, atol=1e-12)
    lazy = StandardScaler().fit_transform(da.from_array(X, (70, 2)))
    np.testing.assert_allclose(lazy.compute(), expected, atol=1e-12)


def test_a_frame_keeps_its_names_index_and_float32():
    frame = pd.DataFrame({"a": [1, 3], "b": [5, 5]}, index=["x", "y"], dtype=np.float32)
    scaled = StandardScaler().set_output(transform="pandas").fit_transform(frame)
    expected = pd.DataFrame({"a": [-1, 1], "b": [0, 0]}, index=["x", "y"], dtype=np.float32)
    pd.testing.assert_frame_equal(scaled, expected)


def test_a_refused_part_leaves_the_fit_as_it_was():
    scaler = StandardScaler().fit([[1.0], [3.0]])
    with pytest.raises(NotFiniteError, match="NaN at row 1"):
        scaler.partial_fit([[9.0], [np.nan]])
    assert (scaler.mean_.tolist(), scaler.n_samples_seen_) == ([2], 2)
