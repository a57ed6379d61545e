import tracemalloc

import dask.array as da
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import decomposition
from sklearn.datasets import load_wine

from lousa.blocks import Rows
from lousa.errors import InputError, NotFiniteError, SingularError
from lousa.models import PCA
from lousa.models.base import CertificateWarning
from lousa.models.pca import axes


def planted(rng, n, d, values, mean=5.0):
    """Data whose centred singular values and axes are known."""
    r = len(values)
    U = np.linalg.qr(np.column_stack([np.ones(n), rng.normal(size=(n, r))])).Q[:, 1:]
    V = np.linalg.qr(rng.normal(size=(d, r))).Q
    return mean + U * values @ V.T, V


def measured_residual(X, values, V):
    Z = X - X.mean(axis=0)
    return np.linalg.norm(Z.T @ (Z @ V) / values - V * values, axis=0).max() / values[0]


HARMONIC = 100 / np.arange(1, 201)


@pytest.mark.parametrize(
    ("n", "d", "values", "k", "method"),
    [
        (40, 6, HARMONIC[:6], 3, "SVD"),
        (900, 12, HARMONIC[:12], 12, "Gram"),
        (900, 12, np.logspace(2, -5, 12), 10, "SVD"),
        (300, 220, HARMONIC, 4, "Gram, Lanczos"),
        (900, 220, HARMONIC, 4, "float32 Gram"),
        (900, 220, np.logspace(2, -60, 40), 4, "SVD"),
        (40, 300, HARMONIC[:39], 5, "Gram"),
        (40, 300, np.logspace(2, -5, 12), 10, "SVD"),
    ],
)
def test_each_route_finds_the_planted_axes(rng, n, d, values, k, method):
    X, V = planted(rng, n, d, values)
    model = PCA(k).fit(X)
    assert (model.certificate_.method, model.certificate_.holds) == (method, True)
    np.testing.assert_allclose(model.singular_values_, values[:k], atol=1e-13 * values[0], rtol=0)
    error = np.abs(model.components_ @ V[:, :k]) - np.eye(k)
    assert np.abs(error * values[:k]).max() < 1e-11 * values[0]
    shares = values[:k] ** 2 / (values @ values)
    np.testing.assert_allclose(model.explained_variance_ratio_, shares, atol=1e-13)


def test_lanczos_on_the_data_finds_the_planted_axes(rng):
    X, V = planted(rng, 210, 300, HARMONIC)
    [found] = axes._by_products(Rows(X), 3, passes=30)
    assert found.spectrum.certificate.holds
    np.testing.assert_allclose(np.abs(found.spectrum.vectors), np.abs(V[:, :3]), atol=1e-11)


@pytest.mark.parametrize("decay", [0.3, 1, 2])
def test_the_float32_route_does_not_understate_its_residual(rng, decay):
    X, _ = planted(rng, 900, 220, HARMONIC**decay, mean=0)
    attempts = list(axes._by_rough_gram(Rows(X), 5))
    assert attempts
    for values, V, _, certificate in (attempt.spectrum for attempt in attempts):
        assert measured_residual(X, values, V) <= 2 * certificate.residual


def test_a_repeated_leading_value_is_found_as_often_as_it_occurs(rng):
    values = np.r_[[9] * 5, HARMONIC[20:]]
    X, _ = planted(rng, 900, 220, values)
    np.testing.assert_allclose(PCA(6).fit(X).singular_values_, values[:6], rtol=1e-12)


@given(st.integers(2, 70), st.integers(1, 70), st.integers(0, 70), st.sampled_from([-160, 0, 160]))
def test_all_the_components_rebuild_data_of_any_shape_rank_and_size(n, d, rank, decades):
    rng = np.random.default_rng(n * d)
    X = 3 + rng.normal(size=(n, rank)) @ rng.normal(size=(rank, d))
    model = PCA(whiten=bool(n % 2)).fit(X * 10.0**decades)
    np.testing.assert_allclose(model.components_ @ model.components_.T, np.eye(min(n, d)), 0, 1e-10)
    rebuilt = model.inverse_transform(model.transform(X * 10.0**decades))
    np.testing.assert_allclose(rebuilt / 10.0**decades, X, 0, 1e-9)


@pytest.mark.parametrize("d", [6, 60])
@pytest.mark.parametrize("seed", range(6))
def test_columns_in_any_units_give_uncorrelated_scores_of_the_stated_variance(seed, d):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(400, d)) @ (np.eye(d) + 0.1 * rng.normal(size=(d, d)))
    X *= rng.permutation(np.logspace(-12, 12, d))
    scores = PCA(whiten=True).fit_transform(X)
    np.testing.assert_allclose(np.cov(scores.T), np.eye(d), atol=1e-8)


def test_a_spread_of_a_few_ulps_of_the_mean_is_kept(rng):
    steps = rng.integers(8, size=(2000, 5))
    scores = PCA().fit_transform(2.0**40 + steps * 2.0**-12)
    np.testing.assert_allclose(scores * 2**12, PCA().fit_transform(steps), atol=1e-10)


def test_whitening_does_not_blow_up_a_direction_with_no_variance(rng):
    dummies = np.eye(4)[rng.integers(4, size=3000)]
    model = PCA(whiten=True).fit(dummies)
    assert model.explained_variance_[-1] == 0
    np.testing.assert_allclose(model.transform(dummies).std(0, ddof=1), [1, 1, 1, 0], atol=1e-12)
    with pytest.raises(SingularError, match="no density"):
        model.score(dummies)


@pytest.mark.parametrize("n_components", [None, 4, 0.9999])
@pytest.mark.parametrize("whiten", [False, True])
def test_agrees_with_scikit_learn(n_components, whiten):
    X, _ = load_wine(return_X_y=True)
    ours = PCA(n_components, whiten=whiten).fit(X)
    theirs = decomposition.PCA(n_components, whiten=whiten, svd_solver="full").fit(X)
    for name in (name for name in vars(theirs) if name.endswith("_")):
        np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), 1e-9, 1e-11)
    scores = theirs.transform(X)
    np.testing.assert_allclose(ours.transform(X), scores, 0, 1e-9)
    np.testing.assert_allclose(ours.inverse_transform(scores), theirs.inverse_transform(scores))
    # Under `whiten`, scikit-learn's covariance is not that of the data.
    theirs.whiten = False
    np.testing.assert_allclose(ours.get_covariance(), theirs.get_covariance(), 1e-9, 1e-9)
    np.testing.assert_allclose(ours.get_precision(), theirs.get_precision(), 1e-7, 1e-9)
    np.testing.assert_allclose(ours.score_samples(X), theirs.score_samples(X), 1e-8)


@pytest.mark.parametrize(("d", "values"), [(220, HARMONIC), (8, np.logspace(2, -2, 8))])
def test_a_memmap_and_a_dask_array_give_the_answer_in_memory(rng, tmp_path, d, values):
    X, _ = planted(rng, 1000, d, values)
    expected = PCA(8).fit(X)
    np.save(tmp_path / "X.npy", X)
    for big in (np.load(tmp_path / "X.npy", mmap_mode="r"), da.from_array(X, (300, 100))):
        model = PCA(8).fit(big)
        np.testing.assert_allclose(model.components_, expected.components_, 0, 1e-9)
        scores = model.transform(big)
        assert isinstance(scores, da.Array) == isinstance(big, da.Array)
        np.testing.assert_allclose(np.asarray(scores), expected.transform(X), 0, 1e-9)


def test_tall_data_are_not_copied(rng):
    X = rng.normal(size=(60_000, 30)) * np.logspace(0, -9, 30)
    tracemalloc.start()
    PCA().fit(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes / 4


def test_a_missed_tolerance_warns(rng, monkeypatch):
    monkeypatch.setattr(axes, "TOLERANCE", 1e-20)
    with pytest.warns(CertificateWarning, match="missed the tolerance"):
        PCA().fit(rng.normal(size=(9, 3)))


@pytest.mark.parametrize("shape", [(9, 3), (3000, 9), (900, 220), (30, 200)])
@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_every_route_refuses_what_is_not_finite(rng, shape, value):
    X = rng.normal(size=shape)
    X[7, 2] = value
    with pytest.raises(NotFiniteError, match="row 7, column 2"):
        PCA(2).fit(X)


@pytest.mark.parametrize("n_components", [0, 4, 1.0, -0.5, True, "mle"])
def test_an_impossible_number_of_components_is_refused(n_components):
    with pytest.raises(InputError, match="n_components"):
        PCA(n_components).fit(np.eye(3))
