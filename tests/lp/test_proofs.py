"""Each check passes a true proof, and fails every way of spoiling it."""

import numpy as np
import pytest

from lousa.optimize.lp import Duals, Farkas, Programme, Ray
from lousa.optimize.lp.proofs import TOLERANCE

FACTORY = Programme.of([3, 5], [[1, 0], [0, 2], [3, 2]], [4, 12, 18], maximize=True)
STRIP = Programme.of([0, -1], [[1, -1], [-1, 1]], [2, 3])
CLASH = Programme.of([0, 0], [[1, 1], [-1, -1], [-1, 0]], [1, -2, 5])


def holds(proof, lp, *vectors):
    return proof.checked(lp, *(np.array(v, float) for v in vectors)).error <= TOLERANCE


def test_true_proofs_hold():
    assert holds(Duals, FACTORY, [2, 6], [0, 1.5, 1])
    assert holds(Ray, STRIP, [0, 0], [1, 1])
    assert holds(Farkas, CLASH, [1, 1, 0])


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([2, 6 + 1e-7], [0, 1.5, 1]),  # Not feasible.
        ([2 - 1e-7, 6], [0, 1.5, 1]),  # A priced row is slack.
        ([2, 6], [0, 1.5, 1 + 1e-7]),  # A reduced cost is left over.
        ([4, 3], [-4.5, 0, 2.5]),  # Another vertex, whose multiplier has the wrong sign.
        ([0, 6], [0, 2.5, 0]),  # Another, where x₁ could still rise.
        ([np.nan, 6], [0, 1.5, 1]),
        ([2, 6], [0, np.nan, 1]),
    ],
)
def test_false_duals_fail(x, y):
    assert not holds(Duals, FACTORY, x, y)


def test_a_point_so_large_that_it_meets_every_row_to_rounding_is_not_optimal():
    lp = Programme.of([1, -1], [[-1, 1]], [-1])
    assert holds(Duals, lp, [11, 10], [-1])
    assert not holds(Duals, lp, [1e17, 1e17], [-1])


@pytest.mark.parametrize(
    ("point", "direction"),
    [([3, 0], [1, 1]), ([0, 0], [1, 1 + 1e-7]), ([0, 0], [0, 0]), ([-1, 0], [1, 1])],
)
def test_false_rays_fail(point, direction):
    assert not holds(Ray, STRIP, point, direction)


def test_a_ray_must_respect_bounds_and_improve():
    assert not holds(Ray, Programme.of([-1], bounds=(0, 1e30)), [0], [1])
    assert not holds(Ray, Programme.of([-1], maximize=True), [0], [1])


@pytest.mark.parametrize("y", [[0, 0, 0], [2, 1, 0], [1, 1 + 1e-7, 0], [0, 0, -1], [np.nan, 1, 0]])
def test_false_witnesses_fail(y):
    assert not holds(Farkas, CLASH, y)


def test_the_error_does_not_depend_on_units():
    x, y, r = np.array([2, 6 + 1e-7]), np.array([0, 1.5, 1]), np.array([1, 1e-12, 1e9])
    rescaled = Programme.of(FACTORY.c, r[:, None] * FACTORY.A, r * FACTORY.b, maximize=True)
    error = Duals.checked(FACTORY, x, y).error
    assert 1e-9 < error < 1e-7
    assert Duals.checked(rescaled, x, y / r).error == pytest.approx(error)
