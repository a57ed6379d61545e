"""`lousa.explain`, with its steps, beside SymPy's bare answers; and each topic from the shell.

python benchmarks/explain.py [eigen svd lstsq rref] [shell] [limits]
"""

import math
import signal
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from timeit import timeit

import numpy as np
import sympy
from harness import best_times, duration, print_table, process
from sympy.matrices.exceptions import MatrixError

from lousa import explain

SIZES = range(3, 7)
MATRICES = 9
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
    "eigen": {"eigenvects": lambda A: sympy.Matrix(A).eigenvects()},
    "svd": {
        "singular_value_decomposition": lambda A: sympy.Matrix(A).singular_value_decomposition()
    },
    "lstsq": {
        "solve_least_squares": lambda A, b: sympy.Matrix(A).solve_least_squares(sympy.Matrix(b)),
        'with method="GJ"': lambda A, b: sympy.Matrix(A).solve_least_squares(sympy.Matrix(b), "GJ"),
    },
    "rref": {"rref": lambda A: sympy.Matrix(A).rref()},
}
CASES = [
    ("eigen", "whole eigenvalues", lambda rng, n: [whole_eigenvalues(rng, n)]),
    ("eigen", "random", lambda rng, n: [one_digit(rng, n, n)]),
    ("svd", "whole singular values", lambda rng, n: [whole_singular_values(rng, n)]),
    ("svd", "random", lambda rng, n: [one_digit(rng, n, n)]),
    ("lstsq", "random, n + 2 rows", lambda rng, n: system(rng, n + 2, n)),
    ("rref", "random", lambda rng, n: [one_digit(rng, n, n)]),
]


class TooSlowError(BaseException):
    """Not an Exception, which SymPy might catch."""


def give_up(*_):
    raise TooSlowError


def median_time(solve: Callable[..., object], problems: list[list]) -> float:
    """Each problem is solved once, since SymPy remembers; the first one only warms up."""
    signal.signal(signal.SIGALRM, give_up)
    times = []
    for inputs in problems:
        signal.setitimer(signal.ITIMER_REAL, SYMPY_LIMIT, 0.1)
        try:
            times.append(timeit(partial(solve, *inputs), number=1))
        except (TooSlowError, MatrixError, NotImplementedError):
            times.append(math.inf)
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
        if times.count(math.inf) == 2 or (len(times) > 3 and sum(times[1:]) > SYMPY_LIMIT):
            break
    return median(times[1:])


def against_sympy(topics: list[str]) -> None:
    rows = []
    for topic, kind, make in (case for case in CASES if case[0] in topics):
        ours = explain.TOPICS[topic]
        for n in SIZES:
            rng = np.random.default_rng(n)
            problems = [[array.tolist() for array in make(rng, n)] for _ in range(1 + MATRICES)]
            steps = median_time(ours, problems)
            text = median_time(lambda *inputs, ours=ours: str(ours(*inputs)), problems)
            if not all(ours(*inputs).ok for inputs in problems):
                raise SystemExit(f"a check of {topic} fails")
            for name, peer in PEERS[topic].items():
                seconds = median_time(peer, problems)
                versus = [duration(seconds), f"{seconds / steps:.2f}", f"{seconds / text:.2f}"]
                if seconds == math.inf:
                    versus = [f"none in {duration(SYMPY_LIMIT)}", "", ""]
                rows.append(
                    [f"{topic}, {kind}", str(n), duration(steps), duration(text), name, *versus]
                )
    header = ["case", "n", "steps", "steps + text", "SymPy's call", "time", "ratio", "with text"]
    print_table(header, rows)


def arguments(topic: str, rng, n: int, entries=one_digit) -> list:
    A, b = entries(rng, n, n), entries(rng, 1, n)
    if topic == "descent":  # Positive definite, as its diagonal dominates.
        off = np.triu(np.sign(A), 1) * (A / 9 if A.dtype == float else 1)
        A = off + off.T + np.diag(rng.integers(n, n + 4, n))
    if topic == "simplex":
        return [-abs(b), abs(A), abs(entries(rng, 1, n))]
    return [A, b] if topic in ("distances", "solve", "lstsq", "ridge", "descent") else [A]


def typed(array) -> str:
    return "; ".join(" ".join(map(str, row)) for row in array.tolist())


def from_the_shell() -> None:
    rng = np.random.default_rng(0)
    commands = {"import numpy": process(sys.executable, "-c", "import numpy")}
    for topic in explain.TOPICS:
        words = [typed(array) for array in arguments(topic, rng, 6)]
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
        rows.append([topic, *map(duration, best_times(calls, rounds=1).values())])
    print_table(["12×12, steps + text", *kinds], rows)


if __name__ == "__main__":
    chosen = sys.argv[1:] or [*PEERS, "shell", "limits"]
    if set(chosen) & set(PEERS):
        against_sympy(chosen)
    if "shell" in chosen:
        from_the_shell()
    if "limits" in chosen:
        at_the_limits()
