"""Counterexamples for Questions 3 and 4."""

from fractions import Fraction

import numpy as np

from lousa import linalg
from lousa.course.givens import Givens
from lousa.course.solution import ROUNDING, Solution, floats, size
from lousa.objectives import central_differences


def add_to(sheet: Solution, givens: Givens) -> None:
    A = floats(givens.A)
    sheet.item = "Q3.B.3"
    row = np.array([[1.0, 1.0]])
    kappas = [linalg.condition(row), linalg.condition(row.T @ row)]
    sheet.record("row_kappa", "κ da linha [1 1]", kappas[0])
    sheet.exceeds("sem posto completo, κ(AᵀA) ≠ κ(A)²", kappas[1], kappas[0] ** 2)
    frobenius = [np.linalg.norm(M) * np.linalg.norm(linalg.pseudoinverse(M)) for M in (A, A.T @ A)]
    pair = sheet.record(
        "frobenius_kappas",
        "κ(A)² e κ(S) na norma de Frobenius",
        np.array([frobenius[0] ** 2, frobenius[1]]),
    )
    sheet.exceeds("nessa norma, κ(A)² ≠ κ(S)", *pair)

    sheet.item = "Q3.D.2"
    factors = linalg.svd(A)
    sigma, direction = factors.values, np.outer(factors.U[:, 0], factors.V[:, 0])
    errors = [
        np.linalg.norm(A - c * direction, 2) for c in sigma[0] + sigma[1] * np.linspace(-1, 1, 5)
    ]
    sheet.agree("todo c·u₁v₁ᵀ com |c − σ₁| ≤ σ₂ tem erro espectral σ₂", errors, sigma[1])
    D, rival = np.diag([2, 1]), np.array([[4, 2], [2, 1]]) * Fraction(1, 3)
    sheet.record("rival", "uma rival da SVD truncada de diag(2, 1)", rival)
    worst = [size(D - linalg.low_rank(D, 1)), np.abs(D - rival).max()]
    sheet.record(
        "entry_errors",
        "diag(2, 1): maior erro por entrada, truncando e com a rival",
        np.array(worst, dtype=object),
    )
    sheet.holds("a rival tem posto 1", linalg.rank(floats(rival)) == 1)
    sheet.exceeds("nessa norma, a SVD truncada não é a melhor", *worst)

    sheet.item = "Q3.D.3"
    O = linalg.polar(A).O  # noqa: E741 (the course's symbol)
    sheet.agree("OOᵀ é o projetor sobre Col(A), não a identidade", O @ O.T, linalg.projector(A))

    sheet.item = "Q4.B.3"
    hessian = central_differences(lambda w: np.array([2 * w[0], 4 * w[1] ** 3]), [0, 0], 1e-8)
    sheet.agree(
        "w₁² + w₂⁴ tem um autovalor nulo em seu mínimo estrito",
        linalg.eigh(hessian).values[-1],
        0,
        ROUNDING,
    )
