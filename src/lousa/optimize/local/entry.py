"""`minimize` and `maximize`: check the input, choose a supervisor, and run it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Vector
from lousa.errors import InputError
from lousa.objectives import Fused, Smooth
from lousa.optimize.box import Bounds, Box
from lousa.optimize.driver import Method, Observer, Point, run
from lousa.optimize.local.automatic import Automatic
from lousa.optimize.local.constraints import Constraint, Stacked, Stated, listed
from lousa.optimize.local.lagrangian import AugmentedLagrangian
from lousa.optimize.local.names import METHODS, TAKE_A_STEP, Named
from lousa.optimize.local.problem import Callback, Problem
from lousa.optimize.local.supervisor import Supervisor
from lousa.optimize.local.watched import Nonsmooth, Watched
from lousa.optimize.result import Result
from lousa.optimize.schedules import StepSize
from lousa.validation import as_number, as_vector, one_of

_TRACED_SIZE = 1000


class Options(TypedDict, total=False):
    hess: Callback | None
    method: str | Method
    step: StepSize
    bounds: Bounds | None
    constraints: Stated | Iterable[Stated]
    tolerance: float | None
    max_steps: int
    observers: Iterable[Observer]
    trace: bool | None
    interruptible: bool


type Gradient = Callback | Literal[True] | None


def minimize(
    f: Callback | Smooth, x0: ArrayLike, grad: Gradient = None, **options: Unpack[Options]
) -> Result:
    """A local minimum of `f`, starting from `x0`, or the reason why none was found.

    `f` is a function of a vector, or an objective. The result is `converged` only if the values
    of f around x show a minimum; its `certificate` holds the evidence.

    grad: the gradient, or True if `f` returns (value, gradient). By default, differences.
    hess: the Hessian. By default, differences.
    method: a name in `METHODS` or a method object. The default, "auto", needs no tuning.
    step: the step or schedule of a named method that takes one.
    bounds: a (low, high) pair for each variable, with None for no limit. `f` is only ever
        called inside them.
    constraints: `equal_to(c, b)`, `at_most(c, b)`, `at_least(c, b)`, or a list of them.
    tolerance: accept a point where ‖∇f‖ is this small, unless it is a saddle. By default the
        run goes on as far as rounding allows.
    max_steps: the limit on steps, 10000 by default.
    observers: functions of (step, point), called at each step.
    trace: whether to keep every iterate. By default, yes for up to 1000 variables.
    interruptible: whether Ctrl-C returns the best point so far, instead of raising.
    """
    return _optimise(1.0, f, x0, grad, **options)


def maximize(
    f: Callback | Smooth, x0: ArrayLike, grad: Gradient = None, **options: Unpack[Options]
) -> Result:
    """`minimize` applied to −f. The values reported are those of f; the multipliers, of −f."""
    return _optimise(-1.0, f, x0, grad, **options)


def _optimise(
    sign: float,
    f: Any,
    x0: ArrayLike,
    grad: Gradient,
    *,
    hess: Callback | None = None,
    method: str | Method = "auto",
    step: StepSize = None,
    bounds: Bounds | None = None,
    constraints: Stated | Iterable[Stated] = (),
    tolerance: float | None = None,
    max_steps: int = 10_000,
    observers: Iterable[Observer] = (),
    trace: bool | None = None,
    interruptible: bool = False,
) -> Result:
    start = as_vector(x0, "x0", size=getattr(f, "dimension", None))
    box = None if bounds is None else Box.of(bounds, len(start))
    if box is not None:
        start = box.clip(start)
    if grad is True:
        f, grad = Fused(f), None
    if tolerance is not None:
        tolerance = as_number(tolerance, "tolerance", at_least=0)
    with np.errstate(all="ignore"):
        problem = Problem(f, start, grad, hess, box, sign)
        supervisor = _supervisor(problem, start, method, step, listed(constraints), tolerance)
        result = run(
            problem,
            start,
            supervisor if sign > 0 else _Mirror(supervisor),
            max_steps=max_steps,
            observers=observers,
            trace=len(start) <= _TRACED_SIZE if trace is None else trace,
            interruptible=interruptible,
        )
        point = supervisor.finish(result.status)
        return replace(
            result,
            x=point.w.copy(),
            value=sign * point.value + 0.0,
            status=supervisor.status,
            certificate=supervisor.certificate(point),
            evaluations=problem.evaluations,
        )


def _supervisor(
    problem: Problem,
    start: Vector,
    method: str | Method,
    step: StepSize,
    constraints: list[Constraint],
    tolerance: float | None,
) -> Supervisor:
    if not hasattr(method, "iterates"):
        one_of(method, "method", METHODS)
    nonsmooth = not getattr(problem, "is_smooth", True)
    if nonsmooth and (problem.box is not None or constraints):
        raise InputError("an L1 penalty cannot be combined with bounds or constraints")
    if nonsmooth and method == "auto":
        method = "fista"
    if step is not None and method not in TAKE_A_STEP:
        raise InputError(f"step is for these methods only: {', '.join(TAKE_A_STEP)}")
    if constraints:
        if method != "auto" or tolerance is not None:
            raise InputError("constraints need the default method and tolerance")
        return AugmentedLagrangian(problem, Stacked(constraints, problem, start))
    if method == "auto":
        return Automatic(problem, tolerance)
    if problem.box is not None and method != "lbfgs":
        raise InputError('bounds need the method "auto" or "lbfgs"')
    chosen = Named(method, step) if isinstance(method, str) else method
    return (Nonsmooth if nonsmooth else Watched)(problem, chosen, tolerance)


class _Mirrored(Point):
    """A point of a run on −f, which shows observers the value and the gradient of f."""

    def __init__(self, point: Point) -> None:
        super().__init__(point.f, point.w)
        self.value, self._point = -point.value, point

    @cached_property
    def gradient(self) -> Vector:
        return -self._point.gradient


@dataclass(frozen=True)
class _Mirror:
    method: Method

    def iterates(self, f: Smooth, w: Vector) -> Iterator[Point]:
        return map(_Mirrored, self.method.iterates(f, w))
