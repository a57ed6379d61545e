import pickle
import warnings
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from lousa.errors import InputError
from lousa.models import LinearRegression, Ridge
from lousa.models.base import CertificateWarning
from lousa.models.linear import float32


def model(alpha, **options):
    return Ridge(alpha, **options) if alpha else LinearRegression(**options)


@pytest.mark.parametrize("shape", [(40, 4), (60, 15), (4200, 7), (8, 20), (1, 3)], ids=str)
@pytest.mark.parametrize("alpha", [0, 2.5])
@pytest.mark.parametrize(("weighted", "intercept"), [(False, True), (True, True), (True, False)])
def test_matches_the_exact_solution(shape, alpha, weighted, intercept, hard, rng, exact, estimates):
    X, y = hard(*shape)
    weights = np.append(2, rng.choice([0, 0.5, 3], len(X) - 1)) if weighted else None
    fit = model(alpha, fit_intercept=intercept).fit(X, y, weights)
    assert_allclose(estimates(fit), exact(X, y, alpha, weights, intercept), rtol=1e-9, atol=1e-13)
    assert fit.certificate_.holds


@pytest.mark.parametrize("noise", [0, 1e-3, 1e4])
@pytest.mark.parametrize("degree", [2, 5, 10])
def test_small_polynomial_fits_keep_thirteen_digits(degree, noise, rng, exact, estimates):
    X = rng.uniform(-9, -3, (80, 1)) ** np.arange(1, degree + 1)
    y = 1 + X.sum(axis=1) + noise * rng.normal(size=80)
    assert_allclose(estimates(LinearRegression().fit(X, y)), exact(X, y), rtol=1e-13)


@pytest.mark.parametrize("closeness", [1e-3, 1e-6, 1e-9])
def test_large_ill_conditioned_fits_are_as_good_as_qr(closeness, rng, exact):
    X = rng.normal(size=(9000, 1)) + closeness * rng.normal(size=(9000, 3))
    y = X @ [1, -2, 3]
    fit = LinearRegression().fit(X, y)
    assert fit.rank_ == 3
    assert_allclose(fit.coef_, exact(X, y)[1:], rtol=1e-15 / closeness)


@pytest.mark.parametrize("trouble", [None, "weights", "tiny", "huge", "collinear"])
def test_a_float32_gram_matrix_costs_the_coefficients_nothing(trouble, rng, monkeypatch, estimates):
    X = rng.normal(size=(700, 60)) + 100
    y = X.sum(axis=1) + rng.normal(size=700)
    X[:, 0] = {"collinear": X[:, 1] + 1e-3 * X[:, 0]}.get(trouble, X[:, 0])
    X[:, 0] *= {"tiny": 1e-47, "huge": 1e30}.get(trouble, 1)
    weights = rng.random(700) if trouble == "weights" else None
    expected = LinearRegression().fit(X, y, weights)
    monkeypatch.setattr(float32, "_FEWEST_COLUMNS", 1)
    fit = LinearRegression().fit(X, y, weights)
    assert_allclose(estimates(fit), estimates(expected), rtol=1e-10)
    stderrs = [model.summary().coefficients["x9"].stderr for model in (fit, expected)]
    assert stderrs[0] == pytest.approx(stderrs[1], rel=1e-5)
    assert (stderrs[0] == stderrs[1]) == (trouble not in (None, "weights"))


def test_a_close_large_fit_measures_its_noise_on_the_data(rng):
    X, noise = rng.normal(size=(20_000, 3)), 1e-9 * rng.normal(size=20_000)
    fit = LinearRegression().fit(X, X @ [1, 2, 3] + noise)
    assert fit.summary().residual_sd == pytest.approx(noise.std(), rel=1e-3)


@pytest.mark.parametrize("shape", [(50, 3), (5, 9)], ids=str)
@pytest.mark.parametrize("size", [1e160, 2e-162, 1e-300, 1e300])
def test_extreme_magnitudes(shape, size, rng):
    X, y = rng.normal(size=shape), rng.normal(size=shape[0])
    plain, fit = LinearRegression().fit(X, y), LinearRegression().fit(X * size, y * size)
    assert_allclose(fit.coef_, plain.coef_, rtol=1e-11)
    assert fit.score(X * size, y * size) == pytest.approx(plain.score(X, y))


def test_a_tiny_column_that_the_sample_misses_is_not_taken_for_constant(rng):
    X = np.column_stack([rng.normal(size=5000), np.zeros(5000)])
    X[[1, 2], 1] = 1e-170, -1e-170
    fit = LinearRegression().fit(X, X @ [1, 1e170])
    assert_allclose(fit.coef_, [1, 1e170])


def test_coefficients_past_float64_are_refused(rng):
    with pytest.raises(InputError, match="too large for float64"):
        LinearRegression().fit(rng.normal(size=(9, 2)) * 1e-200, rng.normal(size=9) * 1e200)


def test_rows_of_weight_zero_have_no_effect(hard, estimates):
    X, y = hard(3000, 4)
    kept = np.arange(3000) % 11 != 0  # The evenly spaced sample sees none of these.
    expected = estimates(LinearRegression().fit(X[kept], y[kept]))
    X[~kept], y[~kept] = 1e15, -1e15
    assert_allclose(estimates(LinearRegression().fit(X, y, kept)), expected, rtol=1e-12)


@pytest.mark.parametrize("shape", [(50, 4), (6, 10), (3000, 5)], ids=str)
@pytest.mark.parametrize("alpha", [0, 1])
def test_targets_are_fitted_apart(shape, alpha, hard):
    X, y = hard(*shape)
    Y = np.column_stack([y, 1e12 * X[:, 0], np.full(len(y), 0.1)])
    fit = model(alpha).fit(X, Y)
    assert fit.coef_.shape == (3, shape[1])
    for column, predicted in zip(Y.T, fit.predict(X).T, strict=True):
        assert_allclose(predicted, model(alpha).fit(X, column).predict(X), rtol=1e-8)


@pytest.mark.parametrize("alpha", [0, 1e-9, 1])
def test_collinear_columns_get_the_shortest_coefficients(alpha, rng, exact, estimates):
    Z = rng.integers(-99, 99, (30, 4)) * 2.0 ** np.array([-27, 0, 0, 27])
    X = np.column_stack([Z, 4 * Z[:, 1], Z[:, 3], np.full(30, 0.1)])
    y = rng.normal(size=30)
    assert_allclose(estimates(model(alpha).fit(X, y)), exact(X, y, alpha), rtol=1e-9, atol=1e-99)


def test_the_fit_comes_before_shortness(rng):
    large, small = rng.integers(1000, size=(2, 50)) * [[2.0**36], [1]]
    X = np.column_stack([large, small, large + small])
    assert_allclose(LinearRegression().fit(X, small / 3).predict(X), small / 3, atol=1e-8)


def test_wide_ridge_beside_a_timestamp(rng, exact, estimates):
    X, y = rng.normal(size=(10, 25)), rng.normal(size=10)
    X[:, 17] = 1.7e18 + 3e16 * X[:, 17]
    assert_allclose(estimates(Ridge(10).fit(X, y)), exact(X, y, 10), rtol=1e-9)


@given(st.integers(0, 2**32), st.sampled_from([3, 12, 200]), st.sampled_from([0, 1e-3, 10]))
def test_weights_are_repeats_and_order_is_immaterial(seed, n, alpha):
    rng = np.random.default_rng(seed)
    X, y, repeats = rng.normal(size=(n, 5)), rng.normal(size=n), rng.integers(1, 4, n)
    rows = rng.permutation(np.repeat(np.arange(n), repeats))
    weighted, repeated = model(alpha).fit(X, y, repeats), model(alpha).fit(X[rows], y[rows])
    assert_allclose(weighted.coef_, repeated.coef_, atol=1e-10)


@pytest.mark.parametrize("d", [5, 40])
def test_the_certificate_gives_the_rank_and_the_condition(d, hard):
    X, y = hard(200, d)
    proof = LinearRegression().fit(X, y).certificate_
    kappa = np.linalg.cond((X - X.mean(axis=0)) / X.std(axis=0))
    assert proof.rank == d + 1
    assert 0.85 * kappa < proof.condition < kappa * (1 + 1e-12)
    assert proof.residual < 1e-14
    assert "misses being orthogonal" in str(replace(proof, residual=1e-3).failure)


def test_predictions_that_rounding_spoils_are_reported(rng):
    x = rng.integers(100, size=(50, 1))
    with pytest.warns(CertificateWarning, match="Centre the columns"):
        fit = LinearRegression().fit(x + 1e15, x[:, 0] / 3)
    assert not fit.certificate_.holds


def test_singular_values_are_those_of_the_centred_data(hard):
    X, y = hard(30, 4)
    X = np.column_stack([X, X[:, 2]])
    expected = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)
    assert_allclose(LinearRegression().fit(X, y).singular_, expected, atol=1e-11)


@pytest.mark.parametrize("shape", [(30, 3), (4, 9), (40, 20)], ids=str)
def test_a_pickled_model_still_has_its_summary(shape, hard):
    fit = LinearRegression().fit(*hard(*shape))
    assert str(pickle.loads(pickle.dumps(fit)).summary()) == str(fit.summary())


def test_a_failed_fit_leaves_the_last_one(hard):
    X, y = hard(30, 3)
    fit = LinearRegression().fit(X, y)
    before = fit.predict(X)
    with pytest.raises(InputError):
        fit.fit(X[:, :2] * np.nan, y)
    with warnings.catch_warnings(action="error"), pytest.raises(CertificateWarning):
        fit.fit(np.arange(30.0)[:, None] + 1e15, np.arange(30) / 3)
    assert (fit.predict(X) == before).all()


def test_wide_float32_ridge_is_that_of_the_same_numbers_in_float64(rng):
    for _ in range(10):
        Z = rng.normal(size=(40, 41)) + 5 * rng.normal(size=(40, 1))
        X, y = (Z * 10.0 ** rng.integers(-2, 3, 41) + 100).astype(np.float32), rng.normal(size=40)
        weights = np.exp(2 * rng.normal(size=40))
        expected = Ridge().fit(X.astype(float), y, weights).coef_
        assert Ridge().fit(X, y, weights).coef_ == pytest.approx(expected, rel=1e-9)


def test_a_rounded_float32_sum_is_a_dependency_in_a_frame_of_mixed_types(rng):
    a, b = rng.normal(size=(2, 200)).astype(np.float32)
    close = a + 1e-9 * rng.normal(size=200)  # In float64 a difference this small is data.
    frame = pd.DataFrame({"a": a, "b": b, "sum": a + b, "count": rng.integers(9, size=200)})
    y = a + rng.normal(size=200)
    fit = LinearRegression().fit(frame, y)
    assert [str(relation) for relation in fit.dependencies_] == ["sum = a + b"]
    precise = pd.DataFrame({"a": a.astype(float), "close": close, "b": b})
    assert LinearRegression().fit(precise, y).rank_ == 3
