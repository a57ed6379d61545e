"""Formulas as LaTeX. Widths are estimated, in digits, so that displays fit an A4 page."""

import re
from typing import Any

from lousa.exact.notation.boxes import Box, Line
from lousa.exact.notation.formula import Grid
from lousa.exact.notation.numerals import Numeral, Term
from lousa.exact.notation.tex import escape, mathematics
from lousa.exact.notation.typesetter import Typesetter
from lousa.text import Message

# A text width of 15 cm holds 78 digits at 11 pt.
WIDTH = 76
# A display cannot break across pages, so a long one is split after about this many rows.
_TALLEST = 14
_SMALL = 0.8
_WIDTHS = {"; ": 5, " → ": 4.5, " ← ": 3.3, " · ": 1.6, "≈ ": 2.7, "✓": 2, " ": 0.6}
_BRACKETS = {"[]": (r"\left[", r"\right]"), "||": (r"\left\vert", r"\right\vert")}


class Latex(Typesetter):
    INDENT = 2

    def displays(self, *values: Any) -> list[str]:
        """The formulas one under another, as the bodies of as few displays as will do."""
        groups: list[list[tuple[Line, Box]]] = []
        for line in (line for value in values for line in self.lines(value)):
            box = self.join(line.boxes)
            if not groups or sum(b.height for _, b in groups[-1]) + box.height > _TALLEST:
                groups.append([])
            groups[-1].append((line, box))
        return [_aligned(group) for group in groups]

    def sentence(self, message: Message, words: Any = escape) -> str:
        """Prose with inline mathematics; `words` escapes the rest."""
        return "".join(
            words(piece) if isinstance(piece, str) else f"${self.inline(piece)}$"
            for piece in self.pieces(message)
        )

    def inline(self, boxes: list[Box]) -> str:
        return _tidy(self.join(boxes))

    def symbols(self, text: str) -> Box:
        if text == "; ":
            return Box([self.separator + r" \qquad "], _WIDTHS[text])
        if len(text) > 1 and text[-1] == " ":  # LaTeX spaces a sign or a relation by itself.
            return Box([f" {mathematics(text.strip())} "], _WIDTHS.get(text, 2.7))
        size = _WIDTHS.get(text) or sum(
            1.5 if c.isupper() else 1.05 - 0.3 * (c in "(),") for c in text
        )
        return Box([mathematics(text)], size)

    def words(self, text: str) -> Box:
        return Box([rf"\text{{{escape(text)}}}" * bool(text)], len(text))

    def operator(self, word: str) -> Box:
        return Box([rf"\mathrm{{{mathematics(word)}}}"], len(word))

    def numeral(self, numeral: Numeral) -> Box:
        terms, sign = numeral.terms, []
        if numeral.denominator > 1 and all(term.negative for term in terms):
            terms, sign = [term._replace(negative=False) for term in terms], [Box(["-"], 1.6)]
        boxes = [Box(["-"], 1.6)] * terms[0].negative + [self._term(terms[0])]
        for term in terms[1:]:
            boxes += [self.symbols(" − " if term.negative else " + "), self._term(term)]
        if numeral.denominator == 1:
            return self.join(boxes)
        bottom = Box([str(numeral.denominator)], len(str(numeral.denominator)))
        return self.join([*sign, self.ratio(self.join(boxes), bottom)])

    def _term(self, term: Term) -> Box:
        digits, _, exponent = term.digits.partition("e")
        source, size = digits.replace(".", "{,}") if self.lang == "pt" else digits, len(digits)
        if exponent:
            source, size = rf"{source} \times 10^{{{exponent}}}", size + 5 + len(exponent)
        if term.radicand != 1 and source == "1":
            source, size = "", 0
        if term.radicand < 0:
            source, size = source + "i", size + 1
        if (radicand := abs(term.radicand)) > 1:
            source, size = rf"{source}\sqrt{{{radicand}}}", size + 2 + len(str(radicand))
        return Box([source], size)

    def factor(self, content: Box) -> Box:
        return content

    def script(self, mark: str, content: Box) -> Box:
        return Box([f"{mark}{{{content.lines[0].strip()}}}"], _SMALL * content.width)

    def ratio(self, top: Box, bottom: Box) -> Box:
        source = rf"\frac{{{top.lines[0]}}}{{{bottom.lines[0]}}}"
        return Box(
            [source], max(top.width, bottom.width) + 0.5, 1.5, rounded=top.rounded or bottom.rounded
        )

    def radical(self, content: Box) -> Box:
        return Box(
            [rf"\sqrt{{{content.lines[0]}}}"],
            content.width + 2,
            content.height,
            rounded=content.rounded,
        )

    def parenthesized(self, content: Box) -> Box:
        form = r"\left({}\right)" if content.height > 1 else "({})"
        return Box(
            [form.format(content.lines[0])],
            content.width + 2 * content.height,
            content.height,
            rounded=content.rounded,
        )

    def join(self, boxes: list[Box]) -> Box:
        source = ""
        for box in boxes:
            text = box.lines[0]
            # y_A with an index would be a double subscript.
            if text[:1] in ("_", "^") and re.search(
                rf"\{text[0]}\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}}$", source
            ):
                source += "{}"
            source += text
        return Box(
            [source],
            sum(box.width for box in boxes),
            max((box.height for box in boxes), default=1),
            rounded=any(box.rounded for box in boxes),
        )

    def column_width(self, cells: list[Box]) -> float:
        # An array sets a fraction in smaller digits.
        return 2 + max(
            cell.width * (0.87 if re.fullmatch(r"-?\\frac\S*", cell.lines[0]) else 1)
            for cell in cells
        )

    def block(self, grid: Grid, cells: list[list[Box]], columns: range) -> Box:
        form, body, height = "", "", 0.0
        for j in columns:
            form += "|" * (j in grid.bars) + "rl"[grid.align[min(j, len(grid.align) - 1)] == "<"]
        # Fractions in adjacent rows would touch.
        roomy = any(row[j].height > 1 for row in cells for j in columns)
        for i, row in enumerate(cells):
            if i:
                body += r" \\[5pt] " if roomy else r" \\ "
            if i in grid.rules:
                body += r"\hline " + r"\vphantom{\Big(}" * (roomy or r"\sqrt" in row[-1].lines[0])
            body += " & ".join(_tidy(row[j]) for j in columns)
            height += 1.4 if roomy else 1
        first, last = columns.start == 0, columns.stop == len(cells[0])
        opening, closing = _BRACKETS.get(grid.brackets, ("", ""))
        if grid.brackets == "→":
            opening, closing = r"\underrightarrow{", "}"
        if not first:
            opening = r"\cdots" + r"\left." * bool(opening)
        if not last:
            closing = r"\right." * bool(closing) + r"\cdots "
        source = rf"{opening}\begin{{array}}{{{form}}} {body} \end{{array}}{closing}"
        size = sum(self.column_width([row[j] for row in cells]) for j in columns)
        size += 3 * bool(grid.brackets) + 3 * (2 - first - last)
        return Box([source + " "], size, height)


def _tidy(box: Box) -> str:
    """A bracket at the start of a row would be read as the option of the \\\\ before it."""
    source = re.sub(" +", " ", box.lines[0]).strip()
    return "{}" + source if source.startswith("[") else source


def _aligned(group: list[tuple[Line, Box]]) -> str:
    if len(group) == 1:
        return _tidy(group[0][1])
    rows = ("& " + r"\quad " * line.continues + _tidy(box) for line, box in group)
    between = r" \\[5pt] " if any(box.height > 1 for _, box in group) else r" \\ "
    return rf"\begin{{aligned}} {between.join(rows)} \end{{aligned}}"
