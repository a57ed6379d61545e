"""`lousa.explain`, with its steps, beside SymPy's bare answers; and each topic from the shell.

python benchmarks/explain.py [eigen svd lstsq rref] [shell] [limits]
"""

import signal
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import sympy
from harness import best_times, duration, print_table, process
from sympy.core.cache import clear_cache
from sympy.matrices.exceptions import MatrixError

from lousa import explain

SIZES = range(3, 7)
MATRICES = 3
SYMPY_LIMIT = 1.0
LOUSA = Path(sys.executable).with_name("lousa")


def one_digit(rng, rows, columns):
    return rng.integers(-9, 10, (rows, columns))


def whole_eigenvalues(rng, n):
    """VΛV⁻¹ for a V of determinant 1, as a textbook's exercise is made."""
    lower, upper = (np.tril(rng.integers(-1, 2, (n, n)), -1) + np.eye(n, dtype=int) for _ in "LU")
    V = lower @ upper.T
    values = rng.choice(np.arange(-5, 6), n, replace=False)
    return np.rint(V * values @ np.linalg.inv(V)).astype(int)


def whole_singular_values(rng, n):
    """H₁ΣH₂ for two reflections, each scaled to whole numbers."""
    first, second = (
        v @ v * np.eye(n, dtype=int) - 2 * np.outer(v, v) for v in rng.choice([-1, 1], (2, n))
    )
    return first * rng.choice(np.arange(1, 8), n, replace=False) @ second


def system(rng, rows, columns):
    return one_digit(rng, rows, columns), rng.integers(-9, 10, rows)


PEERS = {
    "eigen": lambda A: sympy.Matrix(A).eigenvects(),
    "svd": lambda A: sympy.Matrix(A).singular_value_decomposition(),
    "lstsq": lambda A, b: sympy.Matrix(A).solve_least_squares(sympy.Matrix(b)),
    "rref": lambda A: sympy.Matrix(A).rref(),
}
CASES = [
    ("eigen", "whole eigenvalues", lambda rng, n: [whole_eigenvalues(rng, n)]),
    ("eigen", "random", lambda rng, n: [one_digit(rng, n, n)]),
    ("svd", "whole singular values", lambda rng, n: [whole_singular_values(rng, n)]),
    ("svd", "random", lambda rng, n: [one_digit(rng, n, n)]),
    ("lstsq", "random", lambda rng, n: system(rng, n, n)),
    ("lstsq", "random, 2 more rows", lambda rng, n: system(rng, n + 2, n)),
    ("rref", "random", lambda rng, n: [one_digit(rng, n, n)]),
]


class TooSlowError(BaseException):
    """Not an Exception, which SymPy might catch."""


def give_up(*_):
    raise TooSlowError


def finishes(call: Callable[[], object]) -> bool:
    """Whether SymPy answers within the limit. This first call also warms its imports."""
    signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, SYMPY_LIMIT)
    try:
        call()
    except (TooSlowError, MatrixError, NotImplementedError):
        return False
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    return True


def race(topic: str, inputs: list, with_peer: bool) -> dict[str, float]:
    ours = explain.TOPICS[topic]
    if not ours(*inputs).ok:
        raise SystemExit(f"a check of {topic} fails on {inputs}")

    def peer():
        clear_cache()  # Or it would remember this very matrix.
        PEERS[topic](*inputs)

    contenders = {"steps": lambda: ours(*inputs), "text": lambda: str(ours(*inputs))}
    if with_peer and finishes(peer):
        contenders |= {"sympy": peer, "clearing": clear_cache}
    times = best_times(contenders, rounds=7, patience=0.05)
    if "sympy" in times:
        times["sympy"] -= times.pop("clearing")
    return times


def against_sympy(topics: list[str]) -> None:
    rows = []
    for topic, kind, make in (case for case in CASES if case[0] in topics):
        for n in SIZES:
            rng, races = np.random.default_rng(n), []
            for _ in range(MATRICES):
                inputs = [array.tolist() for array in make(rng, n)]
                races.append(race(topic, inputs, all("sympy" in times for times in races)))
            steps, text = (geometric_mean(t[name] for t in races) for name in ("steps", "text"))
            peer = ["no answer in 1 s", "", ""]
            if all("sympy" in times for times in races):
                seconds = geometric_mean(times["sympy"] for times in races)
                peer = [duration(seconds), f"{seconds / steps:.1f}", f"{seconds / text:.1f}"]
            rows.append([topic, kind, str(n), duration(steps), duration(text), *peer])
    header = ["topic", "matrix", "n", "steps", "steps + text", "SymPy", "ratio", "with text"]
    print_table(header, rows)


def arguments(topic: str, rng, n: int, entries=one_digit) -> list:
    A, b = entries(rng, n, n), entries(rng, 1, n)
    if topic == "descent":
        A = np.triu(A) + np.triu(A, 1).T
    if topic == "simplex":
        return [b, abs(A), abs(entries(rng, 1, n))]
    return [A, b] if topic in ("distances", "solve", "lstsq", "ridge", "descent") else [A]


def typed(array) -> str:
    return "; ".join(" ".join(map(str, row)) for row in array.tolist())


def from_the_shell() -> None:
    rng = np.random.default_rng(0)
    commands = {"import numpy": process(sys.executable, "-c", "import numpy")}
    for topic in explain.TOPICS:
        words = [typed(array) for array in arguments(topic, rng, 6)]
        if topic == "descent":  # With one digit, only a dominant diagonal has a minimum.
            words[0] = typed(
                9 * np.eye(6, dtype=int)
                + np.sign(arguments(topic, rng, 6)[0]) * (1 - np.eye(6, dtype=int))
            )
        commands[topic] = process(LOUSA, "explain", topic, *words)
    times = best_times(commands, rounds=3)
    print_table(["6×6, whole process", "time"], [[name, duration(t)] for name, t in times.items()])


def at_the_limits() -> None:
    kinds = {
        "one digit": one_digit,
        "random floats": lambda rng, *shape: rng.normal(size=shape),
    }
    rows = []
    for topic, solve in explain.TOPICS.items():
        inputs = {
            kind: arguments(topic, np.random.default_rng(0), 12, make)
            for kind, make in kinds.items()
        }
        calls = {kind: lambda f=solve, x=x: str(f(*x)) for kind, x in inputs.items()}
        rows.append([topic, *map(duration, best_times(calls, rounds=2).values())])
    print_table(["12×12, steps + text", *kinds], rows)


if __name__ == "__main__":
    chosen = sys.argv[1:] or [*PEERS, "shell", "limits"]
    if set(chosen) & set(PEERS):
        against_sympy(chosen)
    if "shell" in chosen:
        from_the_shell()
    if "limits" in chosen:
        at_the_limits()
