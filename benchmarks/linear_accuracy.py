"""Digits of least squares on NIST's linear sets, and agreement with the peers on real tables."""

import json

import numpy as np
import pandas as pd
from harness import DATA, print_table
from scipy.linalg import qr
from sklearn import linear_model as sk
from statsmodels.regression.linear_model import OLS

from lousa import models
from lousa.arrays import Array


def digits(found: Array, exact: Array) -> str:
    """Of the worst entry, up to 15; absolute where the exact value is zero."""
    error = np.max(np.abs(np.subtract(found, exact) / np.where(exact, exact, 1)))
    return f"{max(0, -np.log10(max(error, 1e-15))):.1f}"


def nist() -> None:
    rows = []
    for path in sorted((DATA / "nist-linear").glob("*.json")):
        case = json.loads(path.read_text())
        ours, peer = (
            model(fit_intercept=case["intercept"]).fit(case["X"], case["y"])
            for model in (models.LinearRegression, sk.LinearRegression)
        )
        table, exact = ours.summary().coefficients.values(), case["coef_float64_exact"]
        rows.append(
            [
                case["name"],
                digits(np.array([row.estimate for row in table]), exact),
                digits(np.append(peer.intercept_, peer.coef_)[-len(exact) :], exact),
                digits(np.array([row.stderr for row in table]), case["stderr"]),
            ]
        )
    print_table(["NIST set", "Digits, lousa", "Digits, scikit-learn", "Standard errors"], rows)


def tables() -> None:
    rows, alphas = [], np.logspace(-3, 3, 13)
    for name, about in json.loads((DATA / "tables" / "index.json").read_text()).items():
        if about["task"] != "regression":
            continue
        X = pd.read_csv(DATA / "tables" / name, keep_default_na=False)
        y = X.pop(about["target"]).to_numpy(float)
        X = pd.get_dummies(X).to_numpy(float)
        ours = models.LinearRegression().fit(X, y)
        table = list(ours.summary().coefficients.values())[1:]
        known = np.array([row.stderr is not None for row in table])
        spread = X.std(axis=0)
        Z = (X - X.mean(axis=0)) / spread
        # The peer counts rounding as rank, so it gets independent columns only.
        basic = qr(Z, mode="r", pivoting=True)[1][: np.linalg.matrix_rank(Z)]
        peer_stderrs = np.full(len(known), np.nan)
        peer_stderrs[basic] = OLS(y, np.column_stack([Z[:, basic], np.ones(len(Z))])).fit().bse[:-1]
        stderrs = np.array([row.stderr for row in table])[known].astype(float)
        ridge, svd = models.Ridge().fit(X, y), sk.Ridge(solver="svd").fit(X, y)
        loo, peer_loo = (
            models.RidgeCV(alphas).fit(X, y),
            sk.RidgeCV(alphas, gcv_mode="svd").fit(X, y),
        )
        rows.append(
            [
                name,
                f"{known.sum()} of {len(known)}",
                digits(ours.coef_[known], sk.LinearRegression(tol=1e-12).fit(X, y).coef_[known]),
                digits(stderrs, (peer_stderrs / spread)[known]),
                digits(ridge.predict(X), svd.predict(X)),
                digits(np.array(loo.best_score_), peer_loo.best_score_),
            ]
        )
    header = ["Identified", "Coefficients", "Standard errors", "Ridge predictions", "Leave-one-out"]
    print_table(["Digits shared with the peers", *header], rows)


if __name__ == "__main__":
    nist()
    tables()
