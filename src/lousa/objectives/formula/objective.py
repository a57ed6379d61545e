"""The objective that a formula stands for."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Matrix, Vector
from lousa.errors import InputError, LimitError, ShapeError
from lousa.objectives.formula.messages import Says
from lousa.objectives.formula.parser import ALIASES, parse
from lousa.objectives.formula.tape import FUNCTIONS, Program, Tape
from lousa.objectives.penalties import Penalizable
from lousa.validation import as_real

MAX_VARIABLES = 100


class Formula(Penalizable):
    """A function typed as on a blackboard, such as "100(y − x²)² + (1 − x)²".

    Its `variables` are in alphabetical order, with x2 before x10, unless an order is given.
    Outside its domain it is NaN.
    """

    def __init__(self, text: str, variables: Sequence[str] | None = None) -> None:
        self.text, self._tape = text, Tape()
        self._output = parse(text, self._tape)
        found = _variables(self._tape)
        self.variables = found if variables is None else tuple(variables)
        for name in found:
            if name not in self.variables:
                raise InputError(Says.unknown_variable(name=name, known=self.variables))
        if not self.variables:
            raise InputError(Says.no_variable())
        self.dimension = len(self.variables)
        self._inputs = [self._tape.variable(name) for name in self.variables]
        self._slopes = self._tape.gradient(self._output, self._inputs)
        self._value = self._tape.program([self._output], self._inputs)
        self._gradient = self._tape.program(self._slopes, self._inputs)

    def __repr__(self) -> str:
        return f"Formula({self.text!r})"

    def __call__(self, points: ArrayLike) -> Vector:
        """The value at each row of `points`, or at one point."""
        points = as_real(points, "points")
        if points.shape[-1:] != (self.dimension,):
            raise ShapeError(f"points has shape {points.shape}, not (..., {self.dimension})")
        return np.asarray(self._value(np.moveaxis(points, -1, 0))[0] + np.zeros(points.shape[:-1]))

    def value(self, w: Vector) -> float:
        return float(self._value(np.asarray(w, float))[0])

    def gradient(self, w: Vector) -> Vector:
        return np.array(self._gradient(np.asarray(w, float)))

    def hessian(self, w: Vector) -> Matrix:
        return np.reshape(self._hessian(np.asarray(w, float)), (self.dimension, -1))

    @cached_property
    def _hessian(self) -> Program:
        rows = [self._tape.gradient(slope, self._inputs) for slope in self._slopes]
        return self._tape.program([entry for row in rows for entry in row], self._inputs)


def constant(text: str) -> float:
    """The value of a formula with no variables, such as "-1.2", "1/3" or "2pi"."""
    tape = Tape()
    try:
        node = parse(text, tape)
    except InputError:
        raise InputError(Says.not_a_number(text=text)) from None
    if not (tape.is_number(node) and math.isfinite(value := tape.entries[node][1])):
        raise InputError(Says.not_a_number(text=text))
    return float(value)


def variables_of(texts: Iterable[str]) -> tuple[str, ...]:
    """The variables of several formulas, in order."""
    tape = Tape()
    for text in texts:
        parse(text, tape)
    return _variables(tape)


def _variables(tape: Tape) -> tuple[str, ...]:
    names = {name for kind, name, _ in tape.entries if kind == "variable"}
    if len(names) > MAX_VARIABLES:
        raise LimitError(Says.too_many(count=len(names), limit=MAX_VARIABLES))
    for name in sorted(names):
        _require_one_word(name, names)
    return tuple(sorted(names, key=_alphabetical))


def _require_one_word(name: str, names: set[str]) -> None:
    """Refuse `xy`, `pix` and `sinx`, which would each pass for one more variable."""
    letters = re.findall(r"[^\W\d_]_?\d*", name)
    if len(letters) < 2:
        return
    usual = names | set("xyz")
    if usual.issuperset(letters) or (len(letters) == 2 and names.intersection(letters)):
        raise InputError(Says.run_together(name=name, product="*".join(letters)))
    if letters[-1] in usual:
        start = name.removesuffix(letters[-1])
        if start == "pi":
            raise InputError(Says.run_together(name=name, product=f"pi*{letters[-1]}"))
        if start in FUNCTIONS or start in ALIASES:
            raise InputError(Says.needs_parentheses(name=start))


def _alphabetical(name: str) -> list[str]:
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", name)]
