import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import rosen, rosen_der

from lousa import InputError, check_gradient

POINT = np.array([1.3, 0.7, -0.4])


def test_the_units_of_f_neither_accuse_nor_excuse():
    def bowl(w):
        return w[0] ** 2 + 3 * w[1] ** 2

    assert check_gradient(lambda w: 1e8 * bowl(w), lambda w: w * [2e8, 6e8], [1.3, 0.7]).ok
    check = check_gradient(
        lambda w: 1e-8 * bowl(w), lambda w: w * [2e-8, 3e-8], [1.3, 0.7], names="xy"
    )
    assert (check.ok, check.wrong, check.slip, check.ratio) == (False, (1,), "factor_2", 0.5)
    assert "y: it gives 2.1e-8, and the slope of f is 4.2e-8" in str(check)
    assert "Falta um fator 2" in check.text("pt")


@given(st.integers(-100, 100), st.lists(st.integers(-9, 9), min_size=3, max_size=3), st.booleans())
def test_any_units(size, units, at_zero):
    unit = 10.0 ** np.array(units)
    x = 0 * unit if at_zero else POINT * unit

    def f(x):
        return 10.0**size * np.sin(x / unit + [0, 0.3, 2]).sum()

    def grad(x):
        return 10.0**size * np.cos(x / unit + [0, 0.3, 2]) / unit

    assert check_gradient(f, grad, x).ok
    assert check_gradient(f, lambda x: grad(x) * [1.01, 1, 1], x).wrong == (0,)


@pytest.mark.parametrize(
    ("spoil", "slip", "wrong"),
    [
        (lambda g: -g, "sign", (0, 1, 2)),
        (lambda g: g * [1, 2, 1], "factor_2", (1,)),
        (lambda g: g * 150, "factor_n", (0, 1, 2)),
        (lambda g: g / 150, "factor_n", (0, 1, 2)),
        (lambda g: g * 150 / 149, "factor", (0, 1, 2)),
        (lambda g: g * [0, 1, 1], "missing", (0,)),
        (lambda g: g[::-1], "order", (0, 2)),
        (lambda g: g + 3 * POINT, "penalty", (0, 1, 2)),
        (lambda g: g * [1, 1, np.nan], "not_finite", (2,)),
        (lambda g: g + 7, "unknown", (0, 1, 2)),
    ],
)
def test_names_the_slip(spoil, slip, wrong):
    check = check_gradient(rosen, lambda x: spoil(rosen_der(x)), POINT)
    assert (check.slip, check.wrong) == (slip, wrong)
    assert check.text("en") != check.text("pt")


@pytest.mark.parametrize(
    ("f", "x"),
    [
        (rosen, np.ones(3)),
        (lambda x: rosen(x) + 1e13, POINT),
        (lambda x: rosen(x.astype(np.float32)), POINT),
        (lambda x: rosen(x) if x[0] >= 1.3 else np.nan, POINT),
    ],
    ids=["minimum", "offset", "float32", "edge"],
)
def test_a_right_gradient_passes_in_awkward_places(f, x):
    assert check_gradient(f, rosen_der, x).ok


def test_a_large_gradient_is_sampled_at_both_ends():
    last = np.arange(3000) == 2999
    check = check_gradient(lambda x: x @ x, lambda x: 2 * x + last, np.ones(3000))
    assert check.wrong == (2999,)
    assert "of the 3000 components were checked" in str(check)


def test_f_must_be_defined():
    with pytest.raises(InputError, match="where f is defined"):
        check_gradient(lambda x: np.log(x[0]), lambda x: 1 / x, [-1])


def test_x_may_be_a_number_or_a_matrix():
    assert check_gradient(math.sin, math.cos, 1).ok
    check = check_gradient(lambda W: np.trace(W @ W), lambda W: 2 * W, [[1, 2], [3, 4]])
    assert (check.wrong, check.slip) == ((1, 2), "order")
    assert "x[0, 1]" in check.text()


def test_a_random_gradient_is_refused(rng):
    with pytest.raises(InputError, match="one fixed batch"):
        check_gradient(lambda w: w @ w, lambda w: 2 * w + rng.normal(size=2), [1, 2])
