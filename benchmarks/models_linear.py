"""Least squares and ridge beside their fastest peers. Words on the command line select rows."""

import tracemalloc
import warnings
from collections.abc import Callable
from functools import cache, partial
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd
from scipy.linalg import LinAlgWarning
from sklearn import linear_model as sk
from statsmodels.regression.linear_model import OLS
from workloads import Row, design, print_races, race, regression, signal

from lousa import models
from lousa.arrays import Array, Matrix

ALPHAS = np.logspace(-3, 3, 50)
type Data = tuple[Any, Array]


def error(model: Any, X: Matrix, y: Array, alpha: float) -> float:
    """How far a Newton step moves the standardised coefficients, relative to their length."""
    Z = np.array(X, float)
    Z -= Z.mean(axis=0)
    spread, coef = Z.std(axis=0)[:, None], np.atleast_2d(model.coef_).T.astype(float)
    residual = (y - y.mean(axis=0, dtype=float)).reshape(len(y), -1) - Z @ coef
    gradient = (Z.T @ residual - alpha * coef) / spread
    hessian = (Z.T @ Z + alpha * np.eye(len(spread))) / spread / spread.T
    return float(np.linalg.norm(np.linalg.solve(hessian, gradient)) / np.linalg.norm(coef * spread))


def extra_memory(call: Callable[[], object], X: Any) -> str:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"extra memory {peak / np.asarray(X).nbytes:.0%} of X"


def ours_at(alpha: float) -> Any:
    return models.Ridge(alpha) if alpha else models.LinearRegression()


def fit(work: str, data: Callable[[], Data], alpha: float, target: float | None = None) -> Row:
    """The peer is Cholesky ridge, also when it may overwrite a copy of X that it gets for free."""
    X, y = data()
    spare = X.copy(order="K") if isinstance(X, np.ndarray) else X.copy()
    peers = {
        "sklearn Ridge (cholesky)": lambda: sk.Ridge(alpha, solver="cholesky").fit(X, y),
        "sklearn Ridge (cholesky, copy_X=False)": lambda: sk.Ridge(
            alpha, solver="cholesky", copy_X=False
        ).fit(spare, y),
    }
    ours = partial(ours_at(alpha).fit, X, y)

    def accuracy(peer: str) -> str:
        if len(X) < X.shape[1]:
            return agreement(ours().predict(X), peers["sklearn Ridge (cholesky)"]().predict(X))
        errors = (error(call(), X, y, alpha) for call in (peers[peer], ours))
        return "error {:.0e} / {:.0e}; ".format(*errors) + extra_memory(ours, X)

    return race(work, ours, peers, target, accuracy)


def without_threads(work: str, **options: Any) -> Row:
    with patch("lousa.blocks.threads._blas", lambda: None):
        return fit(work, **options)


def agreement(ours: Array, theirs: Array) -> str:
    return f"agree to {np.abs(ours - theirs).max() / np.abs(theirs).max():.0e}"


def against_lstsq(work: str, data: Callable[[], Data]) -> Row:
    """Singular problems, which Cholesky cannot take."""
    X, y = data()
    ours, peer = models.LinearRegression(), sk.LinearRegression(tol=1e-12)
    peers = {"sklearn LinearRegression (tol=1e-12)": lambda: peer.fit(X, y)}
    return race(
        work, lambda: ours.fit(X, y), peers, None, lambda _: agreement(ours.coef_, peer.coef_), 3
    )


def leave_one_out(work: str, n: int, d: int, target: float | None = None) -> Row:
    X, y = regression("hard", n, d)
    mode = "svd" if n > d else "eigen"
    ours, peer = models.RidgeCV(ALPHAS), sk.RidgeCV(ALPHAS, gcv_mode=mode)
    return race(
        work,
        lambda: ours.fit(X, y),
        {f"sklearn RidgeCV ({mode})": lambda: peer.fit(X, y)},
        target,
        lambda _: "best scores " + agreement(np.array(ours.best_score_), peer.best_score_),
        3,
    )


def small(work: str, name: str) -> Row:
    X, y = regression("hard", 100, 5)
    ours, peer = (lambda m=m: getattr(m, name)().fit(X, y).predict(X) for m in (models, sk))
    return race(work, ours, {f"sklearn {name}": peer}, 3, agreement(ours(), peer()), 200)


def predict(work: str, n: int) -> Row:
    X, y = regression("hard", max(n, 1000), 100)
    ours, peer = (partial(m.Ridge().fit(X, y).predict, X[:n]) for m in (models, sk))
    rounds = 5 if n > 1 else 200
    return race(work, ours, {"sklearn Ridge": peer}, None, agreement(ours(), peer()), rounds)


def summary(work: str, n: int, d: int) -> Row:
    X, y = regression("hard", n, d)
    A = np.column_stack([np.ones(n), X])
    ours = [
        row.stderr for row in models.LinearRegression().fit(X, y).summary().coefficients.values()
    ]
    return race(
        work,
        lambda: str(models.LinearRegression().fit(X, y).summary()),
        {"statsmodels OLS (qr)": lambda: str(OLS(y, A).fit(method="qr").summary())},
        None,
        "standard errors " + agreement(ours / OLS(y, A).fit(method="qr").bse, np.ones(1)),
    )


def hard(n: int, d: int, convert: Callable[[Matrix], Any] = np.asarray) -> Callable[[], Data]:
    def data() -> Data:
        X, y = regression("hard", n, d)
        return convert(X), y

    return data


def many_targets() -> Data:
    X = design("hard", 50_000, 100)
    return X, signal(X, outputs=100) + design("iid", 50_000, 100, seed=1)


def dummy_trap() -> Data:
    X, y = regression("iid", 100_000, 50)
    return np.hstack([X, np.eye(50)[np.random.default_rng(0).integers(50, size=len(X))]]), y


tall, square = cache(hard(200_000, 100)), hard(5000, 1000)
RACES = {
    "least squares 200000×100 hard": partial(fit, data=tall, alpha=0, target=2),
    "least squares 200000×100 iid": partial(
        fit, data=partial(regression, "iid", 200_000, 100), alpha=0, target=2
    ),
    "ridge 200000×100 hard": partial(fit, data=tall, alpha=1, target=2),
    "ridge 200000×100 hard, without the threads extra": partial(
        without_threads, data=tall, alpha=1, target=2
    ),
    "least squares 5000×1000 hard": partial(fit, data=square, alpha=0, target=1.5),
    "ridge 5000×1000 hard": partial(fit, data=square, alpha=1, target=1.5),
    "leave-one-out, 50 alphas, 200000×100": partial(leave_one_out, n=200_000, d=100, target=10),
    **{
        f"{name} fit and predict 100×5": partial(small, name=name)
        for name in ("LinearRegression", "Ridge", "RidgeCV")
    },
    "other: least squares 2000×20": partial(fit, data=hard(2000, 20), alpha=0),
    "other: least squares 2000000×5": partial(fit, data=hard(2_000_000, 5), alpha=0),
    "other: least squares 30000×400": partial(fit, data=hard(30_000, 400), alpha=0),
    "other: ridge 500×5000": partial(fit, data=hard(500, 5000), alpha=1),
    "other: ridge 100000×100 float32": partial(fit, data=hard(100_000, 100, np.float32), alpha=1),
    "other: ridge 100000×100 Fortran order": partial(
        fit, data=hard(100_000, 100, np.asfortranarray), alpha=1
    ),
    "other: ridge 100000×100 pandas": partial(fit, data=hard(100_000, 100, pd.DataFrame), alpha=1),
    "other: ridge 50000×100, 100 targets": partial(fit, data=many_targets, alpha=1),
    "other: singular, 100000×100 with a dummy trap": partial(against_lstsq, data=dummy_trap),
    "other: singular, 500×5000": partial(against_lstsq, data=hard(500, 5000)),
    "other: leave-one-out 5000×1000": partial(leave_one_out, n=5000, d=1000),
    "other: leave-one-out 500×5000": partial(leave_one_out, n=500, d=5000),
    "other: predict 200000×100": partial(predict, n=200_000),
    "other: predict one row": partial(predict, n=1),
    "other: fit and summary 100×5": partial(summary, n=100, d=5),
    "other: fit and summary 20000×50": partial(summary, n=20_000, d=50),
}

if __name__ == "__main__":
    warnings.simplefilter("ignore", LinAlgWarning)  # The peer's, about badly scaled columns.
    print_races(RACES)
