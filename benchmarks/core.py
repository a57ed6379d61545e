"""Whole-process times of the course and of start-up, and `lousa.linalg` beside its peers."""

import sys
import tempfile
from functools import partial

import numpy as np
import scipy.linalg
from harness import best_times, duration, print_table, process
from scipy.spatial.distance import cdist
from scipy.stats import zscore

from lousa import linalg


def commands(out: str) -> None:
    python, main = sys.executable, "src/main.py"
    times = best_times(
        {
            "`src/main.py --no-figures`": process(python, main, "--no-figures"),
            "`src/main.py`": process(python, main, "--out", out),
            "`lousa variant`": process(
                python, "-m", "lousa", "variant", "--seed", "1", "--out", out
            ),
        },
        rounds=3,
        patience=15,
    )
    targets = ("3 s", "15 s", "")
    print_table(
        ["Command", "Time", "Target"],
        [
            [name, duration(t), target]
            for (name, t), target in zip(times.items(), targets, strict=True)
        ],
    )


def imports() -> None:
    codes = (
        "import numpy",
        "import lousa",
        "import lousa.linalg",
        "from lousa import minimize",
        "from lousa.models import LinearRegression",
        "from scipy.optimize import minimize",
        "from sklearn.linear_model import LinearRegression",
    )
    times = best_times({code: process(sys.executable, "-c", code) for code in codes}, rounds=7)
    rows = [
        [f"`{code}`", duration(t), f"{t / times['import numpy']:.2f}"] for code, t in times.items()
    ]
    print_table(["Start-up", "Time", "Over numpy's"], rows)


def linear_algebra() -> None:
    rows, rng = [], np.random.default_rng(0)
    pairs = {
        "solve": (
            lambda A, S: linalg.solve(S, S[0]),
            lambda A, S: scipy.linalg.solve(S, S[0], assume_a="gen"),
        ),
        "lu": (lambda A, S: linalg.lu(S), lambda A, S: scipy.linalg.lu(S)),
        "cholesky": (lambda A, S: linalg.cholesky(S), lambda A, S: scipy.linalg.cholesky(S)),
        "eigh": (lambda A, S: linalg.eigh(S), lambda A, S: scipy.linalg.eigh(S, driver="evd")),
        "qr": (lambda A, S: linalg.qr(A), lambda A, S: scipy.linalg.qr(A, mode="economic")),
        "svd": (lambda A, S: linalg.svd(A), lambda A, S: scipy.linalg.svd(A, full_matrices=False)),
        "least_squares": (
            lambda A, S: linalg.least_squares(A, A[:, 0]),
            lambda A, S: scipy.linalg.lstsq(A, A[:, 0]),
        ),
        "pseudoinverse": (lambda A, S: linalg.pseudoinverse(A), lambda A, S: scipy.linalg.pinv(A)),
        "null_space": (
            lambda A, S: linalg.null_space(A.T),
            lambda A, S: scipy.linalg.null_space(A.T),
        ),
        "rank": (lambda A, S: linalg.rank(A), lambda A, S: np.linalg.matrix_rank(A)),
        "pairwise_distances": (
            lambda A, S: linalg.pairwise_distances(A, S),
            lambda A, S: cdist(A, S),
        ),
        "zscores": (lambda A, S: linalg.zscores(A)(A), lambda A, S: zscore(A)),
    }
    tall = [rng.normal(size=shape) for shape in ((10, 5), (1000, 400))]
    inputs = [(A, A.T @ A) for A in tall]
    for name, (ours, peer) in pairs.items():
        row = [f"`{name}`"]
        for given in inputs:
            rounds = 50 if len(given[0]) < 100 else 3
            times = best_times(
                {"ours": partial(ours, *given), "peer": partial(peer, *given)}, rounds
            )
            row += [duration(times["ours"]), f"{times['peer'] / times['ours']:.2f}x"]
        rows.append(row)
    print_table(["`lousa.linalg`", "10×5", "Against scipy", "1000×400", "Against scipy"], rows)


if __name__ == "__main__":
    chosen = sys.argv[1:] or ["commands", "imports", "linalg"]
    if "commands" in chosen:
        with tempfile.TemporaryDirectory() as folder:
            commands(folder)
    if "imports" in chosen:
        imports()
    if "linalg" in chosen:
        linear_algebra()
