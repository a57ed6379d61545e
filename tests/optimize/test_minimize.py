import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import least_squares, nnls, rosen, rosen_der, rosen_hess
from sklearn.linear_model import Lasso

from lousa import InputError, maximize, minimize
from lousa.objectives import L1, L2, Formula, Function, LogisticLoss, SquaredLoss
from lousa.optimize import HeavyBall, run
from lousa.optimize.local import METHODS

RNG = np.random.default_rng(0)
X = RNG.normal(size=(30, 3))
Y = X @ [1, 0, -2] + 0.1 * RNG.normal(size=30)


@pytest.fixture(params=["gradient", "values"])
def solve(request):
    """Minimise a formula, from its gradient or from its values alone."""

    def call(text, start, **options):
        f = Formula(text)
        grad = f.gradient if request.param == "gradient" else None
        return minimize(f.value, start, grad, **options)

    return call


@pytest.mark.parametrize(
    ("text", "start", "expected"),
    [
        ("100(y - x^2)^2 + (1 - x)^2", [-1.2, 1], [1, 1]),
        ("100(y - x^2)^2 + (1 - x)^2", [1, 1], [1, 1]),
        ("100(y - x^2)^2 + (1 - x)^2 + 1e6", [-1.2, 1], [1, 1]),
        ("100(y/1e12 - (1e12x)^2)^2 + (1 - 1e12x)^2", [0, 0], [1e-12, 1e12]),
        ("(x - 1e6)^2 + (y - 2e-6)^2 + (x*y - 2)^2", [1, 1], [1e6, 2e-6]),
        ("1e20x - log(x)", [1], [1e-20]),
        ("exp(x - 2) - 1 - (x - 2)", [30], [2]),
        ("-exp(-(x - 1)^2 - (y - 1)^2)", [5, 5], [1, 1]),
        ("(x - 2)^4 + (y - 1)^2", [0, 0], [2, 1]),
    ],
)
def test_finds_the_minimum(solve, text, start, expected):
    result = solve(text, start)
    assert (result.status, result.certificate.kind) == ("converged", "minimum")
    assert result.x == pytest.approx(expected, rel=1e-5, abs=0)
    assert result.value == Formula(text).value(result.x)


def test_a_variable_with_a_large_offset(solve):
    result = solve("100(y - (x - 1.7e9)^2)^2 + (1 - (x - 1.7e9))^2", [1.7e9 - 1, 2])
    assert result.converged
    assert result.x - [1.7e9, 0] == pytest.approx([1, 1], abs=1e-3)


@settings(max_examples=15)
@given(st.integers(-100, 100), st.lists(st.integers(-9, 9), min_size=3, max_size=3), st.booleans())
def test_units_do_not_matter(size, units, from_zero):
    unit, centre = 10.0 ** np.array(units), np.array([1.3, -0.4, 2])

    def f(x):
        return 10.0**size * np.hypot(1, X[:4] @ (x / unit - centre)).sum()

    result = minimize(f, np.zeros(3) if from_zero else unit)
    assert result.converged
    assert result.x / unit == pytest.approx(centre, abs=1e-6)


def test_backs_off_where_f_is_undefined(solve):
    result = solve("5x - log(x)", [0.9])
    assert result.converged
    assert (result.x[0], result.value) == pytest.approx((0.2, 2.6094379124341005))
    assert np.isfinite(result.values).all()


def test_an_undefined_start_is_told_at_once(solve):
    result = solve("5x - log(x)", [-1])
    assert (result.status, result.steps, result.evaluations) == ("undefined_start", 0, 1)


def test_a_domain_error_of_math_counts_as_undefined_but_a_bug_is_raised():
    assert minimize(lambda x: 5 * x[0] - math.log(x[0]), 9).x == pytest.approx([0.2])
    with pytest.raises(ValueError, match="unpack"):
        minimize(lambda x: sum(a * b for a, b in [x]), [1, 2, 3])


@pytest.mark.parametrize(
    ("text", "least"),
    [
        ("(x*y - 1)^2 + (x - y)^2/4", 0),
        ("(x^2 - 1)^2 + (y^2 - 1)^2", 0),
        ("x^4 + y^4 - 3x^2*y^2 + (x^2 + y^2)^3", -1 / 432),
    ],
)
def test_leaves_a_critical_point_that_is_no_minimum(solve, text, least):
    result = solve(text, [0, 0])
    assert result.converged
    assert result.value == pytest.approx(least, abs=1e-12)


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("x + 2y", [1, 1]),
        ("x^3", [0]),
        ("x*y", [0, 0]),
        ("x^2 - y^4", [1, 0]),
        ("-log(1 + x^2)", [1]),
        ("log(x)", [2]),
        ("(3x - 4y)^2 + (4x + 3y)/1000", [1, 2]),
    ],
)
def test_unbounded(solve, text, start):
    result = solve(text, start)
    assert result.status == "unbounded"
    assert math.isfinite(result.value)


@pytest.mark.parametrize(
    ("text", "start", "kind"),
    [
        ("1 + exp(-x) + y^2", [0, 1], "plateau"),
        ("1 + exp(-x - y) + (x - y - 1)^2", [0, 0], "plateau"),
        ("1 + 0x", [3], "plateau"),
        ("sqrt(x)", [1], "edge"),
        ("(x^2 + y^2 + 4 - 2x - 2y) + 4|x - y + 1/3|", [1, -0.1], "rough"),
    ],
)
def test_stalls_and_says_on_what(text, start, kind):
    f = Formula(text)
    result = minimize(f.value, start, f.gradient)
    assert (result.status, result.certificate.kind) == ("stalled", kind)


def test_separable_classes_have_no_minimum():
    f = LogisticLoss(X, X[:, 0] > X[:, 1])
    signs = 2 * f.y - 1
    assert minimize(f, np.zeros(3)).certificate.kind == "plateau"
    naive = minimize(lambda w: np.log(1 + np.exp(-signs * (X @ w))).sum(), np.zeros(3))
    assert naive.certificate.kind == "plateau"


def test_a_lowest_value_at_infinity_is_not_called_unbounded():
    assert minimize(Formula("1/x"), [1]).status == "diverged"


@pytest.mark.parametrize("floor", [0, 100])
def test_a_slanting_valley_that_levels_out_has_no_minimum(solve, floor):
    for tail in ("exp(3x + 4y)", "1/(1 + (3x + 4y)^2)"):
        assert not solve(f"{floor} + (4x - 3y)^2 + {tail}", [1, 2], max_steps=200).converged


def test_a_wrong_gradient_is_not_believed():
    result = minimize(lambda x: (x - 1) @ (x - 1), [5, 5], lambda x: 2 * (x - [1, 2]))
    assert not result.converged


def test_one_of_many_minimisers(solve):
    result = solve("(x + y - 2)^2 + 1", [0, 3])
    assert (result.status, result.certificate.kind) == ("converged", "valley")
    assert result.x.sum() == pytest.approx(2)


@pytest.mark.parametrize(
    ("model", "truth", "start"),
    [
        (lambda b, t: b[0] * (1 - np.exp(-b[1] * t)), [200, 0.5], [1, 1]),
        (lambda b, t: b[0] * np.exp(b[1] / (t + b[2])), [0.01, 500, 50], [0.05, 300, 35]),
        (lambda b, t: b[0] / (1 + np.exp(b[1] - b[2] * t)), [70, 3, 0.7], [100, 1, 0.1]),
    ],
)
def test_curve_fits_match_levenberg_marquardt(rng, model, truth, start):
    t = np.linspace(1, 10, 20)
    y = model(truth, t) + rng.normal(size=20) / 10
    peer = least_squares(lambda b: model(b, t) - y, truth, jac="cs", xtol=1e-15, ftol=1e-15)
    result = minimize(lambda b: np.sum((model(b, t) - y) ** 2), start)
    assert result.converged
    assert result.x == pytest.approx(peer.x, rel=1e-4)


def test_many_variables_in_different_units(rng):
    unit, centre = np.logspace(-4, 6, 400), rng.normal(size=400)

    def both(x):
        size = np.hypot(1, x / unit - centre)
        return size.sum(), (x / unit - centre) / size / unit

    result = minimize(both, np.zeros(400), grad=True)
    assert result.converged
    assert result.x / unit == pytest.approx(centre, abs=1e-5)


def test_finds_the_one_way_down_among_many_without_a_hessian():
    bends = np.linspace(1, 100, 2000)
    bends[700] = -1
    f = Function(lambda x: x**2 @ (bends + x**2), lambda x: x * (2 * bends + 4 * x**2))
    result = minimize(f, np.zeros(2000))
    assert (result.converged, result.value) == (True, pytest.approx(-0.25))
    assert result.evaluations < 500
    assert result.trace is None


@pytest.mark.parametrize("size", [8, 400])
def test_bounds_are_never_crossed(rng, size):
    A, b = rng.normal(size=(size + 200, size)), rng.normal(size=size + 200)

    def both(x):
        assert x.min() >= 0
        return np.sum((A @ x - b) ** 2), 2 * (A @ x - b) @ A

    result = minimize(both, -np.ones(size), grad=True, bounds=[(0, None)] * size)
    assert result.converged
    assert result.x == pytest.approx(nnls(A, b)[0], abs=1e-6)
    assert result.certificate.bound_multipliers == pytest.approx(-both(result.x)[1], abs=1e-4)


@pytest.mark.parametrize(
    ("text", "bounds", "expected"),
    [
        ("x - y", [(0, 1)] * 2, [0, 1]),
        ("-x*y", [(0, 1)] * 2, [1, 1]),
        ("100(y - x^2)^2 + (1 - x)^2", [(2, 2), (None, None)], [2, 4]),
        ("100(y - x^2)^2 + (1 - x)^2", [(-2, 0.8)] * 2, [0.8, 0.64]),
    ],
)
def test_corners_and_fixed_variables(solve, text, bounds, expected):
    result = solve(text, [0, 0], bounds=bounds)
    assert result.converged
    assert result.x == pytest.approx(expected)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_by_name(method):
    result = minimize(SquaredLoss(X, Y) + L2(0.1), np.zeros(3), method=method, max_steps=400)
    ridge = np.linalg.solve(X.T @ X + 3 * np.eye(3), X.T @ Y)
    assert result.converged or method == "rmsprop"  # Its steps never shrink by themselves.
    assert result.x == pytest.approx(ridge, abs=1e-5 if result.converged else 0.05)


def test_a_name_with_a_step_is_the_course_recurrence():
    expected = run(Function(rosen, rosen_der), [0, 0], HeavyBall(1e-3), max_steps=9).iterates
    for options in ({"method": "momentum", "step": 1e-3}, {"method": HeavyBall(1e-3)}):
        result = minimize(rosen, [0, 0], rosen_der, max_steps=9, **options)
        assert result.status == "out_of_steps"
        assert (result.iterates == expected).all()


@pytest.mark.parametrize(
    ("text", "start", "options", "status"),
    [
        ("x^2 - y^2", [1, 0], {}, "saddle"),
        ("x^2 - y^2", [1, 0], {"tolerance": 1e-3}, "saddle"),
        ("x^2", [1], {"step": 9}, "diverged"),
        ("5x - log(x)", [0.9], {"step": 0.5}, "diverged"),
        ("-x^2", [1], {"step": 9}, "unbounded"),
        ("exp(-x)", [30], {"step": 1, "max_steps": 50}, "out_of_steps"),
    ],
)
def test_descent_tells_its_endings_apart(solve, text, start, options, status):
    result = solve(text, start, method="gd", **options)
    assert result.status == status
    assert math.isfinite(result.value)


def test_an_l1_penalty_goes_to_fista():
    result = minimize(SquaredLoss(X, Y, scale=1 / 60) + L1(0.3), np.zeros(3))
    assert result.converged
    assert result.x == pytest.approx(Lasso(0.3, fit_intercept=False, tol=1e-12).fit(X, Y).coef_)


def test_a_hessian_and_a_tolerance_save_evaluations():
    plain = minimize(rosen, np.zeros(8), rosen_der)
    for options in ({"hess": rosen_hess}, {"tolerance": 0.1}):
        result = minimize(rosen, np.zeros(8), rosen_der, **options)
        assert result.converged
        assert result.evaluations < plain.evaluations


def test_maximize_reports_the_values_of_f():
    seen = []
    f = Formula("3 - (x - 1)^2 - (y + 2)^2")
    result = maximize(f, [0, 0], observers=[lambda step, point: seen.append(point.value)])
    assert (result.converged, result.value) == (True, pytest.approx(3))
    assert result.x == pytest.approx([1, -2])
    assert seen == list(result.values) == list(f(result.iterates))


def test_callables_may_write_to_their_argument_and_reuse_their_result():
    calls, buffer = [], np.zeros(2)

    def f(x):
        calls.append(1)
        x -= 1
        return rosen(x + 1)

    def grad(x):
        calls.append(1)
        buffer[:] = rosen_der(x)
        return buffer

    result = minimize(f, [-1.2, 1], grad)
    assert result.x == pytest.approx([1, 1])
    assert result.evaluations == len(calls)


def test_ctrl_c_gives_the_best_point_so_far():
    def press(step, point):
        if step == 5:
            raise KeyboardInterrupt

    options = {"method": "gd", "step": 1.1, "observers": [press], "interruptible": True}
    result = minimize(Formula("x^2"), [1], **options)
    assert (result.status, result.steps, result.value) == ("interrupted", 5, 1)


@pytest.mark.parametrize(
    ("f", "options", "words"),
    [
        ("x^2", {}, "f must be a function of x, not str"),
        (lambda x: None, {}, "return statement"),
        (lambda x: x, {}, r"f must return one number, but returned shape \(2,\)"),
        (lambda x: 1j, {}, "complex"),
        (rosen, {"grad": lambda x: x[:1]}, r"grad must return shape \(2,\)"),
        (rosen, {"grad": True}, "pair"),
        (rosen, {"method": "bfgs"}, "method must be one of auto, gd"),
        (rosen, {"step": 0.1}, "step is for"),
        (rosen, {"bounds": [(0, 1)]}, "1 pairs, but there are 2"),
        (rosen, {"bounds": (0, 1)}, "pair for each variable"),
        (rosen, {"bounds": [(0, 1), (3, 2)]}, r"bounds\[1\]"),
        (rosen, {"bounds": [(0, 1)] * 2, "method": "adam"}, "bounds need"),
        (rosen, {"method": "sgd"}, "sum over samples"),
        (SquaredLoss(X, Y), {}, "x0 has 2 entries, but 3"),
    ],
)
def test_bad_input_names_its_cause(f, options, words):
    with pytest.raises(InputError, match=words):
        minimize(f, [0.5, 0.5], **options)
