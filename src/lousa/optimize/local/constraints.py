"""Constraints low ≤ c(x) ≤ high, as users state them and as one stacked function."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Matrix, Vector
from lousa.errors import InputError, ShapeError
from lousa.optimize.box import Box
from lousa.optimize.local.problem import Callback, Problem, call, shaped
from lousa.validation import as_real, one_of

_NO_LIMIT = 1e100  # Its square would leave the penalty no digits.


@dataclass(frozen=True, eq=False)
class Constraint:
    """low ≤ function(x) ≤ high. The function may return a vector, with a row of `jac` for each."""

    function: Callback
    low: ArrayLike = -math.inf
    high: ArrayLike = math.inf
    jac: Callback | None = None


def equal_to(function: Callback, value: ArrayLike = 0.0, jac: Callback | None = None) -> Constraint:
    """function(x) = value."""
    return Constraint(function, value, value, jac)


def at_most(function: Callback, limit: ArrayLike = 0.0, jac: Callback | None = None) -> Constraint:
    """function(x) ≤ limit."""
    return Constraint(function, high=limit, jac=jac)


def at_least(function: Callback, limit: ArrayLike = 0.0, jac: Callback | None = None) -> Constraint:
    """function(x) ≥ limit."""
    return Constraint(function, low=limit, jac=jac)


type Stated = Constraint | Mapping[str, Any]


def listed(constraints: Stated | Iterable[Stated]) -> list[Constraint]:
    """One constraint or several, each a `Constraint` or a dictionary as scipy writes it."""
    several = isinstance(constraints, Iterable) and not isinstance(constraints, Mapping)
    return [_constraint(item) for item in (constraints if several else [constraints])]  # type: ignore[union-attr]


def _constraint(stated: object) -> Constraint:
    if isinstance(stated, Mapping):
        for key in stated:
            one_of(key, "a constraint's key", ("type", "fun", "jac"))
        kind = one_of(stated.get("type"), "a constraint's type", ("eq", "ineq"))
        high = 0.0 if kind == "eq" else math.inf
        stated = Constraint(stated.get("fun"), 0.0, high, stated.get("jac"))  # type: ignore[arg-type]
    if not (isinstance(stated, Constraint) and callable(stated.function)):
        raise InputError("write a constraint as equal_to(c, b), at_most(c, b) or at_least(c, b)")
    return stated


class Stacked:
    """All the constraints as one vector function, whose values must lie in `limits`."""

    def __init__(self, constraints: list[Constraint], problem: Problem, start: Vector) -> None:
        self.problem = problem
        self.parts = [(c, np.size(call(c.function, start))) for c in constraints]
        self._last = b"", np.empty(0)
        lows, highs = [], []
        for k, (c, size) in enumerate(self.parts):
            low, high = (as_real(limit, "a constraint's limit") for limit in (c.low, c.high))
            if {low.size, high.size} - {1, size}:
                raise ShapeError(f"constraint {k} returns {size} values, but has other limits")
            if not (low <= high).all():
                raise InputError(f"the limits of constraint {k} hold no number")
            lows.append(np.resize(low, size))
            highs.append(np.resize(high, size))
        self.limits = Box(np.concatenate(lows), np.concatenate(highs))

    def __call__(self, w: Vector) -> Vector:
        if (key := w.tobytes()) != self._last[0]:  # A value and its gradient both ask.
            self._last = key, np.concatenate([self._part(c, size, w) for c, size in self.parts])
        return self._last[1]

    def excess(self, w: Vector) -> Vector:
        """How far each value is above its limits, or, if negative, below them."""
        return np.asarray(self(w) - self.limits.clip(self(w)))

    def slack(self, w: Vector) -> Vector:
        """How far each value is inside its nearer limit; zero if it is outside, or has none."""
        room = np.minimum(self(w) - self.limits.low, self.limits.high - self(w))
        return np.where((room > 0) & (room < _NO_LIMIT), room, 0)

    def jacobian(self, w: Vector) -> Matrix:
        return np.vstack([self._jacobian(c, size, w) for c, size in self.parts])

    def _part(self, c: Constraint, size: int, w: Vector) -> Vector:
        box = self.problem.box
        inside = box is None or box.contains(w)
        return shaped(call(c.function, w) if inside else math.nan, "a constraint", (size,))

    def _jacobian(self, c: Constraint, size: int, w: Vector) -> Matrix:
        if c.jac is None:
            return self.problem.differences(lambda w: self._part(c, size, w), w).T
        return shaped(call(c.jac, w), "jac", (size, len(w)))
