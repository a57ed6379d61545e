from fractions import Fraction

import pytest

from lousa import course

# The first format of the givens file. It must go on opening, whole.
FILE = """\
# Comentário, com acento
[dataset]
features = [[5.0, 30], [7, 38], [9, 4e1], [3.5, 19]]
prices = [2.5, 3.8, 4.2, 1.9]
classes = [0, 0, 1, 0]
query = [6.0, 20.0]

[projection]
A = [[1, 1], [0, 1], [1, 0]]
y = [4, 1, 1]

[valley]
B = [[2, 1, 3], [0, 2, 2], [1, 0, 1]]
y = [5, 2, -0.1]
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "dados.toml"


@pytest.mark.parametrize("saved", [FILE.encode(), FILE.replace("\n", "\r\n").encode("utf-8-sig")])
def test_a_decimal_is_the_fraction_it_spells(path, saved):
    path.write_bytes(saved)
    givens = course.read_givens(path)
    assert (givens.prices[1], givens.features[2, 1], givens.y_B[2]) == (
        Fraction(19, 5),
        40,
        Fraction(-1, 10),
    )
    path.write_text(givens.to_toml())
    again = course.read_givens(path)
    assert all((vars(again)[name] == array).all() for name, array in vars(givens).items())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[valley]", "[vale]", "falta a seção [valley]"),
        ("query", "consulta", "falta a chave query"),
        ("[valley]", "[valley]\nlambda = 2", "valley.lambda não faz parte"),
        ("[7, 38]", "[7]", "dataset.features, linha 2 deve ter 2 itens, mas tem 1"),
        ("2.5, 3.8", "2,5, 3,8", "o separador decimal é o ponto"),
        ("2.5", "nan", "dataset.prices, item 1 deve ser um número finito"),
        ("2.5", "-inf", "finito"),
        ("2.5", '"2,5"', "deve ser um número"),
        ("2.5", "true", "deve ser um número"),
        ("2.5", "1e999999", "passa do limite"),
        ("2.5", "1e-999999", "passa do limite"),
        ("[0, 0, 1, 0]", "[0, 2, 1, 0]", "só pode conter 0 e 1"),
        (", [3.5, 19]]", "]", "de 4 a 200 amostras, mas tem 3"),
        ("A = [[1, 1], [0, 1], [1, 0]]", "A = []", "projection.A deve ter 3 itens"),
        ("y = [4, 1, 1]", "y = 4", "deve ser uma lista"),
        ("[dataset]", "[dataset", "line 2"),
    ],
)
def test_a_malformed_file_names_its_fault(lousa_cli, path, old, new, cause):
    path.write_text(FILE.replace(old, new), "utf-8")
    status, out, err = lousa_cli("course", "--data", path)
    assert (status, out) == (2, "")
    assert cause in err


def test_a_file_that_cannot_be_read(lousa_cli, path):
    assert "não encontrado" in lousa_cli("course", "--data", path)[2]
    path.write_text(FILE, "utf-16")
    assert "UTF-8" in lousa_cli("course", "--data", path)[2]
