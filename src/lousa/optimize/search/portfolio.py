"""The default search: the other strategies, each where it is strongest."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from lousa.optimize.search.bayes import Bayesian
from lousa.optimize.search.cmaes import CMAES, default_population
from lousa.optimize.search.descent import descend, descents, measure_precision
from lousa.optimize.search.separable import search_axes
from lousa.optimize.search.survey import Proposals, Survey

_ROUGH = 3e-6  # With a relative error above this, differences of f say little about its slope.
_LEADERS_SHARE = 3  # Evaluations for the leader of a race, to each one of its rival.


def _for_at_most(evaluations: float, proposals: Proposals[None]) -> Proposals[None]:
    """Follow a strategy until it ends, or until its next batch would pass the allowance."""
    with suppress(StopIteration):
        batch = next(proposals)
        while (evaluations := evaluations - len(batch)) >= 0:
            batch = proposals.send((yield batch))


def _race(*rivals: Proposals[None]) -> Proposals[None]:
    """Let endless strategies take turns. The one with the best value gets most evaluations."""
    batches = [next(rival) for rival in rivals]
    spent, best = [0.0] * len(rivals), [np.inf] * len(rivals)
    while True:
        i = spent.index(min(spent))
        values = yield batches[i]
        best[i] = min(best[i], values.min())
        spent[i] += len(values) / (_LEADERS_SHARE if best[i] == min(best) else 1)
        batches[i] = rivals[i].send(values)


@dataclass(frozen=True)
class Portfolio:
    """Bayesian optimisation, descents, axis searches and CMA-ES, as the budget and f allow.

    A budget too tight for a descent goes to one method that needs no slopes, and so does a noisy
    or stepped f. A smooth f gets Bayesian optimisation if the budget is small; then one descent;
    then a search of each axis if f is separable; then a race between CMA-ES and more descents.
    """

    def proposals(self, survey: Survey) -> Proposals[None]:
        d, budget = survey.dimension, survey.budget
        small = budget <= min(100 * d, 200)
        few_variables = d <= 8
        tight = budget < (10 * d + 10 if few_variables else 2 * d + 15)
        bayes = Bayesian().proposals(survey)
        cmaes = CMAES(3 * default_population(d) // 2, sigma=0.15).proposals(survey)

        if not survey.used:
            yield survey.start[None]
        precision = None if tight else (yield from measure_precision(survey))
        if precision is None or precision > _ROUGH:
            yield from bayes if small else cmaes
            return
        if small and few_variables:
            yield from _for_at_most(0.4 * budget, bayes)
        first_descent = descend(survey, survey.best_point, precision)
        yield from _for_at_most(max(0.75 * survey.left, 100 * d), first_descent)
        rounds = min(500, int(0.8 * survey.left / d))  # Each round looks at all those before it.
        if (yield from search_axes(survey, rounds)):
            yield from descend(survey, survey.best_point, precision)
        yield from _race(descents(survey, precision), cmaes)
