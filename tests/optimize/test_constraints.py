import numpy as np
import pytest

from lousa import InputError, maximize, minimize
from lousa.objectives import Formula, Quadratic
from lousa.optimize.local import Constraint, at_least, at_most, equal_to


def square(x):
    return x @ x


def test_hock_schittkowski_71():
    constraints = [at_least(np.prod, 25), equal_to(square, 40)]
    f = Formula("a*d*(a + b + c) + c")
    result = minimize(f, [1, 5, 5, 1], bounds=[(1, 5)] * 4, constraints=constraints)
    x, proof = result.x, result.certificate
    assert (result.converged, result.value) == (True, pytest.approx(17.0140173))
    stationary = f.gradient(x) + proof.multipliers @ [x.prod() / x, 2 * x] + proof.bound_multipliers
    assert stationary == pytest.approx(0, abs=1e-7)
    assert proof.multipliers[0] < 0 > proof.bound_multipliers[0]
    assert max(proof.kkt_residual, proof.violation) < 1e-7


def test_a_quadratic_programme_matches_its_kkt_system(rng):
    root, b, A, d = (rng.normal(size=shape) for shape in ((6, 6), 6, (2, 6), 2))
    Q = root @ root.T
    exact = np.linalg.solve(np.block([[Q, A.T], [A, np.zeros((2, 2))]]), np.r_[b, d])
    plane = equal_to(lambda x: A @ x, d, jac=lambda x: A)
    result = minimize(Quadratic(Q, b), np.zeros(6), constraints=plane)
    assert np.r_[result.x, result.certificate.multipliers] == pytest.approx(exact)


@pytest.mark.parametrize(("f_unit", "c_unit"), [(1, 1), (1e-10, 1e8), (1e10, 1e-8)])
def test_leaves_the_constrained_maximum_in_any_units(f_unit, c_unit):
    circle = equal_to(lambda x: c_unit * square(x), 2 * c_unit)
    result = minimize(lambda x: f_unit * x.sum(), [1, 1], constraints=circle)
    assert result.converged
    assert result.x == pytest.approx([-1, -1])
    assert result.certificate.multipliers == pytest.approx([f_unit / c_unit / 2], abs=0, rel=1e-6)


def test_multipliers_of_a_maximum_are_shadow_prices():
    resources = at_most(lambda x: [x[0], 2 * x[1], 3 * x[0] + 2 * x[1]], [4, 12, 18])
    result = maximize(lambda x: x @ [3, 5], [0, 0], bounds=[(0, None)] * 2, constraints=resources)
    assert (result.value, *result.x) == pytest.approx((36, 2, 6))
    assert result.certificate.multipliers == pytest.approx([0, 1.5, 1], abs=1e-7)


@pytest.mark.parametrize(
    ("radius", "x"), [(1, 1), (3, 3), (5, 3)], ids=["binds", "touches", "slack"]
)
@pytest.mark.parametrize("start", [0.5, 1e5])
def test_an_inequality_from_near_and_far(radius, x, start):
    disc = at_most(square, radius**2)
    result = minimize(Formula("(x - 3)^2 + y^2"), [start, start], constraints=disc)
    assert result.converged
    assert result.x == pytest.approx([x, 0], abs=1e-6)


def test_two_sided_and_scipy_forms():
    for stated in (Constraint(np.sum, 1, 2), {"type": "ineq", "fun": lambda x: x.sum() - 1}):
        assert minimize(square, [3, 1], constraints=stated).x == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize(
    ("constraints", "status"),
    [
        ([at_least(lambda x: x[0], 2), at_most(lambda x: x[0], 1), equal_to(np.sum)], "infeasible"),
        (equal_to(square, -1), "infeasible"),
        (at_most(lambda x: x[0] - x[1], 2), "unbounded"),
        (equal_to(lambda x: np.log(-x[0])), "undefined_start"),
    ],
)
def test_no_solution(constraints, status):
    assert minimize(Formula("x + y"), [1, 1], constraints=constraints).status == status


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"constraints": square}, "write a constraint as"),
        ({"constraints": {"type": "le", "fun": square}}, "eq, ineq"),
        ({"constraints": at_most(square, [1, 2])}, "returns 1 values"),
        ({"constraints": Constraint(square, 2, 1)}, "hold no number"),
        ({"constraints": at_most(square), "method": "gd"}, "default method"),
    ],
)
def test_bad_input_names_its_cause(options, words):
    with pytest.raises(InputError, match=words):
        minimize(square, [1, 1], **options)


@pytest.mark.parametrize("start", [0.1 + 0.2 - 0.3, 1e-6])
def test_a_start_near_zero_does_not_set_the_scale(start):
    disc = minimize(lambda x: x @ [3, 4], [start, start], constraints=at_most(square, 1))
    assert (disc.converged, *disc.x) == pytest.approx((True, -0.6, -0.8))
    budget = at_most(lambda x: x @ [2, 5], 100)
    goods = maximize(
        lambda x: np.log(x).sum(), [0, 0], bounds=[(start, None)] * 2, constraints=budget
    )
    assert (goods.converged, *goods.x) == pytest.approx((True, 25, 10))


def test_a_large_ball_from_its_centre():
    result = minimize(lambda x: x @ [3, 4], [0, 0], constraints=at_most(square, 1e12))
    assert (result.converged, *result.x) == pytest.approx((True, -6e5, -8e5))


def test_a_small_ball_far_from_the_origin():
    ball = at_most(lambda x: square(x - [3e5, 4e5]), 100)
    result = minimize(square, [0, 0], constraints=ball)
    assert result.converged
    assert result.x - [3e5, 4e5] == pytest.approx([-6, -8], abs=0.02)


def test_an_objective_that_outruns_the_penalty_is_not_called_unbounded():
    result = maximize(lambda x: np.exp(x[0]), [0], constraints=at_most(np.sum, 5))
    assert (result.converged, *result.x) == pytest.approx((True, 5))
    budget = at_most(lambda x: x @ [1, 2, 3], 3000)
    result = maximize(np.prod, [1, 1, 1], bounds=[(0, None)] * 3, constraints=budget)
    assert (result.converged, *result.x) == pytest.approx((True, 1000, 500, 1000 / 3))


@pytest.mark.parametrize("unit", [1e-6, 1e-9])
def test_a_corner_where_a_product_vanishes_is_not_its_maximum(unit):
    budget = at_most(lambda x: x @ [1, 2, 3], 3 * unit)
    result = maximize(np.prod, [1, 1, 1], bounds=[(0, None)] * 3, constraints=budget)
    assert (result.converged, *(result.x / unit)) == pytest.approx((True, 1, 1 / 2, 1 / 3))


def test_a_start_where_the_constraint_is_level_is_not_called_infeasible():
    result = minimize(np.sum, [0, 0], bounds=[(0, None)] * 2, constraints=at_least(np.prod, 1))
    assert (result.converged, *result.x) == pytest.approx((True, 1, 1))


@pytest.mark.parametrize("row", [[0, 1], [1, -1]])
def test_a_ray_does_not_hide_that_nothing_is_feasible(row):
    clash = [at_least(lambda x: x @ row, 2), at_most(lambda x: x @ row, 1)]
    assert maximize(lambda x: x[0], [0, 0], constraints=clash).status == "infeasible"


def test_a_ray_along_a_strip_is_unbounded():
    strip = at_most(lambda x: x[1] ** 2, 1)
    assert maximize(square, [1, 1], constraints=strip).status == "unbounded"


def test_a_corner_of_many_bounds_is_probed_inwards():
    result = maximize(np.prod, np.zeros(10), bounds=[(0, 1)] * 10)
    assert (result.converged, result.value) == (True, 1)
