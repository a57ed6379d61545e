"""Each strategy does what it is for."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from lousa import search
from lousa.optimize.search import CMAES, Bayesian, Search
from lousa.optimize.search.cmaes import Gaussian
from lousa.optimize.search.cube import fold, unfold


def rosenbrock(x):
    return np.sum(100 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2)


def rastrigin(x):
    z = x - np.linspace(-3.3, 2.6, len(x))
    return np.sum(z**2 + 10 * (1 - np.cos(2 * np.pi * z)))


def two_wells(x):
    """A wide well around the centre, and one of depth 2.04763 in a corner."""
    return -np.exp(-(x @ x) / 8) - 2 * np.exp(-((x - 3.5) @ (x - 3.5)) / 2)


def tilted_ellipsoid(d, condition):
    rotation = np.linalg.qr(np.random.default_rng(1).standard_normal((d, d))).Q
    root = np.geomspace(1, condition, d)[:, None] ** 0.5 * rotation
    return (lambda x: np.sum((root @ (x - 1)) ** 2)), root


@given(st.floats(-50, 50), st.floats(0, 1))
def test_fold_is_smooth_onto_the_cube_and_unfold_undoes_it(y, u):
    left, middle, right = fold(y + np.array([-1e-4, 0, 1e-4]))
    assert 0 <= middle <= 1
    assert abs(left - 2 * middle + right) < 20 * 1e-4**2
    assert fold(unfold(np.array([u]))) == pytest.approx(u, abs=1e-15)


@given(st.integers(1, 70), st.integers(1, 2500))
def test_the_grid_is_a_full_product_that_no_finer_one_fits(d, budget):
    points = search(lambda X: X[:, 0], [(0, 1)] * d, budget, method="grid", vectorized=True).points
    cells = [len(set(column)) for column in points.T.tolist()]
    assert len({point.tobytes() for point in points}) == len(points) == np.prod(cells)
    assert max(cells) - min(cells) <= 1
    assert len(points) <= budget < len(points) // min(cells) * (min(cells) + 1)
    assert_allclose(points.mean(axis=0), 0.5)


def test_random_points_are_uniform():
    points = search(lambda X: X[:, 0], [(2, 6)] * 2, 4000, method="random", vectorized=True).points
    counts, *_ = np.histogram2d(*points.T, bins=4, range=[(2, 6)] * 2)
    assert np.abs(counts - 250).max() < 60


@pytest.mark.parametrize("method", ["auto", "restarts", "pso", "cmaes"])
def test_a_minimum_on_the_boundary_beside_a_region_of_failures(method):
    def f(x):
        return np.nan if x[1] < 0.1 else x[0] + (x[1] - 0.6) ** 2 + (x[2] - x[0] - 2) ** 2

    result = search(f, [(0, 1), (-1, 1), (-1, 1)], 1500, method=method)
    assert_allclose(result.x, [0, 0.6, 1], atol=5e-3)


@pytest.mark.parametrize("method", ["auto", "restarts", "pso", "cmaes"])
def test_the_deeper_well_is_found(method):
    assert search(two_wells, [(-5, 5)] * 2, 6000, method=method, target=-2).converged


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_a_descent_minds_neither_the_scale_of_f_nor_its_conditioning(scale):
    f, _ = tilted_ellipsoid(8, 1e8)
    result = search(lambda x: scale * f(x), [(-5, 4)] * 8, 500, method="restarts")
    assert_allclose(result.x, 1, atol=1e-6)


def test_a_descent_lengthens_its_probes_for_a_float32_function():
    result = search(lambda x: rosenbrock(x.astype("f4")), [(-2, 3)] * 3, 500, method="restarts")
    assert_allclose(result.x, 1, atol=1e-3)


def test_cmaes_learns_the_inverse_hessian(rng):
    f, root = tilted_ellipsoid(5, 1e6)
    gaussian = Gaussian(np.zeros(5), 1.0, population=8)
    for _ in range(250):
        Z = rng.standard_normal((8, 5))
        Y = Z @ gaussian.A.T
        order = np.argsort([f(x) for x in gaussian.m + gaussian.sigma * Y])
        gaussian.update(Z[order], Y[order])
    assert np.linalg.cond(root @ gaussian.C @ root.T) < 30
    assert f(gaussian.m) < 1e-8


def test_cmaes_sees_only_the_order_of_the_values():
    runs = [
        search(f, [(-2, 3)] * 4, 300, method="cmaes").points
        for f in (rosenbrock, lambda x: np.log(rosenbrock(x)))
    ]
    assert np.array_equal(*runs)


def test_cmaes_restarts_with_twice_the_population():
    state, sizes = Search([(-1, 1)], 10**6, method=CMAES(population=5)), {}
    while len(sizes) < 3:
        sizes[len(X := state.ask())] = None
        state.tell(1 + X**2)
    assert list(sizes) == [5, 10, 20]


def test_bayes_needs_few_evaluations_also_in_batches():
    for strategy, steps in (Bayesian(), 35), (Bayesian(batch=4), 10):
        result = search(two_wells, [(-5, 5)] * 2, 40, method=strategy)
        assert result.value < -2.04
        assert result.steps == steps


def test_the_default_solves_a_separable_function_with_a_million_minima():
    assert search(rastrigin, [(-5, 5)] * 6, 1500, target=1e-6).converged


def test_the_default_leaves_a_noisy_function_to_cmaes(rng):
    f, _ = tilted_ellipsoid(4, 100)
    result = search(lambda x: f(x) * rng.uniform(0.8, 1.2), [(-5, 5)] * 4, 1200)
    assert f(result.x) < 1e-6


def test_the_default_on_a_small_budget():
    assert search(two_wells, [(-5, 5)] * 2, 100).value < -2.0476
