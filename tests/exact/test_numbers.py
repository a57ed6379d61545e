import math
from decimal import Decimal
from fractions import Fraction

import mpmath
import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from lousa.exact import Approx, Surd, sqrt, to_exact, to_float
from lousa.exact.approx import approximate
from lousa.exact.integers import split_square

terms = st.lists(
    st.tuples(st.fractions(-9, 9, max_denominator=6), st.sampled_from([1, 2, 3, 5, 6, 10, 15])),
    min_size=1,
    max_size=3,
)
surds = terms.map(lambda pairs: sum(c * sqrt(r) for c, r in pairs))


@given(surds, surds, surds)
def test_surds_are_a_field(a, b, c):
    assert (a + b) * c == a * c + b * c
    assert (a * b) * c == a * (b * c)
    assert a - a == 0
    if b:
        assert a / b * b == a
        assert to_float(a / b) == pytest.approx(to_float(a) / to_float(b), rel=1e-13)


@given(surds, surds)
def test_order_agrees_with_floats(a, b):
    assert (a < b, a >= b) == (float(a) < float(b), float(a) >= float(b))


@given(surds, st.sampled_from([1, 2, 7]))
def test_a_square_is_denested(a, scale):
    assert sqrt(a * a * scale) == abs(a) * sqrt(scale)


@given(surds)
def test_repr_is_read_back(a):
    assert to_exact(str(a)) == a


def test_a_rational_result_is_a_fraction():
    assert type(sqrt(2) * sqrt(8)) is Fraction
    assert {sqrt(8) / 2, 2 / sqrt(2)} == {sqrt(2)}


def test_sign_and_float_survive_cancellation():
    tiny = (sqrt(2) - 1) ** 101
    with mpmath.workdps(60):
        assert float(tiny) == float((mpmath.sqrt(2) - 1) ** 101)
    assert 0 < tiny < Fraction(1, 10**38)


def test_imaginary_roots():
    unity = (-1 + sqrt(-3)) / 2
    assert unity**3 == 1
    assert 1 / unity == unity.conjugate()
    assert to_float(unity) == pytest.approx(complex(-0.5, math.sqrt(3) / 2))
    with pytest.raises(TypeError, match="not a real number"):
        abs(unity)


def test_a_root_outside_the_field_is_approximate():
    root = sqrt(2 + sqrt(2))
    assert isinstance(root, Approx)
    assert root * root - sqrt(2) == 2
    assert to_float(root) == pytest.approx(math.sqrt(2 + math.sqrt(2)), rel=1e-15)


def test_approximate_numbers_keep_small_differences():
    assert to_float(approximate(1 + Fraction(1, 10**30)) - 1) == 1e-30


@given(st.integers(1, 10**11))
def test_square_factors_against_sympy(n):
    root, free = split_square(n)
    assert root**2 * free == n
    assert set(sympy.factorint(free).values()) <= {1}


def test_factoring_is_bounded():
    p, q = 1_000_000_007, 998_244_353
    assert split_square(p * p * q) is None
    assert split_square(12 * (p * q) ** 2) == (2 * p * q, 3)
    assert isinstance(sqrt(p * p * q), Approx)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (3.8, Fraction(19, 5)),
        (np.float32(0.1), Fraction(1, 10)),
        (Decimal("0.70"), Fraction(7, 10)),
        (np.int64(2**62), 2**62),
        (1 / 3, Fraction(1, 3)),
        (1 + 2**-52, Fraction("1.0000000000000002")),
        (0.1234567890123456, Fraction("0.1234567890123456")),
        (-1 / np.sqrt(2), -sqrt(2) / 2),
        (sympy.sqrt(3) / 2, sqrt(3) / 2),
        (sympy.Rational(2, 7), Fraction(2, 7)),
        ("−1e-3", Fraction(-1, 1000)),
        ("2√3", 2 * sqrt(3)),
        ("(1 + sqrt(5))/2", (1 + sqrt(5)) / 2),
        ("raiz(0.5)", sqrt(2) / 2),
    ],
)
def test_values_are_read_as_meant(value, expected):
    exact = to_exact(value)
    assert exact == expected
    assert type(exact) in (Fraction, Surd)
    assert type(exact.denominator) is int


def test_arrays_go_there_and_back():
    A = np.array([[0.1, -2.0], [1e-7, 3.25]])
    assert to_exact(A)[0, 0] == Fraction(1, 10)
    assert (to_float(to_exact(A)) == A).all()
    assert to_exact("1 2 3").shape == (3,)
    assert to_float(Fraction(10**400)) == math.inf
