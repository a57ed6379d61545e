"""Tails of Student's t and Fisher's F. Infinite degrees of freedom give the normal distribution."""

import math
from functools import lru_cache
from statistics import NormalDist

_CONVERGED = 1e-15
_MOST_TERMS = 10_000  # The fraction needs about the square root of its smaller parameter.
_STIRLING_FROM = 100


def two_sided_tail(t: float, dof: float) -> float:
    """P(|T| ≥ |t|)."""
    if math.isinf(dof):
        return math.erfc(abs(t) / math.sqrt(2))
    return f_tail(t * t, 1, dof)


def f_tail(f: float, numerator_dof: float, dof: float) -> float:
    """P(F ≥ f), which is the incomplete beta function I_x(dof/2, numerator_dof/2)."""
    odds = numerator_dof * f / dof  # (1 − x) / x, from which neither x nor 1 − x loses digits.
    if odds == 0 or math.isinf(odds):
        return float(odds == 0)
    a, b = dof / 2, numerator_dof / 2
    power = math.exp(-a * math.log1p(odds) - b * math.log1p(1 / odds) - _log_beta(a, b))
    if odds > (b + 1) / (a + 1):
        return power / a * _beta_fraction(a, b, 1 / (1 + odds))
    return 1 - power / b * _beta_fraction(b, a, odds / (1 + odds))


@lru_cache(maxsize=64)
def critical_value(level: float, dof: float) -> float:
    """The t with P(|T| ≤ t) = level."""
    t = -NormalDist().inv_cdf((1 - level) / 2)
    if math.isinf(dof) or t == 0:
        return t
    # Newton's method on ln(tail) against ln t, which is concave, and straight in the far tail.
    log_peak = -_log_beta(dof / 2, 0.5) - math.log(dof) / 2
    for _ in range(50):
        tail = two_sided_tail(t, dof)
        density = math.exp(log_peak - (dof + 1) / 2 * math.log1p(t * t / dof))
        step = math.log(tail / (1 - level)) * tail / (2 * t * density)
        if math.log(t) + step > 300:  # A small fraction of one degree of freedom.
            return math.inf
        t *= math.exp(step)
        if abs(step) < 1e-9:  # The error is now its square.
            break
    return t


def _log_beta(a: float, b: float) -> float:
    small, large = sorted((a, b))
    if large < _STIRLING_FROM:
        return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)

    def series(z: float) -> float:
        return (1 / 12 - (1 / 360 - 1 / (1260 * z * z)) / (z * z)) / z

    # ln Γ(a + b) − ln Γ(large), with the large terms of Stirling's formula cancelled by hand.
    rise = (large - 0.5) * math.log1p(small / large) + small * (math.log(a + b) - 1)
    return math.lgamma(small) - rise - series(a + b) + series(large)


def _beta_fraction(a: float, b: float, x: float) -> float:
    """1 / (1 + d₁ / (1 + d₂ / ...)), the continued fraction of I_x(a, b), by Lentz's method."""
    value, upper, lower = 1.0, 1.0, 0.0
    for k in range(1, _MOST_TERMS):
        m = k // 2
        d = (-(a + m) * (a + b + m) if k % 2 else m * (b - m)) * x / ((a + k - 1) * (a + k))
        upper, lower = 1 + d / upper, 1 / (1 + d * lower)
        value *= upper * lower
        if k % 2 and abs(upper * lower - 1) < _CONVERGED:
            break
    return 1 / value
