"""Numbers that have left the field of surds, carried with many digits and shown with ≈.

A sum that cancels half of the digits is taken for zero. Elimination can then find the null space
of A − λI for an approximate λ, and no rounding noise reaches the page.
"""

import math
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from functools import cache
from typing import Any

from lousa.exact.field import FieldElement
from lousa.exact.surd import EXACT_TYPES, Exact, Surd

DIGITS = 80
_ZERO = Decimal(0)

type Number = Exact | Approx


class Approx(FieldElement):
    """re + i·im, rounded as `context` says. A result has the digits of its poorer operand."""

    __slots__ = ("context", "im", "re")

    def __init__(self, re: Decimal, im: Decimal, context: Context) -> None:
        self.re, self.im, self.context = re, im, context

    def __add__(self, other: Any) -> Any:
        if (pair := self._meet(other)) is None:
            return NotImplemented
        other, context = pair
        im = _add(self.im, other.im, context) if other.im else self.im
        return Approx(_add(self.re, other.re, context), im, context)

    def __mul__(self, other: Any) -> Any:
        if (pair := self._meet(other)) is None:
            return NotImplemented
        other, context = pair
        times, a, b, c, d = context.multiply, self.re, self.im, other.re, other.im
        if not d:
            return Approx(times(a, c), b and times(b, c), context)
        re = _add(times(a, c), times(b, d).copy_negate(), context)
        return Approx(re, _add(times(a, d), times(b, c), context), context)

    def __neg__(self) -> "Approx":
        return Approx(self.re.copy_negate(), self.im and self.im.copy_negate(), self.context)

    def __truediv__(self, other: Any) -> Any:
        return self * (other.reciprocal() if type(other) is Approx else Fraction(1) / other)

    def reciprocal(self) -> "Approx":
        context = self.context
        square = context.fma(self.re, self.re, context.multiply(self.im, self.im))
        im = context.divide(self.im.copy_negate(), square)
        return Approx(context.divide(self.re, square), im, context)

    def conjugate(self) -> "Approx":
        return Approx(self.re, self.im.copy_negate(), self.context)

    @property
    def real(self) -> "Approx":
        return Approx(self.re, _ZERO, self.context)

    @property
    def imag(self) -> "Approx":
        return Approx(self.im, _ZERO, self.context)

    @property
    def digits(self) -> int:
        return self.context.prec

    @property
    def log10(self) -> float:
        """Of the larger part's size: the order of magnitude, at any exponent."""
        size = max(self.re.copy_abs(), self.im.copy_abs())
        if not size:
            return -math.inf
        return size.adjusted() + math.log10(_context(8).scaleb(size, -size.adjusted()))

    def cleaned(self, digits: int) -> "Approx":
        """Rounded to `digits`, without a part that is only noise beside the other."""
        context, noise = _context(digits), self.log10 - digits // 2
        re, im = (context.plus(x) if x.adjusted() > noise else _ZERO for x in (self.re, self.im))
        return Approx(re, im, context)

    def is_negative(self) -> bool:
        if self.im:
            raise TypeError(f"{self} is not a real number")
        return self.re < 0

    def __bool__(self) -> bool:
        return bool(self.re or self.im)

    def __eq__(self, other: object) -> bool:
        if type(other) is int and other == 0:
            return not self
        return NotImplemented if self._meet(other) is None else not self - other

    def __repr__(self) -> str:
        return f"Approx({self.re:.17g}, {self.im:.17g})"

    def _meet(self, other: Any) -> "tuple[Approx, Context] | None":
        if type(other) is Approx:
            return other, other.context if other.context.prec < self.context.prec else self.context
        if type(other) in EXACT_TYPES:
            return approximate(other, self.digits), self.context
        return None


def approximate(x: Number | complex, digits: int = DIGITS) -> Approx:
    context = _context(digits)
    if type(x) is Approx:
        return Approx(context.plus(x.re), context.plus(x.im), context)
    return Approx(_decimal(x.real, context), _decimal(x.imag, context), context)


def _decimal(x: Any, context: Context) -> Decimal:
    if isinstance(x, float):
        return context.create_decimal_from_float(x)
    numerator, denominator = x.nearby(4 * context.prec) if type(x) is Surd else x.as_integer_ratio()
    return context.divide(numerator, denominator)


def _add(a: Decimal, b: Decimal, context: Context) -> Decimal:
    total = context.add(a, b)
    return _ZERO if a and total.adjusted() < a.adjusted() - context.prec // 2 else total


@cache
def _context(digits: int) -> Context:
    return Context(prec=digits, Emin=MIN_EMIN, Emax=MAX_EMAX)
