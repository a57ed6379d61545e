from fractions import Fraction

import numpy as np
import pytest

from lousa.exact import Formula, Grid, combination, displays, latex, sqrt, text, to_exact


@pytest.mark.parametrize(
    ("value", "plain", "tex"),
    [
        (Fraction(-3, 4), "-3/4", r"-\frac{3}{4}"),
        (-2 * sqrt(3) / 3, "-2√3/3", r"-\frac{2\sqrt{3}}{3}"),
        ((1 - sqrt(5)) / 2, "(1 - √5)/2", r"\frac{1 - \sqrt{5}}{2}"),
        ((-1 - sqrt(5)) / 2, "(-1 - √5)/2", r"-\frac{1 + \sqrt{5}}{2}"),
        (2 - sqrt(-1), "2 - i", "2 - i"),
        (Formula("x = {}", 1.5e-9), "x ≈ 1,5e-9", r"x \approx 1{,}5 \times 10^{-9}"),
        (Formula("{:~}", Fraction(1, 16)), "1/16 = 0,0625", r"\frac{1}{16} = 0{,}0625"),
        (Formula("{:~}", Fraction(1, 13)), "1/13 ≈ 0,0769231", r"\frac{1}{13} \approx 0{,}0769231"),
        (
            Formula("rank(Aᵀ) ≠ {:f}", -1),
            "posto(Aᵀ) ≠ (-1)",
            r"\mathrm{posto}(A^{\mathsf{T}}) \neq (-1)",
        ),
    ],
)
def test_text_and_latex(value, plain, tex):
    assert (text(value, "pt"), latex(value, "pt")) == (plain, tex)


def test_decimals_are_exact_and_lists_do_not_clash_with_them():
    row = Formula("{:row}", to_exact("3.8 1/3 -0.05"))
    assert text(row) == "(19/5, 1/3, -1/20)"
    assert text(row, decimals=True) == "(3.8, 1/3, -0.05)"
    assert text(row, "pt", decimals=True) == "(3,8; 1/3; -0,05)"


def test_a_combination_is_written_as_by_hand():
    x = [Formula("x_{}", i) for i in (1, 2, 3, 4)]
    assert (
        text(combination(to_exact("-1 0 1/2 1-√2 -7"), [*x, None]))
        == "-x₁ + (1/2)x₃ + (1 - √2)x₄ - 7"
    )


def test_names_keep_hats_and_indices():
    formula, names = Formula("b̂_1 = Ax"), {"b": "y_A", "A": "𝒜", "x": "β"}
    assert latex(formula, names=names) == r"\hat{y}_{A}{}_{1} = \mathcal{A}\beta"


def test_a_number_too_long_to_read_is_marked_as_rounded():
    assert text(Formula("d = {}", Fraction(10**500, 3))) == "d ≈ 3.33333e499"
    assert text(to_exact([[Fraction(10**40, 3), 2]])) == "≈ [ 3.33333e39  2 ]"


def test_an_augmented_matrix():
    assert text(Grid(to_exact("1 -20 3; 1/2 5 6"), bars=(2,))).splitlines() == [
        "⎡   1  -20 │ 3 ⎤",
        "⎣ 1/2    5 │ 6 ⎦",
    ]


def test_a_wide_matrix_is_continued_with_no_entry_lost():
    A = to_exact(np.arange(10**8, 10**8 + 40).reshape(2, 20))
    written = text(Formula("A = {}", A))
    assert max(map(len, written.splitlines())) <= 88
    assert all(str(x) in written and str(x) in displays(A) for x in A.flat)


def test_a_string_stays_text():
    assert latex(r"\input{x}$_%") == r"\text{\textbackslash{}input\{x\}\$\_\%}"
