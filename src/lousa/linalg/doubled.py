"""Matrix products to about 27 digits, from float64 products that commit no rounding.

Each factor is cut into slices of 18 bits on a common grid (Ozaki, Ogita, Oishi and Rump, 2012).
The BLAS then multiplies two slices exactly, for inner dimensions up to `LONGEST`.
"""

from typing import NamedTuple, Self

import numpy as np

from lousa.arrays import Array, Matrix, Vector

LONGEST = 1 << 15
_BITS = 18
# Adding and subtracting these rounds a number of magnitude at most 1 to the grid of each slice.
_FIRST, _SECOND = 1.5 * 2.0 ** (52 - _BITS), 1.5 * 2.0 ** (52 - 2 * _BITS)


def two_sum(a: Array, b: Array) -> tuple[Array, Array]:
    """The rounded sum and its exact error (Knuth)."""
    total = a + b
    part = total - a
    return total, (a - (total - part)) + (b - part)


def ceiling(A: Matrix) -> Vector:
    """For each column, a power of two above all its magnitudes."""
    return np.asarray(np.ldexp(1.0, np.frexp(np.abs(A).max(axis=0))[1]))


class Sliced(NamedTuple):
    """A matrix with entries of magnitude at most 1, as the exact sum of three slices."""

    first: Matrix
    second: Matrix
    rest: Matrix

    @classmethod
    def of(cls, A: Matrix) -> Self:
        first = (A + _FIRST) - _FIRST
        rest = A - first
        second = (rest + _SECOND) - _SECOND
        rest -= second
        return cls(first, second, rest)

    @property
    def T(self) -> Self:
        return type(self)(self.first.T, self.second.T, self.rest.T)

    def times(self, high: Matrix, low: Matrix | float) -> tuple[Matrix, Matrix]:
        """This matrix times `high + low`, as two terms; `low` must be within the rounding of `high`."""
        unit = ceiling(high)
        B = high / unit
        first, second, rest = Sliced.of(B)
        rest += low / unit
        total, error = two_sum(self.first @ first, self.first @ second + self.second @ first)
        error += self.first @ rest + self.second @ (second + rest) + self.rest @ B
        return total * unit, error * unit
