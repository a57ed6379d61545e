"""Question 6: mini-batches, step schedules, momentum, Adam and Newton."""

import math
from decimal import Decimal

import numpy as np

from lousa import explain, linalg
from lousa.arrays import Matrix, Vector
from lousa.course.flats import require_independent_features, standardised_design
from lousa.course.givens import Givens
from lousa.course.notation import notation
from lousa.course.solution import ROUNDING, Solution, floats, size
from lousa.course.theory import check_robbins_monro, expected_squared_errors, rotation
from lousa.objectives import Quadratic, SquaredLoss
from lousa.optimize import (
    Adam,
    GradientDescent,
    HeavyBall,
    InverseTime,
    Method,
    Nesterov,
    Newton,
    Stochastic,
    WithoutReplacement,
    WithReplacement,
    run,
)

SEED = 6
EPOCHS = 200
CURVATURES = np.array([100, 1])
START = np.array([10, 10])
TOLERANCE = 1e-6
HORIZON = 2000
ALPHA, BETA = 0.01, 0.9
ADAM = Adam(0.1, 0.9, 0.999, 1e-8)
NAMES = {"gd": "gradiente", "polyak": "Polyak", "nesterov": "Nesterov", "adam": "Adam"}


def solve(givens: Givens) -> Solution:
    require_independent_features(givens)
    sheet = Solution("q6", "Questão 6: SGD, momento e métodos adaptativos")
    sheet.item = "Q6.B.3"
    check_robbins_monro(sheet, [0.25, 0.5, 0.51, 0.75, 1.0, 1.01, 1.5])
    _mini_batches(sheet, givens)
    _race(sheet)
    _oscillations(sheet)
    _newton(sheet)
    return sheet


def path(method: Method, hessian: Matrix, start: Vector, steps: int) -> Matrix:
    return run(Quadratic(hessian), start, method, max_steps=steps).iterates


def first_hit(iterates: Matrix) -> int:
    return int(np.flatnonzero(np.linalg.norm(iterates, axis=1) < TOLERANCE)[0])


def _mini_batches(sheet: Solution, givens: Givens) -> None:
    sheet.item = "Q6.E.1"
    Z, y, N = standardised_design(givens), floats(givens.prices), givens.samples
    loss, origin = SquaredLoss(Z, y), np.zeros(3)
    w_hat = sheet.record(
        "w_hat_std", "solução das equações normais", np.linalg.solve(Z.T @ Z, Z.T @ y)
    )
    spectrum = linalg.eigh(loss.hessian(origin))
    rounding = ROUNDING * spectrum.condition * size(y)
    sheet.agree(
        "equações normais = QR de Householder", w_hat, linalg.textbook.qr(Z).solve(y), rounding
    )

    # No single sample overshoots at α₀, and the decay is slow beside the flattest mode.
    alpha = sheet.record("alpha0", "α₀ = 1/max 2‖zᵢ‖²", 1 / (2 * (Z**2).sum(axis=1).max()))
    gamma = sheet.record("gamma", "γ = α₀·λmin/10", alpha * spectrum.values[-1] / 10)
    schedule = InverseTime(alpha, gamma)
    sizes = sheet.record("batch_sizes", "tamanhos de lote B", [1, 2, N])
    expected = [expected_squared_errors(Z, y, w_hat, schedule, B, EPOCHS) for B in sizes]
    sheet.traces |= {"sgd_loss": loss, "sgd_expected": expected}
    sheet.record(
        "sgd_expected", "√E‖w − ŵ‖² final, com reposição", np.sqrt([e[-1] for e in expected])
    )
    for key, rule, sampler in (
        ("with", "com reposição", WithReplacement),
        ("without", "sem reposição", WithoutReplacement),
    ):
        methods = [Stochastic(GradientDescent(schedule), sampler(B, SEED + B)) for B in sizes]
        runs = np.array(
            [run(loss, origin, method, max_steps=EPOCHS).iterates for method in methods]
        )
        errors = np.linalg.norm(runs - w_hat, axis=2)
        sheet.traces[f"sgd_{key}"] = runs
        sheet.record(f"sgd_final_{key}", f"w após {EPOCHS} épocas, {rule}", runs[:, -1])
        sheet.record(f"sgd_error_{key}", f"‖w − ŵ‖ final, {rule}", errors[:, -1])
        spread = np.sqrt(runs[:, -50:].var(axis=1).sum(axis=1))
        sheet.record(f"sgd_spread_{key}", f"dispersão nas 50 últimas épocas, {rule}", spread)
        ceiling = 5 * sheet["sgd_expected"]
        sheet.at_most(
            f"erro final {rule} ≤ 5 × o esperado com reposição", errors[:, -1], ceiling, rounding
        )

    factors = np.prod([1 - schedule(t) * spectrum.values for t in range(EPOCHS)], axis=0)
    closed_form = w_hat - spectrum.vectors @ (factors * (spectrum.vectors.T @ w_hat))
    full_batch = sheet["sgd_final_without"][-1]
    sheet.agree("B = N sem reposição é o gradiente completo", full_batch, closed_form, rounding)


def _race(sheet: Solution) -> None:
    sheet.item = "Q6.E.2"
    hessian = np.diag(CURVATURES)
    exact = sheet.derive("descent", explain.descent(hessian, [0, 0], START, **notation("Abw")))
    alpha = sheet.record("alpha_chebyshev", "passo de Chebyshev α*", exact["best_step"])
    rho = sheet.record("rho_chebyshev", "contração ρ*", exact["best_rate"])
    methods: dict[str, Method] = {
        "gd": GradientDescent(float(alpha)),
        "polyak": HeavyBall(ALPHA, BETA),
        "nesterov": Nesterov(ALPHA, BETA),
        "adam": ADAM,
    }
    for key, method in methods.items():
        sheet.traces[key] = iterates = path(method, hessian, START, HORIZON)
        norms, hit = np.linalg.norm(iterates, axis=1), first_hit(iterates)
        settled = int(np.flatnonzero(norms >= TOLERANCE)[-1]) + 1
        sheet.record(f"first_hit_{key}", f"{NAMES[key]}: primeiro t com ‖w‖ < 1e-6", hit)
        sheet.record(
            f"settled_{key}", f"{NAMES[key]}: fica abaixo, até t = {HORIZON}, desde", settled
        )
        sheet.record(
            f"rebound_{key}", f"{NAMES[key]}: maior ‖w‖ depois de entrar", norms[hit:].max()
        )

    predicted = math.ceil(math.log(TOLERANCE / math.hypot(*START)) / math.log(rho))
    sheet.agree("gradiente: contagem = ⌈ln(tol/‖w₀‖)/ln ρ*⌉", sheet["first_hit_gd"], predicted, 0)
    for key in ("polyak", "nesterov"):
        t = sheet[f"first_hit_{key}"]
        powers = [np.linalg.matrix_power(M, t) for M in _transitions(key)]
        closed_form = START * [power[0].sum() for power in powers]  # From w₋₁ = w₀, as v₀ = 0.
        claim = f"{NAMES[key]}: iterado = potência da matriz de transição"
        sheet.agree(claim, sheet.traces[key][t], closed_form, 1e-7 * TOLERANCE)
    t = sheet["first_hit_adam"]
    in_decimals = [
        _adam_in_decimals(int(c), int(w), t) for c, w in zip(CURVATURES, START, strict=True)
    ]
    sheet.agree(
        "Adam: iterado = recorrência com 28 dígitos",
        sheet.traces["adam"][t],
        in_decimals,
        1e-6 * TOLERANCE,
    )


def _transitions(method: str) -> list[Matrix]:
    """For each coordinate, the matrix that takes (wₜ, wₜ₋₁) to (wₜ₊₁, wₜ)."""
    shrinks = 1 - ALPHA * CURVATURES
    if method == "polyak":
        return [np.array([[shrink + BETA, -BETA], [1, 0]]) for shrink in shrinks]
    return [np.array([[shrink * (1 + BETA), -shrink * BETA], [1, 0]]) for shrink in shrinks]


def _adam_in_decimals(curvature: int, start: int, steps: int) -> float:
    alpha, beta1, beta2, epsilon = (Decimal(str(x)) for x in vars(ADAM).values())
    w, m, v = Decimal(start), Decimal(0), Decimal(0)
    for t in range(1, steps + 1):
        g = curvature * w
        m, v = beta1 * m + (1 - beta1) * g, beta2 * v + (1 - beta2) * g * g
        w -= alpha * m / (1 - beta1**t) / ((v / (1 - beta2**t)).sqrt() + epsilon)
    return float(w)


def _oscillations(sheet: Solution) -> None:
    stiff = sheet.traces["gd"][:, 0]
    sheet.holds("gradiente: w₁ troca de sinal a cada passo", stiff[1:] * stiff[:-1] < 0)
    roots = np.array([np.linalg.eigvals(M)[0] for M in _transitions("polyak")])
    sheet.record(
        "polyak_periods",
        "Polyak: períodos de w₁ e w₂, em passos",
        2 * np.pi / np.abs(np.angle(roots)),
    )
    sheet.agree("Polyak: os dois modos decaem √β por passo", np.abs(roots), np.sqrt(BETA))
    flat_root = np.linalg.eigvals(_transitions("nesterov")[1])[0]
    sheet.record("nesterov_decay", "Nesterov: decaimento de w₂ por passo", float(abs(flat_root)))
    sheet.record("polyak_decay", "Polyak: decaimento por passo", float(abs(roots[1])))
    sheet.record(
        "nesterov_period", "Nesterov: período de w₂", float(2 * np.pi / abs(np.angle(flat_root)))
    )
    overshoots = [-sheet.traces[key][:, 1].min() for key in ("polyak", "nesterov")]
    sheet.record("overshoots", "ultrapassagem de w₂: Polyak e Nesterov", np.array(overshoots))
    stiff = sheet.traces["nesterov"][1:, 0]
    sheet.agree("Nesterov: w₁ = 0 desde o primeiro passo", stiff, 0, ROUNDING * size(START))
    stiff, flat = sheet.traces["adam"].T
    sheet.holds("Adam: não passa do mínimo antes de entrar", flat[: sheet["first_hit_adam"]] > 0)
    sheet.agree("Adam: anda sobre a diagonal w₁ = w₂", stiff, flat, 1e-8)


def _newton(sheet: Solution) -> None:
    sheet.item = "Q6.E.3"
    sheet.traces["newton"] = iterates = path(Newton(), np.diag(CURVATURES), START, 3)
    sheet.record("first_hit_newton", "Newton: primeiro t com ‖w‖ < 1e-6", first_hit(iterates))
    Q = rotation(30)
    for exponent in (0, 2, 4, 6):
        kappa = 10**exponent
        landed = path(Newton(), Q * [kappa, 1] @ Q.T, START, 1)[1]
        claim = f"Newton chega em um passo, com eixos girados e κ = 1e{exponent}"
        sheet.agree(claim, landed, 0, ROUNDING * kappa * size(START))
