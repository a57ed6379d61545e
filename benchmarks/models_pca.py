"""PCA and StandardScaler against scikit-learn. Words on the command line select rows."""

from functools import partial

import numpy as np
import pandas as pd
from sklearn import decomposition, preprocessing
from workloads import Row, design, print_races, race

from lousa import models


def table(kind, n, d):
    """`1/j` has independent columns whose deviations fall as 1/j; the rest are `design`'s."""
    return design("iid", n, d) / np.arange(1, d + 1) if kind == "1/j" else design(kind, n, d)


def residual(X, model):
    """The largest ‖Zᵀu − σv‖ / σ₁ with u = Zv / σ, measured afresh on the centred data Z."""
    Z = np.asarray(X, float) - np.asarray(X, float).mean(axis=0)
    values, V = model.singular_values_[: len(Z) - 1], model.components_[: len(Z) - 1].T
    return np.linalg.norm(Z.T @ (Z @ V) / values - V * values, axis=0).max() / values[0]


def pca(work, kind, n, d, k, solvers, method="fit", convert=np.asarray, target=None) -> Row:
    X = convert(table(kind, n, d))
    fitted = {f"PCA({s})": decomposition.PCA(k, svd_solver=s, random_state=0) for s in solvers}
    fitted["lousa"] = models.PCA(k)
    if method == "transform":
        for model in fitted.values():
            model.fit(X)

    def accuracy(peer):
        return f"residual {residual(X, fitted[peer]):.0e} / {residual(X, fitted['lousa']):.0e}"

    calls = {name: partial(getattr(model, method), X) for name, model in fitted.items()}
    return race(work, calls.pop("lousa"), calls, target, accuracy, 50 if n < 200 else 4)


def scaler(work, n, d, convert=np.asarray, target=None) -> Row:
    X = convert(design("hard", n, d))
    ours = partial(models.StandardScaler().fit_transform, X)
    theirs = partial(preprocessing.StandardScaler().fit_transform, X)
    accuracy = f"differ by {np.abs(ours() - theirs()).max():.0e}"
    return race(work, ours, {"StandardScaler": theirs}, target, accuracy, 50 if n < 200 else 3)


def row(kind, n, d, k, solvers=("covariance_eigh",), **settings):
    return partial(pca, kind=kind, n=n, d=d, k=k, solvers=solvers, **settings)


single = partial(np.asarray, dtype=np.float32)
RACES = {
    "PCA rank 20 of 20000×1000 hard": row("hard", 20_000, 1000, 20, target=2),
    "PCA rank 20 of 20000×1000, 1/j spectrum": row("1/j", 20_000, 1000, 20, target=2),
    "PCA 100×5, fit_transform": row(
        "hard", 100, 5, None, ("covariance_eigh", "full"), method="fit_transform", target=3
    ),
    "StandardScaler 100×5": partial(scaler, n=100, d=5, target=3),
    "PCA rank 20 of 20000×1000 iid": row("iid", 20_000, 1000, 20),
    "PCA rank 20 of 20000×1000 float32": row("hard", 20_000, 1000, 20, convert=single),
    "PCA rank 20 of 20000×1000, transform": row("hard", 20_000, 1000, 20, method="transform"),
    "PCA rank 10 of 200000×100": row("hard", 200_000, 100, 10),
    "PCA rank 10 of 200000×100, frame": row("hard", 200_000, 100, 10, convert=pd.DataFrame),
    "PCA all of 200000×100": row("hard", 200_000, 100, None),
    "PCA all of 5000×500, 1/j spectrum": row("1/j", 5000, 500, None),
    "PCA rank 20 of 500×20000": row("hard", 500, 20_000, 20, ("arpack", "randomized")),
    "PCA all of 300×5000": row("hard", 300, 5000, None, ("full",)),
    "PCA rank 10 of 4000×4000, 1/j spectrum": row("1/j", 4000, 4000, 10, ("arpack", "randomized")),
    "StandardScaler 200000×100": partial(scaler, n=200_000, d=100),
    "StandardScaler 200000×100 Fortran order": partial(
        scaler, n=200_000, d=100, convert=np.asfortranarray
    ),
    "StandardScaler 200000×100 float32": partial(scaler, n=200_000, d=100, convert=single),
    "StandardScaler 2000000×3": partial(scaler, n=2_000_000, d=3),
}

if __name__ == "__main__":
    print_races(RACES)
