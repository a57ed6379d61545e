"""Writing numbers, matrices and formulas as text and as LaTeX, in English or Portuguese."""

import math
from collections.abc import Mapping
from typing import Any

from lousa.exact.notation import page, terminal
from lousa.exact.notation.typesetter import Typesetter
from lousa.text import Language

type Names = Mapping[str, str] | None


def text(value: Any, lang: Language = "en", *, decimals: bool = False, names: Names = None) -> str:
    """A number, an array or a Formula for a terminal. With `decimals`, 19/5 is written 3.8."""
    medium = terminal.TERMINALS[lang]
    lines = Typesetter(medium, names, decimals, terminal.WIDTH).lines(value)
    return "\n".join(medium.written(lines))


def latex(value: Any, lang: Language = "en", *, decimals: bool = False, names: Names = None) -> str:
    """The same for LaTeX's math mode, on one line. A rounded value on its own gets no ≈."""
    line = Typesetter(page.PAGES[lang], names, decimals, math.inf).line(value)
    return page.tidy(line).removeprefix(r"\approx ")


def displays(
    value: Any, lang: Language = "en", *, decimals: bool = False, names: Names = None
) -> str:
    """The same as Markdown `$$` blocks, in lines that fit an A4 page."""
    medium = page.PAGES[lang]
    lines = Typesetter(medium, names, decimals, page.WIDTH).lines(value)
    return "\n\n".join(f"$$\n{body}\n$$" for body in medium.written(lines))
