"""All roots of a polynomial to any number of digits, and intervals that isolate the real ones."""

import cmath
import math
from fractions import Fraction
from itertools import accumulate, combinations, count

from lousa.exact.approx import Approx, approximate
from lousa.exact.polynomial import Polynomial

_FIRST_DIGITS = 40
_GUARD_DIGITS = 10
_SWEEPS_BEFORE_ZOOMING = 8


def approximate_roots(p: Polynomial, digits: int) -> list[Approx]:
    """Each root to at least `digits` digits. p is monic, with no root repeated or at zero."""
    roots = _starting_points([approximate(c).log10 for c in p.coefficients])
    working = _FIRST_DIGITS
    while True:
        # An Approx resolves cancellation only to half of its digits.
        rounded = Polynomial(tuple(approximate(c, 2 * working) for c in p.coefficients))
        roots = _aberth(rounded, [approximate(z, 2 * working) for z in roots])
        kept = max(digits, digits_to_separate(roots))
        needed = kept + math.ceil(_digits_lost(rounded, roots)) + _GUARD_DIGITS
        if needed <= working:
            return [z.cleaned(kept) for z in roots]
        working = min(3 * working, needed + needed // 8)


def digits_to_separate(points: list[Approx]) -> int:
    """Enough to tell eigenvalues from each other and from zero, and to find their eigenvectors."""
    sizes = [z.log10 for z in points]
    closest = min(sizes + [(z - w).log10 for z, w in combinations(points, 2)])
    if closest == -math.inf:
        return 2 * points[0].digits
    # An eigenvector loses this spread, from the half of the digits that is resolved.
    return 50 + 2 * math.ceil(max(sizes) - closest)


def isolating_interval(root: Approx, others: list[Approx]) -> tuple[Fraction, Fraction]:
    """The widest of [n, n + 1]/10ᵏ that holds the real `root` and none of the `others`."""
    for places in count():
        cell = _cell(root, places)
        if all(_cell(other, places) != cell for other in others):
            break
    return Fraction(cell, 10**places), Fraction(cell + 1, 10**places)


def _cell(x: Approx, places: int) -> int:
    return math.floor(x.context.scaleb(x.re, places))


def _starting_points(heights: list[float]) -> list[Approx]:
    """From log₁₀|coefficients|, points on the circles of Newton's polygon (Bini, 1996)."""
    points, start = [], 0
    while start < len(heights) - 1:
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
    unsettled = set(range(len(roots)))
    for sweep in count(1):
        for i in sorted(unsettled):
            z, value = roots[i], p(roots[i])
            if value.log10 < _noise(heights, z):
                unsettled.remove(i)
                continue
            slope = derivative(z) / value
            for other in roots[:i] + roots[i + 1 :]:
                slope += (other - z).reciprocal()
            roots[i] = z - slope.reciprocal()
        if not unsettled:
            break
        if sweep % _SWEEPS_BEFORE_ZOOMING == 0:
            for cluster in _clusters(p, roots):
                for i, z in zip(cluster, _zoomed(p, [roots[i] for i in cluster]), strict=True):
                    roots[i] = z
                    unsettled.add(i)
    return roots


def _clusters(p: Polynomial, roots: list[Approx]) -> list[list[int]]:
    """The groups of points whose discs n·|p(z)/∏(z − w)| overlap. Each holds as many roots."""
    radii = [p(z).log10 - _distances(z, roots) + math.log10(2 * len(roots)) for z in roots]
    group = list(range(len(roots)))
    for i, j in combinations(range(len(roots)), 2):
        if (roots[i] - roots[j]).log10 < max(radii[i], radii[j]):
            group = [group[i] if g == group[j] else g for g in group]
    members = ([i for i, g in enumerate(group) if g == name] for name in set(group))
    return [cluster for cluster in members if len(cluster) > 1]


def _zoomed(p: Polynomial, points: list[Approx]) -> list[Approx]:
    """Fresh points around a tight cluster of m roots, which Aberth nears only linearly.

    Its centre is a simple root of the (m − 1)th derivative, and the polygon there gives its size.
    """
    m, guide = len(points), p
    for _ in range(m - 1):
        guide = guide.derivative()
    center = sum(points[1:], points[0]) / m
    radius = max((z - center).log10 for z in points)
    for _ in range(center.digits.bit_length()):
        if slope := guide.derivative()(center):
            center -= guide(center) / slope
    if not center or (center - points[0]).log10 > radius + 1:
        return points
    heights = [c.log10 for c in _shifted(p, center)]
    heights[-1] = max(heights[-1], _noise([c.log10 for c in p.coefficients], center) - 1)
    offsets = _starting_points(heights)[-m:]
    if offsets[0].log10 > radius - 2:
        return points
    return [center + approximate(offset, center.digits) for offset in offsets]


def _shifted(p: Polynomial, center: Approx) -> list[Approx]:
    """The coefficients of p(center + x), by Horner's rule repeated."""
    coefficients = list(p.coefficients)
    for end in range(len(coefficients), 1, -1):
        coefficients[:end] = accumulate(coefficients[:end], lambda value, c: value * center + c)
    return coefficients


def _largest_term(heights: list[float], z: Approx) -> float:
    """log₁₀ of the largest term of p(z), given those of the coefficients."""
    size = z.log10
    return max(height + k * size for k, height in enumerate(reversed(heights)))


def _noise(heights: list[float], z: Approx) -> float:
    """log₁₀ of the smallest p(z) that these digits tell from zero."""
    return _largest_term(heights, z) - z.digits // 2 + 3


def _distances(z: Approx, roots: list[Approx]) -> float:
    """log₁₀ ∏|z − w| over the other roots, which at a root is |p′(z)|."""
    return sum((z - w).log10 for w in roots if w is not z)


def _digits_lost(p: Polynomial, roots: list[Approx]) -> float:
    """log₁₀ of the worst root's condition number, Σ|cₖzᵏ| / |z·p′(z)|."""
    heights = [c.log10 for c in p.coefficients]
    return max(_largest_term(heights, z) - z.log10 - _distances(z, roots) for z in roots)
