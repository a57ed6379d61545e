import json
import subprocess
import sys
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import sympy as sp
from course.oracle import ORACLES

from lousa import course, linalg
from lousa.course import console, figures
from lousa.course.solution import Solution
from lousa.optimize import Nesterov, first_order

ROOT = Path(__file__).parents[2]
solved = cache(course.solve)


def exact(values):
    return np.vectorize(lambda x: Fraction(str(x)), [object])(values)


# Square metres and reais, an odd count, a tie in distance, decimals, and untidy spectra.
UNTIDY = course.Givens(
    features=exact([[62.5, 12], [80, 31], [47.3, 5], [120, 44], [95.1, 8], [71, 27], [69, 13]]),
    prices=exact([310000, 352000.5, 265000, 498000, 540000, 301000, 355000]),
    classes=exact([0, 0, 0, 1, 1, 1, 0]),
    query=exact([70, 20]),
    A=exact([[1.5, 2], [0, 1], [3, -0.7]]),
    y_A=exact([2, -1, 0.3]),
    B=exact([[0.5, 1, 4], [2, -3, -5], [1, 1, 5]]),
    y_B=exact([1, 7, -2]),
)


@pytest.mark.parametrize("part", course.PARTS)
def test_every_check_of_the_assignment_passes(part):
    assert solved(part).checks
    assert [check for check in solved(part).checks if not check.passed] == []


@pytest.mark.parametrize("part", ORACLES)
@pytest.mark.parametrize("givens", [None, UNTIDY], ids=["original", "untidy"])
def test_values_agree_with_a_second_route(part, givens):
    solution = solved(part, givens) if givens else solved(part)
    assert solution.passed
    found = console.as_numbers([solution])
    for key, expected in ORACLES[part](givens or course.original_givens()).items():
        rounding = 1e-12 * np.abs(expected).max()
        np.testing.assert_allclose(found[f"{part}.{key}"], expected, 1e-9, rounding, err_msg=key)


def test_the_iteration_count_of_list_8_by_counting():
    error, steps = Decimal(1), 0
    while error > Decimal("0.01"):
        error, steps = error * 9999 / 10001, steps + 1
    assert solved("l8")["iterations_raw"] == steps


def test_the_laboratory_by_symbolic_derivatives():
    b, m = sp.symbols("b m")
    loss = sum((b + m * x - y) ** 2 for x, y in ((0, 1), (1, 2), (2, 2))) / 6
    probe = {b: sp.Rational(3, 10), m: sp.Rational(-1, 5)}
    assert list(solved("lab")["grad_probe"]) == [loss.diff(v).subs(probe) for v in (b, m)]
    one = (b + 2 * m - 1) ** 2 / 2
    for rate, found in zip((sp.Rational(1, 10), 1), solved("lab")["sequential_theta"], strict=True):
        moved = -rate * one.diff(b).subs({b: 0, m: 0})
        assert list(found) == [moved, -rate * one.diff(m).subs({b: moved, m: 0})]


def test_the_iteration_counts_on_the_ravine():
    names = ("gd", "polyak", "nesterov", "adam")
    assert [solved("q6")[f"first_hit_{name}"] for name in names] == [824, 302, 209, 353]
    assert [solved("q6")[f"settled_{name}"] for name in names] == [824, 307, 275, 436]


def test_a_fault_in_the_library_fails_a_check(lousa_cli, monkeypatch):
    true_distances = linalg.pairwise_distances
    monkeypatch.setattr(
        linalg, "pairwise_distances", lambda *a, **k: true_distances(*a, **k) * (1 + 1e-9)
    )
    status, out, _ = lousa_cli("course", "q1", "--no-figures")
    assert status == 1
    assert "FALHA" in out


def test_a_wrong_recurrence_fails_a_check(monkeypatch):
    monkeypatch.setattr(Nesterov, "iterates", first_order.HeavyBall.iterates)
    with pytest.raises(ArithmeticError, match="Nesterov"):
        course.solve("q6").verified()


def test_nan_and_equality_do_not_pass_for_success():
    sheet = Solution("x", "x")
    sheet.agree("", np.nan, 1)
    sheet.at_most("", [0, np.nan], 1)
    sheet.exceeds("", 1, 1)
    sheet.exceeds("", 0, 0)
    sheet.holds("", [True, False])
    assert not any(check.passed for check in sheet.checks)


@pytest.mark.parametrize("part", ["q6", "l10", "notes"])
def test_two_runs_print_the_same_text(part):
    assert console.block(course.solve(part)) == console.block(solved(part))


def test_json_has_the_chosen_keys_and_draws_nothing(lousa_cli, tmp_path):
    status, out, _ = lousa_cli("course", "Q3", "l8", "--format", "json", "--out", tmp_path / "out")
    values = json.loads(out)
    assert status == 0
    assert {key.split(".")[0] for key in values} == {"q3", "l8"}
    assert values["q3.singular_values"] == pytest.approx([3**0.5, 1])
    assert not (tmp_path / "out").exists()


def test_a_question_script_prints_its_block_and_saves_its_figure(tmp_path):
    command = [sys.executable, ROOT / "src" / "questao2.py"]
    out = subprocess.run(
        command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True
    ).stdout
    assert out.startswith("Questão 2")
    assert out.splitlines()[-1] == f"Total: {console.tally([solved('q2')])}"
    assert [path.name for path in (tmp_path / "resultados").iterdir()] == ["q2_ajuste.png"]


@pytest.mark.parametrize("name", figures.FIGURES)
def test_every_figure_labels_its_axes(name):
    figure = figures.draw(name, solved(name.split("_")[0]), course.original_givens())
    assert all(ax.get_xlabel() and ax.get_ylabel() and ax.has_data() for ax in figure.axes)
    assert figure.legends or any(ax.get_legend() for ax in figure.axes)


@pytest.mark.parametrize(
    ("part", "change", "cause"),
    [
        ("q4", {"B": np.eye(3, dtype=int)}, "B tem posto 3"),
        ("q4", {"B": np.ones((3, 3), int)}, "B tem posto 1"),
        ("q4", {"y_B": [6, 4, 2]}, "já minimiza"),
        ("q1", {"classes": [1] * 6}, "uma só classe"),
        ("q5", {"classes": [0] * 6}, "uma só classe"),
        ("q3", {"A": [[1, 2], [2, 4], [3, 6]]}, "dependentes"),
        ("q3", {"A": [[1, 0], [0, 1], [0, 0]]}, "autovalor repetido"),
        ("q2", {"features": [[i, 2 * i + 1] for i in range(6)]}, "função afim"),
        ("q6", {"features": [[i, 30] for i in range(6)]}, "idade é constante"),
        ("q2", {"features": [[i, 10**8 + i * i] for i in range(6)]}, "passa de 10⁷"),
    ],
)
def test_givens_that_do_not_suit_a_question_say_why(lousa_cli, tmp_path, part, change, cause):
    givens = replace(course.original_givens(), **{key: exact(v) for key, v in change.items()})
    (path := tmp_path / "dados.toml").write_text(givens.to_toml())
    status, out, err = lousa_cli("course", part, "--data", path)
    assert (status, out) == (2, "")
    assert f"não servem para {part}" in err
    assert cause in err


def test_targets_inside_their_column_spaces_are_reported_as_such():
    original = course.original_givens()
    givens = replace(original, prices=original.features @ [2, 1], y_A=original.A @ [1, 2])
    q2, q3 = course.solve("q2", givens), course.solve("q3", givens)
    assert (q2.passed, q2["consistent"], q3.passed, q3["normal_dot_y"]) == (True, True, True, 0)


def test_an_unknown_part_lists_the_known(lousa_cli):
    status, _, err = lousa_cli("course", "q7")
    assert status == 2
    assert "q6, bonus" in err
