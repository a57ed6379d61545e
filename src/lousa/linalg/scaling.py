"""Changes of unit: exact scaling by powers of two, column moments, and z-scores."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Array, Matrix, Vector
from lousa.blocks import Block, Rows
from lousa.validation import as_matrix

# A mean square in this range has lost nothing to underflow, and can be summed without overflow.
SAFE_SQUARES = (1e-200, 1e200)


def binary_unit(A: Array, axis: int | None = None) -> Array:
    """The power of two just under the largest magnitude along `axis`.

    Dividing by it is exact, and leaves squares that neither overflow nor vanish.
    """
    largest = np.maximum(A.max(axis=axis), -A.min(axis=axis))
    return np.asarray(np.ldexp(0.5, np.frexp(largest)[1]))


@dataclass(frozen=True, eq=False)
class Moments:
    """The mean is `origin + offset`, in two parts so that merging keeps the digits of a spread
    that is small beside it. The divisor of `deviation` is `weight`; a constant column's is 0."""

    weight: float
    origin: Vector
    offset: Vector
    deviation: Vector

    @property
    def mean(self) -> Vector:
        return np.asarray(self.origin + self.offset)

    @classmethod
    def of(cls, block: Block) -> Self:
        X, weight = block.X, block.weight
        shares = np.full(len(X), 1 / weight) if block.weights is None else block.weights / weight
        origin, offset, variance = _two_pass(X, shares)
        deviation = np.sqrt(variance)
        unsafe = ~((variance > SAFE_SQUARES[0]) & (variance < SAFE_SQUARES[1]))
        if unsafe.any():
            unit = binary_unit(extreme := X[:, unsafe], axis=0)
            *mean, variance = _two_pass(extreme / unit, shares)
            origin[unsafe], offset[unsafe] = unit * mean
            deviation[unsafe] = unit * np.sqrt(variance)
        return cls(weight, origin, offset, deviation)

    def merge(self, other: Self) -> Self:
        """Chan, Golub and LeVeque: σ² = p σ₁² + q σ₂² + p q (μ₂ − μ₁)², with no square formed."""
        if other.weight > self.weight:
            return other.merge(self)
        weight = self.weight + other.weight
        p, q = self.weight / weight, other.weight / weight
        half_gap = (other.origin / 2 - self.origin / 2) + (other.offset - self.offset) / 2
        within = np.hypot(p**0.5 * self.deviation, q**0.5 * other.deviation)
        deviation = np.hypot(within, 2 * (p * q) ** 0.5 * half_gap)
        return type(self)(weight, self.origin, self.offset + 2 * q * half_gap, deviation)


def _two_pass(X: Matrix, shares: Vector) -> tuple[Vector, Vector, Vector]:
    """A first mean, its correction, and the variance."""
    origin = shares @ X
    Z = X - origin
    offset = shares @ Z
    squares = shares @ np.square(Z, out=Z)
    variance = squares - offset**2
    # The first mean's rounding is as large as the spread: measure from an entry instead,
    # which makes a constant column exactly zero.
    if (flat := variance < squares / 2).any():
        origin[flat] = X[shares.argmax(), flat]
        Z = X[:, flat] - origin[flat]
        offset[flat] = shares @ Z
        variance[flat] = shares @ np.square(Z - offset[flat])
    return origin, offset, variance


def moments(rows: Rows) -> Moments:
    """The moments of the columns of X, in one pass, which also refuses NaN and infinity."""
    result = rows.fold(Moments.of, Moments.merge)
    if not np.isfinite(result.deviation).all():
        rows.require_finite()
    return result


@dataclass(frozen=True, eq=False)
class ZScores:
    """The columns' means and standard deviations (divisor N). Call it to standardise rows."""

    mean: Vector
    deviation: Vector

    def __call__(self, X: ArrayLike) -> Matrix:
        """(X − mean) / deviation. A constant column is centred only."""
        X = as_matrix(X, "X", columns=len(self.mean))
        scores: Matrix = (X - self.mean) / np.where(self.deviation > 0, self.deviation, 1)
        return scores


def zscores(X: ArrayLike) -> ZScores:
    """The statistics that give each column of `X` mean 0 and variance 1."""
    columns = moments(Rows(as_matrix(X, "X")))
    return ZScores(columns.mean, columns.deviation)
