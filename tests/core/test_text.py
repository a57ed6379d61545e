import pickle
import subprocess
import sys

import pytest

import lousa
from lousa.errors import MissingExtraError, needs_extra
from lousa.text import Phrase, aligned, format_bound, format_number


class Says:
    steps = Phrase("Steps {alphas:.2f} for {name}.", "Passos {alphas:.2f} para {name}.")


@pytest.mark.parametrize(
    ("value", "english", "portuguese"),
    [
        (2.5, "2.5", "2,5"),
        (-0.0, "0", "0"),
        (1.5e-7, "1.5e-7", "1,5e-7"),
        (1234567.8, "1234568", "1234568"),
    ],
)
def test_numbers(value, english, portuguese):
    assert (format_number(value), format_number(value, "pt")) == (english, portuguese)


def test_a_bound_is_never_under_its_residual():
    assert [format_bound(r) for r in (0, 2e-15, 1e-15, 40)] == ["0", "≤ 1e-14", "≤ 1e-15", "≤ 1e2"]


def test_a_message_keeps_its_values_until_a_language_is_chosen():
    message = pickle.loads(pickle.dumps(Says.steps(alphas=[0.5, 1.0], name="a.{b}")))
    assert message.key == "steps"
    assert str(message) == "Steps 0.50, 1.00 for a.{b}."
    assert message.text("pt") == "Passos 0,50; 1,00 para a.{b}."


def test_alignment_ignores_combining_accents():
    assert aligned([["w\u0302", "1"], ["ab", "22"]]) == ["w\u0302    1", "ab  22"]


def test_a_missing_extra_says_what_to_install():
    with (
        pytest.raises(MissingExtraError, match=r'\[tables\].*pip install .*"polars>='),
        needs_extra("tables"),
    ):
        import a_package_that_is_not_installed  # noqa: F401


def test_every_public_name_resolves():
    assert all(getattr(lousa, name) for name in lousa.__all__)


def test_the_library_loads_numpy_alone():
    code = (
        "import sys, numpy; before = set(sys.modules); import lousa;"
        "lousa.minimize, lousa.search, lousa.linprog, lousa.explain.svd, lousa.models.Ridge;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    ours = {"lousa", "numpy", "cython_runtime", *sys.stdlib_module_names}
    assert {name for name in loaded.stdout.split() if not name.startswith("_")} <= ours
