"""The default search: the other strategies, each where it is strongest."""

from dataclasses import dataclass

import numpy as np

from lousa.optimize.search.cmaes import CMAES, default_population, evolve
from lousa.optimize.search.descent import descend
from lousa.optimize.search.separable import search_axes
from lousa.optimize.search.survey import Proposals, Survey

Q = {"first": 0.75, "lead": 3, "pop": 1, "sigma": 0.2, "hop": 0, "from_best": 0, "w":1, "hops":(0.3,0.1)}


def _for_at_most(evaluations: float, proposals: Proposals[None]) -> Proposals[None]:
    batch = next(proposals)
    while (evaluations := evaluations - len(batch)) > 0:
        values = yield batch
        try:
            batch = proposals.send(values)
        except StopIteration:
            return


def _race(*rivals: Proposals[None]) -> Proposals[None]:
    batches = [next(rival) for rival in rivals]
    spent, best = [0.0] * len(rivals), [np.inf] * len(rivals)
    while True:
        i = spent.index(min(spent))
        values = yield batches[i]
        best[i] = min(best[i], values.min())
        spent[i] += len(values) / (Q["lead"] if best[i] == min(best) else 1) / (Q["w"] if i else 1)
        batches[i] = rivals[i].send(values)


def _descents(survey):
    while True:
        if survey.rng.random() < Q["hop"]:
            a,b=Q["hops"]
            start = (survey.best_point + a * b ** survey.rng.random() * survey.rng.standard_normal(survey.dimension)).clip(0,1)
        else:
            start = survey.uniform(1)[0]
        yield from descend(survey, start)


@dataclass(frozen=True)
class Portfolio:
    """A quasi-Newton descent, then CMA-ES."""

    def proposals(self, survey: Survey) -> Proposals[None]:
        d = survey.dimension
        yield from _for_at_most(Q["first"] * survey.budget, descend(survey, survey.start))
        if (yield from search_axes(survey, min(500, int(0.85 * survey.left / d)))):
            yield from descend(survey, survey.best_point)
        if Q["from_best"]:
            survey.start = survey.best_point
        yield from _race(_descents(survey), CMAES(int(Q["pop"] * default_population(d)), Q["sigma"]).proposals(survey))
