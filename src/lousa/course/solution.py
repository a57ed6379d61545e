"""What a question returns: values, derivations, traces, and the checks that back them."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import EPSILON, Array
from lousa.exact import to_float
from lousa.explain import Derivation
from lousa.text import say

# What a short, stable computation may lose to rounding, relative to the size of its data.
ROUNDING = 64 * EPSILON
# A simulated mean lies this many standard errors from the truth once in 1.7 million runs.
STANDARD_ERRORS = 5


def floats(values: Any) -> Array:
    return np.asarray(to_float(values))


def size(values: Any) -> float:
    """The largest magnitude: the scale against which a tolerance is set."""
    return float(np.abs(floats(values)).max())


class Value(NamedTuple):
    item: str
    label: str
    value: Any
    is_rounding: bool  # Its digits vary with the BLAS, so only a bound is shown.


class Check(NamedTuple):
    item: str
    claim: str
    residual: float
    tolerance: float

    @property
    def passed(self) -> bool:
        return self.residual <= self.tolerance  # False for NaN.


@dataclass
class Solution:
    """A question's worksheet. `solution[key]` is a value, exact wherever it can be."""

    name: str
    title: str
    values: dict[str, Value] = field(default_factory=dict)
    checks: list[Check] = field(default_factory=list)
    derivations: dict[str, Derivation] = field(default_factory=dict)
    traces: dict[str, Any] = field(default_factory=dict)
    item: str = ""  # The item being worked; it labels each value and check that follows.

    def __getitem__(self, key: str) -> Any:
        return self.values[key].value

    @property
    def passed(self) -> bool:
        return all(check.passed for check in self.checks)

    def verified(self) -> "Solution":
        """This solution, for a document that must not be built on a failed check."""
        for check in self.checks:
            if not check.passed:
                raise ArithmeticError(f"falhou a verificação de {check.item}: {check.claim}")
        return self

    def record[T](self, key: str, label: str, value: T, *, is_rounding: bool = False) -> T:
        self.values[key] = Value(self.item, label, value, is_rounding)
        return value

    def derive(self, key: str, derivation: Derivation) -> Any:
        """Keep a derivation, count its own final check as one of ours, and give its result."""
        self.derivations[key] = derivation
        claim = f"{say(derivation.title, 'pt')}: a dedução exata confere"
        self.holds(claim[0].lower() + claim[1:], [check.ok for check in derivation.checks])
        return derivation.result

    def agree(self, claim: str, actual: Any, expected: Any, tolerance: float | None = None) -> None:
        """Two routes give the same numbers: by default, to the rounding of their size."""
        if tolerance is None:
            tolerance = ROUNDING * size(expected)
        self._check(claim, size(floats(actual) - floats(expected)), tolerance)

    def at_most(self, claim: str, values: Any, bounds: Any, tolerance: float = 0) -> None:
        """The residual is the largest excess of a value over its bound."""
        self._check(claim, np.max(floats(values) - floats(bounds), initial=0), tolerance)

    def exceeds(self, claim: str, values: Any, bounds: Any) -> None:
        """A strict inequality, by a margin that rounding cannot explain."""
        margin = max(ROUNDING * size(bounds), np.finfo(float).tiny)
        self.at_most(claim, floats(bounds) + margin, values)

    def holds(self, claim: str, facts: ArrayLike) -> None:
        """The residual counts the facts that are false."""
        self._check(claim, int(np.logical_not(facts).sum()), 0)

    def _check(self, claim: str, residual: float, tolerance: float) -> None:
        self.checks.append(Check(self.item, claim, float(residual), float(tolerance)))
