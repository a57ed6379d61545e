"""A search whose evaluations the caller makes: ask for points, tell their values."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Matrix, Vector
from lousa.errors import InputError, ShapeError
from lousa.optimize.box import Bounds
from lousa.optimize.result import Status
from lousa.optimize.search.bayes import Bayesian
from lousa.optimize.search.cmaes import CMAES
from lousa.optimize.search.cube import Cube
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
        bounds: Bounds,
        budget: int,
        *,
        method: str | Strategy = "auto",
        seed: int = 0,
        x0: ArrayLike | None = None,
        target: float | None = None,
        maximize: bool = False,
    ) -> None:
        self._cube = cube = Cube(bounds)
        self._sign = -1.0 if maximize else 1.0
        self._target = -np.inf if target is None else self._sign * as_number(target, "target")
        self._survey = Survey(
            np.full(cube.dimension, 0.5) if x0 is None else cube.unit(x0, "x0"),
            as_count(budget, "budget"),
            np.random.default_rng(as_count(seed, "seed", at_least=0)),
        )
        if isinstance(method, type) or not isinstance(method, Strategy):
            method = METHODS[one_of(str(method), "method", METHODS)]()
        self._told: list[Vector] = [np.empty(0)]
        self._proposals = self._propose(method, try_start=x0 is not None)
        self._pending: Matrix | None = next(self._proposals, None)
        self._exhausted = False

    @property
    def done(self) -> bool:
        return self._pending is None

    @property
    def best_point(self) -> Vector:
        return np.asarray(self._cube.points(self._survey.best_point[None])[0])

    @property
    def best_value(self) -> float:
        """NaN until f has been finite somewhere."""
        least = self._survey.best_value
        return self._sign * least if least < np.inf else np.nan

    def ask(self) -> Matrix:
        """The points to evaluate next, one in each row. They stay the same until `tell`."""
        return self._cube.points(self._batch())

    def tell(self, values: ArrayLike) -> None:
        """Give the values at the points of `ask`, in their order. NaN marks a failed one."""
        scores = self._record(self._batch(), values)
        self._pending = None
        if self._survey.left and self._survey.best_value > self._target:
            # Strategies do arithmetic on infinite values.
            with np.errstate(all="ignore"), suppress(StopIteration):
                self._pending = self._proposals.send(scores)
        self._exhausted = self._pending is None

    def stop(self, values: Sequence[float] = ()) -> None:
        """End the search now, keeping the `values` of the first points of `ask`, if any."""
        if len(values):
            self._record(self._batch()[: len(values)], values)
        self._pending = None

    def result(self) -> SearchResult:
        """The search so far. It has converged only if it has reached a `target`."""
        # All comes from the record, which is whole wherever Ctrl-C may have struck.
        U, scores = self._survey.evaluations()
        points, values = self._cube.points(U), np.concatenate(self._told)[: len(U)]
        records = np.minimum.accumulate(scores)
        best_values = np.where(records < np.inf, self._sign * records, np.nan)
        least = scores.min(initial=np.inf)
        if least <= self._target:
            status = Status.CONVERGED
        elif not self._exhausted:
            status = Status.INTERRUPTED
        else:
            status = Status.OUT_OF_STEPS if least < np.inf else Status.UNDEFINED_START
        return SearchResult(
            points[scores.argmin()].copy() if least < np.inf else self.best_point,
            float(best_values[-1]) if least < np.inf else np.nan,
            status,
            steps=len(self._told) - 1,
            evaluations=len(U),
            points=points,
            values=values,
            best_values=best_values,
        )

    def _propose(self, strategy: Strategy, try_start: bool) -> Proposals[None]:
        if try_start or not self._survey.dimension:
            yield self._survey.start[None]
        if self._survey.dimension:
            yield from strategy.proposals(self._survey)

    def _batch(self) -> Matrix:
        if self._pending is None:
            raise InputError("the search is done; its result() has the best point")
        return self._pending[: self._survey.left]

    def _record(self, U: Matrix, told: ArrayLike) -> Vector:
        values = as_real(told, "the values of f")
        if values.size != len(U) or values.squeeze().ndim > 1:
            raise ShapeError(
                f"f must give one number for each point, but {len(U)} points "
                f"got values of shape {values.shape}"
            )
        self._told.append(values := values.flatten())
        scores = np.where(np.isfinite(values), self._sign * values, np.inf)
        self._survey.record(U, scores)
        return scores
