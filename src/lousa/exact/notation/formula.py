"""Formulas as data. They become text or LaTeX only when a language and a medium are chosen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lousa.exact.polynomial import Polynomial
from lousa.exact.surd import parts

_LONGEST_SIDE, _HEAD, _TAIL = 26, 10, 3


class Formula:
    """Blackboard notation in Unicode, with `str.format` fields: `Formula("AᵀA = {}", gram)`.

    Each letter is a symbol, but for the words det, rank, tr, max, min, diag, dim, Col, Nul and row.
    `_` and `^` lower or raise a field, a word or digits. A line may break at a spaced relation or
    sign, and at "; ", which separates statements. "=" becomes "≈" beside a rounded value.

    A field takes a number, an array, a Formula, a Grid, a Ratio, a list of those, a Message, a
    string, which stays text, or a function that makes one of them when it is shown. Its specs are
    `~` (with its decimal, if that helps); `f` (a factor), `c` (a coefficient) and `p` (the base of
    a power), which add parentheses where needed; `row` (a vector on one line); `root` (under a
    radical); and `then` (a line may break before it).
    """

    __slots__ = ("named", "template", "values")

    def __init__(self, template: str, /, *values: Any, **named: Any) -> None:
        self.template, self.values, self.named = template, values, named

    def __repr__(self) -> str:
        return f"Formula({self.template!r})"


@dataclass(slots=True, eq=False)
class Grid:
    """Rows of cells, with a line before each column in `bars` and each row in `rules`.

    `brackets` is "[]", "||", "" or "→", an arrow underneath. `align` has a `<` or `>` for each
    column, and its last one repeats.
    """

    cells: Any
    bars: Sequence[int] = ()
    rules: Sequence[int] = ()
    brackets: str = "[]"
    align: str = ">"

    def abridged(self) -> "Grid":
        """With lists for rows, and dots for the middle of a side that is too long to show."""
        cells, bars = self.cells, self.bars
        cells = cells.tolist() if isinstance(cells, np.ndarray) else cells
        if (width := len(cells[0])) > _LONGEST_SIDE:
            cells = [_cut(row, Formula("…")) for row in cells]
            bars = [j - width + len(cells[0]) if j > _HEAD else j for j in bars]
        if len(cells) > _LONGEST_SIDE:
            cells = _cut(cells, [Formula("⋮")] * len(cells[0]))
        return Grid(cells, bars, self.rules, self.brackets, self.align)

    def is_flush_left(self, column: int) -> bool:
        return self.align[min(column, len(self.align) - 1)] == "<"


@dataclass(slots=True, eq=False)
class Ratio:
    """A fraction that is left as it is."""

    top: Any
    bottom: Any


def table(header: Sequence[Any], rows: Iterable[Sequence[Any]], align: str = ">") -> Grid:
    return Grid([header, *rows], bars=(1,), rules=(1,), brackets="", align=align)


def arrow(labels: Iterable[Any]) -> Grid:
    return Grid([[label] for label in labels], brackets="→", align="<")


def joined(separator: str, values: Iterable[Any], spec: str = "") -> Formula:
    values = tuple(values)
    return Formula(separator.join([f"{{:{spec}}}"] * len(values)), *values)


def series(separator: str, terms: Sequence[Any], most: int = 4) -> Formula:
    """The terms joined; or, if there are more than `most`, the first, dots and the last."""
    return joined(separator, terms if len(terms) <= most else [terms[0], Formula("…"), terms[-1]])


def combination(coefficients: Iterable[Any], terms: Iterable[Any]) -> Formula:
    """Σ cᵢ·termᵢ as a person writes it: 2x₁ − x₃. A term that is None stands for 1."""
    template, values = "", []
    for c, term in zip(coefficients, terms, strict=True):
        if c == 0:
            continue
        if starts_with_minus(c):
            template, c = template + (" − " if template else "−"), -c
        elif template:
            template += " + "
        if term is None or c != 1:
            template += "{:c}" if term is not None else "{:f}" if template else "{}"
            values.append(c)
        if term is not None:
            template += "{}"
            values.append(term)
    return Formula(template or "0", *values)


def expanded(p: Polynomial, variable: str = "λ") -> Formula:
    powers = [Formula(f"{variable}^{k}") for k in range(p.degree, 1, -1)]
    return combination(p.coefficients, [*powers, Formula(variable), None][-p.degree - 1 :])


def starts_with_minus(c: Any) -> bool:
    """Whether c is written as a minus before a number that has none."""
    if hasattr(c, "denominator"):
        return all(coefficient < 0 for coefficient in parts(c)[0].values())
    return bool(c.real <= 0 and c.imag <= 0)


def _cut(items: Sequence[Any], dots: Any) -> list[Any]:
    return [*items[:_HEAD], dots, *items[-_TAIL:]]
