"""Formulas as aligned Unicode text."""

import re
import textwrap
import unicodedata
from typing import Any

from lousa.exact.notation.boxes import Box
from lousa.exact.notation.formula import Grid
from lousa.exact.notation.numerals import Numeral, Term
from lousa.exact.notation.typesetter import Typesetter
from lousa.text import Message, localize
from lousa.text.layout import width

WIDTH = 88

_SCRIPTS = {
    "_": dict(zip("0123456789+-ijknpr", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙₚᵣ", strict=True)),
    "^": dict(zip("0123456789+-kn*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵏⁿ*", strict=True)),
}
_SYMBOLS = {"−": "-", " − ": " - "}
# One row; then the top, the middle and the bottom of several.
_OPENING = {"[]": "[⎡⎢⎣", "||": "││││"}
_CLOSING = {"[]": "]⎤⎥⎦", "||": "││││"}
_NO_BREAK = "\N{NO-BREAK SPACE}"


class Terminal(Typesetter):
    INDENT = 4

    def display(self, *values: Any) -> list[str]:
        """The formulas one under another, broken to fit."""
        text: list[str] = []
        tall = False
        for line in (line for value in values for line in self.lines(value)):
            box = self.join(line.boxes)
            if text and (tall or box.height > 1):
                text.append("")
            tall = box.height > 1
            indent = " " * (self.INDENT * line.continues)
            text += [(indent + row).rstrip() for row in box.lines]
        return text

    def sentence(self, message: Message, space: str = " ") -> str:
        return "".join(
            piece if isinstance(piece, str) else self.join(piece).lines[0].replace(" ", space)
            for piece in self.pieces(message)
        )

    def paragraph(self, message: Message) -> list[str]:
        """Wrapped between words, never within a formula that fits."""
        text = self.sentence(message, _NO_BREAK)
        lines = [text]
        if len(text) > self.room:
            lines = textwrap.wrap(
                text, int(self.room), break_long_words=False, break_on_hyphens=False
            )
        return [line.replace(_NO_BREAK, " ") for line in lines]

    def symbols(self, text: str) -> Box:
        if text == "; ":
            return self.words(self.separator + "    ")
        return self.words(_SYMBOLS.get(text, text))

    def words(self, text: str) -> Box:
        if text.isascii():
            return Box([text], len(text))
        text = unicodedata.normalize("NFC", text)
        return Box([text], width(text))

    def operator(self, word: str) -> Box:
        return self.words(word)

    def numeral(self, numeral: Numeral) -> Box:
        top = ""
        for term in numeral.terms:
            sign = (" - " if term.negative else " + ") if top else "-" * term.negative
            top += sign + self._term(term)
        if numeral.denominator > 1:
            top = f"{top if len(numeral.terms) == 1 else f'({top})'}/{numeral.denominator}"
        return Box([top], len(top))

    def _term(self, term: Term) -> str:
        digits = term.digits if term.digits.isdigit() else localize(term.digits, self.lang)
        if term.radicand == 1:
            return digits
        root = f"√{abs(term.radicand)}" * (term.radicand != -1)
        return digits * (digits != "1") + "i" * (term.radicand < 0) + root

    def factor(self, content: Box) -> Box:
        return self.parenthesized(content)

    def script(self, mark: str, content: Box) -> Box:
        text, small = content.lines[0], _SCRIPTS[mark]
        if all(character in small for character in text):
            return self.words("".join(small[character] for character in text))
        return self.words(text if text == "∞" else mark + text)

    def ratio(self, top: Box, bottom: Box) -> Box:
        return self.join([self._grouped(top, " /"), self.words("/"), self._grouped(bottom, " /·√")])

    def radical(self, content: Box) -> Box:
        return self.join([self.words("√"), self._grouped(content, " /·√-")])

    def _grouped(self, content: Box, loose: str) -> Box:
        outside = re.sub(r"\([^()]*\)", "", content.lines[0]).removeprefix("√")
        return self.parenthesized(content) if set(outside) & set(loose) else content

    def parenthesized(self, content: Box) -> Box:
        return self.join([self.words("("), content, self.words(")")])

    def join(self, boxes: list[Box]) -> Box:
        """Side by side, centred on one line."""
        if len(boxes) == 1:
            return boxes[0]
        height = max([len(box.lines) for box in boxes], default=1)
        if height == 1:
            lines = ["".join([box.lines[0] for box in boxes])]
        else:
            lines = ["".join(row) for row in zip(*[_padded(b, height) for b in boxes], strict=True)]
        rounded = any([box.rounded for box in boxes])  # noqa: C419 (a list is quicker here)
        return Box(lines, sum([box.width for box in boxes]), height, rounded=rounded)

    def column_width(self, cells: list[Box]) -> float:
        return max([cell.width for cell in cells]) + (2 + any(" " in c.lines[0] for c in cells))

    def block(self, grid: Grid, cells: list[list[Box]], columns: range) -> Box:
        lines, rule = [""] * len(cells), ""
        gap = "   " if any(" " in row[j].lines[0] for row in cells for j in columns) else "  "
        for j in columns:
            before = " │ " if j in grid.bars else gap * (j > columns.start)
            size = int(max([row[j].width for row in cells]))
            left = grid.align[min(j, len(grid.align) - 1)] == "<"
            for i, row in enumerate(cells):
                text, space = row[j].lines[0], " " * int(size - row[j].width)
                lines[i] += before + (text + space if left else space + text)
            rule += before.replace(" ", "─").replace("│", "┼") + "─" * size
        for i in sorted(grid.rules, reverse=True):
            lines.insert(i, rule)
        if grid.brackets == "→":
            lines.append(rule[1:] + "→")
        first, last = columns.start == 0, columns.stop == len(cells[0])
        opening = _side(_OPENING.get(grid.brackets), len(lines), first, "{} ")
        closing = _side(_CLOSING.get(grid.brackets), len(lines), last, " {}")
        lines = [a + line + b for a, line, b in zip(opening, lines, closing, strict=True)]
        return Box(lines, len(opening[0] + rule + closing[0]), len(lines))


def _side(pieces: str | None, height: int, is_end: bool, form: str) -> list[str]:
    """A bracket, or dots where the grid goes on."""
    if not is_end:
        return [form.format("⋯")] * height
    if pieces is None:
        return [""] * height
    column = pieces[0] if height == 1 else pieces[1] + pieces[2] * (height - 2) + pieces[3]
    return [form.format(piece) for piece in column]


def _padded(box: Box, height: int) -> list[str]:
    above = (height - 1) // 2 - (len(box.lines) - 1) // 2
    blank = [" " * int(box.width)]
    return blank * above + box.lines + blank * (height - above - len(box.lines))
