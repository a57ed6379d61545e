"""Question 5: how descent converges, what z-scores do for it, and logistic regression."""

import numpy as np

from lousa import explain, linalg
from lousa.arrays import Matrix, Vector
from lousa.course.flats import (
    require_both_classes,
    require_usable_units,
    standardised_design,
    with_bias,
)
from lousa.course.givens import Givens
from lousa.course.notation import notation
from lousa.course.solution import ROUNDING, Solution, floats, size
from lousa.course.theory import descent_in_closed_form
from lousa.objectives import L2, LogisticLoss, Penalized, SquaredLoss, central_differences, sigmoid
from lousa.optimize import GradientDescent, JacobiDescent, Newton, chebyshev, run, small_gradient

STEPS = 2000
STRENGTH = 0.1


def solve(givens: Givens) -> Solution:
    require_usable_units(givens)
    require_both_classes(givens)
    sheet = Solution("q5", "Questão 5: convergência, condicionamento e regressão logística")
    X, Z, y = with_bias(floats(givens.features)), standardised_design(givens), floats(givens.prices)
    _conditioning(sheet, givens, X, Z)
    _preconditioning(sheet, X, Z, y)
    _logistic_regression(sheet, logistic_objective(givens))
    _descents(sheet, X, Z, y)
    return sheet


def logistic_objective(givens: Givens) -> Penalized:
    return LogisticLoss(standardised_design(givens), floats(givens.classes)) + L2(STRENGTH)


def _conditioning(sheet: Solution, givens: Givens, X: Matrix, Z: Matrix) -> None:
    sheet.item = "Q5.C.2"
    mean = sheet.record("feature_mean", "médias de área e idade", givens.features.mean(axis=0))
    centred = givens.features - mean
    H = sheet.record("covariance", "H = XcᵀXc/N", centred.T @ centred / givens.samples)
    deviations = np.sqrt(floats(H.diagonal()))
    sheet.record("feature_std", "desvios-padrão (divisor N)", deviations)
    correlation = floats(H) / np.outer(deviations, deviations)
    r = sheet.record("correlation", "correlação r entre área e idade", correlation[0, 1])
    rounding = ROUNDING * size(X[:, 1:] / deviations)  # Centring cancels the columns' offsets.
    sheet.agree(
        "ZᵀZ/N dos z-scores = matriz de correlação",
        Z[:, 1:].T @ Z[:, 1:] / len(Z),
        correlation,
        rounding,
    )

    design = with_bias(givens.features)
    sheet.traces |= {"centred": centred, "raw_hessian": 2 * design.T @ design}
    exact = sheet.derive(
        "raw", explain.eigen(2 * design.T @ design, **notation("GI", decimals=True, A="G"))
    )
    raw = sheet.record("raw_eigenvalues", "autovalores de 2XᵀX", floats(exact["eigenvalues"]))
    kappa = sheet.record("kappa_raw", "κ(2XᵀX)", raw[0] / raw[-1])
    sheet.agree(
        "κ(2XᵀX) pelo polinômio exato = κ(X)² pela SVD",
        linalg.condition(X) ** 2,
        kappa,
        ROUNDING * kappa**1.5,
    )
    standardised = sheet.record(
        "std_eigenvalues", "autovalores de 2ZᵀZ", linalg.eigh(2 * Z.T @ Z).values
    )
    kappa = sheet.record("kappa_std", "κ(2ZᵀZ)", standardised[0] / standardised[-1])
    sheet.agree(
        "κ(2ZᵀZ) = (1 + |r|)/(1 − |r|)", kappa, (1 + abs(r)) / (1 - abs(r)), rounding * kappa**2
    )


def _preconditioning(sheet: Solution, X: Matrix, Z: Matrix, y: Vector) -> None:
    sheet.item = "Q5.C.3"
    centred, deviations = X[:, 1:] - floats(sheet["feature_mean"]), sheet["feature_std"]
    on_scores, origin = SquaredLoss(Z[:, 1:], y - y.mean()), np.zeros(2)
    alpha = 0.5 / on_scores.smoothness
    plain = run(on_scores, origin, GradientDescent(alpha), max_steps=50).iterates
    jacobi = JacobiDescent(alpha, deviations**2)
    scaled = run(SquaredLoss(centred, y - y.mean()), origin, jacobi, max_steps=50).iterates
    rounding = 50 * ROUNDING * size(X[:, 1:] / deviations) * size(y)
    sheet.agree(
        "descida nos z-scores = descida com passos α/sⱼ²", scaled * deviations, plain, rounding
    )


def _logistic_regression(sheet: Solution, loss: Penalized) -> None:
    Z, classes, origin = loss.loss.X, loss.loss.y, np.zeros(3)
    probe = np.array([0.3, -0.7, 0.5])
    sheet.item = "Q5.D.1"
    sheet.agree(
        "gradiente = diferença central da perda",
        loss.gradient(probe),
        central_differences(loss.value, probe, 1e-5),
        1e-9,
    )
    sheet.item = "Q5.D.4"
    sheet.record("logistic_smoothness", "L = λmax(ZᵀZ)/4N + 2λ", loss.smoothness)
    result = run(loss, origin, GradientDescent(), until=small_gradient(1e-14))
    w = sheet.record("logistic_w", "pesos (intercepto, área, idade), passo 1/L", result.x)
    sheet.record(
        "logistic_steps", "passos até ‖∇‖ ≤ 1e-10", _steps_until(result.iterates, loss, 1e-10)
    )
    sheet.record("logistic_loss", "perda mínima", result.value)
    probabilities = sheet.record("logistic_probabilities", "P(classe 1)", sigmoid(Z @ w))
    sheet.record(
        "logistic_accuracy", "acurácia no treino", np.mean((probabilities > 0.5) == classes)
    )
    sheet.traces["logistic_losses"] = result.values
    newton = run(loss, origin, Newton(), until=small_gradient(1e-14), max_steps=50)
    sheet.agree("descida do gradiente = método de Newton", w, newton.x, 2e-14 / (2 * STRENGTH))

    sheet.item = "Q5.D.3"
    curvatures = linalg.eigh(loss.hessian(w)).values
    sheet.record("logistic_hessian_eigenvalues", "autovalores da Hessiana no mínimo", curvatures)
    sheet.agree(
        "Hessiana = diferença central do gradiente",
        loss.hessian(probe),
        central_differences(loss.gradient, probe, 1e-5),
        1e-9,
    )
    sheet.exceeds("os autovalores passam de 2λ", curvatures, 2 * STRENGTH)
    sheet.at_most("e não passam de L", curvatures, loss.smoothness, ROUNDING)
    sheet.item = "Q5.A.4"
    promised = [
        loss.gradient(w) @ loss.gradient(w) / (2 * loss.smoothness) for w in result.iterates[:-1]
    ]
    sheet.at_most(
        "cada passo 1/L reduz a perda em ao menos ‖∇‖²/2L",
        promised,
        -np.diff(result.values),
        ROUNDING,
    )


def _steps_until(iterates: Matrix, loss: Penalized, tolerance: float) -> int:
    return next(k for k, w in enumerate(iterates) if linalg.norm(loss.gradient(w)) <= tolerance)


def _descents(sheet: Solution, X: Matrix, Z: Matrix, y: Vector) -> None:
    sheet.item = "Q5.V"
    least = sheet.record(
        "least_sse", "mínimo de ‖Xw − y‖²", float(((Z @ linalg.least_squares(Z, y) - y) ** 2).sum())
    )
    raw, standardised = sheet["raw_eigenvalues"], sheet["std_eigenvalues"]
    settings = {
        "raw_chebyshev": ("dados brutos, passo de Chebyshev", X, chebyshev(np.diag(raw)).step),
        "raw_inv_L": ("dados brutos, passo 1/L", X, 1 / raw[0]),
        "std": ("z-scores, passo de Chebyshev", Z, chebyshev(np.diag(standardised)).step),
    }
    for key, (label, design, alpha) in settings.items():
        loss = SquaredLoss(design, y, scale=1)
        result = run(loss, np.zeros(3), GradientDescent(alpha), max_steps=STEPS)
        sheet.traces[key] = {
            "label": label,
            "loss": loss,
            "iterates": result.iterates,
            "gaps": result.values - least,
        }
        sheet.record(f"gd_{key}_alpha", f"{label}: α", alpha)
        sheet.record(f"gd_{key}_sse", f"{label}: ‖Xw − y‖² após {STEPS} passos", result.value)
        predicted = design @ descent_in_closed_form(design, y, alpha, STEPS)
        sheet.agree(
            f"{label}: iterado = solução por modos",
            design @ result.x,
            predicted,
            STEPS * ROUNDING * size(y),
        )

    sheet.item = "Q5.B.4"
    for key, name, spectrum in (
        ("raw_chebyshev", "dados brutos", raw),
        ("std", "z-scores", standardised),
    ):
        rho = sheet.record(f"rho_{key}", f"ρ*, {name}", chebyshev(np.diag(spectrum)).rate)
        gaps = sheet.traces[key]["gaps"]
        bound = gaps[0] * rho ** (2 * np.arange(STEPS + 1))
        sheet.at_most(
            f"f − f* ≤ ρ*²ᵏ(f₀ − f*) em cada passo, {name}", gaps, bound, STEPS * ROUNDING * (y @ y)
        )
