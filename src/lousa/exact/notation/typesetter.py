"""Turning a value or a formula into boxes of a medium, with ≈ wherever something is rounded."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from lousa.exact.notation import numerals
from lousa.exact.notation.boxes import FACTOR, RELATION, Box, Line, broken
from lousa.exact.notation.formula import Formula, Grid, Ratio, expanded
from lousa.exact.notation.medium import Medium
from lousa.exact.notation.numerals import ALONE, IN_MATRIX, IN_WIDE_MATRIX, ROUNDED, Precision
from lousa.exact.notation.templates import Field, compiled
from lousa.exact.polynomial import Polynomial
from lousa.text import Message

_WIDE = 5
# Kept free beside a grid, for its brackets and for what stands before it.
_BESIDE_GRID = 8


class Typesetter:
    """`names` renames letters. With `decimals`, 19/5 is written 3.8. `room` is a line's width."""

    def __init__(
        self, medium: Medium, names: Mapping[str, str] | None, decimals: bool, room: float
    ) -> None:
        self.medium, self.decimals, self.room = medium, decimals, room
        self.names = tuple((names or {}).items())

    def lines(self, *values: Any) -> list[Line]:
        """The formulas one under another, each broken to fit."""
        indent = self.medium.INDENT
        return [line for value in values for line in broken(self.set(value), self.room, indent)]

    def line(self, value: Any, spec: str = "") -> Box:
        return self.medium.join(self.set(value, spec))

    def set(self, value: Any, spec: str = "") -> list[Box]:
        boxes = self._boxes(value, spec)
        return self._marked(boxes) if True in [box.rounded for box in boxes] else boxes

    def pieces(self, message: Message) -> Iterator[str | Box]:
        """The words of a message, and a box for what it has between each pair of dollar signs."""
        for i, part in enumerate(message.phrase.templates[self.medium.lang].split("$")):
            if i % 2:
                yield from self._inline(Formula(part, **message.values))
                continue
            for j, text in enumerate(part.replace("}", "{").split("{")):
                value = message.values[text] if j % 2 else None
                if value is None:
                    yield text
                elif isinstance(value, Message):
                    yield from self.pieces(value)
                elif isinstance(value, str | int):
                    yield " ".join(str(value).split())
                else:
                    yield from self._inline(Formula("{:row}", value))

    def _inline(self, formula: Formula) -> Iterator[str | Box]:
        """A long formula comes in pieces, between which a paragraph can break."""
        for i, line in enumerate(broken(self.set(formula), self.room / 2, 0)):
            yield from [" "] * (i > 0)
            yield self.medium.join(line.boxes)

    def _boxes(self, value: Any, spec: str = "") -> list[Box]:
        medium = self.medium
        match spec:
            case "~":
                return self._with_decimal(value)
            case "root":
                return [medium.radical(medium.join(self._boxes(value)))]
            case "then":
                first, *rest = self._boxes(value)
                return [first.breaking(RELATION), *rest]
        match value:
            case Formula():
                return self._formula(value)
            case np.ndarray() if spec == "row":
                return self._row(value.ravel().tolist())
            case np.ndarray():
                return self._grid(Grid(value.reshape(len(value), -1)))
            case Grid():
                return self._grid(value)
            case list() | tuple():
                return self._list(value, spec)
            case Ratio():
                top, bottom = (medium.join(self._boxes(x)) for x in (value.top, value.bottom))
                box = medium.ratio(top, bottom)
                return [medium.coefficient(box) if spec == "c" else box]
            case Polynomial():
                return self._formula(expanded(value))
            case Message():
                return [medium.words(p) if isinstance(p, str) else p for p in self.pieces(value)]
            case str():
                return [medium.words(" ".join(value.split()))]
            case _ if callable(value):
                return self._boxes(value(), spec)
        return [self._number(value, spec, ALONE)]

    def _formula(self, formula: Formula) -> list[Box]:
        boxes, values = [], iter(formula.values)
        for item in compiled(formula.template, self.medium, self.names):
            if not isinstance(item, Field):
                boxes.append(item)
                continue
            filled = self._boxes(formula.named[item.name] if item.name else next(values), item.spec)
            boxes += (
                [self.medium.script(item.mark, self.medium.join(filled))] if item.mark else filled
            )
        return boxes

    def _number(self, x: Any, spec: str, precision: Precision) -> Box:
        numeral = numerals.numeral(x, self.decimals, precision)
        box = self.medium.numeral(numeral)
        if spec not in ("f", "p", "c"):
            return box
        is_sum = len(numeral.terms) > 1 and numeral.denominator == 1
        if is_sum or numeral.terms[0].negative or (spec == "p" and not numeral.is_plain):
            return self.medium.parenthesized(box)
        return self.medium.coefficient(box) if spec == "c" and not numeral.is_plain else box

    def _list(self, values: list[Any] | tuple[Any, ...], spec: str) -> list[Box]:
        items = [self._boxes(value, spec) for value in values]
        has_comma = any(re.search(r"\d\{?,\}?\d", box.lines[0]) for item in items for box in item)
        between = self._formula(Formula("{} ", Formula(";" if has_comma else ",")))
        boxes = items[0] if items else []
        for first, *rest in items[1:]:
            boxes += [*between, first.breaking(FACTOR), *rest]
        return boxes

    def _row(self, entries: list[Any]) -> list[Box]:
        """Parentheses that grow cannot be broken over lines, so a long row has plain ones."""
        content = self.medium.join(self._list(entries, ""))
        if content.width < self.room / 2:
            return [self.medium.parenthesized(content)]
        return self._formula(Formula("({})", entries))

    def _with_decimal(self, value: Any) -> list[Box]:
        boxes, is_array = self._boxes(value), isinstance(value, np.ndarray)
        entries = value.ravel().tolist() if is_array else [value]
        if boxes[0].rounded or not any(numerals.wants_decimal(x, self.decimals) for x in entries):
            return boxes
        if is_array:
            first, *rest = self._grid(Grid(value.reshape(len(value), -1)), round_all=True)
        else:
            first, rest = self._number(value, "", ROUNDED), []
        if np.ndim(value) < 2 and all(map(numerals.survives_rounding, entries)):
            first = replace(first, rounded=False)
        return [*boxes, *self._formula(Formula(" = ")), first, *rest]

    def _grid(self, grid: Grid, round_all: bool = False) -> list[Box]:
        grid = grid.abridged()
        rows, width = grid.cells, len(grid.cells[0])
        if grid.brackets in ("", "→"):  # Each cell of a table carries its own ≈.
            columns = list(zip(*[[self.line(x, "row") for x in row] for row in rows], strict=True))
            rounded = False
        else:
            exact = ALONE if width == 1 else IN_MATRIX if width < _WIDE else IN_WIDE_MATRIX
            precision = Precision(0, exact.digits) if round_all else exact
            columns = [self._entries(column, precision) for column in zip(*rows, strict=True)]
            rounded = True in [cell.rounded for column in columns for cell in column]
            # If one exact entry is too long, all are rounded: they are read side by side.
            lengths = (numerals.length(x) for row in rows for x in row)
            if rounded and not round_all and max(lengths) > exact.longest:
                return self._grid(grid, round_all=True)
        blocks = [self.medium.block(grid, columns, shown) for shown in self._fitting(columns)]
        for block in blocks:
            block.joint = FACTOR
        blocks[0].rounded = rounded
        return blocks

    def _entries(self, column: tuple[Any, ...], precision: Precision) -> tuple[Box, ...]:
        style = self.medium, self.decimals, precision
        return tuple(
            [
                _fraction(x.as_integer_ratio(), *style)
                if type(x) is Fraction
                else self._entry(x, precision)
                for x in column
            ]
        )

    def _entry(self, x: Any, precision: Precision) -> Box:
        if numerals.is_number(x):
            return self._number(x, "", precision)
        return self.medium.join(self._boxes(x, "row"))

    def _fitting(self, columns: list[tuple[Box, ...]]) -> Iterator[range]:
        """A grid that is wider than the page is continued on the next line."""
        start, used, room = 0, 0.0, self.room - self.medium.INDENT - _BESIDE_GRID
        for end, width in enumerate(map(self.medium.column_width, columns)):
            if used + width > room and end > start:
                yield range(start, end)
                start, used = end, 0
            used += width
        yield range(start, len(columns))

    def _marked(self, boxes: list[Box]) -> list[Box]:
        """Put ≈ on both ends of a side that is rounded, or before it if no relation is there."""
        [about] = self._formula(Formula(" ≈ "))
        marked: list[Box] = []
        relation, rounded = None, False  # Where this side began, and whether it is rounded.
        for box in boxes:
            if box.joint <= RELATION:
                box = about if box.sign == "=" and rounded else box
                relation = len(marked) if box.joint == RELATION and box.sign else None
                rounded = False
            if box.rounded and not rounded:
                rounded = True
                if relation is None:
                    marked.append(self.medium.symbols("≈ ").breaking(box.joint, "≈"))
                elif marked[relation].sign == "=":
                    marked[relation] = about
            marked.append(box)
        return marked


@lru_cache(maxsize=1024)
def _fraction(ratio: tuple[int, int], medium: Medium, decimals: bool, precision: Precision) -> Box:
    """Cached, since most entries of an elimination's matrix were in the matrix before it."""
    return medium.numeral(numerals.of_ratio(*ratio, decimals, precision))
