"""Vectors and matrices of exact numbers, held in numpy arrays of objects."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import gcd, lcm
from typing import Any, NamedTuple

import numpy as np

from lousa.arrays import Array, Matrix, Vector
from lousa.exact.surd import EXACT_TYPES, Surd, parts

ZERO, ONE = Fraction(0), Fraction(1)


def array_of(entries: Iterable[Any], shape: tuple[int, ...] = (-1,)) -> Array:
    return np.fromiter(entries, object).reshape(shape)


def zeros(*shape: int) -> Array:
    return np.full(shape, ZERO, object)


def diagonal(values: Iterable[Any]) -> Matrix:
    entries = array_of(values)
    matrix = zeros(len(entries), len(entries))
    np.fill_diagonal(matrix, entries)
    return matrix


def identity(size: int) -> Matrix:
    return diagonal([ONE] * size)


def columns(vectors: list[Vector], rows: int) -> Matrix:
    return np.array(vectors, object).reshape(len(vectors), rows).T


def is_exact(*values: Any) -> bool:
    """Whether these numbers and arrays hold no approximation."""
    for value in values:
        entries = value.ravel().tolist() if isinstance(value, np.ndarray) else [value]
        if not EXACT_TYPES.issuperset(map(type, entries)):
            return False
    return True


def whole(A: Array) -> tuple[Array, int]:
    """(N, d) with A = N/d, where N holds Python integers, or surds with no denominator."""
    entries = A.ravel().tolist()
    if Surd in map(type, entries):
        d = lcm(*[x.denominator for x in entries])
        return array_of([x * d if type(x) is Surd else int(x * d) for x in entries], A.shape), d
    ratios = [x.as_integer_ratio() for x in entries]
    d = lcm(*[bottom for _, bottom in ratios])
    return array_of([top * (d // bottom) for top, bottom in ratios], A.shape), d


def product(A: Array, B: Array) -> Any:
    """A @ B. Fractions are multiplied as integers, which spares a gcd at every term."""
    if not {*map(type, A.ravel().tolist() + B.ravel().tolist())} <= {Fraction}:
        return A @ B
    (left, c), (right, d) = whole(A), whole(B)
    scaled, denominator = left @ right, c * d
    if not isinstance(scaled, np.ndarray):
        return Fraction(scaled, denominator)
    entries = scaled.ravel().tolist()
    if denominator == 1:
        return array_of(map(Fraction, entries), scaled.shape)
    return array_of([Fraction(n, denominator) for n in entries], scaled.shape)


def primitive(v: Vector) -> Vector:
    """The positive multiple of v ≠ 0 whose coefficients are whole and have no common factor."""
    if not is_exact(v):
        return v
    scaled, _ = whole(v)
    common = gcd(*[c for x in scaled for c in parts(x)[0].values()])
    return array_of([x / common if type(x) is Surd else Fraction(x // common) for x in scaled])


def direction(v: Vector) -> Vector:
    """The multiple of v ≠ 0 that one would write down: primitive, and starting with a plus."""
    first = next(x for x in v if x)
    return primitive(-v if (first.real or first.imag) < 0 else v)


def directions(basis: Matrix) -> Matrix:
    return columns([direction(v) for v in basis.T], len(basis))


class Orthogonalized(NamedTuple):
    """A vector is `remainder` + Σ coefficientⱼ·wⱼ; its own w is the remainder made primitive."""

    coefficients: list[Any]
    remainder: Vector
    w: Vector | None


def gram_schmidt(A: Matrix) -> Iterator[Orthogonalized]:
    """Orthogonalise the columns in turn. They are not normalised, so they stay in their field."""
    found: list[tuple[Vector, Any]] = []
    for a in A.T:
        coefficients = [product(a, w) / square for w, square in found]
        remainder = a
        if found:
            remainder = a - product(columns([w for w, _ in found], len(a)), array_of(coefficients))
        w = primitive(remainder) if any(remainder) else None
        yield Orthogonalized(coefficients, remainder, w)
        if w is not None:
            found.append((w, product(w, w)))


def orthogonal_basis(A: Matrix) -> Matrix:
    return columns([direction(w) for *_, w in gram_schmidt(A) if w is not None], len(A))
