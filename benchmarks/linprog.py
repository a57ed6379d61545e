"""`lousa.linprog` and `least_absolute` beside scipy, scikit-learn and statsmodels.

Words select the tables: `netlib`, `variants`, `dense`, `shapes`, `regression`.
"""

import json
import sys
import time
import warnings
from functools import partial

import numpy as np
import scipy.optimize
from harness import DATA, best_times, duration, print_table
from mps import read_mps
from sklearn.linear_model import QuantileRegressor
from statsmodels.regression.quantile_regression import QuantReg
from threadpoolctl import ThreadpoolController

from lousa import linprog
from lousa.optimize.lp import least_absolute

THREADS = ThreadpoolController()


def netlib_problems():
    """Each name, its arguments, its status, and its optimum without the constant term."""
    for name, known in json.loads((DATA / "netlib" / "optima.json").read_text()).items():
        problem, constant = read_mps(DATA / "netlib" / f"{name}.mps")
        value = np.inf if known["objective"] is None else known["objective"] - constant
        yield name, problem, known["status"], value


def error(found, value):
    return 0.0 if found == value else abs(found - value) / abs(value)


def netlib():
    rows = []
    for name, problem, status, value in netlib_problems():
        ours, highs = partial(linprog, **problem), partial(scipy.optimize.linprog, **problem)
        result, times = ours(), best_times({"lousa": ours, "HiGHS": highs}, rounds=1)
        shape = f"{len(problem['b_ub']) + len(problem['b_eq'])}×{len(problem['c'])}"
        verdict = result.status if result.status == status else f"WRONG: {result.status}"
        seconds = [duration(times[who]) for who in ("lousa", "HiGHS")]
        ratio = f"{times['HiGHS'] / times['lousa']:.2f}"
        rows.append([name, shape, verdict, f"{error(result.value, value):.0e}", *seconds, ratio])
    print_table(["Netlib", "Size", "Status", "Relative error", "lousa", "HiGHS", "Ratio"], rows)


def disguised(rng, c, A_ub, b_ub, A_eq, b_eq, bounds):
    """Rows and variables shuffled, and each given a unit between 1e-4 and 1e4."""
    columns, units = rng.permutation(len(c)), 10 ** rng.uniform(-4, 4, len(c))
    problem = {"c": c[columns] * units, "bounds": bounds[columns] / units[:, None]}
    for kind, A, b in [("ub", A_ub, b_ub), ("eq", A_eq, b_eq)]:
        rows, scales = rng.permutation(len(b)), 10 ** rng.uniform(-4, 4, len(b))
        problem[f"A_{kind}"] = scales[:, None] * A[rows][:, columns] * units
        problem[f"b_{kind}"] = scales * b[rows]
    return problem


def dualised(c, A_ub, b_ub, A_eq, b_eq, bounds):
    """The dual as a minimisation, whose value is minus the primal's."""
    (low, high), unit = bounds.T, np.eye(len(c))
    signed, floored, capped = low == 0, np.isfinite(low) & (low != 0), np.isfinite(high)
    A = np.hstack([A_eq.T, -A_ub.T, unit[:, floored], -unit[:, capped]])
    cost = np.concatenate([-b_eq, b_ub, -low[floored], high[capped]])
    signs = np.tile([0, np.inf], (len(cost), 1))
    signs[: len(b_eq), 0] = -np.inf
    rows = {"A_ub": A[signed], "b_ub": c[signed], "A_eq": A[~signed], "b_eq": c[~signed]}
    return {"c": cost, **rows, "bounds": signs}


def variants():
    rng, outcomes = np.random.default_rng(7), {}
    for _, problem, _, value in netlib_problems():
        cases = {
            "Shuffled and rescaled": (problem, value),
            "Its dual": (dualised(**problem), -value),
        }
        if np.isfinite(value):
            A, b = np.vstack([problem["A_ub"], problem["c"]]), value - 1e-6 * abs(value)
            cut = problem | {"A_ub": A, "b_ub": np.append(problem["b_ub"], b)}
            cases["Asked to beat its optimum by 1e-6"] = cut, np.inf
        for label, (case, expected) in cases.items():
            arguments, start = disguised(rng, **case), time.perf_counter()
            result = linprog(**arguments)
            seconds = time.perf_counter() - start
            right = result.certificate is not None and error(result.value, expected) <= 1e-7
            peer = scipy.optimize.linprog(**arguments)
            peer_value = {0: peer.fun, 2: np.inf, 3: -np.inf}.get(peer.status, np.nan)
            outcome = right, error(peer_value, expected) <= 1e-7, seconds
            outcomes.setdefault(label, []).append(outcome)
    rows = []
    for label, results in outcomes.items():
        ours, highs, seconds = zip(*results, strict=True)
        counts = [f"{sum(right)} of {len(right)}" for right in (ours, highs)]
        rows.append([label, *counts, duration(max(seconds))])
    print_table(["Netlib variant", "lousa right", "HiGHS right", "lousa's slowest"], rows)


def random_programme(m, n, kind, density=1.0):
    rng = np.random.default_rng(2)
    A = rng.normal(size=(m, n)) * (rng.random((m, n)) < density)
    x, y, slack, reduced = rng.random(n), rng.random(m), rng.random(m), rng.random(n)
    return {
        "equalities": {"c": (y - 0.5) @ A + reduced, "A_eq": A, "b_eq": A @ x},
        "inequalities": {"c": reduced - y @ A, "A_ub": A, "b_ub": A @ x + slack},
        "packing": {"c": -reduced, "A_ub": abs(A), "b_ub": 1 + slack},
        "free": {"c": -y @ A, "A_ub": A, "b_ub": A @ x + slack, "bounds": (None, None)},
        "boxed": {"c": reduced - 0.5, "A_eq": A, "b_eq": A @ x, "bounds": (0, 1)},
    }[kind]


def on_one_thread(call):
    with THREADS.limit(limits=1):
        return call()


def race(cases, title):
    rows = []
    for m, n, kind, *density in cases:
        problem = random_programme(m, n, kind, *density)
        peer = partial(scipy.optimize.linprog, **problem)
        peers = {method: partial(peer, method=method) for method in ("highs-ds", "highs-ipm")}
        if max(m, n) <= 600:  # The legacy method factors a row for each constraint and box.
            peers["interior-point"] = partial(peer, method="interior-point")
            peers["interior-point, 1 thread"] = partial(on_one_thread, peers["interior-point"])
        times = best_times({"lousa": partial(linprog, **problem), **peers}, patience=0.5)
        ours = times.pop("lousa")
        best, value = min(times, key=times.get), linprog(**problem).value
        label = f"{m}×{n}, {kind}" + "".join(f", {share:.0%} filled" for share in density)
        difference = f"{error(peers[best]().fun, value):.0e}"
        figures = duration(ours), best, duration(times[best]), f"{times[best] / ours:.1f}"
        untuned = min(seconds for name, seconds in times.items() if "thread" not in name)
        rows.append([label, *figures, f"{untuned / ours:.1f}", difference])
    header = "lousa", "Fastest of scipy", "Its time", "Ratio", "At default threads", "Difference"
    print_table([title, *header], rows)


def dense():
    race([(300, 600, kind) for kind in ("equalities", "inequalities", "packing")], "Dense")


def shapes():
    small = [(3, 2, "packing"), (10, 20, "inequalities"), (20, 40, "equalities")]
    medium = [(50, 100, "inequalities"), (100, 200, "equalities"), (300, 600, "equalities", 0.02)]
    race([*small, *medium, (5000, 20, "free"), (20, 5000, "boxed")], "Other shapes")


def absolute_error_fits(X, y):
    """Each gives the coefficients. HiGHS gets the same dual programme that lousa solves."""
    dual = {"A_eq": X.T, "b_eq": np.zeros(X.shape[1]), "bounds": (-1, 1), "method": "highs-ipm"}
    quantile = QuantileRegressor(alpha=0, fit_intercept=False, solver="highs-ipm")
    fits = {
        "lousa": lambda: least_absolute(X, y).x,
        "HiGHS": lambda: -scipy.optimize.linprog(-y, **dual).eqlin.marginals,
        "statsmodels": lambda: QuantReg(y, X).fit().params,
    }
    return fits | ({"scikit-learn": lambda: quantile.fit(X, y).coef_} if len(y) <= 5000 else {})


def regression():
    rng, rows = np.random.default_rng(3), []
    for n, p in [(100, 3), (5000, 10), (50_000, 10)]:
        X = np.column_stack([np.ones(n), rng.normal(size=(n, p - 1))])
        y = X @ rng.normal(size=p) + rng.standard_t(2, n)
        fits = absolute_error_fits(X, y)
        errors = {name: abs(y - X @ fit()).sum() for name, fit in fits.items()}
        times = best_times(fits, patience=0.5)
        for name in fits:
            excess = f"{errors[name] / min(errors.values()) - 1:.0e}"
            ratio = f"{times[name] / times['lousa']:.1f}"
            rows.append([f"{n}×{p}", name, duration(times[name]), ratio, excess])
    print_table(["Least absolute error", "Solver", "Time", "Times lousa's", "Excess error"], rows)


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # scipy's legacy method is deprecated.
    for table in (netlib, variants, dense, shapes, regression):
        if table.__name__ in sys.argv[1:] or not sys.argv[1:]:
            table()
