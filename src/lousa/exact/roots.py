"""All roots of a polynomial to any number of digits, and intervals that isolate the real ones."""

import cmath
import math
from fractions import Fraction
from itertools import count

from lousa.exact.approx import Approx, approximate
from lousa.exact.polynomial import Polynomial

_GUARD_DIGITS = 10


def approximate_roots(p: Polynomial, digits: int) -> list[Approx]:
    """Each root to `digits` digits. p is monic, with no repeated root and none at zero."""
    roots, allowance = _starting_points(p), _GUARD_DIGITS
    while True:
        # An Approx resolves cancellation only to half of its digits.
        working = 2 * (digits + allowance + _GUARD_DIGITS)
        rounded = Polynomial(tuple(approximate(c, working) for c in p.coefficients))
        roots = _aberth(rounded, [approximate(z, working) for z in roots])
        lost = _digits_lost(rounded, roots)
        if lost <= allowance:
            return [z.cleaned(digits) for z in roots]
        allowance = math.ceil(2 * lost)


def isolating_interval(root: Approx, others: list[Approx]) -> tuple[Fraction, Fraction]:
    """The widest of [n, n + 1]/10ᵏ that holds the real `root` and none of the `others`."""
    for places in count():
        cell = _cell(root, places)
        if all(_cell(other, places) != cell for other in others):
            break
    return Fraction(cell, 10**places), Fraction(cell + 1, 10**places)


def _cell(x: Approx, places: int) -> int:
    return math.floor(x.context.scaleb(x.re, places))


def _starting_points(p: Polynomial) -> list[Approx]:
    """Points on the circles that Newton's polygon gives for the roots' sizes (Bini, 1996)."""
    heights = [approximate(c).log10 for c in p.coefficients]
    points, start = [], 0
    while start < p.degree:
        slope, end = max(
            ((heights[k] - heights[start]) / (k - start), k) for k in range(start + 1, len(heights))
        )
        for k in range(start, end):
            # The offset keeps the points off the real axis, which they could never leave.
            angle = math.tau * k / (end - start) + 0.7 + start
            point = approximate(cmath.rect(10 ** (slope % 1), angle))
            points.append(point * Fraction(10) ** math.floor(slope))
        start = end
    return points


def _aberth(p: Polynomial, roots: list[Approx]) -> list[Approx]:
    """Aberth's iteration (1973): Newton's step on each root, repelled by the others."""
    derivative, heights = p.derivative(), [c.log10 for c in p.coefficients]
    resolved = roots[0].digits // 2 - 3
    unsettled = set(range(len(roots)))
    while unsettled:
        for i in sorted(unsettled):
            z, value = roots[i], p(roots[i])
            if value.log10 < _largest_term(heights, z) - resolved:
                unsettled.remove(i)
                continue
            slope = derivative(z) / value
            for other in roots[:i] + roots[i + 1 :]:
                slope += (other - z).reciprocal()
            roots[i] = z - slope.reciprocal()
    return roots


def _largest_term(heights: list[float], z: Approx) -> float:
    """log₁₀ of the largest term of p(z), given those of the coefficients."""
    size = z.log10
    return max(height + k * size for k, height in enumerate(reversed(heights)))


def _digits_lost(p: Polynomial, roots: list[Approx]) -> float:
    """log₁₀ of the worst root's condition number, Σ|cₖzᵏ| / |z·p′(z)|."""
    heights = [c.log10 for c in p.coefficients]
    return max(
        _largest_term(heights, z) - z.log10 - sum((z - w).log10 for w in roots if w is not z)
        for z in roots
    )
