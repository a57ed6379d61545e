"""The second half of the notes: squared and absolute error, the closed forms, Eckart–Young."""

from itertools import combinations

import numpy as np

import lousa
from lousa import explain, linalg
from lousa.course.flats import with_bias
from lousa.course.questions.lab import LINE, RECORDS
from lousa.course.solution import ROUNDING, Solution, floats
from lousa.optimize.lp import least_absolute

SEED = 22
SLOPE, INTERCEPT, OUTLIER = 0.5, 1.0, 8.0


def add_to(sheet: Solution) -> None:
    rng = np.random.default_rng(SEED)
    _absolute_error(sheet, rng)
    _closed_forms(sheet)
    _eckart_young(sheet, rng)


def _absolute_error(sheet: Solution, rng: np.random.Generator) -> None:
    sheet.item = "NOTES.22"
    x = np.arange(12.0)
    y = INTERCEPT + SLOPE * x + 0.2 * rng.normal(size=len(x))
    y[-2] += OUTLIER
    X = with_bias(x)
    squared = sheet.record(
        "squared_line",
        "y ≈ 1 + x/2 com um ponto aberrante: (β, α) por erro quadrático",
        linalg.least_squares(X, y),
    )
    absolute = least_absolute(X, y)
    sheet.record("absolute_line", "(β, α) por erro absoluto", absolute.x)
    sheet.traces["outlier"] = {"x": x, "y": y}
    through_two = [
        linalg.solve(X[list(pair)], y[list(pair)]) for pair in combinations(range(len(x)), 2)
    ]
    least = min(np.abs(y - X @ w).sum() for w in through_two)
    sheet.agree(
        "o programa linear = a melhor reta por dois dos pontos", absolute.value, least, 1e-9
    )
    sheet.exceeds(
        "o ponto aberrante desvia bem mais a reta quadrática",
        abs(squared[1] - SLOPE),
        3 * abs(absolute.x[1] - SLOPE),
    )
    flat = y - y.mean()
    sheet.agree(
        "erros com sinal se cancelam até na reta horizontal",
        flat.sum(),
        0,
        ROUNDING * np.abs(y).sum(),
    )


def _closed_forms(sheet: Solution) -> None:
    sheet.item = "NOTES.25"
    (x, y), N = RECORDS.T, len(RECORDS)
    sheet.record(
        "sums",
        "em (0,1), (1,2), (2,2): Σx, Σy, Σx², Σxy",
        np.array([x.sum(), y.sum(), x @ x, x @ y]),
    )
    alpha = sheet.record(
        "alpha", "α pela fórmula", (N * (x @ y) - x.sum() * y.sum()) / (N * (x @ x) - x.sum() ** 2)
    )
    beta = sheet.record("beta", "β pela fórmula", y.mean() - alpha * x.mean())
    sheet.item = "NOTES.26"
    shown = sheet.derive("lstsq", explain.lstsq(with_bias(x), y, **LINE))
    sheet.holds("as fórmulas = equações normais, exatamente", shown["x"] == [beta, alpha])

    sheet.item = "NOTES.24"
    common, cross = 2 * (alpha * (x @ x) - x @ y) / N, 2 * beta * x.sum() / N
    printed = sheet.record(
        "printed_derivative", "∂MSE/∂α no ótimo, com o sinal das notas", common - cross
    )
    sheet.holds("só com o sinal corrigido a derivada se anula", [common + cross == 0, printed != 0])

    sheet.item = "NOTES.23"
    X = floats(with_bias(x))
    quartic = lousa.minimize(lambda w: np.mean((X @ w - floats(y)) ** 4), [0, 0])
    intercept = sheet.record(
        "quartic_beta", "β se o erro é elevado ao quadrado duas vezes", quartic.x[0]
    )
    sheet.exceeds("a quarta potência dá outra reta", abs(intercept - float(beta)), 0.01)


def _eckart_young(sheet: Solution, rng: np.random.Generator) -> None:
    sheet.item = "NOTES.27"
    A = rng.normal(size=(12, 3)) @ rng.normal(size=(3, 8)) + 0.2 * rng.normal(size=(12, 8))
    factors, ranks = linalg.svd(A), list(range(1, 8))
    sigma = sheet.record("singular_values", "valores singulares de uma matriz 12×8", factors.values)
    errors = [np.linalg.norm(A - factors.truncated(k)) for k in ranks]
    tails = [linalg.norm(sigma[k:]) for k in ranks]
    sheet.agree("‖A − Aₖ‖ de Frobenius = √Σσᵢ² dos descartados", errors, tails, ROUNDING * sigma[0])
    rivals = [
        [np.linalg.norm(A - linalg.projector(A @ rng.normal(size=(8, k))) @ A) for _ in range(30)]
        for k in ranks
    ]
    sheet.traces["eckart_young"] = {"ranks": ranks, "errors": errors, "rivals": np.array(rivals)}
    sheet.exceeds(
        "nenhuma de 210 matrizes rivais de posto k chega mais perto", np.min(rivals, axis=1), errors
    )

    left = rng.normal(size=(12, 3))
    for _ in range(30):  # Alternating least squares: an optimiser that knows nothing of the SVD.
        right = linalg.least_squares(left, A)
        left = linalg.least_squares(right.T, A.T).T
    sheet.agree(
        "minimizar ‖A − LR‖ com posto 3 leva à SVD truncada",
        left @ right,
        factors.truncated(3),
        1e-10,
    )
