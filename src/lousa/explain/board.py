"""The board that a topic writes on: it reads the givens, and collects steps and checks."""

import math
import re
from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Any, TypedDict

import numpy as np

from lousa.arrays import Array, Matrix, Vector
from lousa.errors import InputError, ShapeError
from lousa.exact import Approx, Formula, is_exact, to_float
from lousa.exact.convert import entries_of, exact_entries
from lousa.exact.notation.numerals import is_short_decimal
from lousa.exact.vectors import array_of
from lousa.explain import limits
from lousa.explain.derivation import Derivation
from lousa.explain.messages.givens import Says
from lousa.explain.steps import Check, RowWork, Step
from lousa.text import LANGUAGES, Language, Message
from lousa.validation import one_of

# Approximate values are right to the last bit, so a check sees only its own float rounding.
_TOLERANCE = 1e-12


class Style(TypedDict, total=False):
    """What every topic takes. `decimals` writes 19/5 as 3.8; by default, if the input does."""

    lang: Language
    names: Mapping[str, str] | None
    decimals: bool | None


class Board:
    def __init__(self, title: Message, style: Style) -> None:
        for option in style:
            one_of(option, "an option", Style.__annotations__)
        self.title = title
        self.lang = one_of(style.get("lang", "en"), "lang", LANGUAGES)
        self.names = dict(style.get("names") or {})
        for letter, name in self.names.items():
            if not (isinstance(name, str) and re.fullmatch(r"[^\s_]+(_[^\s_]+)?", name)):
                raise InputError(
                    f"{letter} cannot be named {name!r}: use a symbol such as X or y_A"
                )
        self.decimals = style.get("decimals")
        self.givens: list[Array] = []
        self.steps: list[Step] = []
        self.checks: list[Check] = []
        self.current = "given"

    def matrix(self, values: Any, name: str, *, square: bool = False) -> Matrix:
        name = self.names.get(name, name)
        entries = np.atleast_2d(_entries(values, name, (lambda m, n: m == n) if square else None))
        limits.require_small(entries.shape, name)
        exact = self._read(entries, name)  # First, since a stray word also spoils the shape.
        if square and len(entries) != entries.shape[1]:
            raise ShapeError(Says.not_square(name=name, m=len(entries), n=entries.shape[1]))
        return exact

    def vector(self, values: Any, name: str, *, size: int | None = None) -> Vector:
        """A row or a column."""
        name = self.names.get(name, name)
        entries = _entries(values, name, lambda m, n: min(m, n) == 1 and size in (None, m * n))
        if entries.ndim == 2 and min(entries.shape) > 1:
            raise ShapeError(Says.not_a_vector(name=name, m=len(entries), n=entries.shape[1]))
        if size not in (None, entries.size):
            raise ShapeError(Says.wrong_length(name=name, found=entries.size, size=size))
        limits.require_small((entries.size, 1), name)
        return self._read(np.atleast_1d(entries), name).ravel()

    def number(self, value: Any, name: str) -> Any:
        return self.vector(value, name, size=1)[0]

    def count(self, value: Any, name: str, low: int, high: int) -> int:
        if not (isinstance(value, Integral) and low <= int(value) <= high):
            raise InputError(Says.out_of_range(name=name, low=low, high=high, value=repr(value)))
        return int(value)

    def part(self, name: str) -> None:
        """The steps from here on belong to this part."""
        self.current = name

    def step(self, message: Message, *formulas: Any, rows: tuple[RowWork, ...] = ()) -> None:
        self.steps.append(Step(self.current, message, formulas, rows))

    def check(self, claim: str, left: Any, right: Any, *values: Any, scale: Any = 0) -> None:
        """Check left = right; `values` fill the claim. Rounding counts relative to `scale` too."""
        if is_exact(left, right):
            self.confirm(Formula(claim, *values), bool(np.all(left == right)))
            return
        left, right, scale = to_float(left), to_float(right), to_float(scale)
        size = max(np.abs(side).max() for side in (left, right, scale))
        residual = float(np.abs(left - right).max() / (size or 1))
        formula = Formula(claim.replace(" = ", " ≈ ", 1), *values)
        self.checks.append(Check(formula, residual <= _TOLERANCE, residual))

    def confirm(self, claim: Formula, holds: bool) -> None:
        self.checks.append(Check(claim, bool(holds)))

    def finish(self, result: Mapping[str, Any], *, answered: bool = True) -> Derivation:
        self.part("check")
        residuals = [check.residual for check in self.checks if check.residual is not None]
        message = Says.check()
        if not all(check.ok for check in self.checks):
            message = Says.check_fails()
        elif residuals:
            message = Says.check_rounded(exponent=round(math.log10(_TOLERANCE)))
        self.step(message, *[Formula("{}  " + "✗✓"[c.ok], c.claim) for c in self.checks])
        result = {key: _published(value) for key, value in result.items()}
        style = self.lang, self.names, bool(self.decimals)
        return Derivation(self.title, self.steps, result, self.checks, answered, *style)

    def _read(self, entries: Array, name: str) -> Array:
        self.givens.append(exact := exact_entries(entries, name))
        limits.require_simple(self.givens, name)
        if self.decimals is None and any(map(_is_decimal, entries.flat, exact.flat)):
            self.decimals = True
        return exact


def as_returned(*values: Any) -> tuple[Any, ...]:
    """The values for a check: as they are if all are exact, or else as the caller's floats."""
    return values if is_exact(*values) else tuple(map(to_float, values))


def _entries(values: Any, name: str, fits: Callable[[int, int], bool] | None) -> Array:
    limits.require_short(values, name)
    return entries_of(values, name, fits)


def _is_decimal(entry: Any, value: Any) -> bool:
    return (
        type(entry) is not int
        and is_short_decimal(value)
        and value.denominator > 1
        and "/" not in str(entry)
    )


def _published(value: Any) -> Any:
    """Approximate numbers leave as floats."""
    if isinstance(value, list):
        return [_published(item) for item in value]
    if isinstance(value, np.ndarray) and value.dtype == object and not is_exact(value):
        if all(type(x) is Approx for x in value.flat):
            return to_float(value)
        return array_of(map(_published, value.flat), value.shape)
    return to_float(value) if type(value) is Approx else value
