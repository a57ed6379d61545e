import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.gaussian_process.kernels import Matern

from lousa.objectives import central_differences
from lousa.optimize.search.bayes import log_expected_improvement
from lousa.optimize.search.gaussian_process import (
    Kernel,
    Posterior,
    fit_hyperparameters,
    prior_hyperparameters,
)

THETA = np.log([0.3, 0.8, 2.0, 1e-3])


@pytest.fixture
def sample(rng):
    U = rng.random((30, 3))
    return U, np.sin(7 * U[:, 0]) + U[:, 1]


def kriging(U, y, theta):
    """K, and the most likely mean and variance, from scikit-learn's kernel."""
    K = Matern(np.exp(theta[:-1]), nu=2.5)(U) + np.exp(theta[-1]) * np.eye(len(U))
    weights = np.linalg.solve(K, np.ones(len(U)))
    mean = weights @ y / weights.sum()
    return K, mean, (y - mean) @ np.linalg.solve(K, y - mean) / len(U)


def test_the_posterior_is_the_textbook_one_also_when_grown_point_by_point(sample, rng):
    U, y = sample
    queries = rng.random((5, 3))
    K, mean, variance = kriging(U, y, THETA)
    k = Matern(np.exp(THETA[:-1]), nu=2.5)(queries, U)
    weights = np.linalg.solve(K, k.T).T
    expected = mean + weights @ (y - mean), np.sqrt(variance * (1 - np.vecdot(weights, k)))
    grown = Kernel.of(U[:3], THETA)
    for u in U[3:]:
        grown = grown.with_point(u)
    for kernel in Kernel.of(U, THETA), grown:
        assert_allclose(Posterior(kernel, y).predict(queries), expected, rtol=1e-7)


def test_the_likelihood_gradient(sample):
    U, y = sample

    def log_likelihood(theta):
        K, _, variance = kriging(U, y, theta)
        return -(len(y) * np.log(variance) + np.linalg.slogdet(K).logabsdet) / 2

    gradient = Posterior(Kernel.of(U, THETA), y).likelihood_gradient()
    assert_allclose(gradient, central_differences(log_likelihood, THETA, 1e-5), rtol=1e-5)


def test_fitting_finds_the_idle_variable_and_the_noise(sample, rng):
    U, y = sample
    clean = fit_hyperparameters(U, y, prior_hyperparameters(3), steps=20)
    noisy = fit_hyperparameters(U, y + rng.normal(0, 0.4, 30), prior_hyperparameters(3), steps=20)
    assert clean[0] < clean[1] < clean[2]
    assert clean[-1] < np.log(1e-4) < np.log(1e-2) < noisy[-1]


def test_repeated_points_factorise_at_the_shortest_scales(rng):
    U = np.repeat(rng.random((2, 400)), 100, axis=0)
    assert np.isfinite(Kernel.of(U, np.log([5e-3] * 400 + [1e-9])).whiten).all()


@pytest.mark.parametrize("z", [30, 2, 0, -3, -19, -25, -1000])
def test_expected_improvement_keeps_its_order_far_into_the_tail(z):
    with mpmath.workdps(60):
        expected = float(mpmath.log(2 * (mpmath.npdf(z) + z * mpmath.ncdf(z))))
    found = log_expected_improvement(np.array([1.0 - 2 * z]), np.array([2.0]), best=1.0)
    assert found == pytest.approx(expected, abs=1e-2 if z < -20 else 1e-9)
