"""Square roots: exact when they are surds, and approximate when they leave that field."""

from fractions import Fraction
from math import lcm

from lousa.exact.approx import Approx, Number, approximate
from lousa.exact.integers import split_square
from lousa.exact.surd import Exact, Surd, generator, parts, surd


def sqrt(x: Number | int) -> Number:
    """The square root of a real number; that of a negative one is imaginary."""
    if not isinstance(x, Approx) and (root := exact_sqrt(x)) is not None:
        return root
    size = abs(x if isinstance(x, Approx) else approximate(x))
    rounded = Approx(size.context.sqrt(size.re), size.im, size.context)
    return rounded * surd({-1: 1}) if x < 0 else rounded


def exact_sqrt(x: Exact | int) -> Exact | None:
    """√x as a surd, such as √(3 + 2√2) = 1 + √2; None if it is none, or too long to factor."""
    if x < 0:
        root = exact_sqrt(-x)
        return None if root is None else root * surd({-1: 1})
    if isinstance(x, Surd):
        return _denested(x)
    if x == 0:
        return Fraction(0)
    top, bottom = split_square(x.numerator), split_square(x.denominator)
    if top is None or bottom is None:
        return None
    return surd({top[1] * bottom[1]: top[0]}, bottom[0] * bottom[1])


def _denested(x: Surd) -> Exact | None:
    """With x = a + b√p and n = √(a² − b²p) free of √p: √x = r + b√p/(2r), for r² = (a + n)/2."""
    p = generator(x.terms)
    mirrored = x.flipped(p)
    n = None if mirrored < 0 else exact_sqrt(x * mirrored)
    other_roots = lcm(*x.terms) // p
    if n is None or any(other_roots % radicand for radicand in parts(n)[0]):
        return None
    a = (x + mirrored) / 2
    r = exact_sqrt((a + n) / 2)
    return None if r is None else r + (x - a) / (2 * r)
