"""Splitting off the linear and quadratic factors of a monic polynomial with whole coefficients.

Its roots are algebraic integers, so a rational root is whole, and so are the sum and the product
of a conjugate pair. Approximate roots propose such factors, and exact division confirms them.
"""

import math
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from lousa.exact.approx import DIGITS, Approx, approximate
from lousa.exact.polynomial import Polynomial
from lousa.exact.radicals import exact_sqrt
from lousa.exact.roots import approximate_roots
from lousa.exact.surd import Surd, generator, has, parts
from lousa.exact.vectors import ONE


class Factor(NamedTuple):
    """A monic factor without repeated roots. Its `roots` are all exact or all approximate."""

    polynomial: Polynomial
    multiplicity: int
    roots: list[Any]

    @property
    def is_exact(self) -> bool:
        return not isinstance(self.roots[0], Approx)


def factorize(p: Polynomial, guesses: Iterable[Any] = ()) -> list[Factor]:
    """Coprime factors of p. A right guess at a root saves the search for it."""
    factors = []
    for guess in dict.fromkeys([0, *guesses]):
        multiplicity = 0
        while p(guess) == 0:
            p, multiplicity = p // _linear(guess), multiplicity + 1
        if multiplicity:
            factors.append(Factor(_linear(guess), multiplicity, [guess]))
    if p.degree > 0:
        for part, multiplicity in p.square_free_factors():
            factors += [Factor(f, multiplicity, roots) for f, roots in _split(part)]
    return factors


def _split(p: Polynomial) -> Iterator[tuple[Polynomial, list[Any]]]:
    """The factors of a square-free p, with their roots."""
    roots: list[Approx] = []
    if p.degree > 2:
        roots = _roots_to_recognize(p)
        for candidate in _candidates(p, roots):
            quotient, remainder = divmod(p, candidate)
            if quotient.degree > 0 and not remainder.coefficients:
                yield from _split(candidate)
                p = quotient
    if p.degree == 1:
        yield p, [-p.coefficients[1]]
    elif p.degree == 2 and (pair := _quadratic_roots(p)):
        # Like a person, write (λ − 1)(λ − 2), but leave λ² − 2 whole.
        if parts(pair[0])[0].keys() <= {1, *_radicands(p)}:
            yield from ((_linear(root), [root]) for root in pair)
        else:
            yield p, pair
    else:
        yield p, roots if len(roots) == p.degree else approximate_roots(p, DIGITS)


def _quadratic_roots(p: Polynomial) -> list[Any]:
    _, b, c = p.coefficients
    root = exact_sqrt(ONE * b * b - 4 * c)
    return [] if root is None else [(root - b) / 2, (-root - b) / 2]


def _roots_to_recognize(p: Polynomial) -> list[Approx]:
    """With the digits to tell whether a product of two roots is whole."""
    size = max(approximate(c).log10 / k for k, c in enumerate(p.coefficients) if k)
    return approximate_roots(p, max(DIGITS, 4 * math.ceil(size) + 30))


def _candidates(p: Polynomial, roots: list[Approx]) -> Iterator[Polynomial]:
    """Likely factors. If p has surds, the conjugate of a root is a root of a conjugate of p."""
    singles = [_nearest_integer(z) for z in roots]
    yield from (_linear(n) for n in singles if n is not None)
    others = [z for z, n in zip(roots, singles, strict=True) if n is None]
    mirrored = [z for q in _conjugates(p) - {p} for z in _roots_to_recognize(q)]
    for i, z in enumerate(others):
        for w in others[:i] + mirrored:
            if (total := _nearest_integer(z + w)) is None:
                continue
            if (times := _nearest_integer(z * w)) is not None:
                yield (quadratic := Polynomial((1, -total, times)))
                if mirrored:
                    yield from map(_linear, _quadratic_roots(quadratic))


def _nearest_integer(z: Approx) -> int | None:
    n = round(z.re)
    return n if (z - n).log10 < -12 else None


def _conjugates(p: Polynomial) -> set[Polynomial]:
    """p under every change of sign of its square roots."""
    found, radicands = {p}, _radicands(p)
    while radicands:
        g = generator(radicands)
        found |= {
            Polynomial(tuple(c.flipped(g) if isinstance(c, Surd) else c for c in q.coefficients))
            for q in found
        }
        radicands = {r // g if has(r, g) else r for r in radicands} - {1}
    return found


def _radicands(p: Polynomial) -> set[int]:
    return {r for c in p.coefficients for r in parts(c)[0]} - {1}


def _linear(root: Any) -> Polynomial:
    return Polynomial((1, -root))
