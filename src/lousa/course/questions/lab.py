"""The laboratory: fit a line to three records, and show which check catches which fault."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from lousa import explain
from lousa.arrays import Matrix, Vector
from lousa.course.flats import with_bias
from lousa.course.givens import Givens
from lousa.course.notation import notation
from lousa.course.solution import ROUNDING, Solution, floats, size
from lousa.errors import InputError
from lousa.objectives import SquaredLoss, central_differences
from lousa.optimize import GradientDescent, run
from lousa.validation import as_matrix

RECORDS = np.array([[0, 1], [1, 2], [2, 2]]) * Fraction(1)
ONE_RECORD = np.array([[2, 1]]) * Fraction(1)
ORIGIN = np.array([0, 0]) * Fraction(1)
PROBE = np.array([Fraction(3, 10), Fraction(-1, 5)])
RATES = (Fraction(1, 10), Fraction(1))
LINE = notation("Xwye", A="X", x="w", b="y")
H, TOLERANCE = 1e-5, 1e-8
STEPS = 1500


def errors(theta: Vector, records: Matrix) -> Vector:
    """b + m·x − y for each record (x, y), in the arithmetic of the arguments."""
    return np.asarray(theta[0] + theta[1] * records[:, 0] - records[:, 1])


def loss(theta: Vector, records: Matrix) -> float:
    """The mean of half the squared errors; the library's loss, which checks the records."""
    return objective(records).value(floats(theta))


def objective(records: Matrix) -> SquaredLoss:
    records = as_matrix(records, "records", columns=2)
    return SquaredLoss(with_bias(records[:, 0]), records[:, 1], scale=1 / (2 * len(records)))


def gradient(theta: Vector, records: Matrix) -> Vector:
    e = errors(theta, records)
    return np.array([e.mean(), (e * records[:, 0]).mean()])


def step(theta: Vector, records: Matrix, rate: Fraction) -> Vector:
    return np.asarray(theta - rate * gradient(theta, records))


def sequential_step(theta: Vector, records: Matrix, rate: Fraction) -> Vector:
    """Another procedure: b moves first, and the slope's derivative is taken after that."""
    b = step(theta, records, rate)[0]
    return np.array([b, step(np.array([b, theta[1]]), records, rate)[1]])


@dataclass(frozen=True)
class Program:
    """An implementation of the laboratory, right or wrong."""

    loss: Callable[[Vector, Matrix], float] = loss
    gradient: Callable[[Vector, Matrix], Vector] = gradient
    own_step: Callable[[Vector, Matrix, Fraction], Vector] | None = None

    def step(self, theta: Vector, records: Matrix, rate: Fraction) -> Vector:
        if self.own_step:
            return self.own_step(theta, records, rate)
        return np.asarray(theta - rate * self.gradient(theta, records))


def _differences_agree(program: Program) -> bool:
    numerical = central_differences(lambda theta: program.loss(theta, RECORDS), floats(PROBE), H)
    return size(program.gradient(PROBE, RECORDS) - numerical) <= TOLERANCE


def _duplication_changes_nothing(program: Program) -> bool:
    twice = np.vstack([RECORDS, RECORDS])
    changes = [f(PROBE, twice) - f(PROBE, RECORDS) for f in (program.loss, program.gradient)]
    return max(map(size, changes)) <= TOLERANCE


def _step_is_simultaneous(program: Program) -> bool:
    moved = ORIGIN - program.step(ORIGIN, ONE_RECORD, RATES[0])
    return size(moved - RATES[0] * program.gradient(ORIGIN, ONE_RECORD)) <= TOLERANCE


def _loss_falls(program: Program) -> bool:
    return program.loss(program.step(ORIGIN, RECORDS, RATES[0]), RECORDS) < program.loss(
        ORIGIN, RECORDS
    )


TESTS = {
    "diferença central": _differences_agree,
    "duplicação": _duplication_changes_nothing,
    "passo simultâneo": _step_is_simultaneous,
    "queda inicial": _loss_falls,
}
# Each planted fault, with the test that is meant to catch it.
FAULTS = {
    "sem o fator x": (
        Program(gradient=lambda t, r: np.repeat(errors(t, r).mean(), 2)),
        "diferença central",
    ),
    "sem dividir por n": (
        Program(lambda t, r: len(r) * loss(t, r), lambda t, r: len(r) * gradient(t, r)),
        "duplicação",
    ),
    "atualização sequencial": (Program(own_step=sequential_step), "passo simultâneo"),
}


def solve(givens: Givens) -> Solution:
    sheet = Solution("lab", "Laboratório: conferência de gradientes")
    _by_hand(sheet)
    _planted_faults(sheet)
    _single_steps(sheet)
    _training(sheet)
    return sheet


def _exact_loss(theta: Vector, records: Matrix) -> Fraction:
    return Fraction((errors(theta, records) ** 2).mean() / 2)


def _is_refused(records: list[list[float]]) -> bool:
    try:
        loss(ORIGIN, np.array(records))
    except InputError:
        return True
    return False


def _by_hand(sheet: Solution) -> None:
    sheet.item = "LAB.1"
    refusals = [_is_refused(records) for records in ([], [[np.nan, 1]], [[0, np.inf]])]
    sheet.holds("a perda recusa lote vazio, NaN e infinito", refusals)
    sheet.item = "LAB.2"
    sheet.record("errors_origin", "erros na origem", errors(ORIGIN, RECORDS))
    by_hand = sheet.record("loss_origin", "perda na origem", _exact_loss(ORIGIN, RECORDS))
    sheet.agree("perda em frações = perda da biblioteca", loss(ORIGIN, RECORDS), by_hand)
    sheet.item = "LAB.3"
    exact = sheet.record("grad_origin", "gradiente (b, m) na origem", gradient(ORIGIN, RECORDS))
    for name, by_hand, computed in zip(
        "bm", exact, objective(RECORDS).gradient(floats(ORIGIN)), strict=True
    ):
        sheet.agree(f"∂L/∂{name} em frações = o da biblioteca", computed, by_hand)
    sheet.item = "LAB.4"
    exact = sheet.record("grad_probe", "gradiente em (0,3; −0,2)", gradient(PROBE, RECORDS))
    numerical = central_differences(objective(RECORDS).value, floats(PROBE), H)
    sheet.record(
        "difference_error",
        "erro da diferença central, h = 1e-5",
        size(numerical - exact),
        is_rounding=True,
    )
    sheet.agree("gradiente = diferença central", numerical, exact, TOLERANCE)


def _planted_faults(sheet: Solution) -> None:
    sheet.item = "LAB.5"
    faulty = FAULTS["sem o fator x"][0].gradient(PROBE, RECORDS)
    sheet.record("grad_probe_mutant", "o mesmo gradiente, sem o fator x", faulty)
    sheet.item = "LAB.13"
    programs = {"nenhum": Program()} | {name: program for name, (program, _) in FAULTS.items()}
    passes = {
        name: {test: passed(p) for test, passed in TESTS.items()} for name, p in programs.items()
    }
    sheet.traces["faults"] = passes
    sheet.holds("o programa correto passa nos quatro testes", list(passes["nenhum"].values()))
    for item, (name, (_, meant)) in zip(("LAB.5", "LAB.6", "LAB.10"), FAULTS.items(), strict=True):
        sheet.item = item
        only_that_test = [passed != (test == meant) for test, passed in passes[name].items()]
        sheet.holds(f"{name}: só o teste de {meant} acusa", only_that_test)


def _single_steps(sheet: Solution) -> None:
    sheet.item = "LAB.7"
    start, f = floats(ORIGIN), objective(ONE_RECORD)
    thetas = np.array([step(ORIGIN, ONE_RECORD, rate) for rate in RATES])
    stepped = [run(f, start, GradientDescent(float(rate)), max_steps=1).x for rate in RATES]
    sheet.agree("passo em frações = passo da biblioteca", stepped, thetas)
    sheet.holds("o passo cria um vetor novo e preserva o antigo", start == ORIGIN)
    sheet.item = "LAB.8"
    sheet.record(
        "single_step_gradient", "gradiente na origem, em (2, 1)", gradient(ORIGIN, ONE_RECORD)
    )
    sheet.record("single_step_theta", "(b, m) após um passo em (2, 1), taxas 0,1 e 1", thetas)
    sheet.record("single_step_prediction", "previsões", thetas @ [1, ONE_RECORD[0, 0]])
    before = sheet.record(
        "single_step_start", "perda antes do passo", _exact_loss(ORIGIN, ONE_RECORD)
    )
    losses = np.array([_exact_loss(theta, ONE_RECORD) for theta in thetas])
    sheet.record("single_step_loss", "perda depois de cada passo", losses)
    sheet.exceeds(
        "a perda cai com a taxa 0,1 e sobe com a taxa 1", [before, losses[1]], [losses[0], before]
    )
    sheet.item = "LAB.9"
    slopes = sheet.record(
        "slope_only_slopes", "só a inclinação livre: m", np.array([ORIGIN[1], *thetas[:, 1]])
    )
    losses = np.array([_exact_loss(np.array([0, m]), ONE_RECORD) for m in slopes])
    sheet.record("slope_only_losses", "só a inclinação livre: perdas", losses)
    x = ONE_RECORD[0, 0]
    contracted = [before * (1 - rate * x**2) ** 2 for rate in (0, *RATES)]
    sheet.agree("essas perdas = (1 − taxa·x²)² × a perda inicial", losses, contracted, 0)
    sheet.item = "LAB.10"
    sequential = np.array([sequential_step(ORIGIN, ONE_RECORD, rate) for rate in RATES])
    sheet.record("sequential_theta", "(b, m) com atualização sequencial", sequential)


def _training(sheet: Solution) -> None:
    sheet.item = "LAB.11"
    X, y = with_bias(RECORDS[:, 0]), RECORDS[:, 1]
    best = sheet.derive("lstsq", explain.lstsq(X, y, **LINE))["x"]
    sheet.record("theta_final", "(b, m) pelas equações normais", best)
    least = sheet.record("loss_final", "perda mínima", _exact_loss(best, RECORDS))
    f = objective(RECORDS)
    result = run(f, floats(ORIGIN), GradientDescent(float(RATES[0])), max_steps=STEPS)
    sheet.traces |= {"objective": f, "iterates": result.iterates, "losses": result.values}
    sheet.agree(f"{STEPS} passos com taxa 0,1 chegam à solução algébrica", result.x, best)
    sheet.agree("e à perda mínima", result.value, least)
    sheet.item = "LAB.12"
    sheet.record("critical_rate", "2/L", 2 / f.smoothness)
    rise = max(0.0, np.diff(result.values).max())
    sheet.record("largest_rise", "maior subida da perda em um passo", rise, is_rounding=True)
    sheet.at_most("a perda nunca sobe além do arredondamento", rise, 0, ROUNDING * least)
