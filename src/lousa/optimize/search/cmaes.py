"""CMA-ES with the active update and restarts.

The symbols are those of Hansen's "The CMA Evolution Strategy: A Tutorial".
"""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector
from lousa.optimize.search.cube import fold, unfold
from lousa.optimize.search.survey import Proposals, Survey
from lousa.validation import as_count, as_number

_SMALLEST_SPREAD, _LARGEST_SPREAD = 1e-14, 10.0
_CHECK_EVERY = 5  # Generations between two tests of whether a run is over.


def default_population(d: int) -> int:
    return 4 + int(3 * math.log(d))


class Gaussian:
    """The distribution N(m, σ²C), and how one ranked generation moves it.

    Samples are m + σ·Az with the Cholesky factor AAᵀ = C, which costs a fraction of the usual
    eigendecomposition. The z of a sample then stands in for C^(−1/2)·y (Krause et al., 2016).
    """

    def __init__(self, m: Vector, sigma: float, population: int) -> None:
        d, mu = len(m), population // 2
        self.m, self.sigma, self.population, self.generation = m, sigma, population, 0
        self.C, self.A = np.eye(d), np.eye(d)
        self.p_sigma, self.p_c = np.zeros(d), np.zeros(d)

        w = math.log((population + 1) / 2) - np.log(np.arange(1, population + 1))
        good, bad = w[:mu] / w[:mu].sum(), w[mu:] / -w[mu:].sum()
        self.mu_eff = mu_eff = float(1 / (good @ good))
        self.c_sigma = (mu_eff + 2) / (d + mu_eff + 3)
        self.d_sigma = 1 + self.c_sigma + 2 * max(0, math.sqrt((mu_eff - 1) / (d + 1)) - 1)
        self.c_c = (4 + mu_eff / d) / (d + 4 + 2 * mu_eff / d)
        self.c_1 = c_1 = 2 / ((d + 1.3) ** 2 + mu_eff)
        self.c_mu = c_mu = min(1 - c_1, 2 * (mu_eff - 1.75 + 1 / mu_eff) / ((d + 2) ** 2 + mu_eff))
        # The last of these limits on the negative weights keeps C positive definite.
        mu_eff_bad = float(1 / (bad @ bad))
        limits = 1 + c_1 / c_mu, 1 + 2 * mu_eff_bad / (mu_eff + 2), (1 - c_1 - c_mu) / (d * c_mu)
        self.good, self.w = good, np.concatenate([good, min(limits) * bad])
        self.decay = 1 - c_1 - c_mu * float(self.w.sum())
        self.chi = math.sqrt(d) * (1 - 1 / (4 * d) + 1 / (21 * d**2))  # E‖N(0, I)‖
        # In many dimensions C changes slowly, and its factor may lag behind it.
        self.factor_every = math.ceil(0.5 / (d * (c_1 + c_mu)))

    def update(self, Z: Matrix, Y: Matrix) -> None:
        """Learn from one generation, best first: its normal draws z, and their steps y = Az."""
        d, mu, c_sigma, c_c = len(self.m), len(self.good), self.c_sigma, self.c_c
        self.generation += 1
        z_w, y_w = self.good.dot(Z[:mu]), self.good.dot(Y[:mu])
        self.m = self.m + self.sigma * y_w

        self.p_sigma *= 1 - c_sigma
        self.p_sigma += math.sqrt(c_sigma * (2 - c_sigma) * self.mu_eff) * z_w
        length = math.sqrt(self.p_sigma.dot(self.p_sigma)) / self.chi
        self.sigma *= math.exp(min(1, c_sigma / self.d_sigma * (length - 1)))

        # While σ is still growing fast, h_σ = 0 keeps C from stretching as well.
        warmed_up = math.sqrt(1 - (1 - c_sigma) ** (2 * self.generation))
        h_sigma = length < (1.4 + 2 / (d + 1)) * warmed_up
        self.p_c *= 1 - c_c
        self.p_c += h_sigma * math.sqrt(c_c * (2 - c_c) * self.mu_eff) * y_w
        # The active update: the worse half shrinks C along its steps, taken at one length.
        w = self.c_mu * self.w
        w[mu:] *= d / np.vecdot(Z[mu:], Z[mu:])
        self.C *= self.decay + (not h_sigma) * self.c_1 * c_c * (2 - c_c)
        self.C += self.p_c[:, None].dot(self.c_1 * self.p_c[None]) + (Y.T * w).dot(Y)
        if self.generation % self.factor_every == 0:
            self.A = np.linalg.cholesky(self.C)

    @property
    def spread(self) -> float:
        """The largest standard deviation of a variable."""
        return self.sigma * math.sqrt(self.C.diagonal().max())


def _has_settled(leaders: deque[float], best_value: float) -> bool:
    """Whether recent best values differ by rounding, or by far too little to beat the record."""
    low, high = min(leaders), max(leaders)
    negligible = max(100 * EPSILON * abs(low), 1e-3 * (low - best_value))
    return len(leaders) == leaders.maxlen and not high - low > negligible


def _evolve(survey: Survey, start: Vector, sigma: float, population: int) -> Proposals[None]:
    """One run of CMA-ES, until its samples or their values can no longer be told apart."""
    d = survey.dimension
    gaussian = Gaussian(unfold(start), sigma, population)
    leaders: deque[float] = deque(maxlen=10 + 10 * d // population)
    while True:
        Z = survey.rng.standard_normal((population, d))
        Y = Z.dot(gaussian.A.T)
        values = yield fold(gaussian.m + gaussian.sigma * Y)
        order = values.argsort(kind="stable")
        leaders.append(leader := float(values[order[0]]))
        if leader == np.inf and gaussian.generation == 0:
            return
        try:
            gaussian.update(Z.take(order, axis=0), Y.take(order, axis=0))
        except np.linalg.LinAlgError:  # C is singular to rounding: it has nothing left to learn.
            return
        if gaussian.generation % _CHECK_EVERY == 0 and (
            not _SMALLEST_SPREAD < gaussian.spread < _LARGEST_SPREAD
            or _has_settled(leaders, survey.best_value)
        ):
            return


@dataclass(frozen=True)
class CMAES:
    """CMA-ES, restarted from a random point with twice the population whenever it settles.

    `sigma` is the first standard deviation, as a share of each side of the box. The first
    `population` is 4 + ⌊3 ln d⌋ unless given.
    """

    population: int | None = None
    sigma: float = 0.2

    def __post_init__(self) -> None:
        if self.population is not None:
            as_count(self.population, "population", at_least=4)
        as_number(self.sigma, "sigma", above=0, below=1)

    def proposals(self, survey: Survey) -> Proposals[None]:
        population = self.population or default_population(survey.dimension)
        start = survey.start
        while True:
            yield from _evolve(survey, start, self.sigma, population)
            start = survey.uniform(1)[0]
            if survey.left >= 50 * 2 * population:  # It needs some 50 generations to be of use.
                population *= 2
