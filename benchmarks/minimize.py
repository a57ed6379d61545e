"""Local minimisation beside scipy and scikit-learn. Rows: nist, lbfgs, sgd, solve, command."""

import sys
import warnings

import numpy as np
from harness import best_times, duration, print_table, process
from nist_nonlinear import regressions
from scipy import optimize
from threadpoolctl import threadpool_limits

import lousa
from lousa.objectives import Formula, Fused, LogisticLoss, SquaredLoss
from lousa.optimize import LBFGS, run, tuned_sgd
from lousa.optimize.local import at_least, equal_to

SOLVED_DIGITS = 4


def nist() -> None:
    """A run is solved when every parameter has four of its certified digits."""

    def ours(problem, start, gradient):
        result = lousa.minimize(problem.value, start, gradient)
        return result.x, result.converged, result.evaluations

    def theirs(problem, start, gradient):
        result = optimize.minimize(problem.value, start, jac=gradient)
        return result.x, result.success, result.nfev + (result.njev if gradient else 0)

    problems, rows = regressions(), []
    for given in (True, False):
        for name, solve in {"lousa": ours, "scipy": theirs}.items():
            runs = [
                (p, *solve(p, start, p.gradient if given else None))
                for p in problems
                for start in p.starts
            ]
            digits = np.array([p.digits(x) for p, x, _, _ in runs])
            claimed = np.array([claim for _, _, claim, _ in runs])
            solved = digits >= SOLVED_DIGITS
            rows.append(
                [
                    f"{name}, {'gradient given' if given else 'values only'}",
                    f"{solved.sum()} of {len(runs)}",
                    str((claimed & ~solved).sum()),
                    str((solved & ~claimed).sum()),
                    f"{np.median(digits):.1f}",
                    f"{np.median([count for *_, count in runs]):.0f}",
                ]
            )
    header = ["NIST nonlinear", "Solved", "Claimed, not solved", "Solved, not claimed"]
    print_table([*header, "Median digits", "Median evaluations"], rows)


def rosenbrock(w):
    """The chained function and its gradient."""
    gap, miss = w[1:] - w[:-1] ** 2, 1 - w[:-1]
    gradient = np.zeros_like(w)
    gradient[1:] = 200 * gap
    gradient[:-1] -= 400 * w[:-1] * gap + 2 * miss
    return 100 * gap @ gap + miss @ miss, gradient


def _lbfgs_row(n: int, steps: int) -> list[str]:
    start, options = np.tile([-1.2, 1.0], n // 2), {"maxiter": steps, "ftol": 0, "gtol": 0}
    contenders = {
        "lousa": lambda: run(Fused(rosenbrock), start, LBFGS(), max_steps=steps, trace=False),
        "checked": lambda: lousa.minimize(rosenbrock, start, True, method="lbfgs", max_steps=steps),
        "scipy": lambda: optimize.minimize(
            rosenbrock, start, jac=True, method="L-BFGS-B", options=options
        ),
    }
    ours, checked, theirs = (call() for call in contenders.values())
    times = best_times(contenders, rounds=3 if n > 1000 else 15)
    peer = times["scipy"] / theirs.nit
    each = (times["lousa"] / ours.steps, times["checked"] / checked.steps)
    cells = [f"{duration(seconds)} ({peer / seconds:.1f}x)" for seconds in each]
    return [f"n = {n}", *cells, duration(peer), f"{ours.value:.5g} / {theirs.fun:.5g}"]


def lbfgs() -> None:
    with threadpool_limits(1):  # scipy is much slower with more threads.
        rows = [_lbfgs_row(n, steps) for n, steps in ((100, 300), (3000, 200), (100_000, 100))]
    print_table(["L-BFGS, per step", "`run`", "`minimize`", "scipy", "f, lousa / scipy"], rows)


def one_epoch(X, y):
    loss = SquaredLoss(X, y)
    return run(loss, np.zeros(X.shape[1]), tuned_sgd(loss, epochs=1), max_steps=1, trace=False).x


def _sgd_row(name: str, X, y) -> list[str]:
    from sklearn.linear_model import SGDRegressor

    peer = SGDRegressor(max_iter=1, tol=None, random_state=0)
    times = best_times({"lousa": lambda: one_epoch(X, y), "peer": lambda: peer.fit(X, y)}, rounds=4)
    least = np.mean((X @ np.linalg.solve(X.T @ X, X.T @ y) - y) ** 2)
    excess = [np.mean((p - y) ** 2) / least - 1 for p in (X @ one_epoch(X, y), peer.predict(X))]
    ratio = f"{times['peer'] / times['lousa']:.1f}x"
    return [name, *map(duration, times.values()), ratio, "{:.1e} / {:.1e}".format(*excess)]


def sgd() -> None:
    rng = np.random.default_rng(0)
    X, w, noise = rng.normal(size=(200_000, 100)), rng.normal(size=100), rng.normal(size=200_000)
    rows = [_sgd_row("independent columns", X, X @ w + noise)]
    lag = np.abs(np.subtract.outer(range(100), range(100)))
    X = X @ np.linalg.cholesky(0.9**lag).T
    order = np.argsort(y := X @ w + noise)
    rows.append(_sgd_row("correlation 0.9, rows sorted by y", X[order], y[order]))
    header = ["SGD epoch, 200000×100", "lousa", "SGDRegressor", "Ratio", "Excess loss"]
    print_table(header, rows)


def _solve_row(name: str, f, start, gradient, ours=None, theirs=None) -> list[str]:
    """The peer is the fastest of scipy's methods that gets as low, to 1e-12 of the descent."""
    methods = {
        "L-BFGS-B": {"ftol": 1e-15, "gtol": 1e-12},
        "BFGS": {"gtol": 1e-8} if len(start) <= 100 else None,
    }
    if theirs:
        methods = {"SLSQP": {"ftol": 1e-12}}
    contenders = {"lousa": lambda: lousa.minimize(f, start, gradient, **(ours or {}))}
    for method, options in methods.items():
        if options:
            contenders[method] = lambda method=method, options=options: optimize.minimize(
                f, start, jac=gradient, method=method, options=options, **(theirs or {})
            )
    with threadpool_limits(1):
        result, *peers = (call() for call in contenders.values())
        times = best_times(contenders, rounds=5, patience=0.5)
    ceiling = result.value + 1e-12 * max(abs(f(start) - result.value), abs(result.value))
    close = [m for m, peer in zip(list(times)[1:], peers, strict=True) if peer.fun <= ceiling]
    peer = min(close or list(times)[1:], key=times.get)
    ratio = f"{times[peer] / times['lousa']:.2g}x" + ("" if close else " (less accurate)")
    return [name, duration(times["lousa"]), f"{duration(times[peer])} ({peer})", ratio]


def solve() -> None:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(2000, 50))
    labels = X @ rng.normal(size=50) / 5 + rng.logistic(size=2000) > 0
    loss, scaled = LogisticLoss(X, labels), LogisticLoss(X * np.logspace(0, 3, 50), labels)
    valley = optimize.rosen, np.array([-1.2, 1])
    hs71 = Formula("a*d*(a + b + c) + c")
    product, sphere = Formula("a*b*c*d - 25"), Formula("a^2 + b^2 + c^2 + d^2 - 40")
    ours = [
        at_least(product.value, 0, product.gradient),
        equal_to(sphere.value, 0, sphere.gradient),
    ]
    theirs = [
        {"type": kind, "fun": c.value, "jac": c.gradient}
        for kind, c in (("ineq", product), ("eq", sphere))
    ]
    limits = [{"bounds": [(1, 5)] * 4, "constraints": c} for c in (ours, theirs)]
    rows = [
        _solve_row("Rosenbrock, n = 2", *valley, optimize.rosen_der),
        _solve_row("the same, values only", *valley, None),
        _solve_row("Rosenbrock, n = 30", optimize.rosen, np.zeros(30), optimize.rosen_der),
        _solve_row(
            "Rosenbrock, n = 10000", optimize.rosen, 1.1 + np.zeros(10_000), optimize.rosen_der
        ),
        _solve_row("logistic, 2000×50", loss.value, np.zeros(50), loss.gradient),
        _solve_row("the same, scales 1 to 1000", scaled.value, np.zeros(50), scaled.gradient),
        _solve_row(
            "two constraints, n = 4", hs71.value, np.array([1.0, 5, 5, 1]), hs71.gradient, *limits
        ),
    ]
    print_table(["Whole call", "lousa", "scipy", "Ratio"], rows)


def command() -> None:
    ours = [sys.executable, "-m", "lousa", "minimize", "100*(y-x^2)^2+(1-x)^2", "--from", "-1.2,1"]
    script = "from scipy.optimize import *; print(minimize(rosen, [-1.2, 1], jac=rosen_der))"
    contenders = {"lousa": process(*ours), "scipy": process(sys.executable, "-c", script)}
    a, b = best_times(contenders, rounds=3).values()
    row = ["`lousa minimize`, Rosenbrock", duration(a), duration(b), f"{b / a:.1f}x"]
    print_table(["Whole process", "lousa", "scipy script", "Ratio"], [row])


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for table in (nist, lbfgs, sgd, solve, command):
        if table.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            table()
