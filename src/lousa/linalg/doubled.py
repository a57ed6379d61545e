"""Matrix products to 25 digits or more, from float64 products that commit no rounding.

Each factor is cut into slices on a common grid, with so few bits that the BLAS multiplies two
slices exactly: the splitting of Ozaki, Ogita, Oishi and Rump.
"""

from typing import NamedTuple, Self

import numpy as np

from lousa.arrays import Array, Matrix, Vector


def two_sum(a: Array, b: Array) -> tuple[Array, Array]:
    """The rounded sum and its exact error (Knuth)."""
    total = a + b
    part = total - a
    return total, (a - (total - part)) + (b - part)


def _rounded(A: Array, large: Array | float) -> Array:
    """A, to multiples of the last bit of a much larger number."""
    return np.asarray((A + large) - large)


def ceiling(A: Matrix) -> Vector:
    """For each column, a power of two above all its magnitudes."""
    return np.asarray(np.ldexp(1.0, np.frexp(np.abs(A).max(axis=0))[1]))


class Sliced(NamedTuple):
    """A matrix with entries of magnitude at most 1, as the exact sum of three slices."""

    first: Matrix
    second: Matrix
    rest: Matrix

    @classmethod
    def of(cls, A: Matrix, longest: int | None = None) -> Self:
        """For products whose inner dimension is at most `longest`: by default, A's longer side."""
        bits = (53 - (longest or max(A.shape)).bit_length()) // 2
        first = _rounded(A, 1.5 * 2.0 ** (52 - bits))
        rest = A - first
        second = _rounded(rest, 1.5 * 2.0 ** (52 - 2 * bits))
        rest -= second
        return cls(first, second, rest)

    @property
    def T(self) -> Self:
        return type(self)(self.first.T, self.second.T, self.rest.T)

    def times(self, high: Matrix, low: Matrix | float) -> tuple[Matrix, Matrix]:
        """This matrix times `high + low`, as two terms. `low` is within the rounding of `high`."""
        unit = ceiling(high)
        B = high / unit
        first, second, rest = Sliced.of(B, max(self.first.shape))
        rest += low / unit
        total, error = two_sum(self.first @ first, self.first @ second + self.second @ first)
        error += self.first @ rest + self.second @ (second + rest) + self.rest @ B
        return total * unit, error * unit


def cancelling_product(A: Matrix, bounds: Vector, x: Vector, constant: float) -> Vector:
    """A x + constant with about five more digits, for a few columns with |A| ≤ `bounds`.

    One slice of each factor is enough for that: their product is exact, and the rest is small.
    """
    A_high = _rounded(A, bounds * 2.0**32)
    x_high = _rounded(x, bounds @ np.abs(x) * 2.0**32 / bounds)
    return np.asarray((A_high @ x_high + constant) + (A_high @ (x - x_high) + (A - A_high) @ x))
