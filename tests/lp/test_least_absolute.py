import numpy as np
import pytest
import scipy.optimize

from lousa import InputError
from lousa.optimize.lp import least_absolute


def with_intercept(X):
    return np.column_stack([np.ones(len(X)), X])


def highs_error(X, y):
    """The primal programme, where lousa solves the dual."""
    n, p = X.shape
    c, A = np.r_[np.zeros(p), np.ones(2 * n)], np.hstack([X, np.eye(n), -np.eye(n)])
    bounds = [(None, None)] * p + [(0, None)] * (2 * n)
    return scipy.optimize.linprog(c, A_eq=A, b_eq=y, bounds=bounds).fun


def test_a_constant_is_the_median():
    result = least_absolute(np.ones((5, 1)), [3, 1, 100, 2, 7])
    assert (result.status, result.x.tolist(), result.value) == ("optimal", [3], 104)


def test_an_outlier_does_not_move_the_line():
    result = least_absolute(with_intercept(np.arange(6)), [1, 3, 5, 70, 9, 11])
    assert result.x == pytest.approx([1, 2]) and result.value == pytest.approx(63)


@pytest.mark.parametrize("seed", range(12))
def test_ties_and_dependent_columns_agree_with_highs(seed):
    rng = np.random.default_rng(seed)
    n, p = rng.integers(1, [60, 8])
    X = rng.integers(-2, 3, (n, p)) if seed % 2 else rng.normal(size=(n, p))
    X, y = np.column_stack([X, X.sum(axis=1), np.zeros(n)]), rng.integers(-3, 4, n)
    result = least_absolute(X, y)
    signs = result.certificate.signs
    assert result.value == pytest.approx(highs_error(X, y), abs=1e-9)
    assert abs(signs).max() <= 1 and signs @ X == pytest.approx(0, abs=1e-10)
    assert signs @ y == pytest.approx(result.value, abs=1e-9)


def test_offsets_and_far_outliers_change_neither_the_slopes_nor_the_effort(rng):
    X, noise = rng.normal(size=(3000, 3)), rng.standard_cauchy(3000)
    y = X @ [1, 2, 3] + noise
    plain = least_absolute(with_intercept(X), y)
    further = y + 1e9 * np.sign(noise) * (abs(noise) > 30)
    for design, target in [(X + 1e6, y), (X, y + 1e7), (X, further)]:
        result = least_absolute(with_intercept(design), target)
        assert result.x[1:] == pytest.approx(plain.x[1:], abs=1e-6)
        assert result.steps < 50


def test_thousands_of_zero_residuals_take_few_steps(rng):
    X = rng.normal(size=(3000, 3))
    result = least_absolute(X, X @ [1, 2, 3] + (rng.random(3000) < 0.2))
    assert result.x == pytest.approx([1, 2, 3], abs=1e-12) and result.steps < 50


def test_bad_input_names_its_cause():
    with pytest.raises(InputError, match="y has 2 entries, but 3"):
        least_absolute(np.ones((3, 1)), [1, 2])
