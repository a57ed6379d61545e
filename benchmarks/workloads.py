"""The data and the table row that the estimators' benchmarks share."""

import sys
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from harness import best_times, duration, print_table

from lousa.arrays import Matrix, Vector


def design(kind: str, n: int, d: int, seed: int = 0, decades: float = 4) -> Matrix:
    """`iid` is standard Gaussian. `hard` has AR(1) correlation 0.9, means of about five standard
    deviations, and column scales spread over `decades`."""
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((n, d))
    if kind == "iid":
        return X
    columns = np.asfortranarray(X)
    for j in range(1, d):
        columns[:, j] = 0.9 * columns[:, j - 1] + 0.19**0.5 * columns[:, j]
    np.add(columns, 5 * rng.standard_normal(d), out=X)
    X *= rng.permutation(np.logspace(-decades / 2, decades / 2, d))
    return X


def signal(X: Matrix, seed: int = 0, outputs: int = 1, support: int | None = None) -> Matrix:
    """Centred linear scores of unit variance, in which `support` columns (or all) matter alike."""
    rng = np.random.default_rng([seed, 1])
    w = rng.standard_normal((X.shape[1], outputs)) / X[:2000].std(axis=0)[:, None]
    if support is not None:
        w[rng.permutation(len(w))[support:]] = 0
    scores = X @ w
    return (scores - scores.mean(axis=0)) / scores.std(axis=0)


def regression(
    kind: str, n: int, d: int, seed: int = 0, decades: float = 4, support: int | None = None
) -> tuple[Matrix, Vector]:
    X = design(kind, n, d, seed, decades)
    noise = np.random.default_rng([seed, 2]).standard_normal(n)
    return X, 3 + signal(X, seed, support=support)[:, 0] + 0.5 * noise


def classification(
    kind: str, n: int, d: int, classes: int = 2, seed: int = 0, decades: float = 4
) -> tuple[Matrix, Vector]:
    """Labels drawn from a multinomial logistic model."""
    X = design(kind, n, d, seed, decades)
    noise = np.random.default_rng([seed, 2]).gumbel(size=(n, classes))
    return X, (1.5 * signal(X, seed, classes) + noise).argmax(axis=1)


class Row(NamedTuple):
    work: str
    peer: str
    peer_time: str
    lousa_time: str
    ratio: str
    target: str
    accuracy: str


def race(
    work: str,
    ours: Callable[[], object],
    peers: Mapping[str, Callable[[], object]],
    target: float | None = None,
    accuracy: str | Callable[[str], str] = "",
    rounds: int = 5,
) -> Row:
    """Time `ours` beside the peers. `accuracy` may be a function of the fastest peer's name."""
    times = best_times({"lousa": ours, **peers}, rounds, patience=1.5)
    peer = min(peers, key=times.__getitem__)
    return Row(
        work,
        peer,
        duration(times[peer]),
        duration(times["lousa"]),
        f"{times[peer] / times['lousa']:.3g}x",
        f"{target:g}x" if target else "",
        accuracy(peer) if callable(accuracy) else accuracy,
    )


def print_races(races: Mapping[str, Callable[[str], Row]]) -> None:
    """Run the races whose name holds every word on the command line; each is given its name."""
    rows = [run(work) for work, run in races.items() if all(word in work for word in sys.argv[1:])]
    header = ["Work", "Peer (settings)", "Peer time", "lousa time", "Ratio", "Target", "Accuracy"]
    print_table(header, rows)
