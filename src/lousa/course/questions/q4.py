"""Question 4: gradient and Hessian of a squared loss, its flat valley, and ridge."""

import math
from fractions import Fraction

import numpy as np

from lousa import exact, explain, linalg
from lousa.arrays import Vector
from lousa.course.givens import Givens, UnsuitableGivensError
from lousa.course.notation import notation
from lousa.course.solution import ROUNDING, Solution, floats, size
from lousa.linalg.elimination import row_reduce
from lousa.objectives import L2, SquaredLoss, central_differences

STYLE = notation("βyeINp", A="ℬ", x="β", b="y")
START = np.full(3, Fraction(1))
STRENGTH = 1
H = 1e-5
OFFSETS = np.arange(-2, 3)


def solve(givens: Givens) -> Solution:
    if (rank := row_reduce(givens.B).rank) != 2:
        raise UnsuitableGivensError(f"B tem posto {rank}, e o vale plano da questão pede posto 2")
    if not (givens.B.T @ (givens.B @ START - givens.y_B)).any():
        raise UnsuitableGivensError(
            "(1, 1, 1) já minimiza a perda, e ali não há direção de descida"
        )
    sheet = Solution("q4", "Questão 4: gradiente, Hessiana, vale plano e ridge")
    loss = SquaredLoss(floats(givens.B), floats(givens.y_B), scale=1)
    for part in (_gradient, _curvature, _valley, _ridge, _differences):
        part(sheet, givens, loss)
    return sheet


def _rounding(loss: SquaredLoss, beta: Vector) -> float:
    """What a value of the loss near `beta` may lose: the size of its terms before they cancel."""
    terms = np.abs(loss.X) @ np.abs(floats(beta)) + np.abs(loss.y)
    return float(ROUNDING * (terms @ terms))


def _gradient(sheet: Solution, givens: Givens, loss: SquaredLoss) -> None:
    sheet.item = "Q4.A.4"
    residual = sheet.record(
        "residual_beta0", "r = Bβ₀ − y em β₀ = (1, 1, 1)", givens.B @ START - givens.y_B
    )
    value = sheet.record("loss_beta0", "L(β₀)", residual @ residual)
    gradient = sheet.record("grad_beta0", "∇L(β₀) = 2Bᵀr", 2 * givens.B.T @ residual)
    length = exact.sqrt(gradient @ gradient)
    direction = floats(
        sheet.record("descent_direction", "direção de maior descida", -gradient / length)
    )
    rate = sheet.record("descent_rate", "taxa nessa direção, −‖∇L‖", -length)
    start, rounding = floats(START), _rounding(loss, 2 * START)
    sheet.agree(
        "L e ∇L exatos = os da biblioteca",
        [loss.value(start), *loss.gradient(start)],
        [value, *gradient],
        rounding,
    )
    along = central_differences(lambda t: loss.value(start + t * direction), [0], 1)
    sheet.agree("essa taxa = derivada de L ao longo da direção", along, rate, rounding)


def _curvature(sheet: Solution, givens: Givens, loss: SquaredLoss) -> None:
    sheet.item = "Q4.B.1"
    start = floats(START)
    jacobian = sheet.record("jacobian", "Jacobiana do resíduo, Bᵀ", givens.B.T)
    differenced = central_differences(lambda beta: loss.X @ beta - loss.y, start, 1)
    sheet.agree(
        "Jacobiana = diferença central do resíduo",
        differenced,
        jacobian,
        ROUNDING * (size(loss.X) + size(loss.y)),
    )
    sheet.item = "Q4.B.2"
    hessian = sheet.record("hessian", "Hessiana 2BᵀB", 2 * givens.B.T @ givens.B)
    sheet.agree(
        "Hessiana = diferença central do gradiente",
        central_differences(loss.gradient, start, 1),
        hessian,
        _rounding(loss, 2 * START),
    )
    sheet.item = "Q4.B.3"
    shown = sheet.derive("eigen", explain.eigen(hessian, **notation("HI", A="H")))
    values = sheet.record("hessian_eigenvalues", "autovalores da Hessiana", shown["eigenvalues"])
    sheet.agree(
        "autovalores exatos = Jacobi", linalg.textbook.eigh(loss.hessian(start)).values, values
    )


def _valley(sheet: Solution, givens: Givens, loss: SquaredLoss) -> None:
    sheet.item = "Q4.C.1"
    B, y = givens.B, givens.y_B
    sheet.derive("rref", explain.rref(B, **STYLE))
    n = sheet.record(
        "null_vector", "n, base do núcleo", exact.direction(row_reduce(B).null_basis[:, 0])
    )
    projector = sheet.record("null_projector", "nnᵀ/nᵀn", np.outer(n, n) / (n @ n))
    sigma, basis = linalg.svd(loss.X).values, linalg.null_space(loss.X)
    kappa = sigma[0] / sigma[1]
    sheet.agree("núcleo por eliminação = pela SVD", basis @ basis.T, projector, ROUNDING * kappa)

    sheet.item = "Q4.C.2"
    shown = sheet.derive("lstsq", explain.lstsq(B, y, **STYLE))
    beta = sheet.record("beta_min_norm", "β* de menor norma", shown["x"])
    sheet.record("y_hat", "Bβ*", shown["projection"])
    least = sheet.record(
        "loss_min", "L(β*), o fundo do vale", shown["residual"] @ shown["residual"]
    )
    witness = sheet.record(
        "left_null_vector",
        "m, ortogonal às colunas de B",
        exact.direction(row_reduce(B.T).null_basis[:, 0]),
    )
    sheet.record("witness_dot_y", "mᵀy", witness @ y)
    sheet.agree(
        "L(β*) = (mᵀy)²/mᵀm, exatamente", least, (witness @ y) ** 2 / (witness @ witness), 0
    )
    rounding = ROUNDING * kappa**2 * (size(beta) + size(y) / sigma[0])
    sheet.agree(
        "β* exato = pseudoinversa · y", linalg.pseudoinverse(loss.X) @ loss.y, beta, rounding
    )
    line = floats(beta + OFFSETS[:, None] * n)
    values = sheet.traces["valley_line"] = np.array([loss.value(point) for point in line])
    rounding = _rounding(loss, np.abs(line).max(axis=0) + 1)
    sheet.agree("L(β* + tn) é constante", values, least, rounding)
    sheet.agree("∇L(β* + tn) = 0", [loss.gradient(point) for point in line], 0, rounding)


def _ridge(sheet: Solution, givens: Givens, loss: SquaredLoss) -> None:
    sheet.item = "Q4.D.3"
    B, y, n, ridge = givens.B, givens.y_B, sheet["null_vector"], loss + L2(STRENGTH)
    shown = sheet.derive("ridge", explain.ridge(B, y, STRENGTH, **STYLE))
    beta = sheet.record("beta_ridge", "minimizador ridge, λ = 1", shown["x"])
    hessian = ridge.hessian(floats(beta))
    solved = np.linalg.solve(hessian / 2, loss.X.T @ loss.y)
    rounding = ROUNDING * (linalg.condition(hessian) * size(beta) + size(B) * size(y))
    sheet.agree("minimizador exato = np.linalg.solve", solved, beta, rounding)

    sheet.item = "Q4.E.1"
    shifted = sheet.record(
        "ridge_hessian_eigenvalues",
        "autovalores de 2(BᵀB + I)",
        sheet["hessian_eigenvalues"] + 2 * STRENGTH,
    )
    sheet.agree("o ridge soma 2λ a cada autovalor", linalg.eigh(hessian).values, shifted)
    line = beta + OFFSETS[:, None] * n
    profile = ((line @ B.T - y) ** 2).sum(axis=1) + STRENGTH * (line**2).sum(axis=1)
    sheet.record("ridge_loss_min", "mínimo da perda ridge", profile[2])
    sheet.record("ridge_line", "perda ridge em β + tn, t = −2, …, 2", profile)
    curvature = sheet.record("ridge_curvature", "curvatura 2λ‖n‖²", 2 * STRENGTH * (n @ n))
    values = np.array([ridge.value(point) for point in floats(line)])
    rounding = 4 * (_rounding(loss, np.abs(line).max(axis=0)) + ROUNDING * size(profile))
    sheet.agree("perfil exato = perda ridge da biblioteca", values, profile, rounding)
    sheet.agree(
        "as segundas diferenças do perfil valem 2λ‖n‖²", np.diff(values, 2), curvature, rounding
    )
    sheet.traces |= {"loss": loss, "ridge": ridge}


def _differences(sheet: Solution, givens: Givens, loss: SquaredLoss) -> None:
    start, gradient = floats(START), floats(sheet["grad_beta0"])
    numerical = sheet.record(
        "grad_central_difference",
        "∇L(β₀) por diferença central, h = 1e-5",
        central_differences(loss.value, start, H),
    )
    sheet.record(
        "difference_error",
        "maior diferença para o gradiente exato",
        size(numerical - gradient),
        is_rounding=True,
    )
    sheet.agree(
        "a diferença é só arredondamento, da ordem de εL/h",
        numerical,
        gradient,
        _rounding(loss, START) / (16 * H),
    )

    sheet.item = "Q4.E.2"
    hs = np.logspace(-13, 0, 53)
    errors = {
        "quadratic": [size(central_differences(loss.value, start, h) - gradient) for h in hs],
        "exponential": [
            size(central_differences(lambda w: np.exp(w[0]), [1], h) - math.e) for h in hs
        ],
    }
    sheet.traces["differences"] = {"hs": hs, **errors}
    sheet.agree(
        "na quadrática, nem h = 1 causa truncamento",
        errors["quadratic"][-1],
        0,
        _rounding(loss, 2 * START),
    )
    h, error = hs[-9], errors["exponential"][-9]
    sheet.agree("em eˣ, o truncamento é h²f‴/6", error, h**2 * math.e / 6, h**4)
