"""The figures behind the true-or-false statements of Lists 8 and 10."""

import math
from fractions import Fraction
from itertools import combinations, product

import numpy as np

from lousa import linalg
from lousa.arrays import Matrix
from lousa.course.givens import Givens, original_givens
from lousa.course.questions import l10
from lousa.course.solution import ROUNDING, Solution, floats
from lousa.objectives import Formula, LogisticLoss, Quadratic, SquaredLoss
from lousa.optimize import Cosine, Geometric, GradientDescent, Newton, chebyshev, run


def solve(givens: Givens) -> Solution:
    sheet = Solution("quiz", "Verdadeiro ou falso: as contas dos contraexemplos")
    _descent(sheet)
    _conditioning(sheet)
    _logistic(sheet)
    _noise(sheet)
    _sampling(sheet)
    return sheet


def _iterates(curvatures: list[float], start: list[float], alpha: float, steps: int) -> Matrix:
    f = Quadratic(np.diag(curvatures))
    return run(f, start, GradientDescent(alpha), max_steps=steps).iterates


def _descent(sheet: Solution) -> None:
    sheet.item = "L8.T1.3"
    halvings = _iterates([1], [1], 0.5, 60)[:, 0]
    sheet.agree("em x²/2 com α = 1/2, xₖ = 2⁻ᵏ, nunca zero", halvings * 2.0 ** np.arange(61), 1)
    sheet.item = "L8.T2.2"
    factor = sheet.record(
        "gentle_factor", "x²/2 com α = 0,05: fator por passo", _iterates([1], [1], 0.05, 1)[1, 0]
    )
    sheet.exceeds("em x²/2, o passo 0,05 converge", 1, abs(factor))
    sheet.item = "L8.T2.3"
    at_one, at_two = (Formula("x^4").gradient(np.array([x])).item() for x in (1.0, 2.0))
    slope = sheet.record("quartic_slope", "x⁴: (f′(2) − f′(1))/(2 − 1)", at_two - at_one)
    sheet.exceeds("para x⁴, 12 não é constante de Lipschitz", slope, 12)
    sheet.item = "L8.T3.3"
    sheet.agree(
        "autovalores iguais: um passo basta em d = 5",
        _iterates([4] * 5, [1] * 5, 1 / 4, 1)[1],
        0,
        0,
    )
    sheet.item = "L8.T3.4"
    factor = sheet.record(
        "negative_factor", "A = 1, α = 1,5: autovalor de I − αA", _iterates([1], [1], 1.5, 1)[1, 0]
    )
    sheet.exceeds("o autovalor é negativo; o raio espectral é o seu módulo", 0, factor)
    sheet.item = "L8.T4.3"
    curvatures = [1, 5000.5, 10_000]
    alpha, rho = chebyshev(np.diag(curvatures))
    cut = sheet.record(
        "worst_cut", "κ = 10000: redução por passo no pior caso, em %", 100 * (1 - rho)
    )
    sheet.exceeds("κ = 10000: a redução no pior caso é menor que 0,05%", 0.05, cut)
    sheet.agree(
        "mas em d = 3 o modo do meio some em um passo",
        _iterates(curvatures, [0, 1, 0], alpha, 1)[1],
        0,
        ROUNDING,
    )


def _conditioning(sheet: Solution) -> None:
    sheet.item = "L8.T5.2"
    r = 0.999
    kappa = sheet.record(
        "correlated_kappa", "κ após os z-scores, com r = 0,999", linalg.condition([[1, r], [r, 1]])
    )
    sheet.agree("κ = (1 + r)/(1 − r)", kappa, (1 + r) / (1 - r), ROUNDING * kappa**2)
    sheet.item = "L8.T5.3"
    X, y, T = np.array([[1, 0], [1, 1], [1, 2], [1, 3]]), [0, 1, 0, 1], np.array([[2, 1], [0, 5]])
    plain, mapped = (
        run(LogisticLoss(M, y), [0, 0], Newton(), max_steps=3).iterates for M in (X, X @ T)
    )
    sheet.agree("os iterados de Newton se correspondem sob w = Tu", mapped @ T.T, plain)
    sheet.item = "L8.T5.4"
    covariance = sheet.record(
        "covariance", "uma covariância", np.array([[2, 2, 2], [2, 5, 4], [2, 4, 5]])
    )
    deviations = np.sqrt(covariance.diagonal())
    kappas = [
        linalg.condition(M) for M in (covariance, covariance / np.outer(deviations, deviations))
    ]
    sheet.record("worsened_kappas", "κ antes e depois de padronizar", np.array(kappas))
    sheet.exceeds("padronizar piorou o condicionamento", kappas[1], kappas[0])


def _logistic(sheet: Solution) -> None:
    sheet.item = "L8.T6.2"
    p = np.array([0.5, 0.99])
    weights = sheet.record(
        "hessian_weights", "ŷ(1 − ŷ) em ŷ = 0,5 e 0,99", LogisticLoss.curvature(np.log(p / (1 - p)))
    )
    sheet.exceeds("ŷ(1 − ŷ) é maior na dúvida", *weights)
    sheet.item = "L8.T6.4"
    gradient = LogisticLoss([[1], [1]], [0, 1]).gradient(np.zeros(1))
    sheet.agree("x = (1, 1), y = (0, 1): gradiente nulo com ŷ = 1/2", gradient, 0, ROUNDING)


def _noise(sheet: Solution) -> None:
    sheet.item = "L10.T1.3"
    two, origin = SquaredLoss([[1], [1]], [-1, -4], scale=1 / 4), np.zeros(1)
    means = [
        two.gradient(origin).item(),
        math.sqrt(math.prod(two.batch(np.array([i])).gradient(origin).item() for i in (0, 1))),
    ]
    sheet.record("means", "gradientes 1 e 4: ∇F e a média geométrica", np.array(means))
    sheet.exceeds("∇F não é a média geométrica", *means)
    sheet.item = "L10.T2.3"
    F, alpha = SquaredLoss([[1], [1]], [1, -1], scale=1 / 4), 0.5
    moved = [origin - alpha * F.batch(np.array([i])).gradient(origin) for i in (0, 1)]
    sheet.agree(
        "de w* = 0, qualquer passo de SGD eleva F em α²/2",
        [F.value(w) - F.value(origin) for w in moved],
        alpha**2 / 2,
    )
    sheet.item = "L10.T3.2"
    B, y = floats(original_givens().B), floats(original_givens().y_B)
    residuals = sheet.record(
        "residuals", "resíduos de B no mínimo", B @ linalg.least_squares(B, y) - y
    )
    gradients = 2 * residuals[:, None] * B
    rank = sheet.record(
        "noise_rank", "posto da covariância do ruído", linalg.rank(gradients.T @ gradients)
    )
    sheet.holds(
        "resíduos não nulos, e covariância singular", [*(np.abs(residuals) > 0.1), rank < 3]
    )
    sheet.item = "L10.T6.3"
    balls = sheet.record(
        "balls",
        "bola de ruído com α = 0,1 e μ = 1, 2, 4",
        np.array([l10.noise_ball(0.1 * mu) / mu**2 for mu in (1, 2, 4)]),
    )
    sheet.exceeds("a bola de ruído encolhe quando μ cresce", balls[:-1], balls[1:])


def _sampling(sheet: Solution) -> None:
    sheet.item = "L10.T4.4"
    epochs = list(product(combinations(range(6), 2), repeat=3))
    covering = Fraction(sum(len({*a, *b, *c}) == 6 for a, b, c in epochs), len(epochs))
    sheet.record(
        "cover_probability",
        "N = 6, B = 2: chance de três lotes independentes cobrirem tudo",
        covering,
    )
    sheet.agree(
        "enumeração = C(4,2)·C(2,2)/C(6,2)²",
        covering,
        Fraction(math.comb(4, 2), math.comb(6, 2) ** 2),
        0,
    )
    sheet.item = "L10.T7.4"
    geometric = Geometric(1, 0.5)
    total = sheet.record(
        "geometric_sum", "Σγᵏ, k ≥ 1, com γ = 1/2", sum(map(geometric, range(1, 200)))
    )
    sheet.agree("a soma é finita, γ/(1 − γ)", total, geometric.ratio / (1 - geometric.ratio))
    sheet.item = "L10.T8.4"
    sheet.exceeds(
        "o cronograma de cosseno decresce a cada passo",
        0,
        np.diff(list(map(Cosine(1, 100), range(101)))),
    )
