import json
import math

import mpmath
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from statsmodels.regression.linear_model import OLS

from lousa.errors import InputError
from lousa.models import LinearRegression
from lousa.models.inference import Coefficient, Dependency, critical_value, f_tail, two_sided_tail

COLLINEAR = (
    [[1, 2, 3], [2, 1, 3], [3, 4, 7], [4, 3, 7], [5, 7, 12], [6, 5, 11]],
    [4, 6, 9, 12, 15, 17],
)


def equations(fit):
    return [str(dependency) for dependency in fit.dependencies_]


@pytest.mark.parametrize("dof", [0.7, 1, 3, 30.5, 250, 1e5])
@pytest.mark.parametrize(("f", "numerator"), [(1e-6, 1), (1, 1), (3.8, 1), (400, 1), (1.3, 40)])
def test_tails(f, numerator, dof):
    with mpmath.workdps(30):
        x = dof / (dof + numerator * mpmath.mpf(f))
        expected = mpmath.betainc(dof / 2, numerator / 2, 0, x, regularized=True)
    assert f_tail(f, numerator, dof) == pytest.approx(float(expected), rel=1e-10, abs=0)


@pytest.mark.parametrize("dof", [0.3, 1, 4, 1e3, 1e9, math.inf])
@pytest.mark.parametrize("level", [0.01, 0.95, 1 - 1e-9])
def test_critical_values_invert_the_tail(level, dof):
    assert two_sided_tail(critical_value(level, dof), dof) == pytest.approx(1 - level, 1e-6, 0)


def test_many_degrees_of_freedom_give_the_normal():
    assert critical_value(0.95, 1e9) == pytest.approx(1.959963984540054, rel=1e-7)


@pytest.mark.parametrize("d", [4, 20])
@pytest.mark.parametrize("intercept", [True, False])
def test_agrees_with_statsmodels(d, intercept, hard):
    X, y = hard(60, d)
    A = np.column_stack([np.ones(60), X]) if intercept else X
    theirs, fit = OLS(y, A).fit(method="qr"), LinearRegression(fit_intercept=intercept).fit(X, y)
    ours = fit.summary(0.9)
    table = theirs.params, theirs.bse, theirs.tvalues, theirs.pvalues, theirs.conf_int(0.1)
    assert_allclose(list(ours.coefficients.values()), np.column_stack(table), rtol=1e-8)
    assert_allclose(
        [ours.r_squared, ours.adjusted_r_squared, ours.f_statistic, ours.f_p_value, ours.rss],
        [theirs.rsquared, theirs.rsquared_adj, theirs.fvalue, theirs.f_pvalue, theirs.ssr],
        rtol=1e-8,
    )
    expected = theirs.get_prediction(A[:5]).summary_frame(0.1).to_numpy().T
    assert_allclose(fit.predict_interval(X[:5], 0.9), expected, rtol=1e-8)
    assert fit.leverage(X).sum() == pytest.approx(A.shape[1])


def test_weights_are_frequencies(hard, rng):
    (X, y), repeats = hard(20, 3), rng.integers(4, size=20)
    weighted = LinearRegression().fit(X, y, repeats).summary()
    repeated = LinearRegression().fit(X.repeat(repeats, axis=0), y.repeat(repeats)).summary()
    assert_allclose(list(weighted.coefficients.values()), list(repeated.coefficients.values()))
    assert [note.key for note in weighted.notes] == ["frequencies"]


def test_collinear_columns_get_no_tests_and_stray_rows_no_intervals():
    fit = LinearRegression().fit(*COLLINEAR)
    summary = fit.summary()
    assert equations(fit) == ["x3 = x1 + x2"]
    assert (summary.rank, summary.dof, summary.rss) == (3, 3, pytest.approx(263 / 914))
    assert summary.coefficients["intercept"][:2] == pytest.approx((837 / 914, 0.29244880798038536))
    assert [summary.coefficients[name] for name in ("x1", "x2", "x3")] == [Coefficient()] * 3
    assert fit.coef_[:2] + fit.coef_[2] == pytest.approx([1165 / 457, 165 / 914])

    new = [[2, 2, 4], [2, 2, 10]]
    predictions = fit.predict_interval(new)
    assert fit.determined(new).tolist() == [True, False]
    assert np.isfinite(fit.predict(new)).all()
    assert predictions.mean[0] == pytest.approx(5827 / 914)
    assert_allclose(predictions.stderr, [0.17110911804137913, np.nan])


@pytest.mark.parametrize("offset", [0, 1_700_000_000])
def test_an_offset_hides_no_trend(offset):
    x = offset + 60 * np.arange(6)
    fit = LinearRegression().fit(x[:, None], [10, 13, 15, 19, 22, 24])
    summary = fit.summary()
    assert summary.coefficients["x1"][:2] == pytest.approx(
        (101 / 2100, 0.002093794596551257), 1e-12
    )
    assert (summary.rank, summary.r_squared) == (2, pytest.approx(0.9924760823739257, 1e-13))
    assert fit.intercept_ == pytest.approx(209 / 21 - 101 / 2100 * offset, rel=1e-14)


@given(st.integers(0, 2**32), st.sampled_from([8, 100, 6000]))
def test_the_rank_ignores_units_and_offsets(seed, n):
    rng = np.random.default_rng(seed)
    Z = rng.normal(size=(n, 4))
    X = np.column_stack([Z, Z[:, 0] - 0.3 * Z[:, 2]])
    X = (X + rng.choice([0, 1e3, 1e8], 5)) * 10.0 ** rng.integers(-100, 100, 5)
    fit = LinearRegression().fit(X, rng.normal(size=n))
    assert fit.rank_ == 4
    (dependency,) = fit.dependencies_
    assert {dependency.column, *dependency.terms} == {"x1", "x3", "x5"}
    assert fit.determined(X).all()
    assert not fit.determined(X + np.eye(5)[4] * (X[:, 4].max() - X[:, 4].min()) / 100).any()


def test_equations_use_the_names_of_a_frame(rng):
    celsius, level = rng.normal(20, 5, 40_000).round(1), rng.integers(3, size=40_000)
    columns = {"c": celsius, "a": level == 0, "b": level == 1, "other": level == 2, "k": 7}
    X = pd.DataFrame({**columns, "f": 1.8 * celsius + 32, "free": rng.normal(size=40_000)})
    fit = LinearRegression().fit(X, celsius + rng.normal(size=40_000))
    assert equations(fit) == ["other = 1 - a - b", "k = 7", "f = 1.8·c + 32"]
    known = [name for name, row in fit.summary().coefficients.items() if row.stderr]
    assert known == ["free"]
    assert fit.determined(X).all()


def test_rounding_is_not_taken_for_data(rng):
    Z = rng.random((200, 2))
    shares = Z / Z.sum(axis=1, keepdims=True)
    fit = LinearRegression().fit(np.column_stack([Z[:, 0], shares.sum(axis=1)]), Z[:, 1])
    assert equations(fit) == ["x2 = 1"]
    short = Z.astype(np.float32)
    fit = LinearRegression().fit(np.column_stack([short, short.sum(axis=1)]), shares[:, 0])
    assert equations(fit) == ["x3 = x1 + x2"]


def test_exact_integers_in_float32_are_data(rng):
    x = rng.integers(2, size=(50, 1))
    assert LinearRegression().fit((x + 1e7).astype("f4"), 2 * x[:, 0]).coef_ == pytest.approx(2)


def test_wide_data_determine_only_mixtures_of_their_rows(rng):
    X = rng.normal(size=(5, 9))
    fit = LinearRegression().fit(X, rng.normal(size=5))
    summary = fit.summary()
    assert fit.determined([X[0], 0.3 * X[1] + 0.7 * X[4], 2 * X[0]]).tolist() == [True, True, False]
    assert set(summary.coefficients.values()) == {Coefficient()}
    assert [note.key for note in summary.notes] == ["no_freedom"]


@pytest.mark.parametrize("n", [30, 20_000])
def test_an_exact_fit_gets_no_tests(n, hard):
    X, _ = hard(n, 3)
    summary = LinearRegression().fit(X, X @ [1, 0, 0.1]).summary()
    assert {row.p_value for row in summary.coefficients.values()} == {None}
    assert [note.key for note in summary.notes] == ["exact_fit"]


@pytest.mark.parametrize("size", [0, 1e-170, 1e170])
def test_the_mapping_is_strict_json(size, hard):
    X, y = hard(20, 2)
    summary = LinearRegression().fit(X, np.column_stack([y, y * size])).summary(target=1)
    mapping = json.loads(json.dumps(summary.to_dict(), allow_nan=False))
    expected = LinearRegression().fit(X, y).summary().coefficients["x2"].stderr * size
    assert mapping["coefficients"]["x2"]["stderr"] == pytest.approx(expected, 1e-12, 0)


def test_text_in_both_languages():
    summary = LinearRegression().fit(*COLLINEAR).summary(names=["a", "b", "total"])
    english, portuguese = (" ".join(summary.text(lang).split()) for lang in ("en", "pt"))
    assert "intercept 0.91575 0.29245 3.13 0.052 -0.014948 1.8465 a — —" in english
    assert "intercepto 0,91575 0,29245 3,13 0,052" in portuguese
    assert english.endswith("total = a + b")
    assert Dependency("y", {"x": -0.5, "z": 1.0}, -2.0).text("pt") == "y = -0,5·x + z - 2"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"level": 95}, "level must be below 1"),
        ({"target": 1}, "target must be at most 0"),
        ({"names": ["a"]}, "names has 1 entries"),
        ({"names": ["a", "intercept", "c"]}, "two coefficients would be called 'intercept'"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(InputError, match=cause):
        LinearRegression().fit(*COLLINEAR).summary(**options)
