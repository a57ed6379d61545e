import pickle
from itertools import islice

import numpy as np
import pytest
from scipy.optimize import minimize, rosen, rosen_der
from sklearn.linear_model import Lasso

from lousa import linalg
from lousa.errors import InputError
from lousa.objectives import L1, Formula, Function, LogisticLoss, Quadratic, SquaredLoss
from lousa.optimize import (
    FISTA,
    ISTA,
    LBFGS,
    Adam,
    BacktrackingDescent,
    Box,
    Constant,
    Cosine,
    Geometric,
    GradientDescent,
    HeavyBall,
    Interleaved,
    InverseTime,
    JacobiDescent,
    Nesterov,
    Newton,
    Point,
    Power,
    RMSProp,
    SafeguardedNewton,
    Stochastic,
    WithoutReplacement,
    WithReplacement,
    chebyshev,
    run,
    small_gradient,
    tuned_sgd,
)
from lousa.optimize.line_search import wolfe

RNG = np.random.default_rng(0)
X = RNG.normal(size=(40, 3)) * [1, 2, 3]
Y = X @ [1, 0, -2] + RNG.normal(size=40)
LOSS, ZERO = SquaredLoss(X, Y), np.zeros(3)
ROSENBROCK = Function(rosen, rosen_der)


def path(method, f=LOSS, start=ZERO, steps=20):
    return run(f, start, method, max_steps=steps).iterates


@pytest.mark.parametrize(
    "method",
    [
        GradientDescent(),
        GradientDescent(chebyshev(LOSS.hessian(ZERO)).step),
        JacobiDescent(0.5),
        BacktrackingDescent(),
        HeavyBall(),
        Nesterov(),
        RMSProp(Geometric(0.1, 0.97)),
        Adam(0.1),
        Newton(),
        SafeguardedNewton(),
        LBFGS(),
    ],
    ids=repr,
)
def test_every_method_solves_least_squares(method):
    start = np.zeros(3)
    result = run(LOSS, start, method, until=small_gradient(1e-6))
    assert result.converged
    assert result.x == pytest.approx(np.linalg.lstsq(X, Y)[0], abs=1e-6)
    assert not start.any()


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        (HeavyBall(0.25, 0.5), [1, 0.5, 0, -0.25]),
        (Nesterov(0.25, 0.5), [1, 0.5, 0.125, -0.03125]),
        (RMSProp(0.25, 0.75), [1, 0.5, 0.25]),
        (Adam(0.5, 0.5, 0.5), [1, 0.5, 0.5 - 0.5 * (4 / 3) / 2**0.5]),
    ],
)
def test_recurrences_on_w_squared(method, expected):
    steps = path(method, Quadratic([[2]]), [1], len(expected) - 1)
    assert steps[:, 0] == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize(
    "method",
    [
        HeavyBall(0.03, beta=0),
        Nesterov(0.03, beta=0),
        JacobiDescent(0.03, np.ones(3)),
        Stochastic(GradientDescent(0.03), WithoutReplacement(40)),
    ],
)
def test_special_cases_are_gradient_descent(method):
    assert path(method) == pytest.approx(path(GradientDescent(0.03)), rel=1e-12)


def test_descent_on_z_scores_is_jacobi_descent():
    z = linalg.zscores(X)
    on_scores = path(GradientDescent(0.3), SquaredLoss(z(X), Y, scale=1 / 80))
    preconditioned = path(JacobiDescent(0.3), SquaredLoss(X - z.mean, Y, scale=1 / 80))
    assert on_scores / z.deviation == pytest.approx(preconditioned, rel=1e-12)


def test_chebyshev_step_contracts_at_its_rate():
    A = np.diag([1.0, 9.0])
    step, rate = chebyshev(A)
    errors = np.linalg.norm(path(GradientDescent(step), Quadratic(A), [1, 1]), axis=1)
    assert (step, rate) == pytest.approx((0.2, 0.8))
    assert errors[1:] / errors[:-1] == pytest.approx(0.8)


def test_ista_and_fista_solve_the_lasso_within_their_bounds():
    f = SquaredLoss(X, Y, scale=1 / 80) + L1(0.5)
    best = Lasso(0.5, fit_intercept=False, tol=1e-14).fit(X, Y).coef_
    k, size = np.arange(1, 501), f.loss.smoothness * (best @ best)
    for method, bound in ((ISTA(), size / (2 * k)), (FISTA(), 2 * size / (k + 1) ** 2)):
        result = run(f, ZERO, method, max_steps=500)
        assert result.evaluations > 500
        assert result.x == pytest.approx(best, abs=1e-9)
        assert result.x[1] == 0
        assert (result.values[1:] - f.value(best) <= bound).all()


def test_fista_is_ahead_of_ista_when_ill_conditioned():
    f = Quadratic(np.diag([1, 1e-3]), [1, 1]) + L1(0.1)
    slow, fast = (run(f, [0, 0], method, max_steps=100).x[1] for method in (ISTA(), FISTA()))
    assert abs(fast - 900) < abs(slow - 900) / 5


@pytest.mark.parametrize(
    ("schedule", "third", "diverges", "squares_converge"),
    [
        (Constant(2), 2, True, False),
        (Power(2, 0.5), 1, True, False),
        (Power(2, 1), 0.5, True, True),
        (Power(2, 1.5), 0.25, False, True),
        (InverseTime(2, 3), 0.2, True, True),
        (Geometric(2, 0.5), 0.25, False, True),
        (Cosine(2, 6), 1, False, True),
    ],
)
def test_schedules(schedule, third, diverges, squares_converge):
    assert (schedule(0), schedule(3)) == pytest.approx((2, third))
    assert (schedule.sum_diverges, schedule.squares_converge) == (diverges, squares_converge)
    assert schedule.robbins_monro == (diverges and squares_converge)


@pytest.mark.parametrize("sampler", [WithoutReplacement(4, seed=1), Interleaved(4, seed=1)])
def test_an_epoch_visits_each_sample_once(sampler):
    batches = [np.arange(10)[rows] for rows in islice(sampler.batches(10), 6)]
    for epoch in (batches[:3], batches[3:]):
        assert sorted(np.concatenate(epoch)) == list(range(10))


@pytest.mark.parametrize(
    ("sampler", "correction"), [(WithReplacement(20), 1), (WithoutReplacement(20), 20 / 39)]
)
def test_variance_of_a_batch_mean(sampler, correction):
    means = [Y[rows].mean() for rows in islice(sampler.batches(40), 4000)]
    assert np.var(means) == pytest.approx(Y.var() / 20 * correction, rel=0.12)


def test_a_decaying_step_leaves_the_noise_ball():
    def distance(step):
        late = path(Stochastic(GradientDescent(step), WithReplacement(4)), steps=600)[300:]
        return np.linalg.norm(late - np.linalg.lstsq(X, Y)[0], axis=1).mean()

    assert distance(InverseTime(0.02, 0.05)) < distance(0.02) / 4


@pytest.mark.parametrize("unit", [1e-6, 1e6])
def test_tuned_sgd_needs_no_step(rng, unit):
    features = unit * rng.normal(size=(4000, 5))
    scores = features @ np.arange(5) / unit / 3
    noise = rng.logistic(size=4000)
    for f in (SquaredLoss(features, scores + noise), LogisticLoss(features, scores + noise > 0)):
        least = run(f, np.zeros(5), Newton(), max_steps=8).value
        assert run(f, np.zeros(5), tuned_sgd(f, epochs=2), max_steps=2).value < 1.01 * least


@pytest.mark.parametrize("method", [GradientDescent(10), HeavyBall(10), Nesterov(10)])
def test_divergence_is_a_status_and_no_warning(method):
    result = run(LOSS, ZERO, method)
    assert result.status == "diverged"
    assert np.isfinite(result.x).all()
    assert len(result.values) == result.steps + 1


def test_the_other_endings():
    assert run(LOSS, ZERO, GradientDescent(), max_steps=3).status == "out_of_steps"
    assert run(Quadratic([[0]], [1]), [1], Newton()).status == "stalled"
    outside = run(Formula("5x - log(x)"), [-1], GradientDescent(0.1), max_steps=5)
    assert outside.status == "undefined_start"


def test_ctrl_c_raises_unless_the_run_is_interruptible():
    def press(step, point):
        if step == 4:
            raise KeyboardInterrupt

    result = run(LOSS, ZERO, GradientDescent(), observers=[press], interruptible=True)
    assert (result.status, result.steps) == ("interrupted", 4)
    with pytest.raises(KeyboardInterrupt):
        run(LOSS, ZERO, GradientDescent(), observers=[press])


def test_a_result_can_be_pickled():
    result = run(LOSS, ZERO, Adam(), max_steps=3)
    assert pickle.loads(pickle.dumps(result)).values == pytest.approx(result.values)


@pytest.mark.parametrize("alpha", [1e-30, 1e-3, 1, 1e30])
@pytest.mark.parametrize("text", ["(x-3)^4 + x", "5x - log(x)", "cosh(x - 9)", "-x*exp(-x)"])
def test_wolfe_conditions_hold_from_any_first_trial(text, alpha):
    here = Point(Formula(text), np.array([0.9]))
    with np.errstate(all="ignore"):
        point, alpha = wolfe(here, -here.gradient, alpha, flatness=0.1)
    slope = here.gradient[0]
    assert point.value <= here.value - 1e-4 * alpha * slope**2
    assert abs(point.gradient[0]) <= 0.1 * abs(slope)


def test_lbfgs_directions_are_those_of_dense_bfgs_on_the_last_pairs():
    M, memory = np.diag([1.0, 2, 3, 4]) / 1000, 3
    method = LBFGS(memory, lambda v: M @ v, rescale=False)
    W = path(method, ROSENBROCK, [-1.2, 1, -1.2, 1], steps=12)
    S, G = np.diff(W, axis=0), np.array([rosen_der(w) for w in W])
    for k, step in enumerate(S):
        H = M
        for s, y in list(zip(S, np.diff(G, axis=0), strict=True))[max(k - memory, 0) : k]:
            V = np.eye(4) - np.outer(y, s) / (s @ y)
            H = V.T @ H @ V + np.outer(s, s) / (s @ y)
        direction = -H @ G[k]
        assert step / np.linalg.norm(step) == pytest.approx(direction / np.linalg.norm(direction))


@pytest.mark.parametrize("size", [2.0**-600, 2.0**600])
def test_lbfgs_ignores_the_scale_of_f(size):
    scaled = Function(lambda w: size * rosen(w), lambda w: size * rosen_der(w))
    assert (path(LBFGS(), scaled, [-1.2, 1]) == path(LBFGS(), ROSENBROCK, [-1.2, 1])).all()


def test_lbfgs_in_a_box_matches_scipy():
    bounds, start = [(-2, 0.8)] * 6, np.tile([-1.2, 0.5], 3)
    result = run(ROSENBROCK, start, LBFGS(box=Box.of(bounds, 6)))
    peer = minimize(rosen, start, jac=rosen_der, bounds=bounds, tol=1e-14)
    assert result.x == pytest.approx(peer.x, abs=1e-6)
    assert result.iterates.max() == 0.8


def test_safeguarded_newton_leaves_the_saddle_that_draws_newton():
    f = Formula("x^2 - y^2 + y^4")
    assert run(f, [1, 0.1], Newton(), max_steps=9).x == pytest.approx([0, 0])
    for start in ([1, 0.1], [1, 0], [0, 0]):
        assert run(f, start, SafeguardedNewton(), max_steps=20).value == pytest.approx(-0.25)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: run(LOSS, [0, 0], Adam()), "w0 has 2 entries, but 3"),
        (lambda: run(LOSS, [0, np.nan, 0], Adam()), "w0 contains NaN"),
        (lambda: run(ROSENBROCK, [], Adam()), "w0 is empty"),
        (lambda: run(ROSENBROCK, ZERO, GradientDescent()), "give a step alpha"),
        (lambda: run(LOSS, ZERO, GradientDescent(-1)), "alpha must be above 0"),
        (lambda: run(LOSS, ZERO, ISTA()), "loss . penalty"),
        (lambda: run(LOSS + L1(1), ZERO, Newton()), "not smooth"),
        (lambda: run(LOSS, ZERO, Adam(), trace=False).iterates, "no trace"),
        (lambda: path(Stochastic(Adam(), WithoutReplacement(41))), "at most 40"),
        (lambda: path(Stochastic(Newton(), WithReplacement(4))), "gradient alone"),
        (lambda: path(Stochastic(LBFGS(), WithReplacement(4))), "not a line search"),
        (lambda: path(Stochastic(Adam(), WithReplacement(4)), ROSENBROCK), "sum over samples"),
        (lambda: HeavyBall(0.1, beta=1), "beta must be below 1"),
        (lambda: chebyshev([[1, 0], [0, -1]]), "positive definite"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(InputError, match=words):
        call()
