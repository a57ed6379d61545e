import io
import sys

import pytest

from lousa import search
from lousa.objectives import Quadratic
from lousa.optimize import GradientDescent, progress, run
from lousa.optimize.progress import Progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def shown(monkeypatch, stream, delay=0, show=True):
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(progress, "DELAY", delay)
    search(sum, [(0, 1)], 50, method="random", progress=show)
    return stream.getvalue()


def test_a_terminal_gets_a_bar_that_is_wiped_at_the_end(monkeypatch):
    text = shown(monkeypatch, Terminal())
    assert "search" in text
    assert "/50" in text
    assert text.endswith(" \r")


@pytest.mark.parametrize(
    ("stream", "options"),
    [(io.StringIO, {}), (Terminal, {"delay": 60}), (Terminal, {"show": False})],
)
def test_no_bar_in_a_pipe_in_a_quick_run_or_unasked(monkeypatch, stream, options):
    assert not shown(monkeypatch, stream(), **options)


def test_no_bar_without_tqdm(monkeypatch):
    monkeypatch.setitem(sys.modules, "tqdm", None)
    assert not shown(monkeypatch, Terminal())


def test_as_an_observer_it_counts_steps():
    with Progress(7) as bar:
        run(Quadratic([[1.0]]), [1], GradientDescent(0.1), max_steps=7, observers=[bar])
    assert bar.done == 7
