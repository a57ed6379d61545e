"""Question 2: the rank of a design matrix, and ordinary least squares."""

from fractions import Fraction

import numpy as np

from lousa import explain, linalg
from lousa.arrays import Matrix, Vector
from lousa.course.flats import require_usable_units, with_bias
from lousa.course.givens import Givens
from lousa.course.normal_equations import check_least_squares
from lousa.course.notation import notation
from lousa.course.solution import ROUNDING, Solution, floats, size
from lousa.linalg.elimination import row_reduce

STYLE = notation("Xwyeuz", decimals=True, A="X", x="w", b="y")
PROPORTION = Fraction(5, 2)
THRESHOLD = 1e-10
MOST_ROWS_SHOWN = 12


def solve(givens: Givens) -> Solution:
    require_usable_units(givens)
    sheet = Solution("q2", "Questão 2: posto e mínimos quadrados")
    X, y = with_bias(givens.features), givens.prices
    sheet.traces["X"] = X
    _ranks(sheet, X, y)

    sheet.item = "Q2.B.1"
    shown = sheet.derive("lstsq", explain.lstsq(X, y, **STYLE))
    sheet.record("XtX", "XᵀX", shown["gram"])
    sheet.record("Xty", "Xᵀy", shown["rhs"])
    w = sheet.record("w_hat", "ŵ (intercepto, área, idade)", shown["x"])
    sheet.item = "Q2.B.2"
    residual = sheet.record("residual", "resíduo ê = y − Xŵ", shown["residual"])
    sheet.record("sse", "‖ê‖²", residual @ residual)
    sheet.item = "Q2.B.3"
    sheet.record("prediction", "preço previsto para a consulta", w[0] + w[1:] @ givens.query)

    sheet.item = "Q2.V"
    threshold = THRESHOLD if givens.are_original else None
    orthogonality = check_least_squares(sheet, "X", floats(X), floats(y), floats(w), threshold)
    sheet.record("Xt_residual", "Xᵀê em ponto flutuante", orthogonality, is_rounding=True)
    return sheet


def _ranks(sheet: Solution, X: Matrix, y: Vector) -> None:
    def rank(key: str, name: str, M: Matrix, numerical: Matrix) -> None:
        by_elimination = sheet.record(key, f"posto de {name}", row_reduce(M).rank)
        sheet.agree(
            f"posto de {name}: eliminação exata = SVD",
            linalg.rank(floats(numerical)),
            by_elimination,
            0,
        )

    sheet.item = "Q2.A.2"
    if len(X) <= MOST_ROWS_SHOWN:
        sheet.derive("solve", explain.solve(X, y, **STYLE))
    augmented = np.column_stack([X, y])
    rank("rank_X", "X", X, X)
    rank("rank_augmented", "[X | y]", augmented, augmented)
    sheet.record(
        "consistent", "Xw = y tem solução exata", sheet["rank_X"] == sheet["rank_augmented"]
    )

    sheet.item = "Q2.A.3"
    wide = sheet.traces["collinear"] = np.column_stack([X, PROPORTION * X[:, 1]])
    gram = sheet.traces["collinear_gram"] = wide.T @ wide
    rank("rank_X_collinear", "X com a coluna 2,5·área", wide, wide)
    sizes = np.sqrt(floats(gram.diagonal()))  # A Gram matrix carries the units on both sides.
    rank("rank_gram_collinear", "sua matriz de Gram", gram, floats(gram) / sizes[:, None])
    sheet.record(
        "collinear_null", "direção que não muda as previsões", row_reduce(wide).null_basis[:, 0]
    )
    with_four = linalg.least_squares(floats(wide), floats(y))
    sheet.record("collinear_w", "pesos de menor norma com quatro colunas", with_four)
    projection = linalg.projector(floats(X)) @ floats(y)
    rounding = ROUNDING * linalg.condition(floats(X)) * size(y)
    sheet.agree(
        "as previsões são as mesmas com três ou quatro colunas",
        floats(wide) @ with_four,
        projection,
        rounding,
    )
