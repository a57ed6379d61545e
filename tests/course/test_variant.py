import numpy as np
import pytest
import sympy as sp

from lousa import course
from lousa.course.variant import variant_givens
from lousa.course.worked import WORK


def test_two_hundred_seeds_give_different_variants():
    variants = [variant_givens(seed).to_toml() for seed in range(200)]
    assert len(set(variants)) == 200
    assert variant_givens(7).to_toml() == variants[7]


@pytest.mark.parametrize("seed", range(10))
def test_a_variant_has_tidy_answers(seed):
    givens = variant_givens(seed)
    A, B = sp.Matrix(givens.A), sp.Matrix(givens.B)
    assert [value.is_integer and value > 0 for value in (A.T * A).eigenvals()] == [True, True]
    assert all(value.is_integer for value in (B.T * B).eigenvals())
    assert A.row_join(sp.Matrix(givens.y_A)).rank() == 3 == B.row_join(sp.Matrix(givens.y_B)).rank()
    q1, q2, q3, q4 = (course.solve(part, givens).verified() for part in ("q1", "q2", "q3", "q4"))
    assert all(len(set(q1[f"dist_{norm}"])) == 6 for norm in ("l1", "l2", "linf"))
    assert q2["w_hat"][1] > 0 > q2["w_hat"][2]
    assert givens.prices.min() > 0
    assert not any(isinstance(entry, float) for entry in q3["polar_O"].flat)
    assert np.abs(q4["null_vector"]).max() <= 2


def test_the_command_writes_files_that_the_course_accepts(lousa_cli, tmp_path):
    assert lousa_cli("variant", "--seed", 3, "--out", tmp_path / "v")[0] == 0
    statement, key = (
        (tmp_path / "v" / f"{name}.qmd").read_text("utf-8") for name in ("statement", "key")
    )
    assert all(f"**{item}.**" in statement and f"**{item}.**" in key for item in WORK)
    assert "Zeramos a coluna" in key
    assert "Zeramos a coluna" not in statement
    assert lousa_cli("course", "--data", tmp_path / "v" / "assignment.toml", "--no-figures")[0] == 0


def test_a_teachers_edits_are_never_overwritten(lousa_cli, tmp_path):
    (tmp_path / "key.qmd").write_text("meu")
    status, _, err = lousa_cli("variant", "--seed", 3, "--out", tmp_path)
    assert status == 2
    assert "já existe" in err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("key.qmd", "meu")]
