"""`search`: make the evaluations that a `Search` asks for, under the one driver."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Any

from numpy.typing import ArrayLike

from lousa.arrays import Array, Vector
from lousa.errors import InputError
from lousa.optimize.driver import Point, run
from lousa.optimize.progress import Progress
from lousa.optimize.result import Status
from lousa.optimize.search.ask_tell import Search
from lousa.optimize.search.result import SearchResult
from lousa.optimize.search.survey import Strategy


@dataclass(frozen=True)
class _Rounds:
    """A search as a method: each step evaluates one batch, and its iterate is the best point."""

    search: Search
    f: Callable[[Array], Any]
    executor: Executor | None
    vectorized: bool
    bar: Progress

    def iterates(self, record: Any, start: Vector) -> Iterator[Point]:
        best, improvements, note = None, 0, ""
        while not self.search.done:
            self._evaluate(note)
            if best is None or self.search.improvements > improvements:
                x, value = self.search.best
                best, improvements = Point(record, x), self.search.improvements
                best.value, note = value, f"best {value:.6g}"
            yield best

    def _evaluate(self, note: str) -> None:
        X = self.search.ask()
        if self.vectorized:
            self.search.tell(self.f(X))
            self.bar.advance(len(X), note)
            return
        values = []
        try:
            for value in (
                map(self.f, X) if self.executor is None else self.executor.map(self.f, [*X])
            ):
                values.append(value)
                self.bar.advance(1, note)
        except KeyboardInterrupt:
            self.search.stop(values)
            raise
        self.search.tell(values)


@dataclass(frozen=True)
class _Record:
    """The objective that the driver sees. It only remembers, so it cannot overspend the budget."""

    search: Search

    def value(self, w: Vector) -> float:
        return self.search.best[1]

    def gradient(self, w: Vector) -> Vector:
        raise InputError("a search has no gradients")


def search(
    f: Callable[[Array], Any],
    bounds: ArrayLike,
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
        outcome = run(
            _Record(state),
            state.best[0],
            _Rounds(state, f, executor, vectorized, bar),
            max_steps=budget,
            trace=False,
            interruptible=interruptible,
        )
    result = state.result()
    interrupted = outcome.status is Status.INTERRUPTED and not result.converged
    return replace(result, status=Status.INTERRUPTED) if interrupted else result
