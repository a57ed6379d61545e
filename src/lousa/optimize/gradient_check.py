"""Whether a gradient belongs to its function, in any units."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import EPSILON, Indices, Vector
from lousa.errors import InputError
from lousa.optimize.driver import Point
from lousa.optimize.local.problem import Callback, Problem
from lousa.optimize.local.sections import VALUE_STEP, Section, by_values, calibrated
from lousa.optimize.messages import GradientSays as Says
from lousa.optimize.user_functions import has_random_gradient, of_a_vector
from lousa.text import Language, Message, say
from lousa.validation import as_array

MAX_COMPONENTS = 2000
_SHOWN = 5


class Slip(StrEnum):
    """The likely mistake behind the wrong components."""

    SIGN = "sign"
    FACTOR_2 = "factor_2"
    FACTOR_N = "factor_n"
    FACTOR = "factor"
    MISSING = "missing"
    ORDER = "order"
    PENALTY = "penalty"
    NOT_FINITE = "not_finite"
    UNKNOWN = "unknown"


@dataclass(frozen=True, eq=False)
class GradientCheck:
    """`numerical` is the gradient by differences, to within `error`; NaN where not checked.

    `wrong` lists the components at which `proposed` is outside that margin, and `unsure` those at
    which the margin is too wide to say. `ratio` is proposed/numerical, if the wrong ones share it.
    """

    proposed: Vector
    numerical: Vector
    error: Vector
    wrong: tuple[int, ...]
    unsure: tuple[int, ...]
    slip: Slip | None
    ratio: float | None
    names: Sequence[str] | None = None
    lang: Language = "en"

    @property
    def ok(self) -> bool:
        return not self.wrong

    def __bool__(self) -> bool:
        return self.ok

    @property
    def messages(self) -> list[Message]:
        checked, size = int(np.isfinite(self.error).sum()), len(self.error)
        said = [] if size <= MAX_COMPONENTS else [Says.sampled(checked=checked, size=size)]
        if self.unsure:
            said.append(Says.unsure(names=[self._name(j) for j in self.unsure[:_SHOWN]]))
        if self.slip is None:
            return [Says.right(), *said]
        rows = [
            Says.component(name=self._name(j), given=self.proposed[j], true=self.numerical[j])
            for j in self.wrong[:_SHOWN]
        ]
        ratio = self.ratio or 1.0
        small = "_small" if self.slip in (Slip.FACTOR_2, Slip.FACTOR_N) and ratio < 1 else ""
        slip = getattr(Says, self.slip + small)(ratio=ratio, n=round(max(ratio, 1 / ratio)))
        return [Says.wrong(count=len(self.wrong), size=size), *rows, slip, *said]

    def text(self, lang: Language | None = None) -> str:
        return "\n".join(say(message, lang or self.lang) for message in self.messages)

    def __repr__(self) -> str:
        return self.text()

    def _name(self, j: int) -> str:
        return f"x[{j}]" if self.names is None else self.names[j]


@np.errstate(all="ignore")
def check_gradient(
    f: Callback,
    grad: Callback,
    x: ArrayLike,
    *,
    names: Sequence[str] | None = None,
    lang: Language = "en",
) -> GradientCheck:
    """Compare `grad(x)` with differences of `f`, one component at a time.

    Each component gets its own step and its own margin of error, so neither the units of f nor
    those of a variable matter. Choose an `x` with nothing special about it: many slips vanish
    at zero and at a minimum. `x` may be a number or a matrix; components count along its rows.
    """
    if callable(x):
        raise InputError("the order of the arguments is check_gradient(f, grad, x)")
    shape = (given := as_array(x, "x")).shape
    x = given.ravel()
    if grad is None:
        raise InputError("grad must be a function of x, not None")
    if names is not None and len(names) != len(x):
        raise InputError(f"names has {len(names)} entries, but x has {len(x)}")
    if names is None and len(shape) > 1:
        names = [f"x{list(index)}" for index in np.ndindex(shape)]
    problem = Problem(of_a_vector(f, shape), x, of_a_vector(grad, shape))
    if not math.isfinite(value := problem.value(x)):
        raise InputError(f"f is {value} at x: check the gradient where f is defined")
    if has_random_gradient(problem, x):
        raise InputError("grad changes from call to call: give it and f one fixed batch")
    return replace(compare(problem, x), names=names, lang=lang)


def compare(problem: Problem, x: Vector) -> GradientCheck:
    """The check itself, at an `x` where f is finite, in the units of the problem's start."""
    here = Point(problem, x)
    proposed = here.gradient
    numerical, error = np.full_like(x, np.nan), np.full_like(x, np.inf)
    for j in _components(len(x)).tolist():
        numerical[j], error[j] = _partial(problem, here, j, proposed[j])
    is_wrong = (np.abs(proposed - numerical) > error) | ~np.isfinite(proposed)
    size = np.maximum(np.abs(proposed), np.abs(numerical))
    is_unsure = ~is_wrong & (error > 0.1 * size) & (proposed != 0)
    wrong, unsure = (tuple(np.flatnonzero(mask).tolist()) for mask in (is_wrong, is_unsure))
    slip, ratio = _slip(*(v[is_wrong] for v in (proposed, numerical, error, x)))
    return GradientCheck(proposed, numerical, error, wrong, unsure, slip, ratio)


def _components(size: int) -> Indices:
    """All of them; or else both ends, where a bias usually sits, and an even spread between."""
    if size <= MAX_COMPONENTS:
        return np.arange(size)
    spread = np.linspace(0, size - 1, 300).astype(np.intp)
    return np.unique(np.r_[:100, spread, size - 100 : size])


def _partial(problem: Problem, here: Point, j: int, proposed: float) -> tuple[float, float]:
    """∂f/∂xⱼ and a margin for its error."""
    d = np.zeros_like(here.w)
    d[j] = unit = problem.typical[j]

    def look(t: float) -> Section:
        seen = by_values(problem, here, d, t)
        rounding = 4 * EPSILON * (abs(here.value) + abs(seen.slope)) / t
        doubt, size = seen.slope_error + rounding, abs(seen.slope)
        if not math.isfinite(doubt):
            return seen._replace(error=math.inf, rounding=0.0)
        error, share = (min(doubt / size, 1.0), rounding / size) if size else (1.0, 1.0)
        return seen._replace(bend=seen.slope, error=error, rounding=share, slope_error=doubt)

    best = calibrated(look, VALUE_STEP, 256 * EPSILON * abs(here.w[j]) / unit, math.inf)
    margin = 4 * best.slope_error + 1e-7 * abs(best.slope)
    if abs(proposed * unit - best.slope) > margin:
        # Noise in f can make two estimates agree by chance, so ask again before accusing.
        for factor in (0.21, 0.53, 1.9):
            again = look(abs(best.t) * factor)
            margin = max(margin, 4 * abs(again.slope - best.slope))
    return best.slope / unit, margin / unit


def _slip(
    given: Vector, true: Vector, error: Vector, x: Vector
) -> tuple[Slip | None, float | None]:
    """The slip that would explain all these wrong components, and their common ratio."""

    def explains(candidate: Vector) -> bool:
        return bool((np.abs(candidate - true) <= error + 1e-6 * np.abs(true)).all())

    if not len(given):
        return None, None
    if not np.isfinite(given).all():
        return Slip.NOT_FINITE, None
    if not given.any():
        return Slip.MISSING, 0.0
    surest = np.argmax(np.abs(true) / error)
    ratio = float(given[surest] / true[surest])
    if ratio and math.isfinite(ratio) and explains(given / ratio):
        whole = round(max(ratio, 1 / ratio, 1))
        simple = {-1.0: Slip.SIGN, 2.0: Slip.FACTOR_2, 0.5: Slip.FACTOR_2}
        if whole > 2:
            simple |= {float(whole): Slip.FACTOR_N, 1 / whole: Slip.FACTOR_N}
        for factor, slip in simple.items():
            if explains(given / factor):
                return slip, factor
        if len(given) > 1:  # One component alone is always some multiple of the truth.
            return Slip.FACTOR, ratio
    if len(given) > 1 and explains(np.sort(given)[true.argsort().argsort()]):
        return Slip.ORDER, None
    if len(given) > 1 and explains(given + x * ((true - given) / x)[np.argmax(np.abs(x) / error)]):
        return Slip.PENALTY, None
    return Slip.UNKNOWN, None
