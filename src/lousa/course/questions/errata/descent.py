"""Counterexamples for Question 5."""

from fractions import Fraction

import numpy as np

from lousa import linalg
from lousa.arrays import Matrix, Vector
from lousa.course.flats import standardised_design, with_bias
from lousa.course.givens import Givens
from lousa.course.questions import q5, q6
from lousa.course.solution import ROUNDING, Solution, floats, size
from lousa.objectives import L2, Function, LogisticLoss, Quadratic, SquaredLoss
from lousa.optimize import GradientDescent, JacobiDescent, Newton, chebyshev, run, small_gradient

RAVINE = np.diag(q6.CURVATURES)


def add_to(sheet: Solution, givens: Givens) -> None:
    _smoothness(sheet)
    _ravine(sheet)
    _standardising(sheet, givens)
    _logistic(sheet, givens)


def degrees_off_course(hessian: Matrix, w: Vector) -> float:
    """The angle between −∇f and the way to the minimiser, for f = ½wᵀHw."""
    cosine = 1 - linalg.pairwise_distances([w], [hessian @ w], "cosine")[0, 0]
    return float(np.degrees(np.arccos(cosine)))


def _smoothness(sheet: Solution) -> None:
    sheet.item = "Q5.A.2"
    f, one = Quadratic([[-10]]), np.ones(1)
    curvature = sheet.record("concave_curvature", "f = −5x²: f″", f.hessian(one).item())
    slope = sheet.record(
        "concave_lipschitz", "|f′(1) − f′(0)|", size(f.gradient(one) - f.gradient(0 * one))
    )
    sheet.exceeds("f″ ≤ 1, mas f′ não é 1-lipschitziana", [1, slope], [curvature, 1])

    sheet.item = "Q5.A.4"
    wavy = Function(lambda x: float(np.sum(x**2 / 2 + np.cos(x))), lambda x: x - np.sin(x))
    starts = np.linspace(0.25, 50, 2000)
    factors = run(wavy, starts, GradientDescent(1.5), max_steps=1).x / starts
    sheet.record("wavy_factor", "x²/2 + cos x, α = 1,5 > 2/L: menor fator sobre x", factors.min())
    sheet.exceeds("esse passo encurta todo x, e portanto reduz f", 1, np.abs(factors))


def _ravine(sheet: Solution) -> None:
    sheet.item = "Q5.B.4"
    values = run(Quadratic(RAVINE), [0, 1], GradientDescent(), max_steps=1).values
    ratio = sheet.record(
        "gap_ratio", "κ = 100, de (0, 1), α = 1/L: fator de f − f*", values[1] / values[0]
    )
    bound = sheet.record("gap_bound", "ρ*²", chebyshev(RAVINE).rate ** 2)
    sheet.exceeds("sem o passo de Chebyshev, a cota falha", ratio, bound)

    sheet.item = "Q5.C.1"
    angles = [degrees_off_course(RAVINE, np.array(w)) for w in ((0, 1), (10, 10), (1, 10))]
    sheet.record(
        "angles", "desvio de −∇f em (0, 1), (10, 10) e (1, 10), em graus", np.array(angles)
    )
    kappa = linalg.condition(RAVINE)
    largest = np.degrees(np.arccos(2 * np.sqrt(kappa) / (kappa + 1)))
    sheet.agree("o último tem cosseno 2√κ/(κ + 1)", angles[-1], largest)
    around = [degrees_off_course(RAVINE, np.array([t, 1])) for t in np.logspace(-3, 1, 40)]
    sheet.at_most("e nenhum outro ponto desvia mais", around, largest, ROUNDING * 90)


def _standardising(sheet: Solution, givens: Givens) -> None:
    sheet.item = "Q5.C.2"
    features, y, N = floats(givens.features), floats(givens.prices), givens.samples
    scores, X, Z = linalg.zscores(features), with_bias(features), standardised_design(givens)
    by_n_minus_1 = (features - scores.mean) / features.std(axis=0, ddof=1)
    diagonal = sheet.record("sample_diagonal", "divisor N − 1: diagonal de H̃", Fraction(N - 1, N))
    sheet.agree("a diagonal é (N − 1)/N, e não 1", (by_n_minus_1**2).mean(axis=0), diagonal)
    sheet.record(
        "sample_kappa",
        "divisor N − 1: κ com o intercepto",
        linalg.condition(with_bias(by_n_minus_1)) ** 2,
    )

    sheet.item = "Q5.C.3"
    origin, scale = np.zeros(3), 1 / (2 * N)
    to_raw = np.linalg.inv(
        np.block([[1, scores.mean], [np.zeros((2, 1)), np.diag(scores.deviation)]])
    )
    on_scores = to_raw @ run(SquaredLoss(Z, y, scale), origin, GradientDescent(0.1), max_steps=1).x
    raw, variances = SquaredLoss(X, y, scale), np.append(1, scores.deviation**2)
    rescaled = run(raw, origin, JacobiDescent(0.1, variances), max_steps=1).x
    sheet.record("step_on_scores", "um passo 0,1 nos z-scores, em unidades brutas", on_scores)
    sheet.record("step_rescaled", "um passo 0,1/sⱼ² nos dados sem centrar", rescaled)
    sheet.exceeds(
        "sem centrar, os dois passos diferem", size(rescaled - on_scores), size(on_scores)
    )
    sheet.record(
        "uncentred_kappa", "κ ao escalar sem centrar", linalg.condition(X / np.sqrt(variances)) ** 2
    )
    means = np.append(1, scores.mean)
    M = np.outer(means, means) + np.diag(np.append(0, scores.deviation**2))
    preconditioned = -0.1 * linalg.solve(M, raw.gradient(origin))
    sheet.agree(
        "o pré-condicionador certo é [[1, mᵀ], [m, D + mmᵀ]]",
        preconditioned,
        on_scores,
        ROUNDING * size(means),
    )


def _logistic(sheet: Solution, givens: Givens) -> None:
    sheet.item = "Q5.D.3"
    areas, classes = givens.features[:, 0], floats(givens.classes)
    threshold = (areas[classes == 0].max() + areas[classes == 1].min()) / 2
    sheet.record("threshold", "área que separa as classes", threshold)
    margins = floats(areas - threshold)
    sheet.holds("o conjunto é linearmente separável", (margins > 0) == classes)
    unpenalised = LogisticLoss(margins[:, None], classes)
    losses = np.array([unpenalised.value(np.array([k])) for k in (1, 10, 100)])
    sheet.record(
        "separable_losses",
        "perda sem penalidade nos escores k(área − limiar), k = 1, 10, 100",
        losses,
    )
    sheet.holds("a perda cai sempre, e nunca chega a zero", losses > np.append(losses[1:], 0))

    loss, origin = q5.logistic_objective(givens), np.zeros(3)
    limit = sheet.record("logistic_limit", "2/L", 2 / loss.smoothness)
    stuck = run(loss, origin, GradientDescent(6), max_steps=q5.STEPS, trace=False).x
    norm = sheet.record(
        "logistic_stuck",
        f"‖∇‖ após {q5.STEPS} passos de tamanho 6",
        linalg.norm(loss.gradient(stuck)),
    )
    sheet.exceeds("convexidade forte não basta se α > 2/L", [6, norm], [limit, 0.1])
    free_bias = loss.loss + L2(q5.STRENGTH, mask=[False, True, True])
    w = run(free_bias, origin, Newton(), until=small_gradient(1e-13)).x
    sheet.record("free_bias_w", "pesos com o intercepto livre de penalidade", w)
    flattest = sheet.record(
        "free_bias_curvature",
        "menor autovalor da Hessiana nesse caso",
        linalg.eigh(free_bias.hessian(w)).values[-1],
    )
    sheet.exceeds("com o intercepto livre, a cota 2λ se perde", 2 * q5.STRENGTH, flattest)
