import pickle
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from sklearn import neighbors
from sklearn.datasets import load_diabetes, load_wine
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from lousa.errors import InputError, LimitError, NotFiniteError
from lousa.models import (
    PCA,
    KNeighborsClassifier,
    KNeighborsRegressor,
    NearestNeighbors,
    StandardScaler,
)
from lousa.models.base import CertificateWarning
from lousa.models.neighbors.screen import Screen


@pytest.mark.filterwarnings("ignore:.*does not inherit from", "ignore:Skipping check")
@pytest.mark.parametrize(
    "estimator", [NearestNeighbors, KNeighborsClassifier, KNeighborsRegressor, PCA, StandardScaler]
)
def test_scikit_learn_accepts(estimator):
    check_estimator(estimator())


@pytest.mark.parametrize("near", ["a", "z"])
def test_a_tied_vote_goes_to_the_nearest_member_whatever_its_name(near):
    model = KNeighborsClassifier(2).fit([[1], [4], [9], [12]], [near, "b", "b", near])
    distances, rows = model.kneighbors([[2]])
    assert (distances.tolist(), rows.tolist()) == ([[1, 2]], [[0, 1]])
    assert model.predict([[2], [6]]).tolist() == [near, "b"]
    assert model.tied_votes([[2], [6]]).tolist() == [True, False]
    shares = model.predict_proba([[2]])
    assert model.classes_[shares.argmax()] == near
    np.testing.assert_allclose(shares, 0.5, rtol=3e-16)


def test_the_nearest_row_does_not_decide_a_tie_that_its_class_is_not_in():
    model = KNeighborsClassifier(5).fit([[1], [2], [3], [4], [5]], list("acbbc"))
    assert model.predict([[0]]).tolist() == ["c"]


def test_weights_that_differ_by_rounding_are_tied():
    """1/0.1 = 1/0.2 + 1/0.3 + 1/0.6, but not in floats."""
    X = [[0.1], [0.2], [0.3], [0.6]]
    model = KNeighborsClassifier(4, weights="distance").fit(X, list("baaa"))
    assert model.tied_votes([[0]]).all()
    assert model.predict([[0]]).tolist() == ["b"]
    assert model.predict_proba([[0]]).argmax() == 1


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_renaming_the_classes_changes_no_prediction(rng, weights):
    X, y = rng.integers(5, size=(120, 2)), rng.integers(3, size=120)
    first = KNeighborsClassifier(4, weights=weights).fit(X, y)
    assert first.tied_votes(X).any()
    for names in map(np.array, permutations("abc")):
        model = KNeighborsClassifier(4, weights=weights).fit(X, names[y])
        predicted = model.predict(X)
        np.testing.assert_array_equal(predicted, names[first.predict(X)])
        np.testing.assert_array_equal(predicted, model.classes_[model.predict_proba(X).argmax(1)])


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"p": 1},
        {"metric": "manhattan", "weights": "distance"},
        {"metric": "cosine", "weights": lambda d: np.exp(-d)},
        {"metric": "chebyshev", "weights": "distance"},
    ],
)
def test_agrees_with_scikit_learn(rng, settings):
    X, y = load_wine(return_X_y=True)
    X = X + 1e-3 * rng.normal(size=X.shape)  # No ties in distance.
    ours = KNeighborsClassifier(**settings).fit(X[::2], y[::2])
    theirs = neighbors.KNeighborsClassifier(**settings).fit(X[::2], y[::2])
    assert ours.effective_metric_ == theirs.effective_metric_
    for queries in (X[1::2], None):
        np.testing.assert_allclose(ours.kneighbors(queries), theirs.kneighbors(queries), 1e-8)
        np.testing.assert_allclose(ours.predict_proba(queries), theirs.predict_proba(queries), 1e-8)

    X, y = load_diabetes(return_X_y=True)
    X, Y = X + 1e-6 * rng.normal(size=X.shape), np.column_stack([y, y**2])
    ours = KNeighborsRegressor(**settings).fit(X[::2], Y[::2])
    theirs = neighbors.KNeighborsRegressor(**settings).fit(X[::2], Y[::2])
    np.testing.assert_allclose(ours.predict(X), theirs.predict(X), 1e-8)


def test_with_no_query_a_row_is_not_its_own_neighbour_even_among_copies():
    rows = NearestNeighbors(2).fit([[0], [0], [0], [0], [1]]).kneighbors(return_distance=False)
    assert rows.tolist() == [[1, 2], [0, 2], [0, 1], [0, 1], [0, 1]]


def test_neighbours_at_distance_zero_share_all_the_weight():
    model = KNeighborsRegressor(3, weights="distance").fit([[0], [0], [1e-320]], [1, 3, 8])
    assert model.predict([[0], [1e-320]]).tolist() == [2, 8]


def test_cosine_keeps_the_digits_of_a_small_angle():
    distances, _ = NearestNeighbors(1, metric="cosine").fit([[1e200, 0]]).kneighbors([[3, 3e-10]])
    assert distances[0, 0] == pytest.approx(5e-21, rel=1e-12, abs=0)


@pytest.mark.parametrize("dtype", [np.float32, float, np.int16, bool])
@pytest.mark.parametrize("d", [2, 9])
def test_the_answer_depends_on_neither_type_nor_layout_nor_batch(rng, dtype, d):
    X = (9 * rng.normal(size=(1500, d)).clip(0)).astype(dtype)
    expected = NearestNeighbors().fit(X.astype(float)).kneighbors(X[:200])
    model = pickle.loads(pickle.dumps(NearestNeighbors().fit(np.asfortranarray(X))))
    np.testing.assert_array_equal(model.kneighbors(np.asfortranarray(X[:200])), expected)
    np.testing.assert_array_equal(model.kneighbors(X[:1]), np.array(expected)[:, :1])


def test_changing_the_arrays_after_fit_changes_nothing(rng):
    X, y = rng.normal(size=(50, 3)), rng.normal(size=50)
    model, queries = KNeighborsRegressor().fit(X, y), X.copy()
    before = model.predict(queries)
    X[:], y[:] = 0, 0
    np.testing.assert_array_equal(model.predict(queries), before)


def test_the_certificate_catches_a_screen_that_lies(rng, monkeypatch):
    X = rng.normal(size=(300, 10))
    assert NearestNeighbors().fit(X).certificate_.holds
    values = Screen.values
    monkeypatch.setattr(Screen, "values", lambda *given: values(*given)[..., ::-1].copy())
    with pytest.warns(CertificateWarning, match="mismatches=8"):
        assert not NearestNeighbors().fit(X[:296]).certificate_.holds


def test_in_a_pipeline_under_a_grid_search():
    X, y = load_wine(return_X_y=True, as_frame=True)
    steps = make_pipeline(StandardScaler(), PCA(), KNeighborsClassifier())
    grid = {"pca__n_components": [1, 6], "kneighborsclassifier__n_neighbors": [1, 7]}
    search = GridSearchCV(steps.set_output(transform="pandas"), grid, cv=3).fit(X, y)
    assert search.best_params_["pca__n_components"] == 6
    assert search.best_score_ > 0.93
    assert search.best_estimator_[-1].feature_names_in_.tolist() == [f"pca{j}" for j in range(6)]


LINE = [[1.0], [2.0], [3.0]]


@pytest.mark.parametrize(
    ("settings", "X", "queries", "error", "words"),
    [
        ({"n_neighbors": 0}, LINE, LINE, InputError, "n_neighbors must be at least 1"),
        ({"n_neighbors": 4}, LINE, LINE, InputError, "only n_samples = 3"),
        ({"n_neighbors": 3}, LINE, None, InputError, "not its own neighbour"),
        ({"metric": "hamming"}, LINE, LINE, InputError, "metric must be one of"),
        ({"p": 3}, LINE, LINE, InputError, "p must be one of 1, 2, inf"),
        ({"weights": "rank"}, LINE, LINE, InputError, "weights must be one of"),
        ({"weights": np.negative}, LINE, [[0]], InputError, "for query 0"),
        ({"weights": np.ravel}, LINE, LINE, InputError, "has shape"),
        ({"metric": "cosine"}, LINE, [[1], [0]], InputError, "row 1 of X is zero"),
        ({}, LINE, [[1e301]], LimitError, "limit is 1e"),
        ({}, pd.DataFrame({"age": [1, np.nan, 3]}), LINE, NotFiniteError, "row 1, column 'age'"),
    ],
)
def test_bad_input_is_refused_with_its_cause(settings, X, queries, error, words):
    with pytest.raises(error, match=words):
        KNeighborsRegressor(**{"n_neighbors": 1} | settings).fit(X, [1, 2, 3]).predict(queries)
