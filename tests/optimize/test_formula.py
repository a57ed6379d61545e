import math

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from lousa.errors import InputError
from lousa.objectives import Formula
from lousa.objectives.formula.tape import FUNCTIONS

x, y = sympy.symbols("x y", real=True)
POINT = np.array([0.3, 0.7])
LOGARITHMS = {"log2": lambda u: sympy.log(u, 2), "log10": lambda u: sympy.log(u, 10)}


@pytest.mark.parametrize(
    "text",
    [
        *(f"{name}(x*y + 0.2)" for name in FUNCTIONS if name not in ("abs", "sign")),
        "x^y / (1 + y^2) - 2^x",
        "-x^2*y^-3 + x/y/x^0",
    ],
)
def test_derivatives_match_sympy(text):
    f, exact = Formula(text), sympy.sympify(text, locals={"x": x, "y": y, **LOGARITHMS})
    slopes = [exact.diff(v) for v in (x, y)]
    terms = [exact, *slopes, *(slope.diff(v) for slope in slopes for v in (x, y))]
    expected = [float(term.xreplace({x: 0.3, y: 0.7})) for term in terms]
    ours = [f.value(POINT), *f.gradient(POINT), *f.hessian(POINT).flat]
    assert ours == pytest.approx(expected, rel=1e-12)


SIGNED = st.sampled_from(["x", "y", "2.", "-x", "+y", "-1.5"])
EXPRESSIONS = st.recursive(
    SIGNED | st.builds("{}**{}".format, SIGNED, st.sampled_from(["2", "-y", "y**2"])),
    lambda part: (
        st.builds("({})".format, part)
        | st.builds("{}{}{}".format, part, st.sampled_from("+-*"), part)
        | st.builds("{}/{}".format, part, SIGNED)
    ),
    max_leaves=8,
)


@given(EXPRESSIONS)
def test_precedence_is_pythons(text):
    expected = eval(text, {"x": 0.3, "y": 0.7})
    assert Formula(text, "xy").value(POINT) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("f(x, y) = 2x² − 3·y⁻¹", 0.18 - 3 / 0.7),
        ("(x+1)(y+1) + x(y+1)", 1.3 * 1.7 + 0.3 * 1.7),
        ("x^2y + 2 x y", 0.063 + 0.42),
        ("0,5x + 1e-1y + 2e^x", 0.22 + 2 * math.exp(0.3)),
        ("2|x - y||y| + √x", 0.56 + 0.3**0.5),
        ("sen(2πx) + ln[y] + np.exp(x)", math.sin(0.6 * math.pi) + math.log(0.7) + math.exp(0.3)),
        ("x[0] - x[1]", -0.4),
        ("w10 - w₂", 0.4),
        ("alpha - beta", -0.4),
    ],
)
def test_reads_what_people_type(text, expected):
    assert Formula(text).value(POINT) == pytest.approx(expected)


def test_kinks_and_points_outside_the_domain_give_no_warning():
    assert Formula("|x| + y^2").gradient([-2, 0]).tolist() == [-1, 0]
    values = Formula("log(x)")([[-1], [0], [1]])
    assert values == pytest.approx([np.nan, -np.inf, 0], nan_ok=True)
    assert Formula("x + 9^9^9^9").value([0]) == np.inf


def test_a_long_sum_is_not_a_deep_one():
    assert Formula("+".join(["x"] * 2000)).gradient([1]) == [2000]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" ", "empty"),
        ("3 + 4", "no variable"),
        ("x +", "ends where"),
        ("(x + 1", "never closes"),
        ("x + 1)", r'unexpected "\)"'),
        ("x 2", 'unexpected "2"'),
        ("1/2x", "two ways"),
        ("e^2x", "two ways"),
        ("1,000x", "thousands or decimals"),
        ("x^2 + xy", r"write x\*y"),
        ("sin x", "in parentheses"),
        ("print(x)", "no function print"),
        ("x.real", 'unexpected "."'),
        ("1e999x", "too large"),
        ("(" * 60 + "x" + ")" * 60, "nested"),
        ("-" * 2000 + "x", "nested"),
        ("x+" * 3000 + "x", "limit is 5000"),
        ("+".join(f"x{k}" for k in range(101)), "101 variables"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_input_names_its_cause(text, words):
    with pytest.raises(InputError, match=words):
        Formula(text)
