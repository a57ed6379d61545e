"""`search`: make the evaluations that a `Search` asks for, under the one driver."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Array, Matrix, Vector
from lousa.errors import InputError, ShapeError
from lousa.optimize.box import Bounds
from lousa.optimize.driver import Point, run
from lousa.optimize.progress import Progress
from lousa.optimize.search.ask_tell import Search
from lousa.optimize.search.result import SearchResult
from lousa.optimize.search.survey import Strategy
from lousa.validation import as_real


def _number(value: Any) -> float:
    if value is None:
        raise InputError("f returned None, not a number")
    array = as_real(value, "the value of f")
    if array.size != 1:
        raise ShapeError(f"f must return one number, but returned an array of shape {array.shape}")
    return float(array.item())


@dataclass(frozen=True)
class _Rounds:
    """A search as a method: each step evaluates one batch, and its iterate is the best point."""

    search: Search
    f: Callable[[Array], Any]
    executor: Executor | None
    vectorized: bool
    bar: Progress

    def iterates(self, memory: "_Memory", start: Vector) -> Iterator[Point]:
        best, best_value, note = Point(memory, start), np.nan, ""
        while not self.search.done:
            self.search.tell(self._values(self.search.ask(), note))
            if (value := self.search.best_value) != best_value:
                best, best_value = Point(memory, self.search.best_point), value
                note = f"best {value:.6g}"
            yield best

    def _values(self, X: Matrix, note: str) -> Any:
        if self.vectorized:
            self.bar.advance(len(X), note)
            return self.f(X)
        spread = map if self.executor is None else self.executor.map
        values = []
        try:
            for value in spread(self.f, [*X]):
                values.append(value if isinstance(value, float) else _number(value))
                self.bar.advance(1, note)
        except BaseException:
            self.search.stop(values)  # They may have taken hours.
            raise
        return values


@dataclass(frozen=True)
class _Memory:
    """The objective that the driver sees. It only recalls, so it cannot overspend the budget."""

    search: Search

    def value(self, w: Vector) -> float:
        return self.search.best_value

    def gradient(self, w: Vector) -> Vector:
        raise InputError("a search has no gradients")


def search(
    f: Callable[[Array], Any],
    bounds: Bounds,
    budget: int,
    *,
    method: str | Strategy = "auto",
    seed: int = 0,
    x0: ArrayLike | None = None,
    target: float | None = None,
    maximize: bool = False,
    executor: Executor | None = None,
    vectorized: bool = False,
    progress: bool = False,
    interruptible: bool = True,
) -> SearchResult:
    """Look for the least value of `f` in a box, from at most `budget` of its values.

    `bounds` has one (low, high) for each variable. `method` is "auto", "restarts", "grid",
    "random", "pso", "cmaes", "bayes" or a strategy. `x0` is a guess to try first. A value that
    is not finite counts as a failed evaluation.

    A `vectorized` f takes a matrix with one point in each row. An `executor` evaluates the points
    of a batch side by side. Neither changes the answer.

    Values alone cannot prove a minimum, so the result is `converged` only when a `target` value
    was given and reached. Ctrl-C returns the search so far, unless it is not `interruptible`.
    """
    if not callable(f):
        raise InputError(f"f must be a function, not {type(f).__name__}")
    if executor is not None and not isinstance(executor, Executor):
        raise InputError(
            f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}; "
            "a Dask client gives one with get_executor()"
        )
    if executor is not None and vectorized:
        raise InputError("give either an executor, which takes a point a task, or vectorized=True")
    state = Search(
        bounds, budget, method=method, seed=seed, x0=x0, target=target, maximize=maximize
    )
    with Progress(budget, "search", unit="eval", show=progress) as bar:
        rounds = _Rounds(state, f, executor, vectorized, bar)
        try:
            run(
                _Memory(state),
                state.best_point,
                rounds,
                max_steps=budget,
                trace=False,
                interruptible=interruptible,
            )
        except Exception as error:
            if np.isfinite(state.best_value):
                best = f"f({state.best_point.tolist()}) = {state.best_value!r}"
                error.add_note(f"The best point before this error was {best}")
            raise
    return state.result()
