"""The optimisation notes: linear programmes, saddles, global search, and fitting a line."""

from fractions import Fraction
from itertools import combinations

import numpy as np

import lousa
from lousa import explain, linalg
from lousa.arrays import Matrix, Vector
from lousa.course.givens import Givens
from lousa.course.notation import notation
from lousa.course.questions import notes_fitting
from lousa.course.solution import ROUNDING, Solution, floats
from lousa.objectives import Function, central_differences
from lousa.optimize import GradientDescent, HeavyBall, Method, Status, run, small_gradient
from lousa.optimize.local import equal_to

SEED = 0
# Maximise PROFIT·w subject to USAGE w ≤ STOCK and w ≥ 0.
PROFIT, USAGE, STOCK = np.array([3, 2]), np.array([[2, 1], [1, 1], [1, 3]]), np.array([10, 6, 15])
BOX = [(-4.0, 4.0), (-4.0, 4.0)]
BUDGET = 144
BOTTOM = np.array([1.3, -0.9])
SEARCHES = {
    "restarts": "reinícios",
    "grid": "grade",
    "random": "aleatória",
    "pso": "enxame (PSO)",
    "cmaes": "CMA-ES",
    "bayes": "bayesiana",
}


def solve(givens: Givens) -> Solution:
    sheet = Solution("notes", "Notas de otimização")
    for part in (_programme, _multiplier, _saddle, _searches, _momentum, _second_derivatives):
        part(sheet)
    notes_fitting.add_to(sheet)
    return sheet


def vertices(A: Matrix, b: Vector) -> Matrix:
    """The corners of the polygon Aw ≤ b, anticlockwise: where two edges meet within the rest."""
    pairs = [list(pair) for pair in combinations(range(len(A)), 2)]
    crossings = np.array(
        [linalg.solve(A[pair], b[pair]) for pair in pairs if linalg.rank(A[pair]) == 2]
    )
    corners = crossings[(crossings @ A.T <= b + ROUNDING * b.max()).all(axis=1)]
    offsets = corners - corners.mean(axis=0)
    return np.asarray(corners[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))])


def _programme(sheet: Solution) -> None:
    sheet.item = "NOTES.6"
    corners = sheet.record(
        "vertices",
        "vértices do politopo",
        vertices(np.vstack([USAGE, -np.eye(2)]), np.append(STOCK, [0, 0])),
    )
    profits = sheet.record("vertex_values", "3w₁ + 2w₂ em cada um", corners @ PROFIT)
    shown = sheet.derive(
        "simplex", explain.simplex(PROFIT, USAGE, STOCK, maximize=True, **notation("", x="w"))
    )
    best = sheet.record("lp_solution", "ótimo pelo simplex exato", shown["x"])
    sheet.record("lp_value", "valor ótimo", PROFIT @ best)
    sheet.agree("o ótimo é o melhor dos vértices", best, corners[profits.argmax()])
    for method, name in (("simplex", "simplex"), ("interior", "pontos interiores")):
        result = lousa.linprog(PROFIT, USAGE, STOCK, method=method, maximize=True, trace=True)
        sheet.traces[method] = result.iterates
        sheet.agree(f"ótimo exato = {name} em ponto flutuante", result.x, best, 1e-7)
    edge = [lousa.linprog([1, 0], bounds=[(0, 1), (w, w)]).value for w in (0, 0.5, 1)]
    sheet.agree("min w₁ no quadrado: uma aresta inteira é ótima", edge, 0, ROUNDING)
    half_plane = lousa.linprog([-1, 0], bounds=[(0, None), (None, None)])
    sheet.holds("min −w₁ no semiplano w₁ ≥ 0 é ilimitado", half_plane.status == Status.UNBOUNDED)


def _multiplier(sheet: Solution) -> None:
    sheet.item = "NOTES.9"
    # The Lagrangian w² + ν(w − 1) is ½zᵀHz − ν in z = (w, ν).
    hessian = np.array([[2, 1], [1, 0]])
    w, _ = sheet.record(
        "lagrange_point",
        "min w² com w = 1: ponto crítico (w, ν) do lagrangiano",
        linalg.solve(hessian, [0, 1]),
    )
    curvatures = sheet.record(
        "lagrange_curvatures", "autovalores da sua Hessiana", linalg.eigh(hessian).values
    )
    sheet.exceeds("o ponto crítico do lagrangiano é uma sela", curvatures * [1, -1], 0)
    result = lousa.minimize(lambda w: w @ w, [5], constraints=equal_to(lambda w: w, 1))
    sheet.agree("o lagrangiano aumentado acha o mesmo w", result.x, w, 1e-6)


SADDLE = Function(
    lambda w: float(w[0] ** 2 + (w[1] ** 2 - 1) ** 2 / 2),
    lambda w: np.array([2 * w[0], 2 * w[1] * (w[1] ** 2 - 1)]),
)


def _saddle(sheet: Solution) -> None:
    sheet.item = "NOTES.11"
    runs = [
        run(SADDLE, [1.5, w], GradientDescent(0.15), until=small_gradient(1e-10)) for w in (0, 0.01)
    ]
    sheet.traces["saddle"] = [result.iterates for result in runs]
    on_axis, nudged = (result.x for result in runs)
    sheet.agree("w₁² + (w₂² − 1)²/2: de (1,5; 0), a descida para na origem", on_axis, 0, 1e-10)
    hessian = central_differences(SADDLE.gradient, on_axis, 1e-6)
    curvatures = sheet.record(
        "saddle_curvatures", "autovalores da Hessiana na origem", linalg.eigh(hessian).values
    )
    sheet.exceeds("a origem é uma sela", curvatures * [1, -1], 0)
    sheet.agree("de (1,5; 0,01), ela escapa para o mínimo (0, 1)", nudged, [0, 1], 1e-10)
    careful = lousa.minimize(SADDLE.value, [1.5, 0], SADDLE.gradient)
    sheet.agree("minimize testa a curvatura e sai da sela sozinho", np.abs(careful.x), [0, 1], 1e-6)


def landscape(w: Vector) -> float:
    """A bowl with ripples. Both terms are non-negative, and vanish together only at `BOTTOM`."""
    z = w - BOTTOM
    return float(np.sum(z**2 / 2 + 1 - np.cos(np.pi * z)))


def _searches(sheet: Solution) -> None:
    # The other local minima lie near the ripples' troughs, two units apart.
    second_best = lousa.minimize(landscape, BOTTOM + np.array([2, 0])).value
    sheet.item = "NOTES.10"
    sheet.record(
        "second_best", "paisagem ondulada, de mínimo 0: segundo melhor mínimo local", second_best
    )
    sheet.exceeds("um método local pode parar acima do mínimo global", second_best, 1)
    items = ("NOTES.12", "NOTES.14", "NOTES.15", "NOTES.16", "NOTES.17", "NOTES.18")
    for sheet.item, (method, name) in zip(items, SEARCHES.items(), strict=True):
        result = lousa.search(landscape, BOX, BUDGET, method=method, seed=SEED, interruptible=False)
        sheet.traces[method] = result
        sheet.record(
            f"search_{method}", f"{name}: menor f em {BUDGET} avaliações", round(result.value, 4)
        )
        kept = [
            len(result.points) <= BUDGET,
            np.abs(result.points).max() <= 4,
            result.value == min(map(landscape, result.points)),
        ]
        sheet.holds(f"{name}: respeita caixa e orçamento, e devolve o melhor ponto visto", kept)


SLOPE = Function(
    lambda w: float(w[0] ** 2 / 10 - np.exp(-4 * (w[0] - 3) ** 2) * 0.6),
    lambda w: w / 5 + 4.8 * (w - 3) * np.exp(-4 * (w - 3) ** 2),
)


def _momentum(sheet: Solution) -> None:
    sheet.item = "NOTES.13"
    methods: dict[str, Method] = {"gradiente": GradientDescent(0.1), "momento": HeavyBall(0.1, 0.9)}
    runs = {
        name: run(SLOPE, [6], method, until=small_gradient(1e-9))
        for name, method in methods.items()
    }
    sheet.traces["momentum"] = runs
    trapped, free = runs.values()
    sheet.record(
        "trapped",
        "rampa com uma cova: onde o gradiente para, e f ali",
        np.append(trapped.x, trapped.value),
    )
    sheet.holds("as duas descidas convergem", [trapped.converged, free.converged])
    sheet.exceeds("o gradiente fica na cova rasa", trapped.value, free.value + 0.1)
    sheet.agree("o momento passa por ela e chega ao mínimo global", free.x, 0, 1e-8)


def _second_derivatives(sheet: Solution) -> None:
    sheet.item = "NOTES.19"
    hessian = np.array([[2, -4], [-4, 2]])
    shown = sheet.derive("axes", explain.eigen(hessian, **notation("HI", A="H")))
    values = sheet.record(
        "axes_curvatures", "w₁² + w₂² − 4w₁w₂: autovalores da Hessiana", shown["eigenvalues"]
    )
    diagonal = sheet.record("axes_diagonal", "f(1, 1)", Fraction(int(hessian.sum()), 2))
    sheet.holds(
        "∂²f/∂wᵢ² > 0 nos dois eixos, mas a origem é uma sela",
        [*(hessian.diagonal() > 0), floats(values)[-1] < 0, diagonal < 0],
    )
