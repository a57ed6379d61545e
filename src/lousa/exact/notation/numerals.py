"""One number, taken apart for writing: a sum of terms over a denominator."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from lousa.exact.approx import Approx, approximate
from lousa.exact.surd import EXACT_TYPES, Surd, parts
from lousa.text import format_number

_LONGEST_DECIMAL = 10**20
_DIGITS_PER_BIT = math.log10(2)


class Term(NamedTuple):
    """± digits·√radicand, times i if the radicand is negative. `digits` has a decimal point."""

    negative: bool
    digits: str
    radicand: int = 1


class Numeral(NamedTuple):
    terms: list[Term]
    denominator: int = 1
    rounded: bool = False

    @property
    def is_plain(self) -> bool:
        """Whether it is one run of digits, perhaps with a sign."""
        _, digits, radicand = self.terms[0]
        return len(self.terms) == self.denominator == radicand == 1 and "e" not in digits


class Precision(NamedTuple):
    """A number is exact if that takes at most `longest` characters, or else rounded to `digits`."""

    longest: float
    digits: int = 6


# A longer exact number would tell the reader nothing.
ALONE, IN_MATRIX, IN_WIDE_MATRIX, ROUNDED = (
    Precision(56),
    Precision(32),
    Precision(32, 4),
    Precision(0),
)


def numeral(x: Any, decimals: bool, precision: Precision) -> Numeral:
    """With `decimals`, a fraction that has a short finite expansion is written as that."""
    kind = type(x)
    if kind is Fraction or kind is int:
        return of_ratio(x.numerator, x.denominator, decimals, precision)
    if kind is Surd and length(x) <= precision.longest:
        # Real before imaginary; and √5 − 1 rather than −1 + √5.
        ordered = sorted(x.terms.items(), key=lambda term: (term[0] < 0, term[1] < 0, abs(term[0])))
        return Numeral([Term(c < 0, str(abs(c)), r) for r, c in ordered], x.denominator)
    if isinstance(x, np.generic):
        return numeral(x.item(), decimals, precision)
    if kind is float and not math.isfinite(x):
        return Numeral([Term(x < 0, "NaN" if math.isnan(x) else "∞")])
    return _rounded(x, precision.digits)


def of_ratio(top: int, bottom: int, decimals: bool, precision: Precision) -> Numeral:
    size = abs(top)
    is_long = (size.bit_length() + bottom.bit_length()) * _DIGITS_PER_BIT + 1 > precision.longest
    if is_long and (bottom > 1 or size >= 10**6):
        return _rounded(Fraction(top, bottom), precision.digits)
    if decimals and bottom > 1 and _LONGEST_DECIMAL % bottom == 0:
        units, rest = divmod(size, bottom)
        places = str(_LONGEST_DECIMAL + rest * _LONGEST_DECIMAL // bottom)[1:].rstrip("0")
        return Numeral([Term(top < 0, f"{units}.{places}")])
    return Numeral([Term(top < 0, str(size))], bottom)


def is_number(x: Any) -> bool:
    return type(x) in EXACT_TYPES or isinstance(x, Approx | float | complex)


def length(x: Any) -> float:
    """About how many characters the exact form takes, found without writing it."""
    if type(x) not in EXACT_TYPES:
        return 0
    terms, denominator = parts(x)
    bits = denominator.bit_length() + sum([(c * r).bit_length() for r, c in terms.items()])
    return bits * _DIGITS_PER_BIT + 3 * len(terms) - 2


def is_short_decimal(x: Any) -> bool:
    return type(x) is Fraction and _LONGEST_DECIMAL % x.denominator == 0


def wants_decimal(x: Any, decimals: bool) -> bool:
    """Whether a reader would want to see the decimal value beside the exact one."""
    if type(x) is Surd:
        return not x.terms.keys() <= {1, -1} or x.denominator >= 10
    return type(x) is Fraction and x.denominator >= 10 and not (decimals and is_short_decimal(x))


def survives_rounding(x: Any) -> bool:
    return is_short_decimal(x) and Fraction(_rounded(x, ROUNDED.digits).terms[0].digits) == abs(x)


def _rounded(x: Any, digits: int) -> Numeral:
    near = x if type(x) is Approx else approximate(x, 20)
    pairs = (near.re, 1), (near.im, -1)
    terms = [
        Term(part < 0, _decimal(part.copy_abs(), digits), unit) for part, unit in pairs if part
    ]
    return Numeral(terms or [Term(False, "0")], rounded=True)


def _decimal(size: Decimal, digits: int) -> str:
    if abs(size.adjusted()) < 300:
        return format_number(float(size), digits=digits)
    return f"{size:.{digits - 1}e}".replace("+", "")  # No float holds it.
