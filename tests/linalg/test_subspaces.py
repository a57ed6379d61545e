from fractions import Fraction

import numpy as np
import pytest
import scipy.linalg
import sympy
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.preprocessing import StandardScaler

from lousa import InputError, linalg
from lousa.linalg.elimination import largest_above_rounding, lu_factors, row_reduce


@st.composite
def integer_matrices(draw):
    rows, columns, inner = (draw(st.integers(1, 5)) for _ in range(3))
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    return rng.integers(-3, 4, (rows, inner)) @ rng.integers(-3, 4, (inner, columns))


def fractions(A):
    return np.array([[Fraction(entry) for entry in row] for row in A.tolist()])


@given(integer_matrices())
def test_exact_elimination_agrees_with_sympy(A):
    reduction = row_reduce(fractions(A))
    reduced, pivots = sympy.Matrix(A).rref()
    assert sympy.Matrix(reduction.reduced) == reduced
    assert reduction.pivots == list(pivots)
    assert not (A @ reduction.null_basis).any()
    assert reduction.null_basis.shape[1] == A.shape[1] - len(pivots)
    order, L, U = lu_factors(fractions(A), reduction.forward)
    assert (A[order] == L @ U).all()
    if len(A) == A.shape[1]:
        assert reduction.determinant == sympy.Matrix(A).det()


@given(integer_matrices())
def test_the_same_elimination_runs_on_floats(A):
    floats = row_reduce(A / 10, largest_above_rounding(A / 10))
    assert np.allclose(floats.reduced, row_reduce(fractions(A)).reduced.astype(float))


@given(integer_matrices(), st.sampled_from([1e-150, 1.0, 1e150]))
def test_subspaces_agree_with_scipy(A, scale):
    b, inverse = np.arange(len(A)) - 1.5, scipy.linalg.pinv(A, rtol=1e-12)
    null = linalg.null_space(A * scale)
    assert linalg.rank(A * scale) == sympy.Matrix(A).rank()
    assert np.allclose(linalg.pseudoinverse(A * scale) * scale, inverse)
    assert np.allclose(linalg.least_squares(A * scale, b) * scale, inverse @ b)
    assert np.allclose(linalg.projector(A * scale), A @ inverse)
    assert np.allclose(null @ null.T, np.eye(A.shape[1]) - inverse @ A)


@given(integer_matrices())
def test_the_units_of_a_column_change_neither_rank_nor_fit(A):
    rescaled = A * 2.0 ** np.array([80, -90, 0, 12, -40])[: A.shape[1]]
    b = np.arange(len(A)) - 1.5
    assert linalg.rank(A * np.logspace(-40, 40, A.shape[1])) == linalg.rank(A)
    assert np.allclose(rescaled @ linalg.least_squares(rescaled, b), linalg.projector(A) @ b)


def test_a_tiny_column_beside_a_repeated_one(rng):
    a, b = rng.normal(size=(2, 8))
    x = linalg.least_squares(np.column_stack([a, 1e-20 * b, a]), 2 * a + b)
    assert np.allclose(x, [1, 1e20, 1])


def test_a_timestamp_column_keeps_its_slope():
    X = np.column_stack([np.ones(6), 1.7e9 + 60 * np.arange(6)])
    assert linalg.least_squares(X, [10, 13, 15, 19, 22, 24])[1] == pytest.approx(101 / 2100)


def test_a_right_side_of_the_wrong_length_is_refused():
    with pytest.raises(InputError, match="3 rows"):
        linalg.least_squares(np.eye(3), [1, 2])


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [("l1", "cityblock"), ("l2", "euclidean"), ("linf", "chebyshev"), ("cosine", "cosine")],
)
@pytest.mark.parametrize("scale", [1e-170, 1, 1e170])
def test_distances_agree_with_scipy(rng, ours, theirs, scale):
    X, Y = rng.normal(size=(300, 7)), rng.normal(size=(200, 7))
    unit = 1 if ours == "cosine" else scale
    assert np.allclose(
        linalg.pairwise_distances(X * scale, Y * scale, ours) / unit, cdist(X, Y, theirs)
    )


def test_close_points_far_from_the_origin_keep_their_digits():
    assert linalg.pairwise_distances([[1e9, 0], [1e9 + 3, 4]])[0, 1] == 5


@pytest.mark.parametrize("scale", [1e-170, 1, 1e170])
def test_tight_clusters_keep_their_digits_in_many_dimensions(rng, scale):
    X = 1e6 * rng.integers(3, size=(200, 1)) + rng.normal(size=(200, 30))
    scale = 2.0 ** round(np.log2(scale))
    np.testing.assert_allclose(
        linalg.pairwise_distances(X * scale) / scale, cdist(X, X), rtol=1e-13
    )


def test_norms():
    assert [linalg.norm([3, -4], metric) for metric in ("l1", "l2", "linf")] == [7, 5, 4]
    assert linalg.norm([3e200, 4e200]) == pytest.approx(5e200)


def test_the_zero_vector_has_no_cosine():
    with pytest.raises(InputError, match="row 1 of X is zero"):
        linalg.pairwise_distances([[1, 0], [0, 0]], metric="cosine")


def test_zscores_agree_with_scikit_learn(rng):
    X = rng.normal(size=(30, 3)) * [1, 50, 0] + [0, 1e4, 0.1]
    assert np.allclose(linalg.zscores(X)(X), StandardScaler().fit_transform(X))


@pytest.mark.parametrize("shape", [(5, 4), (6, 30), (20_000, 8)], ids=str)
def test_the_rounding_of_float32_adds_no_rank(shape, rng):
    left, right = rng.normal(size=(shape[0], 3)), rng.normal(size=(3, shape[1]))
    A = left.astype(np.float32) @ right.astype(np.float32)
    assert linalg.rank(A) == 3
    assert linalg.null_space(A).shape[1] == shape[1] - 3
    b = rng.normal(size=shape[0])
    expected = np.linalg.pinv(left @ right) @ b
    assert linalg.least_squares(A, b) == pytest.approx(expected, abs=1e-4 * abs(expected).max())
    assert linalg.rank((A + 1e-3 * rng.normal(size=shape)).astype(np.float32)) == min(shape)
