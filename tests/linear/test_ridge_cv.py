import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model

from lousa.errors import InputError
from lousa.models import Ridge, RidgeCV
from lousa.models.linear import ridge_path


@pytest.fixture
def by_refitting(exact):
    def score(X, y, alpha, weights=None, intercept=True):
        weights = np.ones(len(X)) if weights is None else weights
        total = 0
        for i in np.flatnonzero(weights):
            fewer = np.maximum(weights - (np.arange(len(X)) == i), 0)
            b, *coef = exact(X, y, alpha, fewer, intercept)
            total += weights[i] * (y[i] - b - X[i] @ coef) ** 2
        return -total / weights.sum()

    return score


@pytest.mark.parametrize("shape", [(12, 3), (6, 5), (5, 8)], ids=str)
@pytest.mark.parametrize(("weighted", "intercept"), [(False, True), (True, True), (False, False)])
def test_scores_are_those_of_refitting(shape, weighted, intercept, hard, by_refitting):
    X, y = hard(*shape)
    weights = np.resize([2, 0.5, 1, 0, 3.5], len(X)) if weighted else None
    alphas = [1e6, 1e-6, 1]
    fit = RidgeCV(alphas, fit_intercept=intercept).fit(X, y, weights)
    expected = [by_refitting(X, y, alpha, weights, intercept) for alpha in alphas]
    assert_allclose(fit.cv_scores_, expected, rtol=1e-6)
    assert fit.alpha_ == alphas[np.argmax(expected)]
    assert_allclose(fit.coef_, Ridge(fit.alpha_, fit_intercept=intercept).fit(X, y, weights).coef_)


@pytest.mark.parametrize("shape", [(12, 3), (5, 8)], ids=str)
@pytest.mark.parametrize("trouble", ["timestamp", "lone row", "repeated row"])
def test_scores_survive(shape, trouble, rng, by_refitting):
    X, y = rng.normal(size=shape), rng.normal(size=shape[0])
    if trouble == "timestamp":
        X[:, 1] = 1.7e18 + 3e16 * X[:, 1]
    elif trouble == "lone row":
        X[:, 1] = 1e9 * (np.arange(len(X)) == 2)
    else:
        X[1] = X[0]
        X *= 1e9
    assert RidgeCV([0.1]).fit(X, y).best_score_ == pytest.approx(by_refitting(X, y, 0.1), rel=1e-6)


def test_agrees_with_scikit_learn_on_several_targets(hard, rng):
    X, y = hard(300, 20)
    Y, alphas = np.column_stack([y, rng.normal(size=300)]), np.logspace(-3, 3, 20)
    ours, theirs = RidgeCV(alphas).fit(X, Y), linear_model.RidgeCV(alphas).fit(X, Y)
    assert ours.alpha_ == theirs.alpha_
    assert ours.best_score_ == pytest.approx(theirs.best_score_, rel=1e-8)
    assert_allclose(ours.coef_, theirs.coef_, rtol=1e-6)


@pytest.mark.parametrize("size", [1e-170, 1e170])
def test_the_choice_does_not_depend_on_the_unit_of_y(size, hard):
    X, y = hard(40, 4, noise=3)
    alphas = np.logspace(-4, 4, 9)
    assert RidgeCV(alphas).fit(X, y * size).alpha_ == RidgeCV(alphas).fit(X, y).alpha_ > 1e-4


@pytest.mark.parametrize("shape", [(40, 4), (6, 10)], ids=str)
def test_the_path_is_ridge_at_each_alpha(shape, hard):
    X, y = hard(*shape)
    alphas = [10, 1e-8, 1e8, 0.1]
    coefs, intercepts = ridge_path(X, y, alphas)
    for alpha, coef, intercept in zip(alphas, coefs.T, intercepts, strict=True):
        assert_allclose(X @ coef + intercept, Ridge(alpha).fit(X, y).predict(X), rtol=1e-8)


@pytest.mark.parametrize(
    ("model", "rows", "cause"),
    [
        (RidgeCV([1, 0]), 5, "each alpha must be above 0"),
        (RidgeCV([]), 5, "alphas is empty"),
        (RidgeCV(), 1, "only 1 sample"),
        (Ridge(-1), 5, "alpha must be at least 0"),
        (Ridge(fit_intercept="no"), 5, "fit_intercept must be one of"),
    ],
)
def test_refusals(model, rows, cause, hard):
    with pytest.raises(InputError, match=cause):
        model.fit(*hard(rows, 2))
