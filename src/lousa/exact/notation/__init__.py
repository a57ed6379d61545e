"""Writing numbers, matrices and formulas as text and as LaTeX, in English or Portuguese."""

import math
from collections.abc import Mapping
from typing import Any

from lousa.exact.notation import page, terminal
from lousa.text import Language


def text(
    value: Any,
    lang: Language = "en",
    *,
    decimals: bool = False,
    names: Mapping[str, str] | None = None,
) -> str:
    """A number, an array or a Formula for a terminal. With `decimals`, 19/5 is written 3.8."""
    return "\n".join(terminal.Terminal(lang, names, decimals, terminal.WIDTH).display(value))


def latex(
    value: Any,
    lang: Language = "en",
    *,
    decimals: bool = False,
    names: Mapping[str, str] | None = None,
) -> str:
    """The same for LaTeX's math mode, on one line. A rounded value on its own gets no ≈."""
    typesetter = page.Latex(lang, names, decimals, math.inf)
    return typesetter.inline(typesetter.set(value)).removeprefix(r"\approx").strip()


def displays(
    value: Any,
    lang: Language = "en",
    *,
    decimals: bool = False,
    names: Mapping[str, str] | None = None,
) -> str:
    """The same as Markdown `$$` blocks, in lines that fit an A4 page."""
    typesetter = page.Latex(lang, names, decimals, page.WIDTH)
    return "\n\n".join(f"$$\n{body}\n$$" for body in typesetter.displays(value))
