"""Surds: sums of rational multiples of square roots of square-free integers.

Those roots are linearly independent over the rationals, so each surd has one form and equality
is exact. A negative radicand stands for i times a root. A rational result is a `Fraction`.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import gcd, isqrt
from typing import Any

from lousa.exact.field import FieldElement

type Exact = Fraction | Surd
type Terms = dict[int, int]


class Surd(FieldElement):
    """Σ terms[r]·√r / denominator, never rational. Build one with `exact.sqrt` and arithmetic."""

    __slots__ = ("denominator", "terms")

    def __init__(self, terms: Terms, denominator: int) -> None:
        self.terms, self.denominator = terms, denominator

    def __add__(self, other: Any) -> Any:
        if type(other) not in EXACT_TYPES:
            return float(self) + other if isinstance(other, float) else NotImplemented
        terms, denominator = parts(other)
        common = gcd(denominator, self.denominator)
        mine, theirs = denominator // common, self.denominator // common
        total = {radicand: c * mine for radicand, c in self.terms.items()}
        for radicand, c in terms.items():
            total[radicand] = total.get(radicand, 0) + c * theirs
        return surd(total, self.denominator * mine)

    def __mul__(self, other: Any) -> Any:
        if type(other) not in EXACT_TYPES:
            return float(self) * other if isinstance(other, float) else NotImplemented
        terms, denominator = parts(other)
        total: Terms = {}
        for r, a in self.terms.items():
            for s, b in terms.items():
                outside, radicand = _times(r, s)
                total[radicand] = total.get(radicand, 0) + a * b * outside
        return surd(total, self.denominator * denominator)

    def __neg__(self) -> "Surd":
        return Surd({radicand: -c for radicand, c in self.terms.items()}, self.denominator)

    def __truediv__(self, other: Any) -> Any:
        return self * (Fraction(1) / other)

    def reciprocal(self) -> Any:
        """1/x = x̄/(x·x̄), and x·x̄ has one root fewer than x."""
        mirrored = self.flipped(generator(self.terms))
        return mirrored / (self * mirrored)

    def flipped(self, p: int) -> "Surd":
        """The image under √p → −√p."""
        return Surd({r: -c if has(r, p) else c for r, c in self.terms.items()}, self.denominator)

    def conjugate(self) -> "Surd":
        return self.flipped(-1)

    @property
    def real(self) -> Exact:
        return surd({r: c for r, c in self.terms.items() if r > 0}, self.denominator)

    @property
    def imag(self) -> Exact:
        return surd({-r: c for r, c in self.terms.items() if r < 0}, self.denominator)

    def nearby(self, bits: int) -> tuple[int, int]:
        """A numerator and a denominator with `bits` correct bits, however the terms cancel."""
        if min(self.terms) < 0:
            raise TypeError(f"{self} is not a real number")
        error = sum(map(abs, self.terms.values()))
        shift = bits + 16
        while True:
            scaled = sum(c * isqrt(r << 2 * shift) for r, c in self.terms.items())
            if abs(scaled) > error << bits:
                return scaled, self.denominator << shift
            shift *= 2

    def is_negative(self) -> bool:
        return self.nearby(1)[0] < 0

    def __float__(self) -> float:
        numerator, denominator = self.nearby(64)
        return numerator / denominator

    def __complex__(self) -> complex:
        return complex(float(self.real), float(self.imag))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Surd):
            return False if type(other) in EXACT_TYPES else NotImplemented
        return self.denominator == other.denominator and self.terms == other.terms

    def __hash__(self) -> int:
        return hash((frozenset(self.terms.items()), self.denominator))

    def __repr__(self) -> str:
        """A Python expression, which `to_exact` reads back if it is real."""
        terms = (f"{c:+}" + f"*sqrt({r})" * (r != 1) for r, c in sorted(self.terms.items()))
        top = "".join(terms).replace("+1*", "+").replace("-1*", "-").removeprefix("+")
        if self.denominator == 1:
            return top
        return f"({top})/{self.denominator}" if len(self.terms) > 1 else f"{top}/{self.denominator}"


EXACT_TYPES = {int, Fraction, Surd}


def surd(terms: Terms, denominator: int = 1) -> Exact:
    """Σ terms[r]·√r / denominator in lowest terms, for square-free r and a positive denominator."""
    common = gcd(denominator, *terms.values())
    terms = {radicand: c // common for radicand, c in terms.items() if c}
    if len(terms) == (1 in terms):
        return Fraction(terms.get(1, 0), denominator // common)
    return Surd(terms, denominator // common)


def parts(x: Exact | int) -> tuple[Terms, int]:
    """The terms and the denominator of a surd or of a rational."""
    return x.terms if type(x) is Surd else {1: x.numerator}, x.denominator  # type: ignore[union-attr]


def generator(radicands: Iterable[int]) -> int:
    """A p ≠ 1 that acts as a prime here: each radicand is a multiple of p or coprime to it."""
    p = 0
    for radicand in radicands:
        if radicand < 0:
            return -1
        if gcd(p, radicand) > 1:
            p = gcd(p, radicand)
    return p


def has(radicand: int, p: int) -> bool:
    """Whether √p is a factor of √radicand."""
    return radicand < 0 if p == -1 else radicand % p == 0


def field_basis(values: Iterable[Exact | int], limit: int) -> set[int]:
    """The radicands that sums and products of `values` can hold. It stops once past `limit`."""
    basis = {1}
    for radicand in {r for x in values if isinstance(x, Surd) for r in x.terms}:
        if radicand not in basis and len(basis) <= limit:
            basis |= {_times(radicand, other)[1] for other in basis}
    return basis


def _times(r: int, s: int) -> tuple[int, int]:
    """(c, t) with √r·√s = c√t."""
    common = gcd(r, s)
    return -common if r < 0 and s < 0 else common, r // common * (s // common)
