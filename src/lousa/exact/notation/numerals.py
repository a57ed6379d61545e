"""One number, taken apart for writing: a sign, a sum of terms, and a denominator."""

import math
import re
from fractions import Fraction
from typing import Any, NamedTuple

from lousa.exact.approx import approximate
from lousa.exact.surd import Surd, parts
from lousa.text import format_number

_LONGEST_DECIMAL = 10**8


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
        first = self.terms[0]
        return (
            len(self.terms) == self.denominator == first.radicand == 1 and "e" not in first.digits
        )


def is_exact_number(x: Any) -> bool:
    return type(x) in (Fraction, int, Surd)


def length(x: Any) -> float:
    """About how many characters the exact form takes, found without writing it."""
    if not is_exact_number(x):
        return 0
    terms, denominator = parts(x)
    bits = denominator.bit_length() + sum((c * r).bit_length() for r, c in terms.items())
    return bits * math.log10(2) + 3 * len(terms) - 2


def exact_numeral(x: Any, decimals: bool) -> Numeral:
    """With `decimals`, a fraction that has a short finite expansion is written as that."""
    if type(x) is Surd:
        ordered = sorted(x.terms.items(), key=lambda term: (term[0] < 0, abs(term[0])))
        return Numeral([Term(c < 0, str(abs(c)), r) for r, c in ordered], x.denominator)
    top, bottom = x.as_integer_ratio()
    if decimals and bottom > 1 and _LONGEST_DECIMAL % bottom == 0:
        units, rest = divmod(abs(top), bottom)
        places = str(_LONGEST_DECIMAL + rest * _LONGEST_DECIMAL // bottom)[1:].rstrip("0")
        return Numeral([Term(top < 0, f"{units}.{places}")])
    return Numeral([Term(top < 0, str(abs(top)))], bottom)


def rounded_numeral(x: Any) -> Numeral:
    near = approximate(x, 20)
    terms = []
    for part, radicand in (near.re, 1), (near.im, -1):
        if part:
            size = part.copy_abs()
            digits = format_number(float(size)) if abs(size.adjusted()) < 300 else f"{size:.5e}"
            terms.append(Term(part < 0, re.sub(r"e\+", "e", digits), radicand))
    return Numeral(terms or [Term(False, "0")], rounded=True)


def survives_rounding(x: Any) -> bool:
    return type(x) is not Surd and Fraction(rounded_numeral(x).terms[0].digits) == abs(x)


def wants_decimal(x: Any, decimals: bool) -> bool:
    """Whether a reader would want to see the decimal value beside the exact one."""
    if type(x) is Surd:
        return not x.terms.keys() <= {1, -1} or x.denominator >= 10
    return (
        type(x) is Fraction
        and x.denominator >= 10
        and not (decimals and _LONGEST_DECIMAL % x.denominator == 0)
    )
