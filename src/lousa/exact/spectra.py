"""Eigenvalues and eigenvectors of an exact matrix. Multiplicities are always exact."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.exact.approx import Approx, approximate
from lousa.exact.factoring import Factor, factorize
from lousa.exact.polynomial import Polynomial, characteristic_polynomial
from lousa.exact.roots import approximate_roots, digits_to_separate
from lousa.exact.vectors import array_of, directions, whole
from lousa.linalg.elimination import Reduction, row_reduce


class Eigenspace(NamedTuple):
    """`basis` spans the null space of `shifted` = A − λI, and `reduction` found it."""

    value: Any
    multiplicity: int
    shifted: Matrix
    reduction: Reduction
    basis: Matrix


@dataclass(frozen=True, eq=False)
class Spectrum:
    """`polynomial` is det(λI − A), the product of the `factors`."""

    A: Matrix
    polynomial: Polynomial
    factors: list[Factor]

    @cached_property
    def is_symmetric(self) -> bool:
        return bool((self.A == self.A.T).all())

    @cached_property
    def distinct(self) -> list[tuple[Any, int]]:
        """Each eigenvalue with its multiplicity, by descending real part."""
        pairs = [(root, f.multiplicity) for f in self.factors for root in f.roots]
        return sorted(pairs, key=lambda pair: _position(pair[0]), reverse=True)

    @cached_property
    def values(self) -> Vector:
        return array_of(value for value, times in self.distinct for _ in range(times))

    @cached_property
    def eigenspaces(self) -> list[Eigenspace]:
        """In the order of `distinct`."""
        spaces = [space for factor in self.factors for space in self._eigenspaces(factor)]
        return sorted(spaces, key=lambda space: _position(space.value), reverse=True)

    def _eigenspaces(self, factor: Factor) -> list[Eigenspace]:
        if factor.is_exact:
            return [_eigenspace(self.A, root, factor.multiplicity) for root in factor.roots]
        # A rank found from rounded values must agree with the exact count, or it gets more digits.
        expected, roots = self._count_eigenvectors(factor), factor.roots
        while True:
            rounded = array_of((approximate(x, roots[0].digits) for x in self.A.flat), self.A.shape)
            spaces = [_eigenspace(rounded, root, factor.multiplicity) for root in roots]
            sizes = [space.basis.shape[1] for space in spaces]
            if min(sizes) > 0 and sum(sizes) == expected:
                return spaces
            roots = approximate_roots(factor.polynomial, 2 * roots[0].digits)

    def _count_eigenvectors(self, factor: Factor) -> int:
        """The eigenspaces of the roots of f add up to the null space of f(A)."""
        if factor.multiplicity == 1 or self.is_symmetric:
            return factor.multiplicity * factor.polynomial.degree
        return len(row_reduce(factor.polynomial.of_matrix(self.A)).free)


def spectrum(A: Matrix) -> Spectrum:
    """The eigenvalues of a square matrix of fractions and real surds."""
    N, d = whole(A)
    p = characteristic_polynomial(N)
    guesses = [round(z.real) for z in np.linalg.eigvals(N.astype(float)).tolist()]
    factors = [
        Factor(f.with_roots_over(d), multiplicity, [root * Fraction(1, d) for root in roots])
        for f, multiplicity, roots in factorize(p, [*guesses, *N.diagonal()])
    ]
    return Spectrum(A, p.with_roots_over(d), _separated(factors))


def _separated(factors: list[Factor]) -> list[Factor]:
    """Give approximate roots the digits that tell them from the roots of the other factors."""
    while digits := min((f.roots[0].digits for f in factors if not f.is_exact), default=0):
        points = [approximate(root, digits) for f in factors for root in f.roots if root]
        if (needed := digits_to_separate(points)) <= digits:
            break
        factors = [
            f if f.is_exact else f._replace(roots=approximate_roots(f.polynomial, needed))
            for f in factors
        ]
    return factors


def _eigenspace(A: Matrix, value: Any, multiplicity: int) -> Eigenspace:
    shifted = A.copy()
    np.fill_diagonal(shifted, A.diagonal() - value)
    reduction = row_reduce(shifted, _largest) if type(value) is Approx else row_reduce(shifted)
    return Eigenspace(value, multiplicity, shifted, reduction, directions(reduction.null_basis))


def _largest(A: Matrix, row: int, column: int) -> int | None:
    """Partial pivoting on approximate numbers, which may be complex."""
    pivot = max(range(row, len(A)), key=lambda i: A[i, column].log10)
    return pivot if A[pivot, column] else None


def _position(value: Any) -> tuple[Any, Any, Any]:
    """The order of eigenvalues, which keeps a conjugate pair together."""
    return (value, 0, 0) if type(value) is Fraction else (value.real, abs(value.imag), value.imag)
