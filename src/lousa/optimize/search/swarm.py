"""Particle swarm optimisation."""

import math
from dataclasses import dataclass

import numpy as np

from lousa.optimize.search.survey import Proposals, Survey
from lousa.validation import as_count, as_number


@dataclass(frozen=True)
class ParticleSwarm:
    """v ← ωv + c·r₁(own best − x) + c·r₂(swarm's best − x), then x ← x + v.

    r₁ and r₂ are uniform on [0, 1], anew for each entry. The defaults of ω (`inertia`) and
    c (`pull`) are Clerc and Kennedy's (2002). By default the swarm grows with the budget.
    """

    particles: int | None = None
    inertia: float = 0.7298
    pull: float = 1.49618

    def __post_init__(self) -> None:
        if self.particles is not None:
            as_count(self.particles, "particles", at_least=2)
        as_number(self.inertia, "inertia", at_least=0, below=1)
        as_number(self.pull, "pull", above=0)

    def proposals(self, survey: Survey) -> Proposals[None]:
        n = self.particles or min(max(math.isqrt(survey.budget // 2), 5), 50)
        x = survey.latin_hypercube(n)
        v = (survey.uniform(n) - x) / 2
        own_best, own_value = x, np.full(n, np.inf)
        while True:
            values = yield x
            # A particle that has met no finite value yet has no place to go back to.
            own_best = np.where((values <= own_value)[:, None], x, own_best)
            own_value = np.minimum(values, own_value)
            if survey.best_value == np.inf:
                x = survey.uniform(n)
                continue
            r1, r2 = survey.uniform(n), survey.uniform(n)
            v = self.inertia * v + self.pull * (r1 * (own_best - x) + r2 * (survey.best_point - x))
            free = x + v
            x = free.clip(0, 1)
            v[x != free] *= -0.5  # It bounces, or the swarm would settle on the wall it hit.
