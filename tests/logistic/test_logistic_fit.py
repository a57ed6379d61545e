import pickle

import dask.array as da
import numpy as np
import pytest
from sklearn import linear_model
from sklearn.utils.estimator_checks import check_estimator

from lousa.errors import InputError, NotFiniteError
from lousa.models import LogisticRegression
from lousa.models.base import CertificateWarning
from lousa.models.logistic import curvature, newton
from lousa.models.logistic.likelihood import Likelihood


def sample(rng, n, d, classes=2):
    X = rng.normal(size=(n, d))
    scores = X @ rng.normal(size=(d, classes)) / d**0.5
    return X, (scores + rng.gumbel(size=(n, classes))).argmax(axis=1)


def reference(X, y, weights=None, **options):
    model = linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-12, **options)
    return model.fit(X, y, weights)


def objective(model, X, y):
    return np.sum(model.coef_**2) / 2 - model.predict_log_proba(X)[np.arange(len(y)), y].sum()


@pytest.mark.parametrize("shape", [(80, 4, 2), (90, 4, 3), (20, 50, 2), (24, 40, 3)])
@pytest.mark.parametrize(
    "options", [{}, {"fit_intercept": False, "class_weight": {0: 3}}, {"class_weight": "balanced"}]
)
def test_agrees_with_scikit_learn(rng, shape, options):
    X, y = sample(rng, *shape)
    X, weights = X + 3, rng.uniform(0.5, 2, len(y))
    ours = LogisticRegression(0.3, **options).fit(X, y, weights)
    theirs = reference(X, y, weights, alpha=0.3, **options)
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=1e-6)
    np.testing.assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-5)
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-6)


@pytest.mark.parametrize(("classes", "rare"), [(2, False), (3, False), (2, True)])
def test_the_certificate_bounds_the_excess_when_the_hessian_is_sampled(rng, classes, rare):
    X, y = sample(rng, 30_000, 5, classes)
    if rare:  # A flag that the evenly spaced rows never meet.
        X[:, 0], X[1:2000:13, 0], y[1:1800:13] = 0, 50, 1
    ours = LogisticRegression().fit(X, y)
    excess = objective(ours, X, y) / objective(reference(X, y), X, y) - 1
    assert excess <= ours.certificate_.relative + 1e-14 <= 1e-8


@pytest.mark.parametrize(
    ("shape", "intercept"), [((3000, 80, 2), True), ((3000, 80, 2), False), ((2400, 20, 5), True)]
)
def test_uncorrelated_columns_need_one_sampled_hessian(rng, monkeypatch, shape, intercept):
    X, y = sample(rng, *shape)
    X, weights = (X + 3 * intercept) * np.geomspace(0.1, 10, shape[1]), rng.integers(4, size=len(y))
    heights, hessian = [], Likelihood.hessian
    monkeypatch.setattr(
        Likelihood, "hessian", lambda f, *at: heights.append(f.rows.shape[0]) or hessian(f, *at)
    )
    ours = LogisticRegression(fit_intercept=intercept).fit(X, y, weights)
    assert len(heights) == 1 and heights[0] < len(X) / 10
    repeated = X.repeat(weights, axis=0), y.repeat(weights)
    best = objective(reference(X, y, weights, fit_intercept=intercept), *repeated)
    assert objective(ours, *repeated) / best - 1 <= ours.certificate_.relative <= 1e-8


def test_columns_that_only_look_uncorrelated_reach_the_minimum(rng):
    X, y = sample(rng, 3000, 80)
    X[:, 1] = X[:, 0] + 1e-4 * (y + rng.normal(size=len(y)))
    X *= 1e4
    ours = LogisticRegression().fit(X, y)
    assert objective(ours, X, y) / objective(reference(X, y), X, y) - 1 <= 1e-8


def test_class_by_class_curvature_reaches_the_same_minimum(rng, monkeypatch):
    X, y = sample(rng, 300, 6, 5)
    monkeypatch.setattr(curvature, "_LARGEST_WHOLE", 0)
    np.testing.assert_allclose(
        LogisticRegression().fit(X, y).coef_, reference(X, y).coef_, atol=1e-6
    )


@pytest.mark.parametrize("alpha", [0, 1])
@pytest.mark.parametrize(("columns", "size"), [(0, 1e13), (slice(None), 1e9)])
def test_a_far_row_on_its_own_side_changes_nothing(rng, alpha, columns, size):
    X, y = sample(rng, 200, 3)
    without = LogisticRegression(alpha).fit(X, y)
    far = np.zeros(3)
    far[columns] = size * np.sign(without.coef_[0, columns])
    model = LogisticRegression(alpha).fit(np.vstack([X, far]), np.append(y, 1))
    np.testing.assert_allclose(model.coef_, without.coef_, atol=1e-6)


def test_large_copies_share_their_coefficient(rng):
    X, y = sample(rng, 200, 2)
    first, second = LogisticRegression(0).fit(X, y).coef_[0]
    model = LogisticRegression().fit(X[:, [0, 0, 1]] * 1e12, y)
    np.testing.assert_allclose(model.coef_[0] * 1e12, [first / 2, first / 2, second], rtol=1e-6)


def test_two_timestamps_give_up_their_difference(rng):
    start, duration = np.round(rng.uniform(1.7e9, 1.9e9, 300)), rng.integers(20, size=300)
    y = duration / 4 - 2 + rng.logistic(size=300) > 0
    plain = LogisticRegression(0).fit(np.column_stack([start, duration]), y)
    model = LogisticRegression(1e-9).fit(np.column_stack([start, start + duration]), y)
    assert model.coef_[0, 1] == pytest.approx(plain.coef_[0, 1], rel=1e-6)


@pytest.mark.parametrize("alpha", [0, 1])
def test_dask_and_memmap_give_the_same_fit(rng, tmp_path, alpha):
    X, y = sample(rng, 16_000, 9, 3)
    np.save(tmp_path / "X.npy", X)
    model = LogisticRegression(alpha, class_weight="balanced")
    expected = pickle.loads(pickle.dumps(model.fit(X, y)))
    for stored in np.load(tmp_path / "X.npy", mmap_mode="r"), da.from_array(X, (7001, 9)):
        np.testing.assert_allclose(model.fit(stored, y).coef_, expected.coef_, rtol=0, atol=1e-10)
    np.testing.assert_array_equal(model.predict(stored).compute(), expected.predict(X))
    np.testing.assert_allclose(model.predict_proba(stored).compute(), expected.predict_proba(X))


def test_a_class_of_no_weight_is_left_out(rng):
    X, y = sample(rng, 90, 2, 3)
    model = LogisticRegression().fit(X, y, y != 1)
    assert model.classes_.tolist() == [0, 2]
    np.testing.assert_allclose(model.coef_, reference(X[y != 1], y[y != 1]).coef_, atol=1e-7)


def test_a_fit_cut_short_warns(rng, monkeypatch):
    monkeypatch.setattr(newton, "_MOST_ROUNDS", 1)
    with pytest.warns(CertificateWarning, match="above the minimum"):
        model = LogisticRegression().fit(*sample(rng, 100, 3))
    assert not model.certificate_.holds


@pytest.mark.parametrize("shape", [(30, 3), (5, 9), (50_000, 3)])
@pytest.mark.parametrize("alpha", [0, 1])
def test_bad_input_is_named(rng, shape, alpha):
    X, y = rng.normal(size=shape), np.arange(shape[0]) % 2
    with pytest.raises(InputError, match="only one class, 0"):
        LogisticRegression(alpha).fit(X, 0 * y)
    with pytest.raises(InputError, match="names 'one'"):
        LogisticRegression(alpha, class_weight={"one": 2}).fit(X, y)
    X[3, 2] = np.inf
    with pytest.raises(NotFiniteError, match="row 3, column 2"):
        LogisticRegression(alpha).fit(X, y)


@pytest.mark.filterwarnings("ignore")
def test_scikit_learn_checks():
    check_estimator(LogisticRegression())
