"""Turning a formula into boxes. `Terminal` and `Latex` say what each kind of box looks like."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np

from lousa.exact.notation import numerals
from lousa.exact.notation.boxes import Box, Joint, Line, broken
from lousa.exact.notation.formula import Formula, Grid, Ratio, expanded
from lousa.exact.notation.numerals import Numeral
from lousa.exact.polynomial import Polynomial
from lousa.text import Language, Message

# Past these many characters an exact number tells the reader nothing, and is shown rounded.
_LONGEST_NUMBER = 64
_LONGEST_ENTRY = 32

_TOKEN = re.compile(
    r"(?P<script>[_^](?:\{[^{}]*\}|[a-z]+|\d+|.))|(?P<field>\{[^{}]*\})"
    r"|(?P<statement>; )|(?P<relation> [=≈≠≤≥<>⇒∈∉∼] )|(?P<sum> [+−⊕] )"
    r"|(?P<word>det|rank|tr|max|min|diag|dim|Col|Nul|row)|(?P<letter>(?![ᵀ²³¹])[^\W\d_][̂̃̄]?)"
    r"|(?P<other>⁻¹|\d+| [→←·] |.)",
    re.DOTALL,
)
_JOINTS = {"statement": Joint.STATEMENT, "relation": Joint.RELATION, "sum": Joint.SUM}
_WORDS = {"en": {"row": "R"}, "pt": {"row": "L", "rank": "posto"}}


class Typesetter(ABC):
    """`names` renames letters. With `decimals`, 19/5 is written 3.8."""

    INDENT: ClassVar[float]

    def __init__(
        self, lang: Language, names: Mapping[str, str] | None, decimals: bool, room: float
    ) -> None:
        self.lang, self.decimals, self.room = lang, decimals, room
        self.separator = ";" if lang == "pt" else ","
        self.names = {_decomposed(old): _decomposed(new) for old, new in (names or {}).items()}

    @abstractmethod
    def symbols(self, text: str) -> Box:
        """Letters, digits and signs of mathematics."""

    @abstractmethod
    def words(self, text: str) -> Box:
        """Ordinary text within mathematics."""

    @abstractmethod
    def operator(self, word: str) -> Box: ...

    @abstractmethod
    def numeral(self, numeral: Numeral) -> Box: ...

    @abstractmethod
    def script(self, mark: str, content: Box) -> Box: ...

    @abstractmethod
    def ratio(self, top: Box, bottom: Box) -> Box: ...

    @abstractmethod
    def radical(self, content: Box) -> Box: ...

    @abstractmethod
    def parenthesized(self, content: Box) -> Box: ...

    @abstractmethod
    def factor(self, content: Box) -> Box:
        """A fraction or a root that a symbol will follow."""

    @abstractmethod
    def join(self, boxes: list[Box]) -> Box: ...

    @abstractmethod
    def column_width(self, cells: list[Box]) -> float: ...

    @abstractmethod
    def block(self, grid: Grid, cells: list[list[Box]], columns: range) -> Box:
        """Some columns of a grid, with the brackets that are next to them."""

    def lines(self, value: Any) -> list[Line]:
        return broken(self.set(value), self.room, self.INDENT)

    def set(self, value: Any) -> list[Box]:
        return self._marked(self.boxes(value))

    def boxes(self, value: Any, spec: str = "") -> list[Box]:
        if spec == "~":
            return self._with_decimal(value)
        if spec == "root":
            return [self.radical(self.join(self.boxes(value)))]
        if spec == "then":
            first, *rest = self.boxes(value)
            first.joint = Joint.RELATION
            return [first, *rest]
        if isinstance(value, Formula):
            return self._formula(value)
        if isinstance(value, np.ndarray):
            if spec == "row":
                return self._formula(Formula("({})", list(value)))
            return self._grid(Grid(value.reshape(len(value), -1)))
        if isinstance(value, Grid):
            return self._grid(value)
        if isinstance(value, list | tuple):
            return self._list(value, spec)
        if isinstance(value, Ratio):
            top, bottom = self.join(self.boxes(value.top)), self.join(self.boxes(value.bottom))
            box = self.ratio(top, bottom)
            return [self.factor(box) if spec == "c" else box]
        if isinstance(value, Polynomial):
            return self._formula(expanded(value))
        if isinstance(value, Message):
            pieces = self.pieces(value)
            return [self.words(p) if isinstance(p, str) else self.join(p) for p in pieces]
        if isinstance(value, str):
            return [self.words(" ".join(value.split()))]
        return [self._number(value, spec, numerals.length(value) > _LONGEST_NUMBER)]

    def pieces(self, message: Message) -> Iterator[str | list[Box]]:
        """The words of a message, and the boxes of what it has between dollar signs."""
        for i, part in enumerate(message.phrase.templates[self.lang].split("$")):
            if i % 2:
                yield self.set(Formula(part, **message.values))
                continue
            for j, text in enumerate(re.split(r"[{}]", part)):
                value = message.values[text] if j % 2 else text
                if isinstance(value, Message):
                    yield from self.pieces(value)
                elif isinstance(value, str | int):
                    yield re.sub(r"\s+", " ", str(value))
                else:
                    yield self._marked(self.boxes(value, "row"))

    def _formula(self, formula: Formula) -> list[Box]:
        boxes, values = [], iter(formula.values)

        def field(token: str) -> list[Box]:
            name, _, spec = token[1:-1].partition(":")
            return self.boxes(formula.named[name] if name else next(values), spec)

        for kind, token in _tokens(formula.template):
            if kind == "field":
                boxes += field(token)
            elif kind == "script":
                content = (
                    self.join(field(token[1:])) if token[-1] == "}" else self._index(token[1:])
                )
                boxes.append(self.script(token[0], content))
            elif kind == "letter":
                boxes.append(self._letter(token))
            elif kind == "word":
                word = _WORDS[self.lang].get(token, token)
                boxes.append(self.symbols(word) if len(word) == 1 else self.operator(word))
            else:
                boxes.append(box := self.symbols(token))
                if kind in _JOINTS:
                    box.joint, box.symbol = _JOINTS[kind], token.strip()
        return boxes

    def _index(self, text: str) -> Box:
        return self.operator(text) if len(text) > 1 and text.isalpha() else self.symbols(text)

    def _letter(self, token: str) -> Box:
        name = self.names.get(token)
        if name is None and (name := self.names.get(token[0])) is not None:
            name = name[0] + token[1:] + name[1:]
        if name is None:
            return self.symbols(token)
        base, lowered, index = name.partition("_")
        box = self.symbols(base)
        return self.join([box, self.script("_", self._index(index))]) if lowered else box

    def _number(self, x: Any, spec: str, rounded: bool) -> Box:
        x = x.item() if isinstance(x, np.generic) else x
        if isinstance(x, float) and not np.isfinite(x):
            return self.symbols({np.inf: "∞", -np.inf: "−∞"}.get(x, "NaN"))
        if rounded or not numerals.is_exact_number(x):
            numeral = numerals.rounded_numeral(x)
        else:
            numeral = numerals.exact_numeral(x, self.decimals)
        is_sum = len(numeral.terms) > 1 and numeral.denominator == 1
        if spec in ("f", "p", "c") and (
            is_sum or numeral.terms[0].negative or (spec == "p" and not numeral.is_plain)
        ):
            box = self.parenthesized(self.numeral(numeral))
        else:
            box = self.numeral(numeral)
            box = self.factor(box) if spec == "c" and not numeral.is_plain else box
        box.rounded = numeral.rounded
        return box

    def _list(self, values: list[Any] | tuple[Any, ...], spec: str) -> list[Box]:
        items = [self.boxes(value, spec) for value in values]
        # A comma between items would read as a decimal mark.
        has_comma = any(re.search(r"\d\{?,\}?\d", box.lines[0]) for item in items for box in item)
        boxes = items[0] if items else []
        for item in items[1:]:
            item[0].joint = Joint.FACTOR
            boxes += [self.symbols(";" if has_comma else ","), self.symbols(" "), *item]
        return boxes

    def _with_decimal(self, value: Any) -> list[Box]:
        boxes = self.boxes(value)
        entries = np.ravel(value).tolist()
        if any(box.rounded for box in boxes):
            return boxes
        if not any(numerals.wants_decimal(x, self.decimals) for x in entries):
            return boxes
        if isinstance(value, np.ndarray):
            decimal = self._grid(Grid(value.reshape(len(value), -1)), rounded=True)
        else:
            decimal = [self._number(value, "", rounded=True)]
        if all(map(numerals.survives_rounding, entries)):
            decimal[0].rounded = False
        return [*boxes, *self._formula(Formula(" = ")), *decimal]

    def _grid(self, grid: Grid, rounded: bool = False) -> list[Box]:
        rows = grid.cells.tolist() if isinstance(grid.cells, np.ndarray) else grid.cells
        longest = _LONGEST_ENTRY if len(rows[0]) > 1 else _LONGEST_NUMBER
        rounded = rounded or any(numerals.length(x) > longest for row in rows for x in row)
        is_table = grid.brackets in ("", "→")
        cells = [[self._cell(x, rounded, is_table) for x in row] for row in rows]
        blocks = [self.block(grid, cells, columns) for columns in self._fitting_columns(cells)]
        for block in blocks:
            block.joint = Joint.FACTOR
        blocks[0].rounded = any(cell.rounded for row in cells for cell in row)
        return blocks

    def _cell(self, x: Any, rounded: bool, is_table: bool) -> Box:
        if not numerals.is_exact_number(x):
            boxes = self.boxes(x, "row")
        else:
            boxes = [
                self._number(
                    x,
                    "",
                    rounded
                    and not (
                        x.denominator == 1 and type(x) is not numerals.Surd and abs(x) < 10**6
                    ),
                )
            ]
        if not is_table:
            return self.join(boxes)
        cell = self.join(self._marked(boxes))
        cell.rounded = False  # It carries its own mark.
        return cell

    def _fitting_columns(self, cells: list[list[Box]]) -> Iterator[range]:
        """A grid that is wider than the page is continued on the next line."""
        widths = [self.column_width(list(column)) for column in zip(*cells, strict=True)]
        start, room = 0, self.room - self.INDENT - 8
        for end in range(1, len(widths)):
            if sum(widths[start : end + 1]) > room:
                yield range(start, end)
                start = end
        yield range(start, len(widths))

    def _marked(self, boxes: list[Box]) -> list[Box]:
        """Put ≈ wherever a side of a relation is rounded."""
        marked: list[Box] = []
        relation, rounded = None, False  # Where this side began, and whether it is rounded.
        for box in boxes:
            if box.joint <= Joint.RELATION:
                if box.symbol == "=" and rounded:
                    box = self._formula(Formula(" ≈ "))[0]
                relation, rounded = len(marked) if box.joint is Joint.RELATION else None, False
            if box.rounded and not rounded:
                rounded = True
                if relation is None or not marked[relation].symbol:
                    marked.append(self.symbols("≈ "))
                    marked[-1].joint, marked[-1].symbol = box.joint, "≈"
                elif marked[relation].symbol == "=":
                    marked[relation] = self._formula(Formula(" ≈ "))[0]
            marked.append(box)
        return marked


@lru_cache(maxsize=1024)
def _tokens(template: str) -> list[tuple[str, str]]:
    return [(str(match.lastgroup), match[0]) for match in _TOKEN.finditer(_decomposed(template))]


def _decomposed(text: str) -> str:
    """ŷ as y and a hat, so that renaming y keeps the hat. Signs such as ≠ stay whole."""
    return "".join(unicodedata.normalize("NFD", c) if c.isalpha() else c for c in text)
