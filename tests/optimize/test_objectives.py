import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import log_loss

from lousa.errors import InputError, NotFiniteError, ShapeError
from lousa.objectives import (
    L1,
    L2,
    Fused,
    LogisticLoss,
    Quadratic,
    SquaredLoss,
    central_differences,
    sigmoid,
)

X = np.random.default_rng(0).normal(size=(12, 3))
Y = np.arange(12) % 2
W = np.array([0.3, -1.2, 0.7])
SMOOTH = [
    Quadratic(X.T @ X, W),
    SquaredLoss(X, Y),
    SquaredLoss(X, Y, scale=0.5) + L2(0.3),
    LogisticLoss(X, Y),
    LogisticLoss(X, Y) + L2(0.1, mask=[0, 1, 1]),
]


@pytest.mark.parametrize("f", SMOOTH)
def test_derivatives_match_differences(f):
    assert f.gradient(W) == pytest.approx(central_differences(f.value, W, 1e-5), rel=1e-7)
    assert f.hessian(W) == pytest.approx(central_differences(f.gradient, W, 1e-5), rel=1e-7)


@pytest.mark.parametrize("f", SMOOTH[:4])
def test_smoothness_is_the_largest_curvature(f):
    assert f.smoothness == pytest.approx(np.linalg.eigvalsh(f.hessian(np.zeros(3)))[-1])


@pytest.mark.parametrize("f", SMOOTH[1:])
def test_batches_average_to_the_whole(f):
    gradients = [f.batch(rows).gradient(W) for rows in np.arange(12).reshape(4, 3)]
    assert np.mean(gradients, axis=0) == pytest.approx(f.gradient(W))


def test_logistic_loss_matches_scikit_learn_and_does_not_overflow():
    assert LogisticLoss(X, Y).value(W) == pytest.approx(log_loss(Y, expit(X @ W)))
    f = LogisticLoss([[1.0], [-1.0]], [0, 0], scale=1)
    assert (f.value(np.array([1e4])), f.gradient(np.array([1e4]))[0]) == (1e4, 1)
    z = np.array([-700, -40, 0, 40, 1e4])
    assert sigmoid(z) == pytest.approx(expit(z), rel=1e-14, abs=0)


@pytest.mark.parametrize("penalty", [L1(0.7), L2(0.7)])
@pytest.mark.parametrize("v", [-2, -0.2, 0, 0.3, 1.5])
def test_prox_solves_its_own_problem(penalty, v):
    grid = np.linspace(-2, 2, 801)
    costs = [penalty.value(np.array([w])) + (w - v) ** 2 / (2 * 0.5) for w in grid]
    assert penalty.prox(np.array([v]), 0.5)[0] == pytest.approx(grid[np.argmin(costs)], abs=3e-3)


def test_fused_calls_once_for_a_point_and_notices_a_change_in_place():
    calls = []
    f, w = Fused(lambda w: (calls.append(1) or w @ w, 2 * w)), np.ones(2)
    assert (f.value(w), f.gradient(w).tolist(), len(calls)) == (2, [2, 2], 1)
    w *= 3
    assert f.gradient(w).tolist() == [6, 6]


@pytest.mark.parametrize(
    ("build", "error", "words"),
    [
        (lambda: SquaredLoss([[1, np.nan]], [1]), NotFiniteError, "X contains NaN"),
        (lambda: SquaredLoss([[1]], [np.inf]), NotFiniteError, "y contains infinity"),
        (lambda: SquaredLoss(X[:0], Y[:0]), ShapeError, "X is empty"),
        (lambda: SquaredLoss(X, Y[1:]), ShapeError, "y has 11 entries"),
        (lambda: LogisticLoss(X, 2 * Y - 1), InputError, "classes 0 and 1"),
        (lambda: Quadratic([[1, 2], [3, 4]]), InputError, "not symmetric"),
        (lambda: L1(-1), InputError, "strength must be at least 0"),
        (lambda: SquaredLoss(X, Y) + L2(1, mask=[1, 0]), ShapeError, "mask has 2"),
        (lambda: SquaredLoss(X, Y) + L1(1) + L2(1), InputError, "must come last"),
        (lambda: central_differences(sum, [1e20], 1e-3), InputError, "too small"),
    ],
)
def test_bad_input_names_its_cause(build, error, words):
    with pytest.raises(error, match=words):
        build()
