"""Counterexamples for Question 6, the bonus and List 10."""

import math
from fractions import Fraction

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.course.givens import Givens
from lousa.course.questions import bonus, l10, q6
from lousa.course.questions.errata.descent import RAVINE
from lousa.course.solution import Solution
from lousa.course.theory import rotation
from lousa.models import lasso_path
from lousa.objectives import Function, Quadratic
from lousa.optimize import Constant, GradientDescent, HeavyBall, Power, run

SEED = 19
DESIGNS = 100
STRENGTHS = np.array([100, 20, 5, 1])
ADAM_HORIZON = 14_300  # Past its first burst, Adam's path depends on the order of operations.


def add_to(sheet: Solution, givens: Givens) -> None:
    _robbins_monro(sheet)
    _momentum(sheet)
    _adam(sheet)
    _support(sheet)
    _noise_ball(sheet)


def _robbins_monro(sheet: Solution) -> None:
    sheet.item = "Q6.B.2"
    schedule, marks = Power(1, 0.5), np.array([100, 1000, 10_000])
    alphas = np.array([schedule(k) for k in range(marks[-1])])
    sheet.record("root_marks", "passos αₖ = 1/√k: k", marks)
    sums = sheet.record("root_sums", "Σαₖ²", np.cumsum(alphas**2)[marks - 1])
    errors = sheet.record("root_errors", "E e²", l10.mean_squares(schedule, 1, marks[-1])[marks])
    sheet.exceeds("Σαₖ² cresce como ln k", sums, np.log(marks))
    sheet.agree("e ainda assim E e² cai como αₖ/2", errors / alphas[marks - 1] * 2, 1, 0.1)

    sheet.item = "Q6.B.1"
    quartic, harmonic = Function(lambda w: float(w[0] ** 4 / 4), lambda w: w**3), Power(1, 1)
    iterates = run(quartic, [2], GradientDescent(harmonic), max_steps=3).iterates[:, 0]
    sheet.record("quartic_iterates", "w⁴/4 com αₖ = 1/k, sem ruído", iterates)
    sheet.holds(
        "Robbins–Monro vale, e os iterados explodem",
        [harmonic.robbins_monro, *(np.diff(np.abs(iterates)) > 0)],
    )


def _momentum(sheet: Solution) -> None:
    sheet.item = "Q6.C.2"
    signs = (np.array([1.0, (-1.0) ** t]) for t in range(10**6))
    driven = Function(lambda w: 0.0, lambda w: next(signs))  # Constant, and alternating.
    iterates = run(driven, [0, 0], HeavyBall(1, q6.BETA), max_steps=400).iterates
    speeds = sheet.record(
        "momentum_speeds",
        "|v|/αg com gradiente constante e alternado",
        np.abs(iterates[-1] - iterates[-2]),
    )
    sheet.record("momentum_gain", "razão entre os dois", speeds[0] / speeds[1])
    sheet.agree(
        "valem 1/(1 − β) e 1/(1 + β): nada se cancela",
        speeds,
        [1 / (1 - q6.BETA), 1 / (1 + q6.BETA)],
        1e-11,
    )


def _adam(sheet: Solution) -> None:
    sheet.item = "Q6.D.2"
    beta1, beta2, gradients = q6.ADAM.beta1, q6.ADAM.beta2, np.array([1, 2])
    m = sheet.record("adam_moment", "g = 1, 2: m₂", (1 - beta1) * (gradients @ [beta1, 1]))
    claimed = sheet.record("adam_moment_claimed", "(1 − β₁²)g₂", (1 - beta1**2) * gradients[1])
    sheet.exceeds("com médias diferentes, a identidade falha", claimed, m)
    factor = sheet.record(
        "adam_first_step",
        "sem correção, o primeiro passo se multiplica por",
        (1 - beta1) / np.sqrt(1 - beta2),
    )
    sheet.exceeds("ele sai grande demais, e não pequeno", factor, 1)

    sheet.item = "Q6.E.2"
    norms = np.linalg.norm(q6.path(q6.ADAM, RAVINE, q6.START, ADAM_HORIZON), axis=1)
    sheet.traces["adam_norms"] = norms
    sheet.record(
        "adam_leaves",
        "Adam volta a sair da bola em t",
        q6.HORIZON + int(np.argmax(norms[q6.HORIZON :] >= q6.TOLERANCE)),
    )
    peak = sheet.record("adam_burst", "e ‖w‖ sobe até", norms[q6.HORIZON :].max())
    sheet.exceeds("Adam com passo fixo não permanece no mínimo", peak, 1000 * q6.TOLERANCE)
    Q = rotation(30)
    turned = run(
        Quadratic(Q @ RAVINE @ Q.T),
        Q @ q6.START,
        q6.ADAM,
        until=lambda p: math.hypot(*p.w) < q6.TOLERANCE,
        trace=False,
    )
    aligned = int(np.argmax(norms < q6.TOLERANCE))
    sheet.record(
        "adam_turned",
        "Adam com o problema girado de 30°: passos, em centenas",
        round(turned.steps / 100),
    )
    sheet.exceeds(
        "girar o problema custa a Adam mais de 5 vezes os passos", turned.steps, 5 * aligned
    )


def _lasso_weights(X: Matrix, y: Vector, strengths: Vector) -> Matrix:
    """One row for each λ of ½‖Xw − y‖² + λ‖w‖₁."""
    return np.asarray(lasso_path(X, y, alphas=strengths / len(y))[1].T)


def _support(sheet: Solution) -> None:
    sheet.item = "QB.4"
    rng, support = np.random.default_rng(SEED), bonus.TRUE_WEIGHTS != 0
    weights = np.array(
        [_lasso_weights(*bonus.sparse_problem(rng), STRENGTHS) for _ in range(DESIGNS)]
    )
    sheet.record("recovery_strengths", "valores de λ", STRENGTHS)
    counts = ((weights != 0) == support).all(axis=2).sum(axis=0)
    sheet.record("recovery_counts", f"suportes certos em {DESIGNS} problemas", counts)
    sheet.exceeds("λ grande ou pequeno demais erra o suporte", counts[1], 2 * counts[[0, -1]])

    X = np.column_stack([np.eye(4)[:, :3], np.array([2, -2, 0, 1]) / 3])
    y = X @ bonus.TRUE_WEIGHTS[:4]
    w = sheet.record(
        "impostor",
        "sem ruído, x₄ = (2x₁ − 2x₂ + q)/3 e λ = 0,1",
        bonus.minimiser(bonus.lasso(X, y, 0.1)),
    )
    sheet.exceeds("o atributo x₄, de peso verdadeiro nulo, entra no modelo", abs(w[3]), 0.1)


def _noise_ball(sheet: Solution) -> None:
    sheet.item = "L10.D2.2"
    alpha = Fraction(1, 4)
    actual = sheet.record("one_step", "sem ruído, μ = L = 1, α = 1/4: e₁²", (1 - alpha) ** 2)
    claimed = sheet.record("one_step_claimed", "a cota do enunciado, 1 − 2αμ", 1 - 2 * alpha)
    ran = run(Quadratic([[1]]), [1], GradientDescent(float(alpha)), max_steps=1).x[0]
    sheet.agree("a descida dá esse e₁²", ran**2, actual)
    sheet.exceeds("que viola a cota", ran**2, claimed)

    sheet.item = "L10.D2.3"
    steps = (0.01, 0.04)
    radii = sheet.record(
        "radii", "raio √E e² com α = 0,01 e 0,04", np.sqrt([l10.noise_ball(a) for a in steps])
    )
    iterated = [l10.mean_squares(Constant(a), 0, 2000)[-1] for a in steps]
    sheet.agree("esses raios são o limite da recorrência", np.sqrt(iterated), radii, 1e-12)
    sheet.agree("quatro vezes o passo dá só o dobro do raio", radii[1] / radii[0], 2, 0.02)
