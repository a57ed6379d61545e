import json
import re
import shutil
import subprocess
import sys

import pytest

from lousa import explain
from lousa.explain.messages import fitting, givens, spectra, systems
from lousa.text import LANGUAGES, Phrase

SURDS = "sqrt(2) 1 0; 1 0.5 sqrt(3); 0 sqrt(3) 4"
EXAMPLES = [
    ("distances", ("5 30; 7 38; 3.5 √2", "6 20"), {"k": 2, "labels": ["R$ 5%", "a_b", "\\x{"]}),
    ("distances", ("1; 3; 9", "2"), {"labels": "não sim sim", "targets": "1 2 3"}),
    ("rref", ("2 1 3; 0 2 2; 1 0 √2-√2+1",), {}),
    ("solve", ("2 7 9; 3 1 4; 7 5 12", "1 2 4"), {}),
    ("solve", ("1 2 3 4; 2 4 7 9", "1 3"), {}),
    ("lstsq", ("2 1 3; 0 2 2; 1 0 1", "5 2 1"), {"names": {"A": "ℬ", "x": "β", "b": "y_B"}}),
    ("eigen", ("1 -2; 1 3",), {}),
    ("eigen", ("2 1 1; 1 2 1; 1 1 2",), {}),
    ("svd", ("1 1 0; 0 1 1",), {}),
    ("polar", ("1 2; 2 4",), {}),
    ("simplex", ("3 2", "1 1; 1 3", "4 6"), {"maximize": True}),
    *[(topic, (SURDS,), {}) for topic in ("rref", "det", "inverse", "lu", "qr", "eigen", "svd")],
    *[(topic, (SURDS, "1 √2 3"), {}) for topic in ("solve", "lstsq", "ridge")],
    ("polar", (SURDS,), {}),
    ("descent", ("3 √2; √2 2", "1 √3"), {}),
]


@pytest.fixture(scope="module")
def derivations():
    return [
        explain.TOPICS[topic](*inputs, **options, lang=lang)
        for topic, inputs, options in EXAMPLES
        for lang in LANGUAGES
    ]


def test_every_topic_renders_in_every_form(derivations):
    assert {topic for topic, *_ in EXAMPLES} == set(explain.TOPICS)
    for derivation in derivations:
        assert derivation.ok
        assert derivation.checks
        assert derivation.parts[-1] == "check"
        text = str(derivation)
        assert max(map(len, text.splitlines())) <= 90
        assert not re.search(r"\d\.\d" if derivation.lang == "pt" else r"\d,\d", text)
        data = json.loads(json.dumps(derivation.to_dict(), allow_nan=False))
        assert len(data["steps"]) == len(derivation.steps)
        assert derivation.markdown().startswith("## ")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_the_latex_compiles_and_fits_the_page(derivations, tmp_path):
    first, *rest = [derivation for derivation in derivations if derivation.lang == "pt"]
    fragments = "\n".join(derivation.latex() for derivation in rest)
    source = first.latex(document=True).replace(r"\end{document}", fragments + r"\end{document}")
    (tmp_path / "all.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-draftmode", "all.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    assert b"Overfull" not in log


def test_both_languages_use_the_same_fields():
    for module in fitting, givens, spectra, systems:
        for phrase in vars(module.Says).values():
            if isinstance(phrase, Phrase):
                en, pt = (set(re.findall(r"\{\w+", text)) for text in phrase.templates.values())
                assert en == pt, phrase.key
                assert all(text.count("$") % 2 == 0 for text in phrase.templates.values())


def test_row_operations_are_labelled_as_they_act():
    lines = str(explain.solve("2 4; 3 -1", "2 10").part("elimination")).splitlines()
    assert [line.strip() for line in lines if line] == [
        "Clear column 1 below its pivot.",
        "R₂ ← R₂ - (3/2)R₁ ⎡ 2   4 │ 2 ⎤",
        "────────────────→ ⎣ 0  -7 │ 7 ⎦",
        "Divide row 2 by its pivot, and then clear column 2 above it.",
        "R₂ ← R₂/(-7)",
        "R₁ ← R₁ - 4R₂ ⎡ 2  0 │  6 ⎤",
        "────────────→ ⎣ 0  1 │ -1 ⎦",
        "Divide row 1 by its pivot.",
        "R₁ ← R₁/2 ⎡ 1  0 │  3 ⎤",
        "────────→ ⎣ 0  1 │ -1 ⎦",
    ]


def test_a_part_has_its_own_steps_and_the_given_names():
    whole = explain.lstsq(
        "1 1; 0 1; 1 0", "4 1 1.5", lang="pt", names={"A": "X", "x": "w", "b": "y"}
    )
    markdown = whole.part("projection").markdown()
    assert markdown.startswith(r"A projeção ortogonal de $y$ sobre $\mathrm{Col}(X)$")
    assert r"\hat{y} = X\hat{w}" in markdown
    assert "1{,}5" in whole.part("given").markdown()
    assert "resíduo" not in markdown
    assert whole._repr_markdown_().endswith(whole.part("check").markdown())


def test_the_command(lousa_cli):
    status, out, _ = lousa_cli("explain", "lstsq", "-1 1; 0 1; 1 0", "-4 1 1", "--format", "json")
    assert (status, json.loads(out)["exact"]["x"]) == (0, ["7/3", "-1/3"])
    assert json.loads(out)["result"]["x"] == [7 / 3, -1 / 3]

    status, out, _ = lousa_cli("explain", "eigen", "0 -1; 1 0", "--format", "json")
    assert json.loads(out)["result"]["eigenvalues"] == [{"re": 0, "im": 1}, {"re": 0, "im": -1}]

    status, out, _ = lousa_cli("explain", "solve", "1; 1", "1 2", "--format", "json")
    assert (status, json.loads(out)["result"]["x"]) == (1, None)

    status, out, _ = lousa_cli("explain", "ridge", "1", "3", "0,5", "--lang", "pt")
    assert (status, "λ = 0,5" in out) == (0, True)

    status, out, _ = lousa_cli("explain", "svd", "3 0; 0 2", "--k", "2", "--format", "document")
    assert (status, out.startswith(r"\documentclass")) == (0, True)

    status, out, err = lousa_cli("explain", "det", "1 2; 3", "--lang", "pt")
    assert (status, out) == (2, "")
    assert "a linha 2 de A" in err


def test_start_up_loads_nothing_heavy():
    code = "import sys, lousa.cli.explain; print({'matplotlib', 'sympy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
