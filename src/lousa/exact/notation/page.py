"""Formulas as LaTeX. Widths are estimated, in digits, so that displays fit an A4 page."""

import re
from dataclasses import replace

from lousa.exact.notation.boxes import Box, Line
from lousa.exact.notation.formula import Grid
from lousa.exact.notation.medium import Medium
from lousa.exact.notation.numerals import Numeral, Term
from lousa.exact.notation.tex import escape, mathematics
from lousa.text import LANGUAGES

# A text width of 15 cm holds 78 digits at 11 pt.
WIDTH = 76
# A display cannot break across pages, so a long one is split after about this many rows.
_TALLEST = 12
# The size of an index, and of the digits of a fraction within an array.
_SMALL = 0.82
_SPACED_WIDTHS = {"; ": 5, " → ": 4.5, " ← ": 3.3, " ↔ ": 3.3, " ⇒ ": 3.3, " · ": 1.6}
_LETTER_WIDTHS = {"(": 0.8, ")": 0.8, ",": 0.9, " ": 0.6, "−": 1.6, "✓": 1.8, "…": 2.7, "\u0302": 0}
_BRACKETS = {
    "[]": (r"\left[", r"\right]"),
    "||": (r"\left\vert", r"\right\vert "),
    "→": (r"\underrightarrow{", "}"),
}
_ENDS_WITH = {mark: re.compile(rf"\{mark}\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}}$") for mark in "_^"}


class Page(Medium):
    INDENT = 2

    def written(self, lines: list[Line]) -> list[str]:
        """The bodies of as few displays as will do."""
        groups: list[list[Box]] = []
        for line in lines:
            box = self.join([Box([r"\quad "], 2)] * line.continues + line.boxes)
            if not groups or sum(earlier.height for earlier in groups[-1]) + box.height > _TALLEST:
                groups.append([])
            groups[-1].append(box)
        return [_aligned(group) for group in groups]

    def symbols(self, text: str) -> Box:
        if len(text) > 1 and text[-1] == " ":  # LaTeX spaces a sign or a relation by itself.
            gaps = {"; ": self.separator + r" \qquad", "  ": r"\quad"}
            source = gaps.get(text) or mathematics(text.strip())
            return Box([f" {source} "], _SPACED_WIDTHS.get(text, 2.7))
        size = sum(_LETTER_WIDTHS.get(c, 1.55 if c.isupper() else 1.1) for c in text)
        return Box([mathematics(text)], size)

    def words(self, text: str) -> Box:
        return Box([rf"\text{{{escape(text)}}}" * bool(text)], len(text))

    def operator(self, word: str) -> Box:
        return Box([rf"\mathrm{{{mathematics(word)}}}"], 1.1 * len(word))

    def numeral(self, numeral: Numeral) -> Box:
        terms, minus = numeral.terms, [self.symbols("−")]
        outside = numeral.denominator > 1 and all(term.negative for term in terms)
        boxes = minus * (terms[0].negative and not outside) + [self._term(terms[0])]
        for term in terms[1:]:
            boxes += [self.symbols(" − " if term.negative != outside else " + "), self._term(term)]
        if numeral.denominator == 1:
            return replace(self.join(boxes), rounded=numeral.rounded)
        bottom = self._term(Term(False, str(numeral.denominator)))
        return self.join(minus * outside + [self.ratio(self.join(boxes), bottom)])

    def _term(self, term: Term) -> Box:
        digits, _, exponent = term.digits.partition("e")
        source, size = digits.replace("∞", r"\infty "), len(digits) - 0.4 * ("." in digits)
        if self.lang == "pt":
            source = source.replace(".", "{,}")
        if exponent:
            source, size = rf"{source} \times 10^{{{exponent}}}", size + 5 + len(exponent)
        if term.radicand != 1 and source == "1":
            source, size = "", 0
        if term.radicand < 0:
            source, size = source + "i", size + 1
        box = Box([source], size)
        if (radicand := abs(term.radicand)) == 1:
            return box
        return self.join([box, self.radical(self._term(Term(False, str(radicand))))])

    def coefficient(self, content: Box) -> Box:
        return content

    def script(self, mark: str, content: Box) -> Box:
        return Box([f"{mark}{{{tidy(content)}}}"], _SMALL * content.width)

    def ratio(self, top: Box, bottom: Box) -> Box:
        source = rf"\frac{{{tidy(top)}}}{{{tidy(bottom)}}}"
        size = max(top.width, bottom.width) + 0.5
        return Box([source], size, 1.5, top.rounded or bottom.rounded)

    def radical(self, content: Box) -> Box:
        source = rf"\sqrt{{{tidy(content)}}}"
        return Box([source], content.width + 1.8, content.height, content.rounded)

    def parenthesized(self, content: Box) -> Box:
        source = (r"\left({}\right)" if content.height > 1 else "({})").format(tidy(content))
        return Box([source], content.width + 2 * content.height, content.height, content.rounded)

    def join(self, boxes: list[Box]) -> Box:
        source = ""
        for box in boxes:
            # A name such as y_A with an index would be a double subscript.
            clashes = _ENDS_WITH.get(box.lines[0][:1])
            source += "{}" * bool(clashes and clashes.search(source[-40:])) + box.lines[0]
        height = max((box.height for box in boxes), default=1)
        return Box([source], sum(box.width for box in boxes), height, any(b.rounded for b in boxes))

    def column_width(self, cells: tuple[Box, ...]) -> float:
        return 1.85 + max(
            c.width * _SMALL + 0.5 if c.lines[0].startswith((r"\frac", r"-\frac")) else c.width
            for c in cells
        )

    def block(self, grid: Grid, columns: list[tuple[Box, ...]], shown: range) -> Box:
        form = "".join("|" * (j in grid.bars) + "rl"[grid.is_flush_left(j)] for j in shown)
        # Fractions in adjacent rows would touch.
        roomy = any(cell.height > 1 for j in shown for cell in columns[j])
        rows = [
            (r"\hline " + r"\vphantom{\Big(}" * roomy) * (i in grid.rules)
            + " & ".join(map(tidy, row))
            for i, row in enumerate(zip(*columns[shown.start : shown.stop], strict=True))
        ]
        opening, closing = _BRACKETS.get(grid.brackets, ("", ""))
        size = sum(self.column_width(columns[j]) for j in shown) + 2.6 * (opening[1:2] == "l")
        if shown.start > 0:
            opening, size = r"\cdots" + r"\left." * bool(opening), size + 2
        if shown.stop < len(columns):
            closing, size = r"\right." * bool(closing) + r"\cdots ", size + 2
        source = (
            rf"{opening}\begin{{array}}{{{form}}} {_stacked(rows, roomy)} \end{{array}}{closing}"
        )
        return Box([source], size, len(rows) * (1.4 if roomy else 1))


PAGES = {lang: Page(lang) for lang in LANGUAGES}


def tidy(box: Box) -> str:
    """A bracket at the start of a row would be read as an option of the line break before it."""
    source = " ".join(box.lines[0].split())
    return "{}" + source if source.startswith("[") else source


def _stacked(rows: list[str], roomy: bool) -> str:
    return (r" \\[5pt] " if roomy else r" \\ ").join(rows)


def _aligned(group: list[Box]) -> str:
    if len(group) == 1:
        return tidy(group[0])
    rows = _stacked(["& " + tidy(box) for box in group], any(box.height > 1 for box in group))
    return rf"\begin{{aligned}} {rows} \end{{aligned}}"
