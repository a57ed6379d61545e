"""List 10: the variance of a mini-batch, the noise ball, and decaying steps."""

from fractions import Fraction
from itertools import accumulate, islice

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.course.flats import require_varying_features, standardised_design
from lousa.course.givens import Givens
from lousa.course.solution import ROUNDING, STANDARD_ERRORS, Solution, floats
from lousa.course.theory import check_robbins_monro
from lousa.objectives import Function, SquaredLoss
from lousa.optimize import Constant, GradientDescent, Power, Schedule, WithReplacement, run
from lousa.text import format_number

SEED = 10
DRAWS = 4000
REPLICAS = 2000
BALL_STEP, BALL_STEPS = Fraction(1, 2), 40
EXPONENTS = (0.5, 1.0, 1.5)
DECAY_ALPHA, DECAY_START, DECAY_STEPS = 0.75, 10.0, 1000


def solve(givens: Givens) -> Solution:
    require_varying_features(givens)
    sheet = Solution("l10", "Lista 10: SGD e mini-lotes")
    rng = np.random.default_rng(SEED)
    _variance_laws(sheet, givens, rng)
    _noise_ball(sheet, rng)
    _decaying_steps(sheet, rng)
    return sheet


def _variance_laws(sheet: Solution, givens: Givens, rng: np.random.Generator) -> None:
    sheet.item = "L10.D1.1"
    N, origin = givens.samples, np.zeros(3)
    loss = SquaredLoss(standardised_design(givens), floats(givens.prices))
    gradients = np.array([loss.batch(np.array([i])).gradient(origin) for i in range(N)])
    noise = gradients - loss.gradient(origin)
    variance = sheet.record("variance", "σ² em w = 0", (noise**2).sum(axis=1).mean())
    sizes = np.array(sheet.record("batch_sizes", "tamanhos de lote B", [1, 2, N]))
    law = sheet.record("variance_with_replacement", "σ²/B, com reposição", variance / sizes)
    rounding = ROUNDING * (gradients**2).sum(axis=1).mean()
    sheet.agree(
        "a média dos gradientes amostrais é ∇F", gradients.mean(axis=0), loss.gradient(origin)
    )
    pairs = (((noise[:, None] + noise) / 2) ** 2).sum(axis=2)
    sheet.agree("σ²/2 = média sobre todos os N² lotes com B = 2", pairs.mean(), law[1], rounding)
    batches = np.array(list(islice(WithReplacement(N, SEED).batches(N), DRAWS)))
    drawn = _squared_means(noise, batches)
    _check_mean(
        sheet, f"σ²/N = média de {DRAWS} lotes sorteados com B = N", drawn, law[2], rounding
    )

    sheet.item = "L10.D1.2"
    factor = (N - sizes) / (N - 1)
    law = sheet.record(
        "variance_without_replacement", "σ²/B · (N − B)/(N − 1), sem reposição", law * factor
    )
    listed = [
        pairs.diagonal().mean(),
        pairs[np.triu_indices(N, 1)].mean(),
        (noise.mean(axis=0) ** 2).sum(),
    ]
    sheet.agree("a lei sem reposição = média sobre todos os lotes", listed, law, rounding)

    every_size = np.unique(np.linspace(1, N, 6).round().astype(int))
    shuffles = rng.permuted(np.tile(np.arange(N), (DRAWS, 1)), axis=1)
    sheet.traces["variance"] = {
        "sizes": every_size,
        "with": [_squared_means(noise, batches[:, :B]).mean() for B in every_size],
        "without": [_squared_means(noise, shuffles[:, :B]).mean() for B in every_size],
    }


def _squared_means(noise: Matrix, batches: Matrix) -> Vector:
    """‖g_B − ∇F‖² for each row of `batches`."""
    return np.asarray((noise[batches].mean(axis=1) ** 2).sum(axis=1))


def _check_mean(sheet: Solution, claim: str, draws: Vector, mean: float, floor: float = 0) -> None:
    standard_error = draws.std() / np.sqrt(len(draws))
    sheet.agree(claim, draws.mean(), mean, STANDARD_ERRORS * standard_error + floor)


def simulate(schedule: Schedule, start: float, steps: int, rng: np.random.Generator) -> Matrix:
    """e² at each step (rows) of independent runs (columns) of SGD on the mean of (w ∓ 1)²/2."""

    def noisy_gradient(w: Vector) -> Vector:
        return np.asarray(w - (2 * rng.integers(2, size=REPLICAS, dtype=np.int8) - 1))

    replicas = Function(lambda w: float(w @ w) / 2, noisy_gradient)
    starts = np.full(REPLICAS, start)
    return np.square(run(replicas, starts, GradientDescent(schedule), max_steps=steps).iterates)


def mean_squares(schedule: Schedule, start: float, steps: int) -> Vector:
    """E e² on that problem, exactly: m ← (1 − α)²m + α²."""
    alphas = map(schedule, range(steps))
    return np.array(
        list(accumulate(alphas, lambda m, a: (1 - a) ** 2 * m + a**2, initial=start**2))
    )


def noise_ball[T: (float, Fraction)](alpha: T) -> T:
    """ασ²/(μ(2 − αμ)) for μ = σ² = 1."""
    return alpha / (2 - alpha)


def _noise_ball(sheet: Solution, rng: np.random.Generator) -> None:
    sheet.item = "L10.D2.3"
    schedule = Constant(float(BALL_STEP))
    ball = sheet.record(
        "noise_ball", "limite de E e², ασ²/(μ(2 − αμ)), com α = 1/2", noise_ball(BALL_STEP)
    )
    printed = sheet.record("noise_ball_printed", "a cota do enunciado, ασ²/2μ", BALL_STEP / 2)
    squares = simulate(schedule, 3, BALL_STEPS, rng)
    sheet.traces["ball"] = {
        "simulated": squares.mean(axis=1),
        "exact": mean_squares(schedule, 3, BALL_STEPS),
    }
    simulated = sheet.record(
        "noise_ball_simulated", f"E e² em {REPLICAS} simulações", squares[-1].mean()
    )
    sheet.agree(
        "a recorrência de E e² tende à cota corrigida", sheet.traces["ball"]["exact"][-1], ball
    )
    _check_mean(sheet, "a simulação atinge a cota corrigida", squares[-1], float(ball))
    margin = STANDARD_ERRORS * squares[-1].std() / np.sqrt(REPLICAS)
    sheet.exceeds("a simulação viola a cota do enunciado", simulated - margin, printed)


def _decaying_steps(sheet: Solution, rng: np.random.Generator) -> None:
    sheet.item = "L10.D3.1"
    check_robbins_monro(sheet, EXPONENTS)
    sheet.item = "L10.D3.3"
    curves = sheet.traces["decay"] = {}
    for p in EXPONENTS:
        schedule = Power(DECAY_ALPHA, p)
        squares = simulate(schedule, DECAY_START, DECAY_STEPS, rng)
        curves[p] = {
            "simulated": squares.mean(axis=1),
            "exact": mean_squares(schedule, DECAY_START, DECAY_STEPS),
        }
        claim = f"p = {format_number(p, 'pt')}: E e² simulado = recorrência exata"
        _check_mean(sheet, claim, squares[-1], curves[p]["exact"][-1])
    finals = np.array([curve["exact"][-1] for curve in curves.values()])
    sheet.record("decay_errors", f"E e² após {DECAY_STEPS} passos, de w₀ = 10", finals)

    sheet.item = "L10.D3.2"
    # Σ_{k>K} α₀/k^{3/2} ≤ 2α₀/√K bounds all the contraction that is still to come.
    kept = np.prod([1 - Power(DECAY_ALPHA, 1.5)(k) for k in range(DECAY_STEPS)])
    stall = DECAY_START * kept * (1 - 2 * DECAY_ALPHA / np.sqrt(DECAY_STEPS))
    sheet.record("stall", "p = 1,5: E w nunca desce de", stall)
    much_later = mean_squares(Power(DECAY_ALPHA, 1.5), DECAY_START, 20 * DECAY_STEPS)[-1]
    sheet.exceeds(
        "p = 1,5: com 20 vezes mais passos, o erro segue acima do piso previsto",
        much_later,
        stall**2,
    )
