"""One suite for the textbook and the LAPACK kernels."""

import numpy as np
import pytest
import scipy.linalg
from hypothesis import given
from hypothesis import strategies as st

from lousa import InputError, linalg
from lousa.errors import SingularError
from lousa.linalg import textbook

both = pytest.mark.parametrize("kernels", [linalg, textbook], ids=["lapack", "textbook"])
scales = st.sampled_from([1e-150, 1e-20, 1.0, 1e20, 1e150])
generators = st.integers(0, 10**6).map(np.random.default_rng)
sizes = st.integers(1, 7)


@st.composite
def matrices(draw):
    """Tall, wide or square, of any rank and at any scale."""
    rows, columns, rng = draw(sizes), draw(sizes), draw(generators)
    rank = draw(st.integers(0, min(rows, columns)))
    return rng.normal(size=(rows, rank)) @ rng.normal(size=(rank, columns)) * draw(scales)


@st.composite
def symmetric(draw, lowest=-2):
    """Eigenvalues are small integers, so they often repeat."""
    values = np.array(draw(st.lists(st.integers(lowest, 3), min_size=1, max_size=7)))
    Q = np.linalg.qr(draw(generators).normal(size=(len(values),) * 2))[0]
    scale = draw(scales)
    return Q * values @ Q.T * scale, np.sort(values)[::-1] * scale


def close(actual, expected):
    return np.abs(actual - expected).max() <= 1e-13 * np.abs(expected).max()


def orthonormal(Q):
    return close(Q.T @ Q, np.eye(Q.shape[1]))


@given(matrices())
def test_lu(A):
    factors = linalg.lu(A)
    assert close(factors.L @ factors.U, factors.P @ A)
    assert np.array_equal(factors.L, np.tril(factors.L))
    assert np.array_equal(factors.U, np.triu(factors.U))
    assert np.abs(factors.L).max() == 1 == factors.L.diagonal().min()


@both
@given(A=matrices())
def test_qr(kernels, A):
    factors = kernels.qr(A)
    assert close(factors.Q @ factors.R, A)
    assert orthonormal(factors.Q)
    assert np.array_equal(factors.R, np.triu(factors.R))
    assert (factors.R.diagonal() >= 0).all()


@both
@given(case=symmetric(lowest=1))
def test_cholesky(kernels, case):
    assert close(kernels.cholesky(case[0]).L, scipy.linalg.cholesky(case[0], lower=True))


@both
@given(case=symmetric())
def test_eigh(kernels, case):
    S, values = case
    factors = kernels.eigh(S)
    assert close(factors.values, values)
    assert close(factors.vectors * factors.values @ factors.vectors.T, S)
    assert orthonormal(factors.vectors)


@both
@given(A=matrices() | symmetric().map(lambda case: case[0]))
def test_svd(kernels, A):
    factors = kernels.svd(A)
    assert close(factors.values, scipy.linalg.svdvals(A))
    assert close(factors.U * factors.values @ factors.V.T, A)
    assert orthonormal(factors.U)
    assert orthonormal(factors.V)


@both
@given(A=matrices())
def test_what_follows_from_the_svd(kernels, A):
    factors = kernels.svd(A)
    assert np.allclose(A @ factors.pseudoinverse, A @ scipy.linalg.pinv(A, rtol=1e-12))
    assert close(factors.polar.O @ factors.polar.P, A)
    assert close(factors.polar.P, scipy.linalg.polar(A)[1])
    for k, next_value in enumerate(factors.values):
        error = np.linalg.norm(A - factors.truncated(k), 2)
        assert abs(error - next_value) <= 1e-13 * factors.values[0]


def test_both_kernels_fix_the_same_signs(rng):
    A = rng.normal(size=(6, 4))
    assert np.allclose(textbook.svd(A).U, linalg.svd(A).U)
    assert np.allclose(textbook.qr(A).Q, linalg.qr(A).Q)
    assert np.allclose(textbook.eigh(A.T @ A).vectors, linalg.eigh(A.T @ A).vectors)


@both
@pytest.mark.parametrize("size", [1, 5, 150])
@pytest.mark.parametrize("name", ["lu", "qr", "cholesky"])
def test_factors_recover_a_planted_solution(kernels, name, size, rng):
    M, x = rng.normal(size=(2 * size, size)), rng.normal(size=(size, 2))
    A = M.T @ M
    assert np.allclose(getattr(kernels, name)(A).solve(A @ x), x, rtol=1e-10)


def test_determinant(rng):
    for A in rng.normal(size=(10, 5, 5)):
        assert linalg.lu(A).determinant == pytest.approx(scipy.linalg.det(A))


@pytest.mark.parametrize("b", [[1, 2, 4], [9, 4, 12]], ids=["inconsistent", "consistent"])
@pytest.mark.parametrize(
    "solve", [linalg.solve, lambda A, b: linalg.lu(A).solve(b), lambda A, b: linalg.qr(A).solve(b)]
)
def test_a_singular_system_is_refused(solve, b):
    with pytest.raises(InputError, match=r"singular|depends"):
        solve([[2, 7, 9], [3, 1, 4], [7, 5, 12]], b)


def test_solve_does_not_mistake_units_for_singularity():
    A = np.array([[1e-30, 2.0], [3e10, 1e40]])
    assert np.allclose(linalg.solve(A, A @ [1e30, 1]), [1e30, 1])


@both
@pytest.mark.parametrize("A", [[[1, 2], [2, 1]], [[0.1, 0.3], [0.3, 0.9]], [[0]]])
def test_cholesky_refuses_what_is_not_definite(kernels, A):
    with pytest.raises(InputError, match="not positive definite"):
        kernels.cholesky(A)


@both
@pytest.mark.parametrize("name", ["lu", "qr", "cholesky", "eigh", "svd"])
@pytest.mark.parametrize(
    ("A", "cause"),
    [
        ([[1, np.nan], [np.nan, 1]], r"NaN at index \[0, 1\]"),
        ([[np.inf]], "infinity"),
        ([], "empty"),
        ([1, 2], "2-dimensional"),
        ([[1, 2], [3]], "ragged"),
        ([[1j]], "complex"),
        ([["1"]], "text"),
    ],
)
def test_bad_input_names_its_cause(kernels, name, A, cause):
    with pytest.raises(InputError, match=cause):
        getattr(kernels, name)(A)


@both
def test_eigh_refuses_an_unsymmetric_matrix(kernels):
    with pytest.raises(InputError, match="not symmetric"):
        kernels.eigh([[1, 2], [0, 1]])


def test_condition():
    assert linalg.condition(np.diag([100, 4])) == pytest.approx(25)
    assert linalg.condition([[1, 2], [2, 4]]) == np.inf


def test_solve_refuses_a_singular_matrix_whatever_its_null_vector(rng):
    for _ in range(1000):
        with pytest.raises(InputError, match="singular"):
            linalg.solve(rng.normal(size=(7, 6)) @ rng.normal(size=(6, 7)), np.ones(7))


def test_a_float32_product_is_symmetric_to_its_own_rounding(rng):
    B, D = rng.normal(size=(30, 30)).astype(np.float32), np.arange(1, 31, dtype=np.float32)
    S = (B * D) @ B.T
    assert (S != S.T).any()
    assert linalg.eigh(S).values[0] == pytest.approx(np.linalg.eigvalsh(S)[-1], rel=1e-5)


@pytest.mark.parametrize(
    "solve",
    [
        lambda A, b: linalg.qr(A).solve(b),
        lambda A, b: linalg.lu(A).solve(b),
        lambda A, b: linalg.cholesky(A @ A.T).solve(b),
    ],
    ids=["qr", "lu", "cholesky"],
)
def test_factors_refuse_singular_matrices_whose_pivots_look_fine(solve, rng):
    for size in [3, 5, 8] * 100:
        A = rng.normal(size=(size, size - 1)) @ rng.normal(size=(size - 1, size))
        with pytest.raises(SingularError):
            solve(A, np.ones(size))
