"""Every shape up to 5×5, at every rank."""

from fractions import Fraction

import numpy as np
import pytest
import sympy
from sympy.polys.matrices import DomainMatrix

from lousa import explain
from lousa.exact import is_exact, product, to_exact, to_float


def of_rank(rng, m, n, rank):
    while True:
        A = rng.integers(-2, 3, (m, rank)) @ rng.integers(-2, 3, (rank, n))
        if np.linalg.matrix_rank(A) == rank:
            return to_exact(A) / int(rng.choice([1, 1, 2, 3]))


def problems(m, n):
    rng = np.random.default_rng([m, n])
    for rank in range(min(m, n) + 1):
        yield of_rank(rng, m, n, rank), to_exact(rng.integers(-4, 5, m)), rank


def reduced(A):
    R, pivots = DomainMatrix.from_Matrix(sympy.Matrix(A)).to_field().rref()
    return R.to_Matrix().tolist(), list(pivots)


def rank_of(A):
    return len(reduced(A)[1]) if A.size else 0


def solved(topic, *inputs):
    derivation = topic(*inputs)
    assert derivation.ok
    replay(derivation.to_dict()["steps"])
    return derivation.result


def replay(steps):
    """Apply the row operations as shown, with nothing of lousa's, and meet the shown matrices."""
    last = None
    for step in steps:
        for work in step["rows"]:
            if "sqrt" in str(work):
                continue
            rows = [[Fraction(x) for x in row] for row in work["before"]]
            assert last is None or step["part"] != "elimination" or work["before"] == last
            for op in work["operations"]:
                if "swap" in op:
                    rows[op["swap"]], rows[op["with"]] = rows[op["with"]], rows[op["swap"]]
                elif "divide" in op:
                    assert op["by"] != "1"
                    rows[op["divide"]] = [x / Fraction(op["by"]) for x in rows[op["divide"]]]
                else:
                    assert op["times"] != "0"
                    pairs = zip(rows[op["from"]], rows[op["subtract"]], strict=True)
                    rows[op["from"]] = [x - Fraction(op["times"]) * y for x, y in pairs]
            assert [[str(x) for x in row] for row in rows] == (last := work["after"])


every_shape = pytest.mark.parametrize(
    ("m", "n"), [(m, n) for m in range(1, 6) for n in range(1, 6)]
)
every_size = pytest.mark.parametrize("n", range(1, 6))


@every_shape
def test_rref_solve_and_lu(m, n):
    for A, b, rank in problems(m, n):
        found = solved(explain.rref, A)
        assert (found["rref"].tolist(), found["pivots"]) == reduced(A)
        spaces = "column_space", "row_space", "null_space", "left_null_space"
        assert [rank_of(found[space]) for space in spaces] == [rank, rank, n - rank, m - rank]
        assert not product(A, found["null_space"]).any()
        assert not product(A.T, found["left_null_space"]).any()

        for rhs in b, product(A, to_exact(np.arange(n))):
            found = solved(explain.solve, A, rhs)
            assert found["rank"] == rank == n - rank_of(found["null_space"])
            assert not product(A, found["null_space"]).any()
            if rank_of(np.column_stack([A, rhs])) == rank:
                assert (A @ found["x"] == rhs).all()
            else:
                assert found["x"] is None
                assert not (found["witness"] @ A).any()
                assert found["witness"] @ rhs != 0

        found = explain.lu(A).result
        assert (found["P"] @ A == found["L"] @ found["U"]).all()
        assert not np.triu(found["L"], 1).any()
        assert not np.tril(found["U"], -1).any()


@every_shape
def test_least_squares_and_ridge(m, n):
    for A, b, _ in problems(m, n):
        # The shortest minimiser is AᵀA z, for any z that solves (AᵀA)² z = Aᵀb.
        gram = A.T @ A
        R, pivots = reduced(np.column_stack([gram @ gram, A.T @ b]))
        z = sympy.Matrix([R[pivots.index(j)][-1] if j in pivots else 0 for j in range(n)])
        assert solved(explain.lstsq, A, b)["x"].tolist() == list(sympy.Matrix(gram) * z)

        R, _ = reduced(np.column_stack([gram + np.eye(n, dtype=int) * Fraction(7, 10), A.T @ b]))
        assert explain.ridge(A, b, 0.7).result["x"].tolist() == [row[-1] for row in R]


@every_shape
def test_qr_svd_and_polar(m, n):
    for A, _, rank in problems(m, n):
        floats, found = to_float(A), explain.qr(A).result
        Q, R = to_float(found["Q"]), to_float(found["R"])
        assert Q.shape == (m, rank)
        assert np.allclose(Q @ R, floats, 0, 1e-13)
        assert np.allclose(Q.T @ Q, np.eye(rank), 0, 1e-14)
        assert not np.tril(R, -1).any()

        found = explain.svd(A).result
        U, values, V = (to_float(found[key]) for key in ("U", "singular_values", "V"))
        assert found["rank"] == rank
        assert np.allclose(values, np.linalg.svd(floats, compute_uv=False), 0, 1e-13)
        assert np.allclose(U * values @ V.T, floats, 0, 1e-13)
        assert np.allclose(U.T @ U + V.T @ V, 2 * np.eye(min(m, n)), 0, 1e-14)
        gap = np.linalg.norm(floats - to_float(found["approximation"]), 2)
        assert gap == pytest.approx(to_float(found["error"]), abs=1e-13)

        derivation = explain.polar(A)
        P = to_float(derivation.result["P"])
        assert derivation.ok
        assert np.allclose(P @ P, floats.T @ floats, 0, 1e-11)
        assert np.linalg.eigvalsh(P).min() > -1e-13


@every_size
def test_det_and_inverse(n):
    for A, _, rank in problems(n, n):
        assert solved(explain.det, A)["det"] == sympy.Matrix(A).det()
        found = solved(explain.inverse, A)
        if rank == n:
            assert found["inverse"].tolist() == sympy.Matrix(A).inv().tolist()
        else:
            assert found["inverse"] is None
            assert found["witness"].any()
            assert not (A @ found["witness"]).any()


@every_size
def test_eigen(n):
    for general, _, _ in problems(n, n):
        for A in general, general + general.T, np.triu(general):
            A = to_exact(A)
            found, M = solved(explain.eigen, A), sympy.Matrix(A)
            polynomial = M.charpoly()
            assert found["polynomial"].tolist() == polynomial.all_coeffs()

            factors = polynomial.factor_list()[1]
            handy = sum(f.degree() * times for f, times in factors if f.degree() <= 2)
            assert sum(map(is_exact, found["eigenvalues"])) == handy
            roots = [z for f, times in factors for z in np.roots(f.all_coeffs()).tolist() * times]
            roots.sort(
                key=lambda z: (round(z.real, 9), round(abs(z.imag), 9), z.imag), reverse=True
            )
            assert to_float(found["eigenvalues"]) == pytest.approx(roots, abs=1e-10)

            # A matrix is diagonalisable exactly when its square-free polynomial annihilates it.
            value = sympy.zeros(n)
            for c in polynomial.sqf_part().all_coeffs():
                value = value * M + c * sympy.eye(n)
            assert found["diagonalizable"] == value.is_zero_matrix
            V = to_float(found["vectors"])
            assert np.linalg.matrix_rank(V) == V.shape[1] == sum(found["geometric_multiplicities"])
