"""Question 3: projection, the spectral theorem, the SVD and the polar decomposition."""

import numpy as np

from lousa import explain, linalg
from lousa.arrays import EPSILON, Matrix
from lousa.course.flats import WORST_CONDITION
from lousa.course.givens import Givens, UnsuitableGivensError
from lousa.course.normal_equations import check_least_squares
from lousa.course.notation import notation
from lousa.course.solution import ROUNDING, Solution, floats, size
from lousa.exact import direction
from lousa.linalg.elimination import row_reduce

SYSTEM = notation("wye", A="𝒜", x="w", b="y")
SPECTRUM = notation("SIzqQΛ", A="S", v="z")
FACTORS = notation("SIuvwUΣVOPE", A="𝒜")
THRESHOLD = 1e-14
SEED = 3


def solve(givens: Givens) -> Solution:
    _require_suitable(givens.A)
    sheet = Solution("q3", "Questão 3: projeção, teorema espectral e SVD")
    _projection(sheet, givens)
    _spectrum(sheet, givens.A)
    _singular_values(sheet, givens.A)
    _polar(sheet, givens.A)
    _stability(sheet)
    return sheet


def _require_suitable(A: Matrix) -> None:
    (a, b), (_, c) = A.T @ A
    if a * c == b * b:
        raise UnsuitableGivensError("as colunas de A são dependentes, e a questão pede posto 2")
    if a == c and b == 0:
        raise UnsuitableGivensError(
            "AᵀA tem autovalor repetido, então autovetores e aproximação de posto 1 não são únicos"
        )
    if linalg.condition(floats(A)) > WORST_CONDITION:
        raise UnsuitableGivensError("κ(A) passa de 10⁷: as colunas de A são quase dependentes")


def _projection(sheet: Solution, givens: Givens) -> None:
    sheet.item = "Q3.A.1"
    A, y = givens.A, givens.y_A
    normal = sheet.record(
        "normal", "n, com Col(A) = {z : nᵀz = 0}", direction(row_reduce(A.T).null_basis[:, 0])
    )
    sheet.record("normal_dot_y", "nᵀy, nulo só se y está em Col(A)", normal @ y)
    shown = sheet.derive("lstsq", explain.lstsq(A, y, **SYSTEM))
    sheet.record("gram", "S = AᵀA", shown["gram"])
    sheet.record("Aty", "Aᵀy", shown["rhs"])
    sheet.item = "Q3.A.2"
    w = sheet.record("w_hat", "ŵ", shown["x"])
    projection = sheet.record("y_hat", "projeção ŷ = Aŵ", shown["projection"])
    projector = sheet.record(
        "projector",
        "projetor I − nnᵀ/nᵀn",
        np.eye(3, dtype=int) - np.outer(normal, normal) / (normal @ normal),
    )
    rounding = ROUNDING * linalg.condition(floats(A))
    sheet.agree("esse projetor = o da SVD", linalg.projector(floats(A)), projector, rounding)
    sheet.holds("ŷ pelas equações normais = projetor · y, exatamente", projector @ y == projection)
    sheet.item = "Q3.A.3"
    sheet.record("residual", "resíduo ê = y − ŷ", shown["residual"])
    sheet.item = "Q3.V"
    threshold = THRESHOLD if givens.are_original else None
    orthogonality = check_least_squares(sheet, "A", floats(A), floats(y), floats(w), threshold)
    sheet.record("At_residual", "Aᵀê em ponto flutuante", orthogonality, is_rounding=True)


def _spectrum(sheet: Solution, A: Matrix) -> None:
    sheet.item = "Q3.B.1"
    shown = sheet.derive("eigen", explain.eigen(A.T @ A, **SPECTRUM))
    values = sheet.record("eigenvalues", "autovalores de S", shown["eigenvalues"])
    projectors = [np.outer(q, q) / (q @ q) for q in shown["vectors"].T]
    sheet.record("eigenprojectors", "q₁q₁ᵀ e q₂q₂ᵀ", np.array(projectors))
    closeness = size(values) / float(values[0] - values[1])  # Close values blur their vectors.
    for route, eigh in (("LAPACK", linalg.eigh), ("Jacobi", linalg.textbook.eigh)):
        found = eigh(floats(A.T @ A))
        sheet.agree(f"autovalores exatos = {route}", found.values, values)
        sheet.agree(
            f"autovetores exatos = {route}",
            [np.outer(q, q) for q in found.vectors.T],
            projectors,
            ROUNDING * closeness,
        )
    sheet.item = "Q3.B.2"
    sheet.holds("S é definida positiva", floats(values) > 0)
    sheet.item = "Q3.B.3"
    kappa = sheet.record("kappa_S", "κ(S)", values[0] / values[1])
    sheet.agree(
        "κ(S) = κ(A)², com κ(A) pela SVD",
        linalg.condition(floats(A)) ** 2,
        kappa,
        ROUNDING * float(kappa) ** 1.5,
    )


def _singular_values(sheet: Solution, A: Matrix) -> None:
    sheet.item = "Q3.C.1"
    shown = sheet.derive("svd", explain.svd(A, **FACTORS))
    sigma = sheet.record("singular_values", "valores singulares", shown["singular_values"])
    sheet.record("kappa_A", "κ(A)", shown["condition"])
    U, values, Vt = np.linalg.svd(floats(A), full_matrices=False)
    sheet.agree("σ exatos = np.linalg.svd", values, sigma)
    sheet.agree("σ exatos = SVD de Jacobi", linalg.textbook.svd(floats(A)).values, sigma)
    sheet.agree("σ² de np.linalg.svd = autovalores de AᵀA", values**2, sheet["eigenvalues"])
    sheet.item = "Q3.D.1"
    first = sheet.record("rank1_approx", "σ₁u₁v₁ᵀ", shown["terms"][0])
    sheet.item = "Q3.C.2"
    second = sheet.record("rank1_term2", "σ₂u₂v₂ᵀ", shown["terms"][1])
    sheet.agree("σ₁u₁v₁ᵀ + σ₂u₂v₂ᵀ = A", floats(first) + floats(second), A, ROUNDING * values[0])
    sheet.item = "Q3.D.1"
    truncated = values[0] * np.outer(U[:, 0], Vt[0])
    sheet.agree(
        "σ₁u₁v₁ᵀ exata = numérica",
        truncated,
        first,
        ROUNDING * values[0] ** 2 / (values[0] - values[1]),
    )
    sheet.item = "Q3.D.2"
    error = sheet.record("rank1_error", "‖A − σ₁u₁v₁ᵀ‖₂", np.linalg.norm(floats(A) - truncated, 2))
    sheet.agree("esse erro é σ₂", error, sigma[1], ROUNDING * values[0])


def _polar(sheet: Solution, A: Matrix) -> None:
    sheet.item = "Q3.D.3"
    shown = sheet.derive("polar", explain.polar(A, **FACTORS))
    isometry = floats(sheet.record("polar_O", "O = UVᵀ", shown["O"]))
    stretch = floats(sheet.record("polar_P", "P = VΣVᵀ", shown["P"]))
    found, rounding = linalg.polar(floats(A)), ROUNDING * float(sheet["kappa_A"])
    sheet.agree("O exata = numérica", found.O, isometry, rounding)
    sheet.agree("P exata = numérica", found.P, stretch)
    sheet.agree("OᵀO = I", isometry.T @ isometry, np.eye(2), rounding)
    sheet.agree("OP = A", isometry @ stretch, A, rounding * size(A))


def _stability(sheet: Solution) -> None:
    """Plant a solution in matrices of growing κ, and see what each route recovers."""
    sheet.item = "Q3.B.3"
    rng, kappas = np.random.default_rng(SEED), np.logspace(1, 7, 13)
    U, V = linalg.qr(rng.normal(size=(40, 5))).Q, linalg.qr(rng.normal(size=(5, 5))).Q
    planted = rng.normal(size=(5, 20))
    errors: dict[str, list[float]] = {"equações normais": [], "QR": [], "SVD": []}
    for kappa in kappas:
        X = U * np.geomspace(1, 1 / kappa, 5) @ V.T
        Y = X @ planted
        found = (np.linalg.solve(X.T @ X, X.T @ Y), linalg.qr(X).solve(Y), np.linalg.lstsq(X, Y)[0])
        for route, W in zip(errors, found, strict=True):
            errors[route].append(size(W - planted) / size(planted))
    sheet.traces["stability"] = {"kappas": kappas, "errors": errors}
    stable = np.maximum(errors["QR"], errors["SVD"])
    sheet.at_most(
        "solução plantada, κ de 10 a 1e7: QR e SVD erram até 10·κε", stable, 10 * kappas * EPSILON
    )
    sheet.exceeds(
        "com κ = 1e7, as equações normais erram mil vezes mais",
        errors["equações normais"][-1],
        1000 * stable[-1],
    )
