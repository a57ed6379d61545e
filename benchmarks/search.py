"""`lousa.search` beside pycma, cmaes and bayesian-optimization, all at their defaults.

Words select rows (`bbob`, `5-D`, `cmaes`, `bayes`, `Branin`), and `--repeats` sets the number of
BBOB instances and of seeds.
"""

import argparse
import time
import warnings
from functools import partial

import cma
import cmaes
import cocoex
import numpy as np
from bayes_opt import BayesianOptimization
from harness import best_times, duration, print_table

import lousa

TARGETS = np.logspace(2, -8, 51)
FIRST_INSTANCE = 101  # The defaults were tuned on instances 1 to 12.


def clocked(calls):
    """The outcome of each call, and their total time."""
    start = time.perf_counter()
    return [call() for call in calls], time.perf_counter() - start


def lousa_gap(problem, d, seed):
    least = problem.best_value()
    box = [(-5, 5)] * d
    return lousa.search(problem, box, 300 * d, seed=seed, target=least + 1e-8).value - least


def pycma_gap(problem, d, seed):
    """IPOP restarts, from the centre and then from random points. Bounds would only slow it."""
    least, gaps, rng = problem.best_value(), [], np.random.default_rng(seed)

    def gap(x):
        gaps.append(problem(x) - least)
        return gaps[-1]

    options = {"maxfevals": 600 * d, "ftarget": 1e-8, "seed": seed, "verbose": -9, "verb_log": 0}
    cma.fmin2(gap, lambda: rng.uniform(-4, 4, d) if gaps else np.zeros(d), 2, options, restarts=9)
    return min(gaps[: 600 * d])


def bbob_row(d, repeats):
    runs = [
        (cocoex.BareProblem("bbob", function, d, instance), d, 100 * instance + function)
        for instance in range(FIRST_INSTANCE, FIRST_INSTANCE + repeats)
        for function in range(1, 25)
    ]
    cells = []
    for solver in pycma_gap, lousa_gap:
        gaps, seconds = clocked(partial(solver, *run) for run in runs)
        share = np.less_equal.outer(gaps, TARGETS).mean()
        cells += [f"{share:.1%}", duration(seconds / len(runs))]
    return cells


def cmaes_row(d, repeats, evaluations=1000):
    weights, box = np.logspace(0, 6, d), np.array([(-4.0, 6.0)] * d)

    def ellipsoid(x):
        return weights.dot(x * x)

    def peer(bounds):
        optimizer = cmaes.CMA(box.mean(axis=1), 2.0, bounds=bounds, seed=0)
        for _ in range(evaluations // optimizer.population_size):
            points = [optimizer.ask() for _ in range(optimizer.population_size)]
            optimizer.tell([(x, ellipsoid(x)) for x in points])
            optimizer.should_stop()

    times = best_times(
        {
            "bounded": partial(peer, box),
            "free": partial(peer, None),
            "lousa": partial(lousa.search, ellipsoid, box, evaluations, method="cmaes"),
        },
        rounds=2 * repeats,
        patience=1,
    )
    ratios = [f"{times[name] / times['lousa']:.1f}x" for name in ("bounded", "free")]
    return [duration(seconds / evaluations) for seconds in times.values()] + ratios


def branin(x):
    bend = x[1] - 5.1 * x[0] ** 2 / (4 * np.pi**2) + 5 * x[0] / np.pi - 6
    return bend**2 + 10 * (1 - 1 / (8 * np.pi)) * (np.cos(x[0]) + 1)


HARTMANN_WIDTHS = [
    [10, 3, 17, 3.5, 1.7, 8],
    [0.05, 10, 17, 0.1, 8, 14],
    [3, 3.5, 1.7, 10, 17, 8],
    [17, 8, 0.05, 10, 0.1, 14],
]
HARTMANN_CENTRES = [
    [0.1312, 0.1696, 0.5569, 0.0124, 0.8283, 0.5886],
    [0.2329, 0.4135, 0.8307, 0.3736, 0.1004, 0.9991],
    [0.2348, 0.1451, 0.3522, 0.2883, 0.3047, 0.6650],
    [0.4047, 0.8828, 0.8732, 0.5743, 0.1091, 0.0381],
]


def hartmann(x):
    wells = np.exp(-np.vecdot(HARTMANN_WIDTHS, (x - HARTMANN_CENTRES) ** 2))
    return 3.32236801141551 - wells @ [1, 1.2, 3, 3.2]


def bbob_regret(function, d):
    problem = cocoex.BareProblem("bbob", function, d, FIRST_INSTANCE)
    return lambda x: problem(x) - problem.best_value(), [(-5, 5)] * d


def bayes_row(regret, box, repeats):
    def peer(seed):
        names = [f"x{j}" for j in range(len(box))]
        optimizer = BayesianOptimization(
            lambda **x: -regret(np.array([x[name] for name in names])),
            dict(zip(names, box, strict=True)),
            random_state=seed,
            verbose=0,
        )
        with warnings.catch_warnings(action="ignore"):
            optimizer.maximize(init_points=5, n_iter=55)
        return -optimizer.max["target"]

    def ours(seed):
        return lousa.search(regret, box, 60, method="bayes", seed=seed).value

    cells, times = [], []
    for solver in peer, ours:
        regrets, seconds = clocked(partial(solver, seed) for seed in range(repeats))
        cells += [f"{np.median(regrets):.2g}", duration(seconds / repeats)]
        times.append(seconds)
    return [*cells, f"{times[0] / times[1]:.0f}x"]


TABLES = {
    ("BBOB", "pycma at 600·d", "its time a run", "lousa at 300·d", "its time a run"): {
        f"bbob {d}-D": partial(bbob_row, d) for d in (5, 10)
    },
    ("CMA-ES, an evaluation", "cmaes", "cmaes, no bounds", "lousa", "ratio", "to no bounds"): {
        f"cmaes d = {d}": partial(cmaes_row, d) for d in (5, 10, 40, 200)
    },
    ("60 evaluations", "bayes_opt's regret", "its time", "lousa's regret", "its time", "ratio"): {
        "bayes Branin, d = 2": partial(bayes_row, branin, [(-5, 10), (0, 15)]),
        "bayes Gallagher's 101 peaks, d = 3": partial(bayes_row, *bbob_regret(21, 3)),
        "bayes different powers, d = 4": partial(bayes_row, *bbob_regret(14, 4)),
        "bayes Hartmann, d = 6": partial(bayes_row, hartmann, [(0, 1)] * 6),
    },
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    for header, rows in TABLES.items():
        chosen = [name for name in rows if not args.words or any(w in name for w in args.words)]
        if chosen:
            print_table(header, [[name, *rows[name](args.repeats)] for name in chosen])
