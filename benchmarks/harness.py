"""Timing that every benchmark shares: contenders take turns, and each keeps its best time."""

import os
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from lousa.text import aligned

ROOT = Path(__file__).parents[1]
# The public reference data are kept beside the checkout, not in it.
DATA = ROOT.parent / "shared" / "data"
# OpenBLAS's idle threads spin for a tenth of a second, at the cost of whoever runs next.
_SETTLE = 0.12
_BRIEF = 0.005
_REPEATS = 5


def _seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def best_times(
    contenders: Mapping[str, Callable[[], object]], rounds: int = 5, patience: float = 3.0
) -> dict[str, float]:
    """Seconds for each contender. One that has used `patience` seconds sits out later rounds."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, call in contenders.items():
            if sum(times[name]) < patience:
                if min(times[name], default=1) > _BRIEF:
                    time.sleep(_SETTLE)
                times[name].append(_seconds(call))
                if times[name][-1] < _BRIEF:  # One such call mostly times the caches it finds.
                    times[name][-1] = min(_seconds(call) for _ in range(_REPEATS))
    return {name: min(measured) for name, measured in times.items()}


def process(*command: str | Path) -> Callable[[], object]:
    """A contender that is a whole process, start-up included, with its bytecode cached."""
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    return partial(
        subprocess.run, command, check=True, stdout=subprocess.DEVNULL, cwd=ROOT, env=env
    )


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.3g} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.3g} µs"


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """A Markdown table, ready for docs/performance.md."""
    lines = aligned([header, ["---"] * len(header), *rows], "<", gap=" | ")
    print("\n".join(f"| {line} |" for line in lines), end="\n\n", flush=True)
