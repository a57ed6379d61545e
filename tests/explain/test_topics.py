import math
from fractions import Fraction

import numpy as np
import pytest

from lousa import explain
from lousa.exact import is_exact, latex, sqrt, to_exact, to_float
from lousa.explain import regression

FLATS = "5 30; 7 38; 9 40; 3.5 19; 8 15; 2 35"
PRICES = "2.5 3.8 4.2 1.9 4.5 1.2"


def same(found, typed):
    return is_exact(found) and np.array_equal(found, to_exact(typed))


def test_svd_with_an_irreducible_cubic():
    derivation = explain.svd("1 2 0; 0 1 3; 2 0 1")
    found = derivation.result
    assert same(found["gram"], "5 2 2; 2 5 3; 2 3 10")
    assert same(found["polynomial"], "1 -20 108 -169")
    expected = [3.518198699326341, 2.178194080020756, 1.6963927793470976]
    assert found["singular_values"].tolist() == pytest.approx(expected, rel=1e-15)
    assert derivation.ok
    for words in "no rational root", "≈ 3.5182", "UΣVᵀ ≈ A":
        assert words in str(derivation)


def test_a_symmetric_matrix_has_real_located_eigenvalues():
    derivation = explain.eigen("4 1 2; 1 3 0; 2 0 1")
    assert same(derivation.result["polynomial"], "1 -8 14 1")
    expected = [5.346462189567423, 2.7222456337625327, -0.06870782332995608]
    assert derivation.result["eigenvalues"].dtype == float
    assert derivation.result["eigenvalues"].tolist() == pytest.approx(expected, rel=1e-15)
    assert derivation.result["definiteness"] == "indefinite"
    for interval in "(5, 6)", "(2, 3)", "(-1, 0)":
        assert interval in str(derivation)


def test_an_inconsistent_system_gets_a_witness():
    derivation = explain.solve("2 7 9; 3 1 4; 7 5 12", "1 2 4")
    found = derivation.result
    assert (found["status"], found["rank"], found["rank_augmented"]) == ("no solution", 2, 3)
    assert found["x"] is None
    assert same(found["witness"], "8 39 -19")
    assert same(found["null_space"], "1; 1; -1")
    assert "uᵀb = 10 ≠ 0" in str(derivation)
    assert derivation.ok
    assert not derivation.answered


@pytest.mark.parametrize(
    ("step", "status", "rate"),
    [(0.001, "diverges", 4.350915902247723), (0.0001, "converges", 0.9999915902247724)],
)
def test_descent_judges_a_step(step, status, rate):
    derivation = explain.descent("1 70; 70 5350", "3.4 259", "0 0", step=step)
    found = derivation.result
    assert same(found["x"], "2/15 7/150")
    assert found["status"] == status
    numbers = [to_float(found[key]) for key in ("rate", "stable_step", "condition")]
    assert numbers == pytest.approx([rate, 0.0003737677878958766, 63627.335539839034], rel=1e-14)
    assert derivation.ok
    assert ("k = 1642785" in str(derivation)) == (status == "converges")


def test_descent_with_the_chebyshev_step():
    found = explain.descent("1 0; 0 9", start="10 10", iterations=2).result
    assert (found["best_step"], found["best_rate"]) == (Fraction(1, 5), Fraction(4, 5))
    assert same(found["iterates"], "10 10; 8 -8; 6.4 6.4")
    assert same(found["values"], "500 320 204.8")


@pytest.mark.parametrize(
    ("A", "b", "status", "x"),
    [
        ("1 2; 2 1", "0 0", "unbounded", None),
        ("1 1; 1 1", "1 0", "unbounded", None),
        ("1 1; 1 1", "2 2", "converges", [3, -1]),
        ("2 3; -1 2", "3 3", "converges", [1, 1]),
        ("0 0; 0 0", "0 0", "constant", [4, 0]),
    ],
)
def test_descent_without_a_positive_definite_matrix(A, b, status, x):
    derivation = explain.descent(A, b, "4 0")
    assert derivation.result["status"] == status
    assert np.array_equal(derivation.result["x"], x)
    assert derivation.ok


def test_least_squares_with_a_large_offset_or_dependent_columns():
    A = [[1, 1_700_000_000 + 60 * i] for i in range(6)]
    assert same(explain.lstsq(A, "10 13 15 19 22 24").result["x"], "-1716999791/21 101/2100")

    A = "1 1 2 3; 1 2 1 3; 1 3 4 7; 1 4 3 7; 1 5 7 12; 1 6 5 11"
    found = explain.lstsq(A, "4 6 9 12 15 17").result
    intercept, w1, w2, w3 = found["x"]
    assert same(np.array([intercept, w1 + w3, w2 + w3]), "837/914 1165/457 165/914")
    assert (found["rank"], found["loss"], w1 + w2) == (3, Fraction(263, 914), w3)


def test_two_hundred_rows(rng):
    A, b = rng.normal(size=(200, 3)).round(1), rng.normal(size=200).round(1)
    derivation = explain.lstsq(A, b)
    assert to_float(derivation.result["x"]) == pytest.approx(np.linalg.lstsq(A, b)[0])
    assert "⋮" in str(derivation)


def test_distances_and_neighbours():
    found = explain.distances(FLATS, "6 20", k=3, labels=[0, 0, 1, 0, 1, 0], targets=PRICES).result
    assert same(found["l1"], "11 19 23 3.5 7 19")
    assert same(found["l2"], "√101 5√13 √409 √29/2 √29 √241")
    assert same(found["linf"], "10 18 20 2.5 5 15")
    assert (found["order_l1"], found["order_l2"]) == ([3, 4, 0, 1, 5, 2], [3, 4, 0, 5, 1, 2])
    assert (found["neighbors"], found["label"], found["mean"]) == ([3, 4, 0], 0, Fraction(89, 30))


@pytest.mark.parametrize("name", ["a", "z"])
def test_a_tied_vote_goes_to_the_nearest_whatever_its_name(name):
    derivation = explain.distances("1; 4; 9; 12", "2", k=2, labels=f"{name} b b {name}")
    assert derivation.result["label"] == name
    assert "The vote is tied" in str(derivation)


def test_svd_and_polar_in_surds():
    found = explain.svd("1 1; 0 1; 1 0").result
    assert same(found["U"], "2/√6 0; 1/√6 -1/√2; 1/√6 1/√2")
    assert same(found["approximation"], "1 1; 1/2 1/2; 1/2 1/2")
    assert (found["error"], found["condition"]) == (1, sqrt(3))
    assert same(explain.polar("1 1; 0 1; 1 0").result["P"] * 2, "1+√3 √3-1; √3-1 1+√3")
    assert explain.svd("1 2; 2 4").result["condition"] == math.inf


def test_what_stays_in_the_field_stays_exact():
    found = explain.polar("2 1; 1 1").result
    assert found["V"].dtype == float
    assert same(found["singular_values"], "(3+√5)/2 (3-√5)/2")
    assert same(found["P"], "2 1; 1 1")


@pytest.mark.parametrize(
    ("A", "key", "expected", "words"),
    [
        ("0 -1; 1 0", "real", False, "but not over ℝ"),
        ("2 1; 0 2", "diagonalizable", False, "geometric multiplicity is 1"),
        ("2 1; 1 2", "definiteness", "positive definite", "κ(A) = λ_max/λ_min = 3"),
        ("1 1; 1 1", "definiteness", "positive semidefinite", "λ(λ - 2)"),
        ("-1 1; 1 -1", "definiteness", "negative semidefinite", "No eigenvalue is positive"),
        ("-2 1; 1 -2", "definiteness", "negative definite", "Every eigenvalue is negative"),
    ],
)
def test_eigen_classifies(A, key, expected, words):
    derivation = explain.eigen(A)
    assert derivation.result[key] == expected
    assert words in " ".join(str(derivation).split())


def test_twelve_by_twelve_with_repeated_irrational_values():
    A = np.kron(np.ones((4, 4), int) - 2 * np.eye(4, dtype=int), [[1, 2, 0], [0, 1, 3], [2, 0, 1]])
    derivation = explain.svd(A)
    assert derivation.ok
    assert derivation.result["singular_values"] == pytest.approx(np.linalg.svdvals(A), rel=1e-14)


def test_a_wrong_answer_fails_its_check(monkeypatch):
    right = regression.solutions
    monkeypatch.setattr(regression, "solutions", lambda r: (right(r)[0] + 1, right(r)[1]))
    derivation = explain.lstsq("1 1; 0 1; 1 0", "4 1 1")
    assert not derivation.ok
    assert "✗" in str(derivation)


def test_a_slightly_wrong_root_fails_its_check(monkeypatch):
    monkeypatch.setattr("lousa.explain.singular.sqrt", lambda x: sqrt(x + Fraction(1, 10**9)))
    assert not explain.svd("1 2 0; 0 1 3; 2 0 1").ok


def test_conjugate_eigenvalues_have_conjugate_vectors():
    V = to_float(explain.eigen("0 -1; 1 0").result["vectors"])
    assert V.tolist() == [[1j, -1j], [1, 1]]


def test_the_reduced_forms_shown_are_those_of_elimination():
    A = to_exact("1 1 0 2; 1 0 0 1; 0 0 3 1; 0 0 0 5")
    derivation = explain.eigen(A)
    shown = derivation.part("eigenvectors").to_dict()["steps"]
    for value, step in zip(derivation.result["eigenvalues"], shown, strict=True):
        R = explain.rref(A - np.eye(4, dtype=int) * value).result["rref"]
        assert rf"\longrightarrow {latex(R)}" in step["latex"][0]


def test_an_eigenvector_has_the_number_of_its_eigenvalue():
    text = str(explain.eigen("2 1 0; 0 2 0; 0 0 1").part("eigenvectors"))
    assert ("v₁" in text, "v₂" in text, "v₃" in text) == (True, False, True)
