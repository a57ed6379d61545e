from string import Formatter

import numpy as np
import pytest

import lousa
from lousa import InputError, diagnose, maximize, minimize
from lousa.cli.minimize import messages as command
from lousa.objectives import Formula, Quadratic, SquaredLoss
from lousa.objectives.formula import messages as formula
from lousa.optimize import (
    Geometric,
    GradientDescent,
    HeavyBall,
    Nesterov,
    RMSProp,
    Stochastic,
    WithReplacement,
    run,
)
from lousa.optimize.diagnosis import messages as diagnosis
from lousa.optimize.messages import GradientSays
from lousa.text import Phrase

HOUSES = SquaredLoss(np.c_[np.ones(5), [40, 55, 70, 85, 100]], [2, 3, 3, 4, 5], scale=1 / 10)
BOWL = Quadratic(np.diag([1.0, 30]))


def own_loop(grad, start, step, steps):
    iterates = [np.array(start, float)]
    with np.errstate(all="ignore"):
        for _ in range(steps):
            iterates.append(iterates[-1] - step * grad(iterates[-1]))
    return iterates


@pytest.mark.parametrize("grad", [HOUSES.gradient, None])
def test_one_step_diverges_and_the_next_crawls(grad):
    fast, slow = (
        diagnose(HOUSES.value, own_loop(HOUSES.gradient, [0, 0], step, 1000), grad)
        for step in (1e-3, 1e-4)
    )
    assert (fast.verdict, slow.verdict) == ("diverges", "too_slow")
    assert fast.numbers["stable_step"] == pytest.approx(0.0003737677878958766)
    assert fast.numbers["rate"] == pytest.approx(-4.350915902247723)
    assert "α = 0.001 is not below the limit 2/L = 0.0003738" in str(fast)
    assert "2/L = 0,0003738" in fast.text("pt")
    assert slow.numbers["condition"] == pytest.approx(63627.335539839034)
    assert slow.numbers["iterations"] == pytest.approx(1642785, abs=1)
    assert slow.numbers["standardised_condition"] == pytest.approx(1)
    assert "centre and scale" in str(slow)


@pytest.mark.parametrize(
    ("method", "steps", "verdict", "words"),
    [
        (GradientDescent(0.03), 500, "converged", "local minimum"),
        (GradientDescent(0.064), 30, "too_slow", "zigzags"),
        (GradientDescent(0.06666), 30, "too_slow", "is stable"),
        (GradientDescent(2 / 30), 300, "oscillates", "by -1."),
        (GradientDescent(1e-5), 30, "too_slow", "step near 0.0333"),
        (GradientDescent(Geometric(0.03, 0.7)), 40, "too_slow", "faded"),
        (HeavyBall(0.14, 0.7), 100, "diverges", "β = 0.7"),
        (RMSProp(0.01), 1000, "oscillates", "decay"),
    ],
)
def test_runs_on_a_bowl(method, steps, verdict, words):
    found = diagnose(run(BOWL, [1, 1], method, max_steps=steps))
    assert found.verdict == verdict
    assert words in str(found)


@pytest.mark.parametrize("method", [GradientDescent, HeavyBall, Nesterov])
def test_the_stated_limit_is_where_divergence_begins(method):
    def outcome(step):
        return run(BOWL, [1, 1], method(step), max_steps=1000)

    limit = diagnose(outcome(0.2)).numbers["stable_step"]
    assert outcome(0.98 * limit).value < 1e-6
    assert outcome(1.02 * limit).value > 1e6


def test_the_noise_ball_shrinks_as_the_root_of_the_step(rng):
    X = rng.normal(size=(40, 3))
    f = SquaredLoss(X, X @ [1, 2, 3] + rng.normal(size=40))
    wide, narrow = (
        diagnose(
            run(f, [1, 2, 3], Stochastic(GradientDescent(a), WithReplacement(4)), max_steps=300)
        )
        for a in (0.08, 0.02)
    )
    assert wide.verdict == narrow.verdict == "noise_ball"
    assert wide.numbers["radius"] / narrow.numbers["radius"] == pytest.approx(2, rel=0.3)


def test_slips_in_a_loop():
    def wrong(w):
        return 5 * BOWL.gradient(w)

    assert diagnose(BOWL, own_loop(BOWL.gradient, [1, 1], -0.01, 9)).verdict == "uphill"
    assert "w.copy()" in str(diagnose(BOWL, [np.ones(2)] * 9))
    assert "factor 5" in str(diagnose(BOWL.value, own_loop(wrong, [1, 1], 1e-3, 9), wrong))


def test_iterates_of_one_variable_may_be_plain_numbers():
    found = diagnose(lambda x: x**2, [1, -1.2, 1.44, -1.728])
    assert (found.verdict, found.numbers["step"]) == ("diverges", pytest.approx(1.1))


def test_many_variables_need_no_hessian():
    bends = np.linspace(0.01, 10, 500)
    found = diagnose(
        lambda w: bends @ w**2 / 2, own_loop(bends.__mul__, np.ones(500), 0.1, 200), bends.__mul__
    )
    assert found.numbers["condition"] == pytest.approx(1000, rel=0.02)


@pytest.mark.parametrize(
    ("text", "start", "options", "verdict"),
    [
        ("x^2 - y^2", [1, 0], {"method": "gd"}, "saddle"),
        ("cos(x)", [0], {"method": "gd"}, "maximum"),
        ("5x - log(x)", [0.9], {"method": "gd", "step": 0.5}, "leaves_domain"),
        ("5x - log(x)", [-1], {}, "undefined_start"),
        ("x", [1], {}, "unbounded"),
        ("1/x", [1], {}, "plateau"),
        ("1 + exp(-x)", [1], {}, "plateau"),
        ("x^2", [1], {}, "converged"),
        ("x^4", [1], {"max_steps": 3, "trace": False}, "unfinished"),
    ],
)
def test_results_of_minimize(text, start, options, verdict):
    assert diagnose(minimize(Formula(text), start, **options)).verdict == verdict


def test_a_maximisation_is_judged_on_the_negative():
    found = diagnose(maximize(Formula("-x^2"), [1], method="gd", step=1.5, max_steps=20), lang="pt")
    assert (found.verdict, found.numbers["stable_step"]) == ("diverges", 1)
    assert str(found).startswith("Maximizar")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((BOWL,), "give a result"),
        ((BOWL, [[1, 1]]), "at least one step"),
        ((BOWL, [1, 2, 3]), "has 1 entries, but 2"),
        ((BOWL, [[1, 1], [1]]), "ragged"),
        ((lousa.linprog([1], bounds=[(0, 1)]),), "result of minimize"),
    ],
)
def test_bad_input_names_its_cause(arguments, words):
    with pytest.raises(InputError, match=words):
        diagnose(*arguments)


@pytest.mark.parametrize("says", [diagnosis.Says, formula.Says, command.Says, GradientSays])
def test_both_languages_show_the_same_values(says):
    for phrase in (value for value in vars(says).values() if isinstance(value, Phrase)):
        en, pt = (
            {part[1:3] for part in Formatter().parse(text) if part[1]}
            for text in phrase.templates.values()
        )
        assert en == pt, phrase.key


def momentum_loop(grad, w, alpha, beta, steps):
    iterates, v = [np.array(w, float)], 0
    for _ in range(steps):
        v = beta * v + grad(iterates[-1])
        iterates.append(iterates[-1] - alpha * v)
    return iterates


def naive_logistic(X, y):
    def p(w):
        return 1 / (1 + np.exp(-np.array(X) @ w))

    def loss(w):
        return -np.mean(y * np.log(p(w)) + (1 - np.array(y)) * np.log(1 - p(w)))

    return loss, lambda w: (p(w) - y) @ X / len(y)


@np.errstate(all="ignore")
def test_a_first_step_to_nan_is_blamed_on_its_length():
    loss, grad = naive_logistic([[1, 50], [1, 90], [1, 120], [1, 200]], [0, 1, 0, 1])
    found = diagnose(loss, own_loop(grad, [0, 0], 0.1, 5), grad)
    assert found.verdict == "leaves_domain"
    assert found.numbers["stable_step"] < found.numbers["step"] == 0.1


@np.errstate(all="ignore")
def test_a_loss_that_rounds_to_nan_is_not_blamed_on_the_step():
    loss, grad = naive_logistic([[-0.1], [0.1], [20]], [0, 1, 1])
    found = diagnose(loss, own_loop(grad, [0], 0.05, 3000), grad)
    assert "logaddexp" in found.text()
    assert "shorter step" not in found.text()


@pytest.mark.parametrize("shape", [(), (3, 1), (2, 3)])
def test_functions_get_weights_in_the_shape_of_the_iterates(shape):
    def f(W):
        assert np.shape(W) == shape
        return np.sum(W**2)

    found = diagnose(f, [np.full(shape, (-1.5) ** k) for k in range(9)], lambda W: 2 * W)
    assert found.verdict == "diverges"
    assert found.numbers["step"] == pytest.approx(1.25)


def test_losses_in_place_of_iterates_are_named():
    with pytest.raises(InputError, match="not the losses"):
        diagnose(lambda w: w @ np.ones(2), [3.0, 2.0, 1.0])
    with pytest.raises(InputError, match="order of the arguments"):
        diagnose(BOWL.value, BOWL.gradient, [[1, 1], [0, 0]])


def test_the_gradient_of_a_mini_batch_is_not_called_wrong(rng):
    def noisy(w):
        return BOWL.gradient(w) + rng.normal(size=2)

    assert diagnose(BOWL.value, own_loop(noisy, [1, 1], 0.03, 2000), noisy).verdict == "noise_ball"
    result = minimize(BOWL.value, [1, 1], noisy, method="gd", step=0.03, max_steps=500)
    assert diagnose(result).verdict == "noise_ball"


@pytest.mark.parametrize("beta", [0.99, 1.0, 1.1])
def test_too_much_momentum_is_named_and_the_advice_helps(beta):
    iterates = momentum_loop(BOWL.gradient, [1, 1], 0.02, beta, 200)
    found = diagnose(BOWL.value, iterates, BOWL.gradient)
    assert found.numbers["momentum"] == beta
    advised = float(found.text().rpartition("β = ")[2].rstrip("."))
    assert BOWL.value(momentum_loop(BOWL.gradient, [1, 1], 0.02, advised, 200)[-1]) < 1e-6


def test_integer_weights_that_never_move():
    assert "integers" in diagnose(BOWL, np.ones((5, 2), int)).text()
    assert "integers" not in diagnose(BOWL, np.full((5, 2), 0.5)).text()
