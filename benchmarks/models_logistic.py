"""LogisticRegression beside scikit-learn and statsmodels. Words on the command line select rows.

Each peer gets the loosest tolerance on a ladder that brings its objective within 1e-8 of ours.
"""

import warnings
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial

import numpy as np
import pandas as pd
import statsmodels.api as sm
from harness import DATA
from sklearn import linear_model
from threadpoolctl import threadpool_limits
from workloads import Row, classification, print_races, race

from lousa.models import LogisticRegression

LADDERS = {
    "newton-cholesky": (1e-2, 1e-3, 1e-4, 1e-6, 1e-8),
    "lbfgs": (1e-4, 3e-5, 1e-5, 3e-6, 1e-6, 1e-7, 1e-8),
    "liblinear": (1e-4,),  # It penalises the intercept, so it never gets there; it is the quickest.
}


def objective(model, X, y) -> float:
    scores = np.asarray(X, float) @ model.coef_.T.astype(float) + model.intercept_
    if scores.shape[1] == 1:
        scores = np.column_stack([np.zeros(len(X)), scores])
    own = scores[np.arange(len(X)), np.searchsorted(model.classes_, y)]
    return (np.logaddexp.reduce(scores, axis=1) - own).sum() + np.sum(model.coef_**2) / 2


def peer_fit(solver: str, tol: float, X, y):
    # On large data L-BFGS is quicker with one BLAS thread.
    with threadpool_limits(1, "blas") if solver == "lbfgs" and X.size > 1e5 else nullcontext():
        return linear_model.LogisticRegression(solver=solver, tol=tol, max_iter=300).fit(X, y)


def fitting(data: Callable, solvers: str, target: float | None = None, predict: bool = False):
    def run(work: str) -> Row:
        X, y = data()
        ours, peers, values = objective(LogisticRegression().fit(X, y), X, y), {}, {}

        def job(fit: Callable) -> Callable:
            return (lambda: fit().predict(X)) if predict else fit

        for solver in solvers.split():
            for tol in LADDERS[solver]:
                if (value := objective(peer_fit(solver, tol, X, y), X, y)) <= ours * (1 + 1e-8):
                    break
            name = f"scikit-learn ({solver}, tol {tol:g})"
            peers[name], values[name] = job(partial(peer_fit, solver, tol, X, y)), value
        return race(
            work,
            job(lambda: LogisticRegression().fit(X, y)),
            peers,
            target,
            lambda peer: f"peer's objective over ours {values[peer] / ours - 1:+.0e}",
            rounds=40 if predict else 3,
        )

    return run


def rare_dummies():
    """Flags in 0.01 to 1 % of the rows, columns with heavy tails, and few positives."""
    rng = np.random.default_rng(0)
    X = rng.standard_normal((200_000, 100))
    X[:, :30] = rng.random((len(X), 30)) < np.logspace(-4, -2, 30)
    X[:, 30:60] = rng.standard_t(2.5, (len(X), 30))
    return X, X @ rng.normal(0, 0.2, 100) - 4 + rng.logistic(size=len(X)) > 0


def table(name: str):
    frame = pd.read_csv(DATA / "tables" / f"{name}.csv")
    return frame.drop(columns="digit").to_numpy(float), frame["digit"].to_numpy()


def stored(convert: Callable, kind: str = "hard"):
    X, y = classification(kind, 100_000, 50)
    return convert(X), y


def probabilities(work: str) -> Row:
    X, y = classification("iid", 200_000, 50, 10)
    ours, theirs = (
        LogisticRegression().fit(X[:2000], y[:2000]),
        peer_fit("lbfgs", 1, X[:99], y[:99]),
    )
    theirs.coef_, theirs.intercept_ = ours.coef_, ours.intercept_
    apart = np.abs(ours.predict_proba(X) - theirs.predict_proba(X)).max()
    peers = {"scikit-learn": lambda: theirs.predict_proba(X)}
    return race(work, lambda: ours.predict_proba(X), peers, None, f"apart by {apart:.0e}")


def summary(work: str) -> Row:
    X, y = classification("hard", 100_000, 30)
    design = sm.add_constant(X)

    def ours():
        return LogisticRegression(0).fit(X, y).summary()

    def theirs():
        return sm.Logit(y, design).fit(disp=0).bse

    apart = np.abs([row.stderr for row in ours().coefficients.values()] / theirs() - 1).max()
    return race(
        work, ours, {"statsmodels": theirs}, None, f"standard errors apart by {apart:.0e}", 3
    )


def drawn(*shape):
    return partial(classification, *shape)


NEWTON = "newton-cholesky"
RACES = {
    "logistic 200000×100 hard": fitting(drawn("hard", 200_000, 100), NEWTON, 6),
    "logistic 200000×100 iid": fitting(drawn("iid", 200_000, 100), "lbfgs", 2),
    "multinomial 20000×50×10 hard": fitting(drawn("hard", 20_000, 50, 10), NEWTON, 10),
    "logistic 100×5, fit and predict": fitting(drawn("iid", 100, 5), f"lbfgs {NEWTON}", 3, True),
    "logistic 100×5, the same, liblinear": fitting(drawn("iid", 100, 5), "liblinear", None, True),
    "multinomial 20000×50×10 iid": fitting(drawn("iid", 20_000, 50, 10), "lbfgs"),
    "multinomial 10000×50×40 iid": fitting(drawn("iid", 10_000, 50, 40), "lbfgs"),
    "multinomial digits": fitting(partial(table, "digits"), NEWTON),
    "logistic 200000×100, rare dummies": fitting(rare_dummies, NEWTON),
    "logistic 20000×500 hard": fitting(drawn("hard", 20_000, 500), NEWTON),
    "logistic 20000×500 iid": fitting(drawn("iid", 20_000, 500), "lbfgs"),
    "logistic 500×5000 iid": fitting(drawn("iid", 500, 5000), "lbfgs"),
    "logistic 100000×50 iid, float32": fitting(partial(stored, np.float32, "iid"), "lbfgs"),
    "logistic 100000×50 hard, Fortran order": fitting(partial(stored, np.asfortranarray), NEWTON),
    "logistic 100000×50 hard, data frame": fitting(partial(stored, pd.DataFrame), NEWTON),
    "predict_proba 200000×50×10": probabilities,
    "logistic 100000×30 hard, alpha=0 and summary": summary,
}

if __name__ == "__main__":
    warnings.filterwarnings("ignore", module="sklearn")
    print_races(RACES)
