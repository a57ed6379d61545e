"""Searches that never look at a value: a grid, and uniform random points."""

from dataclasses import dataclass

import numpy as np

from lousa.optimize.search.survey import Proposals, Survey

_BATCH = 1024


@dataclass(frozen=True)
class GridSearch:
    """The centres of the cells of the finest grid that the budget pays for.

    The numbers of cells along two axes differ by at most one.
    """

    def proposals(self, survey: Survey) -> Proposals[None]:
        d, budget = survey.dimension, survey.left
        k = round(budget ** (1 / d))
        k -= k**d > budget
        finer = max(j for j in range(d) if (k + 1) ** j * k ** (d - j) <= budget)
        cells = np.array([k + 1] * finer + [k] * (d - finer))
        strides = np.cumprod([1, *cells[:-1]])
        total = int(cells.prod())
        for first in range(0, total, _BATCH):
            index = np.arange(first, min(first + _BATCH, total))[:, None]
            yield (index // strides % cells + 0.5) / cells


@dataclass(frozen=True)
class RandomSearch:
    """Independent uniform points. Unlike a grid, n of them try n values of every variable."""

    def proposals(self, survey: Survey) -> Proposals[None]:
        while True:
            yield survey.uniform(_BATCH)
