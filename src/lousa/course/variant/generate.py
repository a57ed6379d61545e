"""Givens built backwards from the answers, since few random matrices have tidy ones."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np

from lousa import linalg
from lousa.arrays import Array, Matrix, Vector
from lousa.course.flats import with_bias
from lousa.course.givens import Givens
from lousa.errors import InputError

SAMPLES = 6


def variant_givens(seed: int) -> Givens:
    """The same seed always gives the same assignment."""
    if seed < 0:
        raise InputError(f"a semente não pode ser negativa, mas é {seed}")
    rng = np.random.default_rng(seed)
    A, B = _tidy_projection(rng), _tidy_valley(rng)
    y_A, y_B = _target_outside(A, rng), _target_outside(B, rng)
    half_areas_and_ages, tenths, classes, query = _flats(rng)
    units = np.array([Fraction(1, 2), Fraction(1)])
    return Givens(
        _exact(half_areas_and_ages) * units,
        _exact(tenths) / 10,
        _exact(classes),
        _exact(query) * units,
        *map(_exact, (A, y_A, B, y_B)),
    )


def _exact(whole: Array) -> Array:
    return np.asarray(whole.astype(int).astype(object) * Fraction(1))


def _until[T](draw: Callable[[], T], suits: Callable[[T], bool]) -> T:
    while not suits(candidate := draw()):
        pass
    return candidate


@cache
def _gram_factors() -> list[Matrix]:
    """Every small 3×2 matrix whose AᵀA has two distinct, positive, whole eigenvalues.

    They are (a + c ± √Δ)/2 with Δ = (a − c)² + 4b², so Δ must be a square. A diagonal AᵀA
    (b = 0) would leave nothing to work out, and a zero row would hide the third dimension.
    """
    columns = np.array(list(product(range(-2, 4), repeat=3)))
    b = columns @ columns.T
    a, c = b.diagonal()[:, None], b.diagonal()
    delta = (a - c) ** 2 + 4 * b**2
    tidy = (np.sqrt(delta).round() ** 2 == delta) & (b != 0) & (a * c > b**2) & (a + c <= 12)
    pairs = (columns[pair].T for pair in np.argwhere(tidy))
    return [A for A in pairs if A.any(axis=1).all() and A.sum() > 0]


def _tidy_projection(rng: np.random.Generator) -> Matrix:
    choices = _gram_factors()
    return choices[rng.integers(len(choices))]


def _tidy_valley(rng: np.random.Generator) -> Matrix:
    """The third column is a small combination of two others, and BᵀB has whole eigenvalues."""

    def draw() -> Matrix:
        pair = rng.integers(-1, 3, (3, 2))
        return np.column_stack([pair, pair @ rng.choice([-1, 1, 1, 2], 2)])

    def suits(B: Matrix) -> bool:
        gram = B.T @ B
        trace = int(gram.trace())
        minors = (trace**2 - int((gram**2).sum())) // 2  # The product of the non-zero eigenvalues.
        delta = trace**2 - 4 * minors
        return (
            minors > 0
            and delta > 0
            and math.isqrt(delta) ** 2 == delta
            and bool(B.any(axis=1).all())
        )

    return _until(draw, suits)


def _target_outside(M: Matrix, rng: np.random.Generator) -> Vector:
    """Outside Col(M), with a projection that is not zero, nor M·(1, …, 1), where Q4 starts."""

    def suits(y: Vector) -> bool:
        outside = linalg.rank(np.column_stack([M, y])) == 3
        return outside and bool((y @ M).any()) and bool(((M.sum(axis=1) - y) @ M).any())

    return _until(lambda: rng.integers(1, 7, 3), suits)


def _flats(rng: np.random.Generator) -> tuple[Matrix, Vector, Vector, Vector]:
    """Areas in half units (5 m²) and ages in years; prices in tenths; classes; the query."""

    def draw() -> tuple[Matrix, Vector, Vector, Vector]:
        areas, ages = (
            rng.choice(span, SAMPLES + 1, replace=False) for span in (range(5, 25), range(2, 46))
        )
        points = np.column_stack([areas, ages])
        flats, query = points[:-1], points[-1]
        per_area, per_year = rng.uniform(2.0, 3.2), rng.uniform(0.1, 0.25)
        tenths = (10 + flats @ [per_area, -per_year] + rng.normal(0, 2, SAMPLES)).round()
        dearest = tenths > np.sort(tenths)[-3]
        return flats, tenths, dearest, query

    def suits(candidate: tuple[Matrix, Vector, Vector, Vector]) -> bool:
        flats, tenths, dearest, query = candidate
        offsets = np.abs(flats - query) * [1, 2]  # Both in half units, so whole.
        spreads = SAMPLES * (flats**2).sum(axis=0) - flats.sum(axis=0) ** 2
        rankings = (
            offsets.sum(axis=1),
            (offsets**2).sum(axis=1),
            offsets.max(axis=1),
            (flats - query) ** 2 @ spreads[::-1],
        )
        weights = linalg.least_squares(with_bias(flats), tenths)
        return bool(
            all(len(set(distances)) == SAMPLES for distances in rankings)
            and (flats.min(axis=0) < query).all()
            and (query < flats.max(axis=0)).all()
            and dearest.sum() == 2  # Not three, which would tie the vote of all six.
            and abs(np.corrcoef(flats.T)[0, 1]) < 0.6
            and weights[1] > 0 > weights[2]
            and linalg.rank(np.column_stack([with_bias(flats), tenths])) == 4
        )

    return _until(draw, suits)
