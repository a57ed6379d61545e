"""Lasso and lasso_path beside scikit-learn and skglm. Words on the command line select rows.

Peers get centred input in Fortran order for free, and the loosest tolerance on a ladder that
brings their objective within 1e-8 of ours. `share` is alpha over the least that gives all zeros.
"""

import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn import linear_model
from workloads import Row, print_races, race, regression

from lousa.models import Lasso, lasso_path

LADDER = [1e-2, 3e-3, *10.0 ** -np.arange(3, 11)]


def problem(kind: str, n: int, d: int):
    X, y = regression(kind, n, d, decades=2, support=min(d, 20))
    centred = np.asfortranarray(X - X.mean(axis=0))
    return X, y, centred, y - y.mean(), np.abs(centred.T @ y).max() / n


def objectives(X, y, coefs, alphas):
    return np.mean((y[:, None] - X @ coefs) ** 2, axis=0) / 2 + alphas * np.abs(coefs).sum(axis=0)


def skglm(alpha: float, tol: float):
    from skglm import Lasso  # Compiling it takes seconds, which rows without it are spared.

    return Lasso(alpha, tol=tol, max_iter=1000, fit_intercept=False)


def descent(alpha: float, tol: float, precompute: bool = False):
    return linear_model.Lasso(alpha, tol=tol, max_iter=100_000, precompute=precompute)


WIDE = {"skglm (": skglm, "scikit-learn (": descent}
TALL = {"scikit-learn (precompute, ": partial(descent, precompute=True)}


def one_alpha(shape, share, makers, target=None, convert: Callable = np.asarray, predict=False):
    def run(work: str) -> Row:
        X, y, centred, y_centred, largest = problem(*shape)
        X, alpha = convert(X), share * largest

        def value(model) -> float:
            return objectives(centred, y_centred, model.coef_[:, None], alpha)[0]

        def job(make: Callable, X, y) -> Callable:
            return lambda: make().fit(X, y).predict(X) if predict else make().fit(X, y)

        ours, peers, excess = Lasso(alpha).fit(X, y), {}, {}
        for name, make in makers.items():
            for tol in LADDER:
                if (
                    over := value(make(alpha, tol).fit(centred, y_centred)) / value(ours) - 1
                ) < 1e-8:
                    break
            name = f"{name}tol {tol:g})"
            peers[name], excess[name] = job(partial(make, alpha, tol), centred, y_centred), over
        kept = np.count_nonzero(ours.coef_)
        return race(
            work,
            job(partial(Lasso, alpha), X, y),
            peers,
            target,
            lambda peer: f"{kept} columns; peer's objective over ours {excess[peer]:+.0e}",
            rounds=40 if predict else 5,
        )

    return run


def path(shape, eps, target=None):
    def run(work: str) -> Row:
        X, y, centred, y_centred, largest = problem(*shape)
        alphas = largest * np.geomspace(1, eps, 100)

        def ours():
            return lasso_path(X, y, alphas=alphas, fit_intercept=True)[1]

        def lars():
            knots, _, coefs = linear_model.lars_path(
                centred, y_centred, Gram="auto", method="lasso", alpha_min=alphas[-1], max_iter=9999
            )
            place = np.interp(-alphas, -knots, np.arange(len(knots)))
            left = np.minimum(place.astype(int), len(knots) - 2)
            return coefs[:, left] + (place - left) * (coefs[:, left + 1] - coefs[:, left])

        coefs = ours()
        over = np.divide(
            *(objectives(centred, y_centred, each, alphas) for each in (lars(), coefs))
        )
        accuracy = (
            f"{np.count_nonzero(coefs[:, -1])} columns;"
            f" peer's objective over ours {over.min() - 1:+.0e} to {over.max() - 1:+.0e}"
        )
        return race(
            work, ours, {"scikit-learn (lars_path, interpolated)": lars}, target, accuracy, 3
        )

    return run


HARD, IID, LONG = ("hard", 500, 5000), ("iid", 500, 5000), ("hard", 50_000, 200)
RACES = {
    "lasso path 500×5000 hard, to share 0.01": path(HARD, 0.01, 2.5),
    "lasso 500×5000 hard, share 0.05": one_alpha(HARD, 0.05, WIDE, 2),
    "lasso 50000×200 hard, share 0.01": one_alpha(LONG, 0.01, TALL, 1.2),
    "lasso 100×5, fit and predict": one_alpha(
        ("iid", 100, 5), 0.05, {"scikit-learn (": descent}, 3, predict=True
    ),
    "lasso 500×5000 hard, share 0.2": one_alpha(HARD, 0.2, WIDE),
    "lasso 500×5000 hard, share 0.01": one_alpha(HARD, 0.01, {"skglm (": skglm}),
    "lasso 500×5000 iid, share 0.1": one_alpha(IID, 0.1, WIDE),
    "lasso path 500×5000 hard, to share 0.001": path(HARD, 0.001),
    "lasso path 50000×200 hard, to share 0.001": path(LONG, 0.001),
    "lasso 50000×200 iid, share 0.01": one_alpha(
        ("iid", 50_000, 200), 0.01, TALL | {"scikit-learn (": descent}
    ),
    "lasso 50000×200 hard, Fortran order": one_alpha(LONG, 0.01, TALL, convert=np.asfortranarray),
}

if __name__ == "__main__":
    warnings.filterwarnings("ignore", module="sklearn")
    print_races(RACES)
