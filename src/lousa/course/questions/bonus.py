"""The bonus question: the lasso by ISTA and FISTA, on a sparse synthetic problem."""

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.course.givens import Givens
from lousa.course.solution import ROUNDING, Solution, size
from lousa.models import Lasso
from lousa.objectives import L1, Penalized, SquaredLoss, soft_threshold
from lousa.optimize import FISTA, ISTA, run, small_gradient

SEED = 7
SAMPLES, NOISE = 50, 0.5
TRUE_WEIGHTS = np.array([3, -2, 1.5, 0, 0, 0, 0, 0, 0, 0])
# Noise alone correlates with the best of d columns by about σ√(2N ln d); we take twice that.
STRENGTH = 2 * NOISE * np.sqrt(2 * SAMPLES * np.log(len(TRUE_WEIGHTS)))
CORRELATION = 0.95
STEPS = 1500
GAP = 1e-6


def solve(givens: Givens) -> Solution:
    sheet = Solution("bonus", "Questão bônus: ISTA e FISTA")
    rng = np.random.default_rng(SEED)
    _proximal_operator(sheet)
    X, y = sparse_problem(rng)
    _support_recovery(sheet, X, y)
    sheet.item = "QB.3"
    _race(sheet, "independent", "colunas independentes", lasso(X, y))
    _race(sheet, "correlated", "colunas correlacionadas", lasso(*sparse_problem(rng, CORRELATION)))
    ista, fista = sheet["steps_correlated"]
    sheet.exceeds("com colunas correlacionadas, o FISTA chega antes", ista, fista)
    return sheet


def sparse_problem(rng: np.random.Generator, correlation: float = 0) -> tuple[Matrix, Vector]:
    """Gaussian columns of variance 1, any two of which have the given correlation."""
    own, shared = rng.normal(size=(SAMPLES, len(TRUE_WEIGHTS))), rng.normal(size=(SAMPLES, 1))
    X = np.sqrt(1 - correlation) * own + np.sqrt(correlation) * shared
    return X, X @ TRUE_WEIGHTS + NOISE * rng.normal(size=SAMPLES)


def lasso(X: Matrix, y: Vector, strength: float = STRENGTH) -> Penalized:
    return SquaredLoss(X, y, scale=1 / 2) + L1(strength)


def minimiser(F: Penalized) -> Vector:
    return run(F, np.zeros(F.loss.dimension), ISTA(), until=small_gradient(1e-11), trace=False).x


def _proximal_operator(sheet: Solution) -> None:
    sheet.item = "QB.2"
    v, grid = np.linspace(-3, 3, 25), np.linspace(-3, 3, 6001)
    searched = grid[(np.abs(grid) + (grid - v[:, None]) ** 2 / 2).argmin(axis=1)]
    sheet.agree(
        "soft-thresholding = mínimo por busca em grade", soft_threshold(v, 1), searched, 5e-4
    )


def _support_recovery(sheet: Solution, X: Matrix, y: Vector) -> None:
    sheet.item = "QB.4"
    F = lasso(X, y)
    sheet.record("strength", "λ = 2σ√(2N ln d)", STRENGTH)
    sheet.record("smoothness", "L = λmax(XᵀX)", F.loss.smoothness)
    sheet.record("true_weights", "pesos verdadeiros", TRUE_WEIGHTS)
    w = sheet.record("ista", "ISTA", minimiser(F))
    ridge = np.linalg.solve(X.T @ X + 2 * STRENGTH * np.eye(len(w)), X.T @ y)
    sheet.record("ridge", "ridge, com o mesmo λ", ridge)
    support = TRUE_WEIGHTS != 0
    sheet.record("support", "suporte encontrado", np.flatnonzero(w) + 1)
    sheet.holds("o suporte é o verdadeiro, e o resto é exatamente zero", (w != 0) == support)
    sheet.holds("o ridge não zera peso algum", ridge != 0)

    kept, signs = X[:, support], np.sign(TRUE_WEIGHTS[support])
    closed_form = np.linalg.solve(kept.T @ kept, kept.T @ y - STRENGTH * signs)
    sheet.agree("ISTA = forma fechada sobre o suporte", w[support], closed_form, 1e-11)
    pull = sheet.record(
        "pull", "maior |xⱼᵀ(y − Xw)| fora do suporte", size((y - X @ w) @ X[:, ~support])
    )
    sheet.exceeds("fora do suporte, |xⱼᵀ(y − Xw)| < λ", STRENGTH, pull)
    sheet.record("refit", "mínimos quadrados sobre o suporte", np.linalg.lstsq(kept, y)[0])


def _race(sheet: Solution, key: str, design: str, F: Penalized) -> None:
    lasso_fit = Lasso(STRENGTH / SAMPLES, fit_intercept=False).fit(F.loss.X, F.loss.y)
    best = lasso_fit.coef_  # By an active-set method, which shares no step with these two.
    least, origin = F.value(best), np.zeros_like(best)
    gaps = [run(F, origin, method, max_steps=STEPS).values - least for method in (ISTA(), FISTA())]
    t, reach = np.arange(1, STEPS + 1), F.loss.smoothness * (best @ best)
    bounds = [reach / (2 * t), 2 * reach / (t + 1) ** 2]
    sheet.traces[key] = {"gaps": gaps, "bounds": bounds}
    steps = [int(np.flatnonzero(gap < GAP)[0]) for gap in gaps]
    sheet.record(f"steps_{key}", f"passos de ISTA e FISTA até F − F* < 1e-6, {design}", steps)
    rounding = ROUNDING * least
    sheet.at_most(f"ISTA nunca sobe, {design}", np.diff(gaps[0]), 0, rounding)
    sheet.at_most(f"ISTA: F − F* ≤ L‖w*‖²/2t, {design}", gaps[0][1:], bounds[0], rounding)
    sheet.at_most(f"FISTA: F − F* ≤ 2L‖w*‖²/(t + 1)², {design}", gaps[1][1:], bounds[1], rounding)
