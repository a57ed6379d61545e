"""`lousa fit` against pandas and statsmodels, as whole processes.

Words select the rows that have them all: `python benchmarks/fit.py 1000000 comma`.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from harness import best_times, duration, print_table

# The peer is told the layout, down to the letter that starts the source note.
PEER = """
import json, sys
import pandas as pd, statsmodels.api as sm
table = pd.read_csv(sys.argv[1], **json.loads(sys.argv[2]))
if "kind" in table:
    table = pd.get_dummies(table.dropna(), columns=["kind"], drop_first=True, dtype=float)
y = table.pop("y")
fit = sm.OLS(y, sm.add_constant(table)).fit()
fit.summary()
print(json.dumps([fit.params["x1"], fit.bse["x1"]]))
"""
STYLES = {
    "point": {},
    "comma": {"sep": ";", "decimal": ","},
    "messy": {
        "sep": ";",
        "decimal": ",",
        "thousands": ".",
        "na_values": ["..."],
        "skiprows": 2,
        "comment": "F",
    },
}
CASES = [(1000, "point"), (1000, "messy"), (100_000, "point")]
CASES += [(1_000_000, style) for style in STYLES]


def write_table(path: Path, rows: int, style: str) -> None:
    """20 columns. A messy table has a title, labels, thousands marks, gaps and a source note."""
    rng = np.random.default_rng(rows)
    X = rng.normal(50, 10, (rows, 19)).round(4)
    y = X @ rng.normal(size=19) + rng.normal(size=rows)
    table = pl.DataFrame({**{f"x{j}": X[:, j] for j in range(19)}, "y": y.round(4)})
    if style == "messy":
        table = table.drop("x18").with_columns(
            kind=pl.Series(["casa", "sobrado", "apartamento"]).gather(rng.integers(3, size=rows)),
            x2=pl.Series([f"{n:_}".replace("_", ".") for n in (X[:, 2] * 1000).astype(int)]),
            x3=pl.when(pl.col("x3") < 80).then("x3"),
        )
    with path.open("wb") as file:
        file.write(b"Tabela 1\n\n" if style == "messy" else b"")
        file.flush()
        is_brazilian = style != "point"
        separator = ";" if is_brazilian else ","
        table.write_csv(file, separator=separator, decimal_comma=is_brazilian, null_value="...")
        file.write(b"Fonte: simulada\n" if style == "messy" else b"")


class Process:
    """A contender that remembers its output and its peak memory."""

    def __init__(self, cache: Path, *words: object) -> None:
        self.command = [sys.executable, *map(str, words)]
        # Installed packages have their bytecode cached, whatever this shell prefers.
        self.environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
        self.environment.setdefault("PYTHONPYCACHEPREFIX", str(cache))

    def __call__(self) -> None:
        with subprocess.Popen(self.command, stdout=subprocess.PIPE, env=self.environment) as child:
            self.output = json.load(child.stdout)
            self.megabytes = os.wait4(child.pid, 0)[2].ru_maxrss / 1024


def measure(folder: Path, rows: int, style: str) -> list[str]:
    path = folder / "table.csv"
    # A child starts with its parent's peak memory, so another process makes the table.
    subprocess.run([sys.executable, __file__, "--write", path, str(rows), style], check=True)
    ours = Process(folder, "-m", "lousa", "fit", path, "--target", "y", "--format", "json")
    # pyarrow is pandas' fastest reader, but it knows no thousands mark.
    peers = {
        engine: Process(folder, "-c", PEER, path, json.dumps({**STYLES[style], "engine": engine}))
        for engine in (["c"] if style == "messy" else ["c", "pyarrow"])
    }
    times = best_times({"lousa": ours, **peers}, rounds=3, patience=6)
    engine = min(peers, key=times.get)
    found = ours.output["coefficients"]["x1"]
    gap = np.abs(np.divide([found["estimate"], found["stderr"]], peers[engine].output) - 1).max()
    return [
        f"{rows:,} × 20, {style}",
        duration(times["lousa"]),
        f"{duration(times[engine])} ({engine})",
        f"{times[engine] / times['lousa']:.1f}x",
        f"{ours.megabytes:.0f} / {min(each.megabytes for each in peers.values()):.0f}",
        f"{gap:.0e}",
    ]


def main(words: list[str]) -> None:
    if words[:1] == ["--write"]:
        write_table(Path(words[1]), int(words[2]), words[3])
        return
    chosen = [case for case in CASES if all(word in map(str, case) for word in words)]
    with tempfile.TemporaryDirectory() as folder:
        rows = [measure(Path(folder), *case) for case in chosen]
    header = ["Table", "lousa fit", "pandas + statsmodels", "Ratio", "Peak MB", "Disagreement"]
    print_table(header, rows)


if __name__ == "__main__":
    main(sys.argv[1:])
