"""What all the commands have in common."""

import json

import pytest

from lousa.cli import COMMANDS


def test_no_command_lists_the_commands(lousa_cli):
    status, out, _ = lousa_cli()
    assert status == 0
    assert all(name in out for name in COMMANDS)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["explain", "det", "1", "-2"], 'did not expect "-2". Put quotes'),
        (["explain", "solve", "1 2; 3 4"], "required: b; see lousa explain solve --help"),
        (["minimize", "x^2", "--rate", "1"], '"--rate"; see lousa minimize --help'),
        (["fit", "a.csv", "--target", "y", "--alpha", "much"], "invalid number"),
        (["table", "nowhere.csv", "--lang", "pt"], "nowhere.csv: arquivo ou pasta não encontrado"),
        (["course", "--data", "nowhere.toml"], "não encontrado"),
        (["table", "."], ". is a folder"),
        (["solve"], "invalid choice"),
    ],
)
def test_a_refusal_is_one_line_and_status_2(lousa_cli, words, reason):
    status, out, err = lousa_cli(*words)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert err.startswith("lousa: ")
    assert reason in err


@pytest.mark.parametrize(
    ("words", "x"), [([], 1.5), (["2"], 1), (["--lam", "2"], 1), (["--lambda", "0,5"], 2)]
)
def test_an_argument_with_a_default_is_also_an_option(lousa_cli, words, x):
    _, out, _ = lousa_cli("explain", "ridge", "1", "3", *words, "--format", "json")
    assert json.loads(out)["result"]["x"] == [x]
