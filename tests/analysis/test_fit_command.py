import csv
import subprocess
import sys
from pathlib import Path

import pytest

from lousa import analysis, tables
from lousa.analysis.figure import diagnostics
from lousa.plot import save

EXAMPLES = Path(__file__).parents[2] / "examples"
FIT = ["fit", EXAMPLES / "imoveis.csv", "--target", "preço", "--predict"]


def test_the_example_in_portuguese(lousa_cli, tmp_path):
    out = tmp_path / "previsões.csv"
    status, text, err = lousa_cli(*FIT, EXAMPLES / "novos.csv", "--out", out, "--lang", "pt")
    assert (status, err) == (0, "")
    assert "A linha 12 fica de fora: sem valor em “idade”." in text
    assert "Linhas previstas: 3 de 5." in text
    rows = list(csv.DictReader(out.read_text("utf-8-sig").splitlines(), delimiter=";"))
    assert rows[0]["área"] == "72,5"
    assert rows[0]["previsão de preço"].startswith("453204,08")
    assert (rows[3]["previsão de preço"], "Beira-Rio" in rows[3]["observação"]) == ("", True)


def test_no_output_replaces_an_input(lousa_cli, tmp_path):
    new, link = tmp_path / "new.csv", tmp_path / "link.csv"
    new.write_bytes(before := (EXAMPLES / "novos.csv").read_bytes())
    link.hardlink_to(new)
    for path in (new, link):
        status, _, err = lousa_cli(*FIT, new, "--out", path)
        assert (status, "one of the inputs" in err) == (2, True)
    assert new.read_bytes() == before


@pytest.mark.parametrize(
    ("target", "model", "last"),
    [
        ("preço", None, "Which lines sway the fit most?"),
        ("preço", "knn", "Choice of k"),
        ("garagem", None, "ROC curve"),
        ("bairro", "knn", "Choice of k"),
    ],
)
def test_the_diagnostics_suit_the_model(target, model, last):
    result = analysis.fit(tables.read(EXAMPLES / "imoveis.csv"), target, model=model)
    axes = diagnostics(result).axes
    assert axes[-1].get_title() == last
    assert all(ax.has_data() and ax.get_xlabel() and ax.get_ylabel() for ax in axes)


def test_a_users_dollar_signs_stay_text_in_a_figure(tmp_path):
    name = r"R$ \x ou US$"
    (path := tmp_path / "t.csv").write_text(f"x,{name}\n1,2\n2,5\n3,5\n4,9\n")
    save(diagnostics(analysis.fit(tables.read(path), name), "pt"), tmp_path / "t.svg")
    assert r"\x ou US" in (tmp_path / "t.svg").read_text("utf-8")


def test_a_plain_fit_loads_nothing_that_it_does_not_use():
    script = "import sys; from lousa.cli import main; main(); print(*sys.modules, file=sys.stderr)"
    done = subprocess.run(
        [sys.executable, "-c", script, *FIT[:-1]], capture_output=True, check=True
    )
    assert not {b"matplotlib", b"fastexcel", b"pandas"} & set(done.stderr.split())
