"""Eigenvalues and eigenvectors of an exact matrix. Multiplicities are always exact."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.exact.approx import approximate
from lousa.exact.factoring import Factor, factorize
from lousa.exact.polynomial import Polynomial, characteristic_polynomial
from lousa.exact.roots import approximate_roots, digits_to_separate
from lousa.exact.vectors import array_of, columns, direction, directions, product, whole
from lousa.linalg.elimination import PivotRule, Reduction, first_nonzero, row_reduce

# Up to this size an eigenvector is found as by hand, and its elimination is kept to be shown.
BY_HAND = 3


class Eigenspace(NamedTuple):
    """`basis` spans the null space of A − λI. `reduction` is its elimination, if one was needed."""

    value: Any
    multiplicity: int
    basis: Matrix
    reduction: Reduction | None = None

    def conjugate(self) -> "Eigenspace":
        return Eigenspace(self.value.conjugate(), self.multiplicity, self.basis.conjugate())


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
        times, roots = factor.multiplicity, factor.roots
        if factor.is_exact:
            return _paired(self._exact_eigenspace(z, times) for z in roots if z.imag >= 0)
        # A rank found from rounded values must agree with the exact count, or it gets more digits.
        expected = self._count_eigenvectors(factor)
        while True:
            rounded = array_of((approximate(x, roots[0].digits) for x in self.A.flat), self.A.shape)
            spaces = _paired(_null_space(rounded, z, times, _largest) for z in roots if z.imag >= 0)
            sizes = [space.basis.shape[1] for space in spaces]
            if min(sizes) > 0 and sum(sizes) == expected:
                return spaces
            roots = approximate_roots(factor.polynomial, 2 * roots[0].digits)

    def _exact_eigenspace(self, value: Any, multiplicity: int) -> Eigenspace:
        """By Cayley–Hamilton (A − λI)q(A) = 0, for q = p/(x − λ): q(A)z needs no elimination."""
        if multiplicity == 1 and len(self.A) > BY_HAND:
            q = self.polynomial // Polynomial((1, -value))
            if any(v := product(self._krylov, array_of(q.coefficients))):
                last = v[v.nonzero()[0][-1]]  # As elimination would, make the free variable 1.
                return Eigenspace(
                    value, 1, direction(v if type(last) is Fraction else v / last)[:, None]
                )
        return _null_space(self.A, value, multiplicity, first_nonzero)

    @cached_property
    def _krylov(self) -> Matrix:
        """The columns Aⁿ⁻¹z, …, Az, z, for a z that is seldom special to A."""
        powers = [array_of(Fraction(7**k) for k in range(len(self.A)))]
        while len(powers) < len(self.A):
            powers.append(product(self.A, powers[-1]))
        return columns(powers[::-1], len(self.A))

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


def shifted(A: Matrix, value: Any) -> Matrix:
    """A − λI."""
    B = A.copy()
    np.fill_diagonal(B, A.diagonal() - value)
    return B


def _null_space(A: Matrix, value: Any, multiplicity: int, rule: PivotRule) -> Eigenspace:
    reduction = row_reduce(shifted(A, value), rule)
    return Eigenspace(value, multiplicity, directions(reduction.null_basis), reduction)


def _paired(upper: Iterable[Eigenspace]) -> list[Eigenspace]:
    """A is real, so the eigenspaces below the real axis mirror those above it."""
    spaces = list(upper)
    return spaces + [space.conjugate() for space in spaces if space.value.imag]


def _largest(A: Matrix, row: int, column: int) -> int | None:
    """Partial pivoting on approximate numbers, which may be complex."""
    pivot = max(range(row, len(A)), key=lambda i: A[i, column].log10)
    return pivot if A[pivot, column] else None


def _position(value: Any) -> tuple[Any, Any, Any]:
    """The order of eigenvalues, which keeps a conjugate pair together."""
    return (value, 0, 0) if type(value) is Fraction else (value.real, abs(value.imag), value.imag)
