import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn import metrics
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from sklearn.utils import estimator_checks

from lousa.errors import InputError
from lousa.models import LinearRegression, Ridge, RidgeCV
from lousa.models.base import classification_rows

X, Y = np.arange(12.0).reshape(6, 2) ** 2, np.arange(6.0)


@pytest.mark.filterwarnings("ignore:Estimator .* does not inherit")
@pytest.mark.parametrize("model", [LinearRegression(), Ridge(), RidgeCV()], ids=repr)
def test_scikit_learn_accepts(model):
    results = estimator_checks.check_estimator(model, on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 50
    estimator_checks.check_dataframe_column_names_consistency(type(model).__name__, model)


def test_a_grid_search_tunes_a_pipeline(rng):
    x = rng.normal(size=(40, 1))
    pipeline = make_pipeline(PolynomialFeatures(), Ridge())
    grid = {"polynomialfeatures__degree": [1, 2], "ridge__alpha": [1e-3, 1e3]}
    search = GridSearchCV(pipeline, grid, cv=2).fit(x, x[:, 0] ** 2)
    assert search.best_params_ == {"polynomialfeatures__degree": 2, "ridge__alpha": 1e-3}


def test_fitting_imports_numpy_alone():
    script = """
import sys
from lousa.models import Ridge
from lousa.models.base import NotFittedError
try:
    Ridge().predict([[1]])
except NotFittedError:
    Ridge().fit([[1], [2]], [1, 2])
    print({"sklearn", "scipy", "dask", "pandas", "polars", "matplotlib"} & {*sys.modules})
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_repr_shows_what_differs_from_the_defaults():
    assert repr(Ridge().set_params(fit_intercept=False)) == "Ridge(fit_intercept=False)"
    with pytest.raises(InputError, match="alpha, fit_intercept; not 'tol'"):
        Ridge().set_params(tol=1)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_frames_keep_their_names(frame):
    columns = {"n": [1, 2, 3, 5], "flag": [True, False, True, True], "x": [0.5, 1, 4, 2]}
    fit = Ridge().fit(frame(columns), frame({"y": Y[:4]})["y"])
    assert fit.feature_names_in_.tolist() == ["n", "flag", "x"]
    assert_allclose(fit.coef_, Ridge().fit(np.transpose([*columns.values()]), Y[:4]).coef_)
    with pytest.raises(InputError, match="same order"):
        fit.predict(frame(dict(reversed(columns.items()))))
    with pytest.raises(InputError, match="NaN at row 1, column 'x'"):
        fit.predict(frame({**columns, "x": [1.0, None, 3.0, 4.0]}))
    with pytest.raises(InputError, match=r"column 'x' of X holds .*, not numbers"):
        fit.fit(frame({**columns, "x": ["1", "2", "3", "4"]}), Y[:4])
    assert not hasattr(fit.fit(X, Y), "feature_names_in_")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((sparse.csr_array(X), Y), "X is sparse"),
        ((X.astype(str), Y), "not text"),
        ((X.astype("datetime64[s]"), Y), "not datetime64"),
        (([[1, 2], [3]], Y[:2]), "ragged"),
        ((np.ma.masked_equal(X, 4), Y), "masked"),
        ((X, Y[:5]), r"y has shape \(5,\), but X has 6 rows"),
        ((X, np.where(Y == 3, np.inf, Y)), "y contains infinity at row 3"),
        ((X, Y, -Y), "must not be negative"),
        ((X, Y, Y * np.nan), "sample_weight contains NaN"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        LinearRegression().fit(*arguments)


@pytest.mark.parametrize("order", "CF")
def test_a_zero_coefficient_hides_no_nan(order):
    fit = LinearRegression().fit(np.column_stack([Y, np.ones(6)]), Y)
    assert fit.coef_[1] == 0
    with pytest.raises(InputError, match="infinity at row 1, column 1"):
        fit.predict(np.array([[1, 1], [1, np.inf]], order=order))


def test_score_is_r_squared(rng):
    targets, weights = np.column_stack([Y**3, rng.normal(size=6), np.ones(6)]), rng.random(6)
    fit = Ridge().fit(X, targets)
    for y in (targets, targets + 1):
        expected = metrics.r2_score(y, fit.predict(X), sample_weight=weights)
        assert fit.score(X, y, weights) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        (Y / 2, "continuous"),
        (["a", None] * 3, "missing labels"),
        (["a", np.nan] * 3, "missing labels"),
        (Y * np.nan, "NaN"),
    ],
)
def test_bad_labels_are_named(labels, cause):
    with pytest.raises(InputError, match=cause):
        classification_rows(X, labels)
