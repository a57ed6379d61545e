"""Printing floating-point numbers. Portuguese takes the decimal comma."""

import math
import re
from typing import Literal

type Language = Literal["en", "pt"]
LANGUAGES: tuple[Language, ...] = ("en", "pt")


def localize(digits: str, lang: Language) -> str:
    """A number as Python prints it, with the language's decimal mark and a bare exponent."""
    digits = re.sub(r"e\+?(-?)0*(?=\d)", r"e\1", digits)
    return digits.replace(".", ",") if lang == "pt" else digits


def format_number(value: float, lang: Language = "en", digits: int = 6) -> str:
    """`value` to `digits` significant digits; the whole part of an everyday number is kept."""
    value = float(value) + 0.0  # Adding zero turns -0.0 into 0.0.
    if 10 ** (digits - 1) <= abs(value) < 1e12:
        return f"{value:.0f}"
    return localize(f"{value:.{digits}g}", lang)


def format_bound(residual: float) -> str:
    """The least power of ten at or above a residual, whose own digits vary with the BLAS."""
    if residual == 0 or not math.isfinite(residual):
        return format_number(residual)
    return f"≤ 1e{math.ceil(math.log10(abs(residual)))}"
