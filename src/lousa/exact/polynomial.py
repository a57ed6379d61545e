"""Polynomials with exact coefficients, and the characteristic polynomial of a matrix."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, dropwhile
from typing import Any

import numpy as np

from lousa.arrays import Matrix
from lousa.exact.vectors import ONE, array_of, identity, product


@dataclass(frozen=True)
class Polynomial:
    """The coefficients run from the highest power down. The zero polynomial has none."""

    coefficients: tuple[Any, ...]

    @property
    def degree(self) -> int:
        return len(self.coefficients) - 1

    def __call__(self, x: Any) -> Any:
        value = self.coefficients[0]
        for c in self.coefficients[1:]:
            value = value * x + c
        return value

    def of_matrix(self, A: Matrix) -> Matrix:
        value: Matrix = identity(len(A)) * self.coefficients[0]
        for c in self.coefficients[1:]:
            value = product(value, A) + identity(len(A)) * c
        return value

    def __divmod__(self, monic: "Polynomial") -> "tuple[Polynomial, Polynomial]":
        work, split = list(self.coefficients), max(self.degree - monic.degree + 1, 0)
        for i in range(split):
            for j, c in enumerate(monic.coefficients[1:], i + 1):
                work[j] -= work[i] * c
        remainder = dropwhile(lambda c: c == 0, work[split:])
        return Polynomial(tuple(work[:split])), Polynomial(tuple(remainder))

    def __floordiv__(self, monic: "Polynomial") -> "Polynomial":
        return divmod(self, monic)[0]

    def derivative(self) -> "Polynomial":
        powers = range(self.degree, 0, -1)
        return Polynomial(tuple(k * c for k, c in zip(powers, self.coefficients, strict=False)))

    def monic(self) -> "Polynomial":
        scale = ONE / self.coefficients[0]
        return Polynomial(tuple(c * scale for c in self.coefficients))

    def with_roots_over(self, d: int) -> "Polynomial":
        """The polynomial whose roots are this one's divided by d."""
        return Polynomial(tuple(c * Fraction(1, d**k) for k, c in enumerate(self.coefficients)))

    def gcd(self, other: "Polynomial") -> "Polynomial":
        """Euclid's algorithm, for a monic `self`."""
        a, b = self, other
        while b.coefficients:
            b = b.monic()
            a, b = b, divmod(a, b)[1]
        return a

    def square_free_factors(self) -> "Iterator[tuple[Polynomial, int]]":
        """For each multiplicity, the monic factor that has the roots of that multiplicity."""
        repeated = self.gcd(self.derivative())
        at_least = self // repeated
        for multiplicity in count(1):
            if at_least.degree == 0:
                return
            more = at_least.gcd(repeated)
            if more.degree < at_least.degree:
                yield at_least // more, multiplicity
            at_least, repeated = more, repeated // more


def characteristic_polynomial(A: Matrix) -> Polynomial:
    """det(λI − A) by Berkowitz's method (1984), which never divides: integers stay integers."""
    p = array_of([1])
    for k in range(len(A)):
        block, row, column = A[:k, :k], A[k, :k], A[:k, k]
        series = [1, -A[k, k]]
        for _ in range(k):
            series.append(-(row @ column))
            column = block @ column
        p = np.convolve(array_of(series), p)[: k + 2]
    return Polynomial(tuple(p))
