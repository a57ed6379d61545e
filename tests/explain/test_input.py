from fractions import Fraction

import numpy as np
import pytest

from lousa import InputError, explain
from lousa.errors import LimitError
from lousa.exact import sqrt, to_exact

HALF = Fraction(1, 2)


@pytest.mark.parametrize(
    "typed",
    [
        "1 -2; 0.5 4",
        "1 −2\r\n0,5\t4\n",
        " 1, -2;  1/2, 4;",
        "1, -2; 0,5, 4",
        "1,-2;.5,4",
        "1 -2; 1 / 2 +4",
        "[1 -2; 0,5 4]",
        "[[1,-2],[1/2,4]]",
        "[[ 1.  -2. ]\n [ 0.5  4. ]]",
        "np.array([[1, -2],\n [0.5, 4]])",
        "{{1, -2}, {5e-1, 4}}",
        "((1, -2), (0.5, 4))",
        "(1, -2); (0.5, 4)",
        "1 | -2; 1/2 | sqrt( 7 + 9 )",
        "1, 1 - 3; 1/2, 4",
        [[1, "-2"], ("0,5", 4)],
        np.array([[1, -2], [0.5, 4]], np.float32),
        [np.array([1, -2]), np.array([0.5, 4])],
        "A = [1 -2; 1/2 4];",
        "“1 —2; 0,5 4”",
        "'1 -2; 0.5 4'",
        "1 -2, 1/2 4",
        "1;-2\n0,5;4\n",
        r"1 -2\n0.5 4",
        "⎡   1  -2 ⎤\n⎣ 1/2   4 ⎦",
        r"$A = \begin{pmatrix} 1 & -2 \\ \frac{1}{2} & 4 \end{pmatrix}$",
        "\\begin{bmatrix}\n3 - 2 & -\\sqrt{4} \\\\\n0{,}5 & 4\n\\end{bmatrix}",
        r"\left[\begin{array}{c|c} 1 & - 2 \\ \dfrac{\sqrt{4}}{4} & 4 \end{array}\right]",
    ],
)
def test_one_matrix_as_people_type_it(typed):
    assert to_exact(typed).tolist() == [[1, -2], [HALF, 4]]


def test_parentheses_of_an_entry_are_not_those_of_a_row():
    assert to_exact("(1+√5)/2 (1-√5)").tolist() == [(1 + sqrt(5)) / 2, 1 - sqrt(5)]
    assert to_exact("(1+√2); (3)").tolist() == [[1 + sqrt(2)], [3]]


def test_the_shape_wanted_settles_a_comma():
    assert explain.det("1,2;3,4").result["det"] == -2
    assert explain.solve("1 0; 0 1", "2,5; 3,5").result["x"].tolist() == [2.5, 3.5]
    assert explain.solve("1 0; 0 1", "2,5").result["x"].tolist() == [2, 5]
    assert explain.ridge("1", "3", "0,5").result["x"].tolist() == [2]
    assert explain.rref("1,2,3;4,5,6").result["rank"] == 2


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1 2; 3", "row 2 of A has length 1"),
        ([[1, 2], [3, 4], [5]], "row 3 of A has length 1"),
        ([[1, 2], 3], "row 2 of A has length 1"),
        ("1,2;3,4", "row 1 of A is ambiguous"),
        ("1,2;3", "row 1 of A is ambiguous"),
        ("1 2; 1.250,5 2", "row 2 of A is ambiguous"),
        ("1 2; 3 - 4 5", "row 2 of A is ambiguous"),
        ("1 - 2", "row 1 of A is ambiguous"),
        ("1, 2; 3,, 4", "row 2 of A has a comma"),
        ("[1 2; 3 4]/2", '"/2" outside its brackets'),
        ("1/2*[1 2; 3 4]", "outside its brackets"),
        ("-[1 2; 3 4]", '"-" outside'),
        ("[[1, 2], [3, 4]]^T", "outside its brackets"),
        ("[[1, 2]/2, [3, 4]]", '"/2" outside'),
        (r"\frac{1}{2}\begin{pmatrix} 1 \end{pmatrix}", "outside its brackets"),
        ("(1 2; 3 4)/2", "not a real number"),
        ("1 2; 3 x", 'row 2 of A: "x" is not a real number'),
        ("1 2; 3 1/0", "divides by zero"),
        ("1 sqrt(-1)", "not a real number"),
        ("1 2²", "not a real number"),
        ("1 1/2√3", "ambiguous"),
        ("sqrt(2+sqrt(2))", "no exact form"),
        ([[1, 2], [np.nan, 4]], 'row 2 of A: "nan"'),
        ([[1j]], "not a real number"),
        (np.ma.masked_equal([[1, 2]], 2), "not a real number"),
        (None, "not a real number"),
        (" ; ", "empty"),
        ([[]], "empty"),
        (np.ones((2, 2, 2)), "a vector or a matrix"),
    ],
)
def test_bad_input_names_its_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        explain.rref(typed)


@pytest.mark.parametrize(
    "A",
    [
        np.ones((13, 13)),
        np.broadcast_to(1.0, (10**5, 10**5)),
        np.broadcast_to(1.0, (2, 10**9)),
        "1 " * 10**6,
        "1e31 1",
        "1e999999999",
        [[10**5000]],
        [[Fraction(1, 10**16), Fraction(1, 3**35)]],
        [[f"sqrt({p})" for p in (2, 3, 5, 7, 11, 13)]] * 6,
    ],
    ids=range(9),
)
def test_past_the_limits_points_to_linalg(A):
    with pytest.raises(LimitError, match=r"lousa\.linalg"):
        explain.svd(A)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: explain.det("1 2 3; 4 5 6"), "must be square, but is 2×3"),
        (lambda: explain.det("1 2 and 3 4"), '"and" is not a real number'),
        (lambda: explain.solve("1 2; 3 4", "1 2 3"), "b has length 3, but must have length 2"),
        (lambda: explain.solve("1 2; 3 4", "1 2; 3 4"), "one row or one column"),
        (lambda: explain.ridge("1", "1", 0), "λ must be positive"),
        (lambda: explain.descent("1", step=-1), "α must be positive"),
        (lambda: explain.svd("1 2; 3 4", k=3), "k must be a whole number from 1 to 2"),
        (lambda: explain.distances("1; 2", "0", labels="a"), "labels has length 1"),
        (lambda: explain.rref("1", lang="fr"), "lang must be one of"),
        (lambda: explain.rref("1", language="pt"), "option must be one of"),
        (lambda: explain.rref("1", names={"A": ""}), "cannot be named"),
        (lambda: explain.rref("1").part("nothing"), "part must be one of given"),
    ],
)
def test_bad_arguments_name_their_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
