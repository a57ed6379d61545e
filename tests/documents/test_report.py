"""The sources of the two volumes. `report/build.py` checks what only typesetting can show."""

import re
from pathlib import Path

import pytest

REPORT = Path(__file__).parents[2] / "report"


def ids(**counts):
    """Q1_A=2 stands for Q1.A.1 and Q1.A.2."""
    return [
        f"{stem.replace('_', '.')}.{n}" for stem, last in counts.items() for n in range(1, last + 1)
    ]


PROJECT = [
    *ids(Q1_A=3, Q1_B=2), "Q1.V",
    *ids(Q2_A=3, Q2_B=3), "Q2.V",
    *ids(Q3_A=3, Q3_B=3, Q3_C=2, Q3_D=3), "Q3.V",
    *ids(Q4_A=4, Q4_B=3, Q4_C=2, Q4_D=3, Q4_E=2),
    *ids(Q5_A=4, Q5_B=4, Q5_C=3, Q5_D=4), "Q5.V",
    *ids(Q6_A=2, Q6_B=3, Q6_C=3, Q6_D=2, Q6_E=3, QB=4),
]  # fmt: skip
DISCURSIVE = ids(L8_D1=3, L8_D2=4, L8_D3=4, L8_D4=3, L10_D1=3, L10_D2=3, L10_D3=3, LAB=14, NOTES=27)
STATEMENTS = ids(
    **{f"L{number}_T{test}": 4 for number, last in ((8, 6), (10, 8)) for test in range(1, last + 1)}
)


def source(volume):
    text = (REPORT / f"{volume}.qmd").read_text("utf-8")
    return re.sub(r"\{\{< include (\S+) >\}\}", lambda m: (REPORT / m[1]).read_text("utf-8"), text)


def headings(volume):
    return re.findall(r"^### ([A-Z0-9]+\.\S+)", source(volume), re.MULTILINE)


def test_the_report_answers_all_72_items_in_order():
    assert len(PROJECT) == 72
    assert headings("relatorio") == PROJECT


def test_the_companion_answers_every_other_item():
    assert sorted(headings("complemento")) == sorted(DISCURSIVE)


def test_all_56_statements_have_a_verdict():
    pattern = r"^\*\*(L\d+\.T\d\.\d)\*\* \*.+?\* \*\*(?:Verdadeiro|Falso)"
    assert len(STATEMENTS) == 56
    assert re.findall(pattern, source("complemento"), re.MULTILINE) == STATEMENTS


@pytest.mark.parametrize("volume", ["relatorio", "complemento"])
def test_every_reference_has_its_label(volume):
    labels = set(re.findall(r"(?:\{#|#\| label: )([a-z]+-[\w-]+)", source(volume)))
    assert set(re.findall(r"@([a-z]+-[\w-]*\w)", source(volume))) <= labels
