"""A search whose evaluations the caller makes: ask for points, tell their values."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Matrix, Vector
from lousa.errors import InputError, ShapeError
from lousa.optimize.result import Status
from lousa.optimize.search.bayes import Bayesian
from lousa.optimize.search.box import Box
from lousa.optimize.search.cmaes import CMAES
from lousa.optimize.search.descent import Restarts
from lousa.optimize.search.portfolio import Portfolio
from lousa.optimize.search.result import SearchResult
from lousa.optimize.search.sampling import GridSearch, RandomSearch
from lousa.optimize.search.survey import Proposals, Strategy, Survey
from lousa.optimize.search.swarm import ParticleSwarm
from lousa.validation import as_count, as_number, as_real, one_of

METHODS: dict[str, Callable[[], Strategy]] = {
    "auto": Portfolio,
    "restarts": Restarts,
    "grid": GridSearch,
    "random": RandomSearch,
    "pso": ParticleSwarm,
    "cmaes": CMAES,
    "bayes": Bayesian,
}


class Search:
    """The state of one search. Until it is `done`, `ask` for points and `tell` their values.

    The arguments are those of `lousa.search`.
    """

    def __init__(
        self,
        bounds: ArrayLike,
        budget: int,
        *,
        method: str | Strategy = "auto",
        seed: int = 0,
        x0: ArrayLike | None = None,
        target: float | None = None,
        maximize: bool = False,
    ) -> None:
        self._box = box = Box(bounds)
        self._sign = -1.0 if maximize else 1.0
        self._target = -np.inf if target is None else self._sign * as_number(target, "target")
        self._survey = Survey(
            np.full(box.dimension, 0.5) if x0 is None else box.unit(x0, "x0"),
            as_count(budget, "budget"),
            np.random.default_rng(as_count(seed, "seed", at_least=0)),
        )
        if isinstance(method, type) or not isinstance(method, Strategy):
            method = METHODS[one_of(str(method), "method", METHODS)]()
        self._told: list[Vector] = [np.empty(0)]
        self._proposals = self._propose(method, try_start=x0 is not None)
        self._pending: Matrix | None = next(self._proposals, None)

    def _propose(self, strategy: Strategy, try_start: bool) -> Proposals[None]:
        if try_start or not self._survey.dimension:
            yield self._survey.start[None]
        if self._survey.dimension:
            yield from strategy.proposals(self._survey)

    @property
    def done(self) -> bool:
        return self._pending is None

    @property
    def reached_target(self) -> bool:
        return self._survey.best_value <= self._target

    @property
    def improvements(self) -> int:
        """How many batches have bettered the best value."""
        return self._survey.improvements

    @property
    def best(self) -> tuple[Vector, float]:
        """The best point so far and its value, which is NaN until f has been finite."""
        survey = self._survey
        value = self._sign * survey.best_value if survey.best_value < np.inf else np.nan
        return self._box.points(survey.best_point[None])[0], value

    def ask(self) -> Matrix:
        """The points to evaluate next, one in each row. They stay the same until `tell`."""
        return self._box.points(self._batch())

    def tell(self, values: ArrayLike) -> None:
        """Give the values at the points of `ask`, in their order. NaN marks a failed one."""
        U = self._batch()
        values = np.array(as_real(values, "the values of f"), ndmin=1)
        if values.shape not in ((len(U),), (len(U), 1)):
            raise ShapeError(
                f"f must give one number for each point, but {len(U)} points "
                f"got values of shape {values.shape}"
            )
        scores = self._record(U, values.ravel())
        self._pending = None
        if self._survey.left and not self.reached_target:
            with np.errstate(all="ignore"):  # Strategies do arithmetic on infinite values.
                try:
                    self._pending = self._proposals.send(scores)
                except StopIteration:
                    return

    def stop(self, values: ArrayLike = ()) -> None:
        """End the search now, keeping the `values` of the first points of `ask`, if any."""
        values = np.array(as_real(values, "the values of f")).ravel()
        if len(values):
            self._record(self._batch()[: len(values)], values)
        self._pending = None

    def result(self) -> SearchResult:
        """The search so far. It has converged only if it has reached a `target`."""
        x, value = self.best
        if self.reached_target:
            status = Status.CONVERGED
        elif np.isnan(value) and self._survey.used:
            status = Status.UNDEFINED_START
        else:
            status = Status.OUT_OF_STEPS if self.done else Status.INTERRUPTED
        records = np.minimum.accumulate(self._survey.values)
        return SearchResult(
            x,
            value,
            status,
            steps=len(self._told) - 1,
            evaluations=self._survey.used,
            points=self._box.points(self._survey.points),
            _values=np.concatenate(self._told),
            best_values=np.where(records < np.inf, self._sign * records, np.nan),
        )

    def _batch(self) -> Matrix:
        if self._pending is None:
            raise InputError("the search is done; its result() has the best point")
        return self._pending[: self._survey.left]

    def _record(self, U: Matrix, values: Vector) -> Vector:
        scores = np.where(np.isfinite(values), self._sign * values, np.inf)
        self._survey.record(U, scores)
        self._told.append(values)
        return scores
