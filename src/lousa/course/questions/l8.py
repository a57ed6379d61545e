"""List 8: what unequal scales cost gradient descent."""

import math

import numpy as np

from lousa import explain, linalg
from lousa.arrays import Matrix
from lousa.course.givens import Givens
from lousa.course.notation import notation
from lousa.course.solution import ROUNDING, Solution, floats
from lousa.objectives import SquaredLoss
from lousa.optimize import GradientDescent, run

# Four samples with zero means, no correlation, and variances 1 and 10000.
X = np.array([[1, 100], [1, -100], [-1, 100], [-1, -100]])
START = np.array([1, 1])
REDUCTION = 0.01


def solve(givens: Givens) -> Solution:
    sheet = Solution("l8", "Lista 8: escalas e descida do gradiente")
    _raw(sheet)
    _standardised(sheet)
    return sheet


def _loss(design: Matrix) -> SquaredLoss:
    """With y = 0 the minimiser is the origin, so an iterate is its own error."""
    return SquaredLoss(design, np.zeros(len(design)), scale=1 / (2 * len(design)))


def _raw(sheet: Solution) -> None:
    sheet.item = "L8.D3.1"
    loss = _loss(X)
    hessian = sheet.record("hessian", "Hessiana XᵀX/N", X.T @ X // len(X))
    exact = sheet.derive(
        "descent", explain.descent(hessian, [0, 0], START, **notation("HIbw", A="H"))
    )
    values = sheet.record("eigenvalues", "autovalores", exact["eigenvalues"])
    sheet.record("kappa", "κ", values[0] / values[-1])
    sheet.agree("autovalores exatos = numéricos", linalg.eigh(loss.hessian(START)).values, values)

    sheet.item = "L8.D3.2"
    critical = float(sheet.record("alpha_crit", "passo crítico 2/λmax", 2 / values[0]))
    below, at, above = (
        abs(run(loss, START, GradientDescent(share * critical), max_steps=100).x[1])
        for share in (0.99, 1, 1.01)
    )
    sheet.agree("no passo crítico, o modo rígido oscila sem decair", at, 1, 100 * ROUNDING)
    sheet.exceeds("1% abaixo dele decai; 1% acima, cresce", [1, above], [below, 1])

    sheet.item = "L8.D3.3"
    alpha = sheet.record("alpha_star", "passo ótimo α*", exact["best_step"])
    rho = sheet.record("rho_star", "contração ρ*", exact["best_rate"])
    real = sheet.record("iterations_real", "ln 0,01 / ln ρ*", math.log(REDUCTION) / math.log(rho))
    k = sheet.record("iterations_raw", "iterações para reduzir o erro em 99%", math.ceil(real))
    transition = np.eye(2) - float(alpha) * floats(hessian)
    before, after = (
        linalg.norm(np.linalg.matrix_power(transition, t) @ START) / linalg.norm(START)
        for t in (k - 1, k)
    )
    sheet.exceeds(
        "(I − α*H)ᵏe₀ cruza 1% exatamente nessa iteração", [before, REDUCTION], [REDUCTION, after]
    )


def _standardised(sheet: Solution) -> None:
    sheet.item = "L8.D3.4"
    loss = _loss(linalg.zscores(X)(X))
    hessian = loss.hessian(START)
    sheet.agree("após os z-scores, a Hessiana é a identidade", hessian, np.eye(2))
    sheet.record("kappa_std", "κ após os z-scores", linalg.condition(hessian))
    target = REDUCTION * linalg.norm(START)
    result = run(loss, START, GradientDescent(), until=lambda point: linalg.norm(point.w) <= target)
    sheet.record("iterations_std", "iterações após os z-scores", result.steps)
    sheet.agree("e o erro que resta é nulo", result.x, 0, ROUNDING)
