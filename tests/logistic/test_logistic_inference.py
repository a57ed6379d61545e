import json
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats
from statsmodels.discrete.discrete_model import Logit, MNLogit

from lousa.errors import InputError, LimitError
from lousa.models import LogisticRegression
from lousa.models.inference import Coefficient
from lousa.models.logistic import SeparationWarning
from lousa.models.logistic.report import chi_squared_tail


def sample(rng, n, d, classes, strength=1.0):
    X = rng.normal(size=(n, d))
    scores = strength * X @ rng.normal(size=(d, classes))
    return X, (scores + rng.gumbel(size=(n, classes))).argmax(axis=1)


def column(summary, field):
    return np.array([getattr(row, field) for row in summary.coefficients.values()], float)


@pytest.mark.parametrize(("classes", "oracle"), [(2, Logit), (4, MNLogit)])
def test_summary_agrees_with_statsmodels(rng, classes, oracle):
    X, y = sample(rng, 200, 3, classes)
    X, counts = X * [1, 30, 0.1] + 5, rng.integers(1, 4, len(y))
    ours = LogisticRegression(0).fit(X, y, counts).summary()
    design = np.column_stack([np.ones(len(y)), X]).repeat(counts, axis=0)
    theirs = oracle(y.repeat(counts), design).fit(disp=0, tol=1e-12)
    for field, name in {"estimate": "params", "stderr": "bse", "p_value": "pvalues"}.items():
        np.testing.assert_allclose(column(ours, field), getattr(theirs, name).T.ravel(), rtol=1e-7)
    measures = ours.log_likelihood, ours.aic, ours.bic, ours.pseudo_r_squared, ours.lr_statistic
    expected = theirs.llf, theirs.aic, theirs.bic, theirs.prsquared, theirs.llr
    np.testing.assert_allclose(measures, expected, rtol=1e-6)


@pytest.mark.parametrize("dof", [1, 2, 7, 500])
@pytest.mark.parametrize("statistic", [0, 0.3, 9, 700])
def test_chi_squared_tail(dof, statistic):
    assert chi_squared_tail(statistic, dof) == pytest.approx(
        stats.chi2.sf(statistic, dof), abs=0, rel=1e-10
    )


def test_text_labels_say_which_is_the_event():
    y = ["não", "não", "não", "sim", "não", "sim", "sim", "sim"]
    model = LogisticRegression(0).fit(np.repeat([[0], [1]], 4, axis=0), y)
    summary = model.summary()
    assert "“sim” against “não”" in str(summary)
    np.testing.assert_allclose(column(summary, "estimate"), np.log([1 / 3, 9]))
    np.testing.assert_allclose(column(summary, "stderr"), np.sqrt([4 / 3, 8 / 3]))
    np.testing.assert_allclose(model.predict_proba([[0], [1]])[:, 1], [0.25, 0.75])
    np.testing.assert_allclose(
        column(model.summary(reference="sim"), "estimate"), np.log([3, 1 / 9])
    )


def test_quasi_separation_keeps_what_has_a_limit():
    with pytest.warns(SeparationWarning, match="3 of 8 rows"):
        model = LogisticRegression(0).fit(np.c_[[0, 0, 0, 0, 0, 1, 1, 1]], [0, 1, 0, 1, 0, 1, 1, 1])
    summary = model.summary(names=["x"])
    assert json.loads(json.dumps(summary.to_dict()))["separation"] == {
        "complete": False,
        "direction": {"intercept": 0, "x": 1},
    }
    assert summary.coefficients["x"] == Coefficient()
    assert summary.coefficients["intercept"][:2] == pytest.approx((np.log(2 / 3), (5 / 6) ** 0.5))
    assert "Separação quase completa" in summary.text("pt")
    np.testing.assert_allclose(model.predict_proba([[0], [1]])[:, 1], [0.4, 1])
    assert model.determined([[0], [1]]).tolist() == [True, False]
    assert not model.certificate_.holds


@given(st.integers(0, 10**6), st.integers(2, 4), st.sampled_from([0.5, 2, 6]))
def test_separation_is_what_a_linear_programme_finds(seed, classes, strength):
    rng = np.random.default_rng(seed)
    X, y = sample(rng, rng.integers(8, 40), 3, classes, strength)
    X[:, 0], y[:classes] = np.round(X[:, 0] / 3), range(classes)
    Z, E = np.column_stack([np.ones(len(y)), X]), np.eye(classes)[:, 1:]
    A = np.array(
        [
            np.kron(E[own] - E[other], z)
            for z, own in zip(Z, y, strict=True)
            for other in range(classes)
            if other != own
        ]
    )
    pairs, size = A.shape
    raised = (
        optimize.linprog(
            np.repeat([0, -1], [size, pairs]),
            np.hstack([-A, np.eye(pairs)]),
            np.zeros(pairs),
            bounds=[(None, None)] * size + [(0, 1)] * pairs,
        ).x[size:]
        > 0.5
    )
    with warnings.catch_warnings(action="ignore", category=SeparationWarning):
        found = LogisticRegression(0).fit(X, y).separation_
    assert (found is not None) == raised.any()
    if found:
        gains = A @ list(found.direction.values())
        np.testing.assert_array_equal(np.sign(np.round(gains, 8)), raised)
        assert found.complete == raised.all()


def test_collinear_columns_get_an_equation_and_no_test(rng):
    X, y = sample(rng, 150, 3, 2)
    model = LogisticRegression(0).fit(np.column_stack([X, X[:, 0] + X[:, 1]]), y)
    summary, plain = model.summary(), LogisticRegression(0).fit(X, y).summary()
    assert [str(each) for each in summary.dependencies] == ["x4 = x1 + x2"]
    assert np.isnan(column(summary, "estimate")).tolist() == [False, True, True, False, True]
    assert summary.coefficients["x3"] == pytest.approx(plain.coefficients["x3"])
    assert model.determined([[1, 2, 0, 3], [1, 2, 0, 4]]).tolist() == [True, False]


def test_refusals(rng):
    with pytest.raises(InputError, match="alpha=0"):
        LogisticRegression().fit(*sample(rng, 30, 2, 2)).summary()
    with pytest.raises(LimitError, match="positive alpha"):
        LogisticRegression(0).fit(np.zeros((200, 100)), np.arange(200) % 60)
