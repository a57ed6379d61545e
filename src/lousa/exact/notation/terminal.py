"""Formulas as aligned Unicode text."""

import re
import unicodedata

from lousa.exact.notation.boxes import Box, Line
from lousa.exact.notation.formula import Grid
from lousa.exact.notation.medium import Medium
from lousa.exact.notation.numerals import Numeral
from lousa.text import LANGUAGES
from lousa.text.layout import width

WIDTH = 88

_SCRIPTS = {
    "_": dict(zip("0123456789+-ijknpr∞", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙₚᵣ∞", strict=True)),
    "^": dict(zip("0123456789+-kn*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵏⁿ*", strict=True)),
}
# One row; then the top, the middle and the bottom of several.
_OPENING = {"[]": ["[ ", "⎡ ", "⎢ ", "⎣ "], "||": ["│ "] * 4}
_CLOSING = {"[]": [" ]", " ⎤", " ⎥", " ⎦"], "||": [" │"] * 4}


class Terminal(Medium):
    INDENT = 4

    def written(self, lines: list[Line]) -> list[str]:
        """Rows of text. A blank one sets off each line that is taller than one row."""
        text: list[str] = []
        tall = False
        for line in lines:
            box = self.join(line.boxes)
            if text and (tall or box.height > 1):
                text.append("")
            tall = box.height > 1
            indent = " " * int(self.INDENT * line.continues)
            text += [(indent + row).rstrip() for row in box.lines]
        return text

    def symbols(self, text: str) -> Box:
        return self.words(self.separator + "    " if text == "; " else text.replace("−", "-"))

    def words(self, text: str) -> Box:
        text = unicodedata.normalize("NFC", text)
        return Box([text], len(text) if text.isascii() else width(text))

    def operator(self, word: str) -> Box:
        return self.words(word)

    def numeral(self, numeral: Numeral) -> Box:
        top = ""
        for negative, digits, radicand in numeral.terms:
            if radicand != 1:
                root = f"√{abs(radicand)}" * (radicand != -1)
                digits = digits * (digits != "1") + "i" * (radicand < 0) + root
            top += ((" - " if negative else " + ") if top else "-" * negative) + digits
        if numeral.denominator > 1:
            top = f"{top if len(numeral.terms) == 1 else f'({top})'}/{numeral.denominator}"
        elif self.lang == "pt":
            top = top.replace(".", ",")
        return Box([top], len(top), 1, numeral.rounded)

    def coefficient(self, content: Box) -> Box:
        return self.parenthesized(content)

    def script(self, mark: str, content: Box) -> Box:
        text, small = content.lines[0], _SCRIPTS[mark]
        text = "".join(map(small.__getitem__, text)) if small.keys() >= set(text) else mark + text
        return Box([text], content.width + len(text) - len(content.lines[0]))

    def ratio(self, top: Box, bottom: Box) -> Box:
        return self.join([self._grouped(top, " /"), Box(["/"], 1), self._grouped(bottom, " /·√")])

    def radical(self, content: Box) -> Box:
        return self.join([Box(["√"], 1), self._grouped(content, " /·√-")])

    def _grouped(self, content: Box, loose: str) -> Box:
        outside = re.sub(r"\([^()]*\)", "", content.lines[0]).removeprefix("√")
        return self.parenthesized(content) if set(outside) & set(loose) else content

    def parenthesized(self, content: Box) -> Box:
        return self.join([Box(["("], 1), content, Box([")"], 1)])

    def join(self, boxes: list[Box]) -> Box:
        """Side by side, centred on one line."""
        if len(boxes) == 1:
            return boxes[0]
        text, size, height, rounded = "", 0.0, 1, False
        for box in boxes:
            text += box.lines[0]
            size += box.width
            rounded |= box.rounded
            if box.height > height:
                height = len(box.lines)
        if height == 1:
            return Box([text], size, 1, rounded)
        rows = zip(*[_padded(box, height) for box in boxes], strict=True)
        return Box(list(map("".join, rows)), size, height, rounded)

    def column_width(self, cells: tuple[Box, ...]) -> float:
        return max([cell.width for cell in cells]) + 3

    def block(self, grid: Grid, columns: list[tuple[Box, ...]], shown: range) -> Box:
        first, last = shown.start == 0, shown.stop == len(columns)
        # Entries that have spaces of their own need a wider gap.
        gap = "   " if " " in "".join([c.lines[0] for j in shown for c in columns[j]]) else "  "
        strips, rule = [], ""
        for j in shown:
            before = " │ " if j in grid.bars else gap * (j > shown.start)
            size = max([cell.width for cell in columns[j]])
            if grid.is_flush_left(j):
                strips.append([before + c.lines[0] + " " * int(size - c.width) for c in columns[j]])
            else:
                strips.append([before + " " * int(size - c.width) + c.lines[0] for c in columns[j]])
            rule += ("─┼─" if j in grid.bars else "─" * len(before)) + "─" * int(size)
        lines = list(map("".join, zip(*strips, strict=True)))
        for i in sorted(grid.rules, reverse=True):
            lines.insert(i, rule)
        if grid.brackets == "→":
            lines.append(rule[1:] + "→")
        height = len(lines)
        opening = _side(_OPENING.get(grid.brackets) if first else ["⋯ "] * 4, height)
        closing = _side(_CLOSING.get(grid.brackets) if last else [" ⋯"] * 4, height)
        lines = list(map("".join, zip(opening, lines, closing, strict=True)))
        return Box(lines, len(opening[0] + rule + closing[0]), height)


TERMINALS = {lang: Terminal(lang) for lang in LANGUAGES}


def _side(pieces: list[str] | None, height: int) -> list[str]:
    if pieces is None:
        return [""] * height
    return pieces[:1] if height == 1 else [pieces[1], *pieces[2:3] * (height - 2), pieces[3]]


def _padded(box: Box, height: int) -> list[str]:
    if box.height == height:
        return box.lines
    above = (height - 1) // 2 - (len(box.lines) - 1) // 2
    blank = [" " * int(box.width)]
    return blank * above + box.lines + blank * (height - above - len(box.lines))
