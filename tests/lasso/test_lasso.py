import pickle

import dask.array as da
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import linear_model
from sklearn.utils.estimator_checks import check_estimator

from lousa.errors import InputError, NotFiniteError
from lousa.models import Lasso, lasso_path
from lousa.models.base import CertificateWarning
from lousa.models.lasso import active_set
from lousa.models.lasso.face import Face, without

TALL, WIDE = (60, 8), (25, 400)


def sample(rng, n, d):
    X = rng.normal(size=(n, d)) + rng.normal(size=(n, 1)) + rng.normal(size=d)
    return X, 2 + X[:, :3] @ rng.normal(size=min(d, 3)) + rng.normal(size=n)


def assert_optimal(X, y, alpha, coef, tolerance=1e-9):
    """The conditions that define the minimum, on centred data."""
    X, y = X - X.mean(axis=0), y - y.mean()
    correlations = X.T @ (y - X @ coef) / len(y)
    missed = np.where(coef, np.abs(correlations - alpha * np.sign(coef)), abs(correlations) - alpha)
    assert (missed <= tolerance * X.std(axis=0) * y.std()).all()


@given(st.integers(2, 40), st.integers(1, 60), st.floats(-7, 0), st.integers(0, 999))
def test_any_shape_with_copies_and_sums_of_columns(n, d, exponent, seed):
    rng = np.random.default_rng(seed)
    X, y = sample(rng, n, d)
    X = np.column_stack([X * 10 ** rng.uniform(-2, 2, d), np.ones(n)])
    X = np.column_stack([X, X[:, 0], -X[:, 0], X[:, 0] + X[:, d - 1]])
    model = Lasso(10**exponent).fit(X, y)
    assert_optimal(X, y, 10**exponent, model.coef_)
    assert np.count_nonzero(model.coef_) < n


@pytest.mark.parametrize("shape", [TALL, WIDE])
@pytest.mark.parametrize("intercept", [True, False])
def test_agrees_with_scikit_learn_on_weights_and_targets(rng, shape, intercept):
    X, y = sample(rng, *shape)
    Y, weights = np.column_stack([y, X[:, 0] - y]), rng.integers(4, size=len(y))
    ours = Lasso(0.2, fit_intercept=intercept).fit(X, Y, weights)
    theirs = linear_model.Lasso(0.2, fit_intercept=intercept, tol=1e-13, max_iter=10**6)
    theirs.fit(X, Y, weights)
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=1e-8)
    np.testing.assert_allclose(ours.predict(X), theirs.predict(X), atol=1e-7)


@pytest.mark.parametrize("shape", [TALL, WIDE])
def test_path_starts_at_zero_and_is_optimal_throughout(rng, shape):
    X, y = sample(rng, *shape)
    alphas, coefs, gaps = lasso_path(X, y, alphas=40, eps=1e-4, fit_intercept=True)
    assert not coefs[:, 0].any() and coefs[:, 1].any() and gaps.max() < 1e-12
    for alpha, coef in zip(alphas, coefs.T, strict=True):
        assert_optimal(X, y, alpha, coef)


def test_path_sorts_given_alphas_and_does_not_centre(rng):
    X, y = sample(rng, *TALL)
    ours = lasso_path(X, y, alphas=[0.01, 1, 0.1])
    theirs = linear_model.lasso_path(X, y, alphas=[0.01, 1, 0.1], tol=1e-13, max_iter=10**6)
    np.testing.assert_allclose(ours[0], theirs[0])
    np.testing.assert_allclose(ours[1], theirs[1], atol=1e-8)


@pytest.mark.parametrize("shape", [TALL, WIDE])
def test_offsets_and_units_do_not_matter(rng, shape):
    X, y = sample(rng, *shape)
    X = np.round(X * 64) / 64  # So that the offset is added exactly.
    plain = Lasso(0.05).fit(X, y).coef_
    np.testing.assert_allclose(Lasso(0.05).fit(X + 1e13, y).coef_, plain, atol=1e-10)
    for unit in (1e160, 1e-160):
        np.testing.assert_allclose(
            Lasso(0.05 * unit).fit(X * unit, y).coef_ * unit, plain, atol=1e-10
        )


def test_two_timestamps_give_up_their_difference(rng):
    start, duration = np.round(rng.uniform(1.7e9, 1.9e9, 200)), rng.integers(20, size=200)
    model = Lasso(1e-9).fit(np.column_stack([start, start + duration]), duration)
    np.testing.assert_allclose(model.coef_, [-1, 1], rtol=1e-6)


@pytest.mark.parametrize("alphas", [[0.02], [0.3, 0.05, 0.04, 0.035]])
def test_more_columns_would_enter_than_a_working_set_takes(rng, alphas):
    X = rng.normal(size=(80, 1500)).cumsum(axis=1) / 20 + rng.normal(size=(80, 1500))
    y = X[:, ::100] @ rng.normal(size=15) + rng.normal(size=80)
    for alpha, coef in zip(
        alphas, lasso_path(X, y, alphas=alphas, fit_intercept=True)[1].T, strict=True
    ):
        assert_optimal(X, y, alpha, coef)


def test_a_face_keeps_its_inverse_as_columns_come_and_go(rng):
    A = rng.normal(size=(9, 20))
    face = Face.empty(20).joined(np.arange(5), A[:5]).joined(np.arange(5, 9), A[5:])
    leaving = np.arange(9) % 3 == 1
    W = without(face.W, leaving)
    np.testing.assert_allclose(W.T @ W, np.linalg.inv(A[~leaving] @ A[~leaving].T), atol=1e-13)


def test_a_fit_cut_short_warns_and_its_gap_bounds_the_excess(rng, monkeypatch):
    X, y = sample(rng, *TALL)
    best = Lasso(0.1).fit(X, y)
    monkeypatch.setattr(active_set, "_ROUNDS_PER_COLUMN", 0)
    with pytest.warns(CertificateWarning, match="duality gap"):
        cut = Lasso(0.1).fit(X, y)
    values = [np.mean((y - m.predict(X)) ** 2) / 2 + 0.1 * abs(m.coef_).sum() for m in (cut, best)]
    assert best.certificate_.holds and cut.dual_gap_ >= values[0] - values[1] > 0


def test_dask_gives_the_same_fit(rng):
    X, y = sample(rng, 3000, 6)
    lazy = pickle.loads(pickle.dumps(Lasso(0.01).fit(da.from_array(X, (701, 6)), y)))
    np.testing.assert_allclose(lazy.coef_, Lasso(0.01).fit(X, y).coef_, atol=1e-12)


@pytest.mark.parametrize("shape", [TALL, WIDE])
def test_bad_input_is_named(rng, shape):
    X, y = sample(rng, *shape)
    with pytest.raises(InputError, match="alpha"):
        Lasso(-1).fit(X, y)
    with pytest.raises(InputError, match="negative"):
        lasso_path(X, y, alphas=[1, -1])
    X[3, 5] = np.inf
    with pytest.raises(NotFiniteError, match="row 3, column 5"):
        Lasso().fit(X, 0 * y)


@pytest.mark.filterwarnings("ignore")
def test_scikit_learn_checks():
    check_estimator(Lasso())
