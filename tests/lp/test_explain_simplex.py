import json
from fractions import Fraction
from functools import reduce

import numpy as np
import pytest

from lousa import InputError, explain, linprog
from lousa.errors import LimitError
from lousa.exact import sqrt
from lousa.explain.simplex_tableau import Tableau

FACTORY = "3 5", "1 0; 0 2; 3 2", "4 12 18"


def keys(derivation):
    return [step.message.key for step in derivation.steps]


def test_two_phases_give_exact_values_and_duals():
    derivation = explain.simplex("4 1", "3 1; 4 3; 1 2", "3 6 4", relations="= >= <=")
    result, fifth = derivation.result, Fraction(1, 5)
    assert derivation.ok and {"phase one", "phase two"} <= set(derivation.parts)
    assert (list(result["x"]), result["value"]) == ([2 * fifth, 9 * fifth], 17 * fifth)
    assert list(result["duals"]) == [7 * fifth, 0, -fifth]


def test_random_programmes_agree_with_linprog_and_show_the_work_done(rng):
    seen = set()
    for trial in range(80):
        m, n = rng.integers(1, 5, 2)
        c, A, b = (rng.integers(-2, 3, shape) for shape in (n, (m, n), m))
        signs, maximize = rng.integers(-1, 2, m), bool(trial % 2)
        relations = [["=", "<=", ">="][sign] for sign in signs]
        derivation = explain.simplex(c, A, b, relations=relations, maximize=maximize)
        equal = signs == 0
        floats = linprog(c, signs[:, None] * A, signs * b, A[equal], b[equal], maximize=maximize)
        assert derivation.ok and derivation.result["status"] == floats.status
        if floats.converged:
            assert float(derivation.result["value"]) == pytest.approx(floats.value, abs=1e-12)
        for step in derivation.steps:
            for before, operations, after in step.rows:
                assert (reduce(lambda T, op: op(T), operations, before) == after).all()
                assert all(type(entry) is Fraction for entry in after.flat)
        seen.update(keys(derivation))
    assert {"infeasible", "unbounded", "ties", "drive_out", "leaves_in_place"} <= seen


def test_a_cycle_is_shown_and_then_broken():
    A = "0.4 0.2 -1.4 -0.2; -7.8 -1.4 7.8 0.4"  # Hall and McKinnon's example.
    derivation = explain.simplex("2.3 2.15 -13.55 -0.4", A, "0 0", maximize=True)
    said = keys(derivation)
    assert said[: said.index("cycle")].count("leaves_in_place") == 6
    assert "bland_enters" in said and derivation.ok
    assert derivation.result["status"] == "unbounded"


def test_a_redundant_equation_and_a_surd():
    derivation = explain.simplex("1 sqrt(2)", "1 1; 2 2", "1 2", relations="=", maximize=True)
    assert "redundant" in keys(derivation) and derivation.ok
    assert derivation.result["value"] == sqrt(2)


@pytest.mark.parametrize(
    ("reading", "givens"),
    [
        ("point", FACTORY),
        ("multipliers", FACTORY),
        ("multipliers", ("1", "1; -1", "1 -2")),
        ("edge", ("0 1", "1 -1; -1 1", "2 3")),
    ],
)
def test_the_final_check_catches_a_misread_tableau(reading, givens, monkeypatch):
    right = getattr(Tableau, reading)
    assert explain.simplex(*givens, maximize=True).ok
    monkeypatch.setattr(Tableau, reading, lambda *arguments: -right(*arguments))
    assert not explain.simplex(*givens, maximize=True).ok


def test_the_command_in_both_languages_and_as_data(lousa_cli):
    command = "explain", "simplex", *FACTORY, "--maximize"
    status, english, _ = lousa_cli(*command)
    assert status == 0 and "x₂ ≤ min(12/2, 18/2) = 6" in english and "R₂ ← R₂/2" in english
    assert "s₂ chega a zero e sai" in lousa_cli(*command, "--lang", "pt")[1]
    assert r"\begin{array}" in lousa_cli(*command, "--format", "latex")[1]
    result = json.loads(lousa_cli(*command, "--format", "json")[1])["result"]
    assert (result["x"], result["value"], result["duals"]) == ([2, 6], 36, [0, 1.5, 1])


def test_a_programme_with_no_optimum_exits_with_one(lousa_cli):
    givens = "0 1 0", "1 -1 1; -1 1 -1", "2 3"
    status, output, _ = lousa_cli("explain", "simplex", *givens, "--maximize")
    assert status == 1 and "unbounded" in output and "d = (1, 1, 0)" in output


@pytest.mark.parametrize(
    ("givens", "relations", "cause"),
    [
        (FACTORY, "<", 'not "<"'),
        (FACTORY, "<= =", "2 relations"),
        (("1 2 3", *FACTORY[1:]), "<=", "must be 3×3"),
    ],
)
def test_bad_input_names_its_cause(givens, relations, cause):
    with pytest.raises(InputError, match=cause):
        explain.simplex(*givens, relations=relations)


def test_the_klee_minty_cube_is_too_long_to_show():
    k = np.arange(6)
    A = np.tril(2 * 10 ** abs(k[:, None] - k), -1) + np.eye(6, dtype=int)
    with pytest.raises(LimitError, match="60 pivots"):
        explain.simplex(10 ** k[::-1], A, 100**k, maximize=True)
