"""Bayesian optimisation: evaluate where a Gaussian process expects the most improvement."""

import math
from dataclasses import dataclass

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.errors import LimitError
from lousa.optimize.search.gaussian_process import (
    Kernel,
    Posterior,
    fit_hyperparameters,
    prior_hyperparameters,
)
from lousa.optimize.search.survey import Proposals, Survey
from lousa.validation import as_count

MAX_BUDGET = 1000  # The time of a search grows as the cube of its budget.
_TAIL = -20.0


def log_expected_improvement(mean: Vector, sd: Vector, best: float) -> Vector:
    """log E[max(best − Y, 0)] = log sd + log(φ(z) + zΦ(z)), where z = (best − mean)/sd."""
    z = (best - mean) / sd
    near = np.maximum(z, _TAIL)
    cdf = np.fromiter(map(math.erfc, (-near / math.sqrt(2)).tolist()), float, len(z)) / 2
    gain = np.exp(-(near**2) / 2) / math.sqrt(2 * math.pi) + near * cdf
    # Past the tail the gain would underflow. It falls as φ(z)/z² there.
    far = np.minimum(z, _TAIL)
    return np.asarray(np.log(sd * gain * (_TAIL / far) ** 2) - (far**2 - _TAIL**2) / 2)


def _targets(values: Vector) -> Vector | None:
    """The values as the process should see them; None while they are all alike.

    A failed evaluation counts as the worst value. The logarithm leaves the better half nearly
    as it is, and keeps a few huge values from hiding the differences within it.
    """
    halves = values / 2  # Their differences cannot overflow.
    finite = halves[halves < np.inf]
    if not len(finite) or finite.min() == finite.max():
        return None
    gaps = np.minimum(halves, finite.max()) - finite.min()
    gaps /= gaps.max()
    return np.asarray(np.log1p(gaps / max(2 * np.median(gaps[gaps > 0]), 1e-300)))


def _most_promising(posterior: Posterior, U: Matrix, y: Vector, survey: Survey) -> Vector:
    """Maximise the expected improvement: many candidates, then ever closer to the best few."""
    d, rng = survey.dimension, survey.rng
    leaders, per_leader = 4, 24

    def around(centres: Matrix, radius: float) -> Matrix:
        radii = radius * 0.05 ** rng.random((per_leader, len(centres), 1))
        cloud = centres + radii * rng.standard_normal((per_leader, *centres.shape))
        return np.asarray(cloud.reshape(-1, d).clip(0, 1))

    def best_of(candidates: Matrix) -> Matrix:
        promise = log_expected_improvement(*posterior.predict(candidates), y.min())
        return np.asarray(candidates[np.argsort(-promise)[:leaders]])

    candidates = np.concatenate([survey.uniform(200), around(U[y.argsort()[:leaders]], 0.2)])
    best = best_of(candidates)
    for radius in 0.2, 0.07, 0.02, 0.005:
        best = best_of(np.concatenate([best, around(best, radius)]))
    return np.asarray(best[0])


@dataclass(frozen=True)
class Bayesian:
    """A Latin hypercube, then one point after another at the greatest expected improvement.

    With `batch` above 1, for an executor, each point of a batch is chosen as if those before
    it had returned the values that the process predicts.
    """

    batch: int = 1

    def __post_init__(self) -> None:
        as_count(self.batch, "batch")

    def proposals(self, survey: Survey) -> Proposals[None]:
        if survey.budget > MAX_BUDGET:
            raise LimitError(
                f"Bayesian optimisation takes a budget of at most {MAX_BUDGET}, "
                f"not {survey.budget}; the default method suits larger ones"
            )
        d = survey.dimension
        theta, kernel, fitted_at = prior_hyperparameters(d), None, 0
        yield survey.latin_hypercube(
            max(min(self.batch, survey.budget), min(2 * d + 2, survey.budget // 3))
        )
        while True:
            U, values = survey.evaluations()
            if (y := _targets(values)) is None:
                yield survey.uniform(self.batch)
                continue
            # θ hardly moves with one more point among many, and while it stands, K only grows.
            if kernel is None or len(kernel.S) != len(y) or len(y) >= 1.05 * fitted_at:
                theta, fitted_at = fit_hyperparameters(U, y, theta, steps=5), len(y)
                kernel = Kernel.of(U, theta)
            for _ in range(count := min(self.batch, survey.left)):
                posterior = Posterior(kernel, y)
                u = _most_promising(posterior, U, y, survey)
                kernel = kernel.with_point(u)
                U, y = np.vstack([U, u]), np.append(y, posterior.predict(u[None])[0])
            yield U[-count:]
