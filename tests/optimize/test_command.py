import json
from itertools import count

import pytest
from PIL import Image

from lousa.cli.minimize.reading import read_bounds, read_start
from lousa.objectives import Formula

INF = float("inf")
ROSENBROCK = ("minimize", "100*(y-x^2)^2 + (1-x)^2", "--from", "-1.2,1")


@pytest.fixture
def results(lousa_cli):
    def call(*words):
        status, out, _ = lousa_cli("minimize", *words, "--format", "json")
        return status, json.loads(out)

    return call


def test_a_race_prints_a_table_and_explains_only_the_failures(lousa_cli):
    status, out, _ = lousa_cli(*ROSENBROCK, "--method", "gd,newton", "--max-steps", 200)
    lines = out.splitlines()
    assert status == 0
    assert lines[0].split() == ["method", "status", "steps", "evaluations", "f", "x", "y"]
    assert lines[1].startswith("gd      out of steps")
    assert lines[2].split()[1::4] == ["converged", "1"]
    assert [line for line in lines if line.endswith(":")] == ["gd:"]


def test_no_answer_is_status_1_and_portuguese_takes_commas(lousa_cli):
    words = ("0,5x²", "--from", "1,5", "--method", "gd", "--step", "2,5", "--lang", "pt")
    status, out, _ = lousa_cli("minimize", *words)
    assert status == 1
    assert "divergiu" in out
    assert "α = 2,5 não fica abaixo do limite 2/L = 2" in out


def test_json_is_strict_even_when_f_is_undefined(results):
    status, [result] = results("5*x - log(x)", "--from", "-1")
    assert (status, result["status"], result["value"]) == (1, "undefined_start", None)
    assert result["diagnosis"]["verdict"] == "undefined_start"


def test_maximize_under_constraints(results):
    words = ("--subject-to", "x + 2y ≤ 8", "--subject-to", "z = x", "--maximize")
    status, [result] = results("x*y", "--from", "1 1 1", *words)
    assert (status, result["variables"]) == (0, ["x", "y", "z"])
    assert [*result["x"], result["value"]] == pytest.approx([4, 2, 4, 8])
    assert result["certificate"]["multipliers"] == pytest.approx([2, 0], abs=1e-7)


def test_bounds_alone_start_a_search(results):
    status, [result] = results("(x^2 - 1)^2 + x/2", "--bounds", "-3:3", "--budget", 200)
    assert (status, result["method"]) == (0, "search")
    assert result["x"] == pytest.approx([-1.05745], abs=1e-3)


@pytest.mark.parametrize(("method", "spied"), [("gd", "gradient"), ("pso", "__call__")])
def test_ctrl_c_prints_the_best_point_so_far(results, monkeypatch, method, spied):
    calls, original = count(), getattr(Formula, spied)

    def interrupted(self, w):
        if next(calls) == 20:
            raise KeyboardInterrupt
        return original(self, w)

    monkeypatch.setattr(Formula, spied, interrupted)
    bounds = ("--bounds", "-2:2") if method == "pso" else ()
    status, [result] = results(*ROSENBROCK[1:], *bounds, "--method", f"{method},auto")
    assert (status, result["status"]) == (130, "interrupted")
    assert result["value"] < 24


@pytest.mark.parametrize(
    ("words", "name"),
    [
        (("x^2 + 9y^2", "--from", "1,1", "--method", "gd,newton", "--step", 1), "race.png"),
        (("x^2", "--from", "1", "--method", "gd", "--step", 0.1, "--max-steps", 5), "race.gif"),
    ],
)
def test_figures(lousa_cli, tmp_path, words, name):
    _, out, _ = lousa_cli("minimize", *words, "--plot", tmp_path / name)
    assert out.endswith(f"{name}\n")
    with Image.open(tmp_path / name) as image:
        assert image.n_frames == (6 if name.endswith("gif") else 1)
        assert image.convert("L").getextrema()[0] < 50


@pytest.mark.parametrize("text", ["-1.5,2", " -1,5; 2", "(-3/2, sqrt(4))", "y=2, x=-1,5", "-1.5 2"])
def test_starts(text):
    assert read_start(text, "xy") == [-1.5, 2]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-5:5", [(-5, 5)] * 2),
        ("-5,5", [(-5, 5)] * 2),
        ("0,5..1,5", [(0.5, 1.5)] * 2),
        ("0:1,5:", [(0, 1), (5, INF)]),
        ("0: :1", [(0, INF), (-INF, 1)]),
        ("0 : 1,5; 2:inf", [(0, 1.5), (2, INF)]),
        ("y=0:", [(-INF, INF), (0, INF)]),
    ],
)
def test_bounds(text, expected):
    assert read_bounds(text, "xy") == expected


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ((), "auto needs a start"),
        (("--from", "1 2 3"), "--from gives 3, but the variables are x, y"),
        (("--from", "x=1, z=2"), "--from gives x, z"),
        (("--from", "1,a"), '"a" is not a number'),
        (("--from", "1,1", "--method", "sgd"), "there is no method sgd"),
        (("--from", "1,1", "--method", "pso"), "pso needs finite limits"),
        (("--from", "1,1", "--method", "chebyshev"), "curve upward"),
        (("--from", "1,1", "--method", "gd", "--bounds", "0:1"), "cannot keep to --bounds"),
        (("--from", "1,1", "--step", "0.1"), "--step needs one of"),
        (("--from", "1,1", "--max-steps", "0"), "--max-steps must be above 0"),
        (("--from", "1,1", "--subject-to", "x + y"), "write each with"),
        (("--from", "1,1", "--subject-to", "x>0,1<y"), "and ; between them"),
        (("--from", "1,1", "--budget", "50"), "--budget needs one of"),
        (("--from", "1,1", "--plot", "race.txt"), "ends in one of"),
        (("--from", "1,1", "--plot", "missing/race.png"), "no folder missing"),
        (("--bounds", "2:1", "--lang", "pt"), "não entendi os limites"),
    ],
)
def test_bad_input_is_status_2_with_a_reason(lousa_cli, words, reason):
    status, out, err = lousa_cli("minimize", "x^2 - y^2", *words)
    assert (status, out) == (2, "")
    assert reason in err


@pytest.mark.parametrize("text", ["0,5 <= x <= 2; y >= 3", "x >= 0,5, y ≥ 3"])
def test_constraints_come_in_chains_and_lists(results, text):
    _, [result] = results("z = x + y", "--from", "1,4", "--subject-to", text)
    assert result["x"] == pytest.approx([0.5, 3])


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("x^2 + sinx", "as in sin(x)"),
        ("t^2 - lnt", "as in ln(x)"),
        ("sin(pix)", "write pi*x"),
        ("xy", "write x*y"),
        ("y = x^2 + y", 'unexpected "="'),
    ],
)
def test_words_run_together_are_not_new_variables(lousa_cli, formula, reason):
    status, _, err = lousa_cli("minimize", formula, "--bounds", "1:2")
    assert status == 2
    assert reason in err


def test_a_word_that_starts_like_a_function_is_a_variable():
    assert Formula("cost^2 + tank").variables == ("cost", "tank")
