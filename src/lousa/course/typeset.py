"""The course's values as Portuguese LaTeX and Markdown, for the report and the answer keys."""

from collections.abc import Iterable
from typing import Any

from lousa import exact
from lousa.text import format_number


def ex(value: Any, *, decimals: bool = False) -> str:
    """An exact number, vector or matrix."""
    return exact.latex(value, "pt", decimals=decimals)


def dec(value: Any, digits: int = 4) -> str:
    """A number rounded to significant digits."""
    mantissa, _, exponent = format_number(exact.to_float(value), "pt", digits).partition("e")
    mantissa = mantissa.replace(",", "{,}")
    return rf"{mantissa} \cdot 10^{{{exponent}}}" if exponent else mantissa


def row(vector: Any, digits: int | None = None) -> str:
    """A vector within a line of text: exact, or rounded if `digits` is given."""
    entries = [ex(x) if digits is None else dec(x, digits) for x in vector]
    separator = r";\ " if any("{,}" in entry for entry in entries) else r",\ "
    return rf"\left({separator.join(entries)}\right)"


def linear(coefficients: Any, letter: str, constant: Any = 0) -> str:
    """2β₁ + β₂ − 5, from its coefficients."""
    symbols = [f"{letter}_{j}" for j in range(1, len(coefficients) + 1)]
    terms = [
        ("-" if c < 0 else "+") + ("" if abs(c) == 1 and symbol else ex(abs(c))) + symbol
        for c, symbol in zip([*coefficients, constant], [*symbols, ""], strict=True)
        if c != 0
    ]
    return " ".join(terms).removeprefix("+") or "0"


def display(*formulas: str) -> str:
    """Formulas side by side, on a line of their own."""
    return "\n\n$$\n" + r", \qquad ".join(formulas) + "\n$$\n\n"


def lines(equations: Iterable[str]) -> str:
    """Equations one under another, aligned at their `&`."""
    return display(r"\begin{aligned}" + r" \\ ".join(equations) + r"\end{aligned}")


def table(header: Iterable[Any], rows: Iterable[Iterable[Any]], digits: int = 4) -> str:
    """A Markdown table. Numbers are rounded and set to the right; text is Markdown."""

    def cell(value: Any) -> str:
        return value if isinstance(value, str) else f"${dec(value, digits)}$"

    body = [list(entries) for entries in rows]
    rule = [":--" if isinstance(first, str) and first[0] != "$" else "--:" for first in body[0]]
    written = [list(map(cell, header)), rule, *(list(map(cell, entries)) for entries in body)]
    return "\n\n" + "\n".join(f"| {' | '.join(cells)} |" for cells in written) + "\n\n"
