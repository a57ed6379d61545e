from fractions import Fraction

import mpmath
import numpy as np
import pytest
import sympy

from lousa.exact import (
    Polynomial,
    characteristic_polynomial,
    is_exact,
    spectrum,
    sqrt,
    to_exact,
    to_float,
)
from lousa.exact.roots import approximate_roots, isolating_interval

CUBIC = np.array([[4, 1, 2], [1, 3, 0], [2, 0, 1]])


def polynomial(expression):
    return Polynomial(tuple(int(c) for c in sympy.Poly(expression).all_coeffs()))


@pytest.mark.parametrize("n", range(1, 7))
def test_characteristic_polynomial_against_sympy(rng, n):
    A = rng.integers(-9, 10, (n, n))
    expected = sympy.Matrix(A).charpoly().all_coeffs()
    assert list(characteristic_polynomial(to_exact(A)).coefficients) == expected


def test_square_free_factors():
    x = sympy.Symbol("x")
    found = polynomial((x**3 - 2) ** 3 * (x**2 + 1) * (x - 5)).square_free_factors()
    assert list(found) == [(polynomial((x**2 + 1) * (x - 5)), 1), (polynomial(x**3 - 2), 3)]


def test_roots_that_floats_cannot_tell_apart():
    """Mignotte's x⁷ − 2(ax − 1)² has two real roots at 1/a ± a^−4.5/√2."""
    x, a = sympy.Symbol("x"), 10**8
    p = polynomial(x**7 - 2 * (a * x - 1) ** 2)
    real = sorted(z for z in approximate_roots(p, 30) if not z.imag)
    assert len(real) == 3
    assert to_float(real[1] - real[0]) == pytest.approx(2**0.5 * 1e-36, rel=1e-12)
    for root in real:
        low, high = isolating_interval(root, [z for z in real if z is not root])
        assert p(low) * p(high) < 0


def test_small_eigenvalues_are_right_to_the_last_bit():
    hilbert = [[Fraction(1, i + j + 1) for j in range(9)] for i in range(9)]
    with mpmath.workdps(50):
        expected = sorted(map(float, mpmath.eigsy(mpmath.hilbert(9), eigvals_only=True)))
    assert to_float(spectrum(to_exact(hilbert)).values).tolist() == expected[::-1]


def test_quadratic_factors_are_found_beside_a_cubic():
    A = np.zeros((7, 7), int)
    A[:2, :2], A[2:4, 2:4], A[4:, 4:] = [[1, 1], [1, 0]], [[0, -2], [1, 0]], CUBIC
    V = np.eye(7, dtype=int) + np.eye(7, k=2, dtype=int)
    found = spectrum(to_exact(V @ A @ np.rint(np.linalg.inv(V)).astype(int)) / 3)
    exact = {value for value in found.values if is_exact(value)}
    assert exact == {(1 + sqrt(5)) / 6, (1 - sqrt(5)) / 6, sqrt(-2) / 3, -sqrt(-2) / 3}


def test_eigenvalues_in_the_field_of_the_entries():
    A = to_exact([[2, 1, 0], [1, 3, 1], [0, 1, 2]]) + np.eye(3, dtype=int) * sqrt(2)
    assert spectrum(A).values.tolist() == [4 + sqrt(2), 2 + sqrt(2), 1 + sqrt(2)]


@pytest.mark.parametrize(("coupling", "vectors"), [(0, 2), (1, 1)])
def test_repeated_irrational_eigenvalues(coupling, vectors):
    A = np.kron(np.eye(2, dtype=int), CUBIC) + coupling * np.eye(6, k=3, dtype=int)
    spaces = spectrum(to_exact(A)).eigenspaces
    assert [(s.multiplicity, s.basis.shape[1]) for s in spaces] == [(2, vectors)] * 3


def test_roots_of_one_factor_may_differ_in_their_eigenspaces():
    other = CUBIC + 10 * np.eye(3, dtype=int)
    A = np.kron(np.diag([1, 1, 0, 0]), other) + np.kron(np.diag([0, 0, 1, 1]), CUBIC)
    A[:3, 3:6] = np.eye(3)
    assert [s.basis.shape[1] for s in spectrum(to_exact(A)).eigenspaces] == [1, 1, 1, 2, 2, 2]


def test_a_tight_cluster_keeps_its_eigenvectors():
    A = CUBIC.astype(object) + np.eye(3, dtype=object) * 10**28
    found = [to_float(space.basis[:, 0]) for space in spectrum(to_exact(A)).eigenspaces]
    for v, expected in zip(found, np.linalg.eigh(CUBIC)[1].T[::-1], strict=True):
        assert v / v[0] == pytest.approx(expected / expected[0], rel=1e-13)
