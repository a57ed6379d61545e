"""The default search: the other strategies, each where it is strongest."""

from dataclasses import dataclass

from lousa.optimize.search.cmaes import CMAES
from lousa.optimize.search.descent import descend
from lousa.optimize.search.survey import Proposals, Survey


@dataclass(frozen=True)
class Portfolio:
    """A quasi-Newton descent, then CMA-ES."""

    def proposals(self, survey: Survey) -> Proposals[None]:
        yield from descend(survey, survey.start, 0.1)
        yield from CMAES().proposals(survey)
