"""The values that depend on the givens, by a second route, which shares no code with lousa."""

import numpy as np
import scipy.linalg
import sympy as sp
from scipy import optimize, special, stats
from scipy.spatial.distance import cdist


def numbers(matrix):
    return np.array(sp.N(sp.Matrix(matrix), 30).tolist(), float).squeeze()


def neighbours(givens):
    X, query = givens.features.astype(float), givens.query.astype(float)
    classes, prices = givens.classes.astype(int), givens.prices.astype(float)
    found = {}
    for key, metric in (("l1", "cityblock"), ("l2", "euclidean"), ("linf", "chebyshev")):
        found[f"dist_{key}"] = distances = cdist([query], X, metric)[0]
        found[f"order_{key}"] = np.argsort(distances.round(9), kind="stable") + 1
    found["dist_l2_zscore"] = cdist([query], X, "seuclidean", V=X.var(axis=0))[0]
    found["class_k1_zscore"] = classes[found["dist_l2_zscore"].argmin()]
    for key, k in (("1", 1), ("3", 3), ("6", len(X))):
        nearest = found["order_l2"][:k] - 1
        share = classes[nearest].mean()
        found[f"class_k{key}"] = classes[nearest[0]] if share == 0.5 else int(share > 0.5)
        found[f"price_k{key}"] = prices[nearest].mean()
    return found


def regression(givens):
    X, y = sp.ones(givens.samples, 1).row_join(sp.Matrix(givens.features)), sp.Matrix(givens.prices)
    wide, w = X.row_join(X[:, 1] * sp.Rational(5, 2)), (X.T * X).inv() * X.T * y
    return {
        "rank_X": X.rank(),
        "rank_augmented": X.row_join(y).rank(),
        "rank_X_collinear": wide.rank(),
        "rank_gram_collinear": (wide.T * wide).rank(),
        "XtX": numbers(X.T * X),
        "Xty": numbers(X.T * y),
        "w_hat": numbers(w),
        "residual": numbers(y - X * w),
        "sse": numbers((y - X * w).T * (y - X * w)),
        "prediction": numbers(sp.Matrix([[1, *givens.query]]) * w),
    }


def projection(givens):
    A, y = givens.A.astype(float), givens.y_A.astype(float)
    U, sigma, Vt = scipy.linalg.svd(A, full_matrices=False)
    projector, (isometry, stretch) = A @ scipy.linalg.pinv(A), scipy.linalg.polar(A)
    return {
        "gram": A.T @ A,
        "Aty": A.T @ y,
        "w_hat": scipy.linalg.pinv(A) @ y,
        "y_hat": projector @ y,
        "projector": projector,
        "residual": y - projector @ y,
        "eigenvalues": sigma**2,
        "eigenprojectors": [np.outer(v, v) for v in Vt],
        "kappa_S": np.linalg.cond(A.T @ A),
        "kappa_A": np.linalg.cond(A),
        "singular_values": sigma,
        "rank1_approx": sigma[0] * np.outer(U[:, 0], Vt[0]),
        "rank1_term2": sigma[1] * np.outer(U[:, 1], Vt[1]),
        "rank1_error": sigma[1],
        "polar_O": isometry,
        "polar_P": stretch,
    }


def valley(givens):
    B, y, beta = sp.Matrix(givens.B), sp.Matrix(givens.y_B), sp.Matrix(sp.symbols("b:3"))
    loss = (B * beta - y).dot(B * beta - y)
    ridge, start = loss + beta.dot(beta), dict.fromkeys(beta, 1)
    gradient, hessian = numbers(loss.diff(beta).subs(start)), numbers(sp.hessian(loss, beta))
    n = B.nullspace()[0]
    n = n * sp.ilcm(*(entry.q for entry in n))
    n = n * sp.sign(next(entry for entry in n if entry)) / sp.igcd(*n)
    shortest, best = B.pinv() * y, beta.subs(sp.solve(list(ridge.diff(beta)), list(beta)))
    line = [float(ridge.subs(zip(beta, best + t * n, strict=True))) for t in range(-2, 3)]
    return {
        "loss_beta0": float(loss.subs(start)),
        "grad_beta0": gradient,
        "descent_direction": -gradient / np.linalg.norm(gradient),
        "descent_rate": -np.linalg.norm(gradient),
        "jacobian": numbers((B * beta - y).jacobian(beta).T),
        "hessian": hessian,
        "hessian_eigenvalues": scipy.linalg.eigvalsh(hessian)[::-1],
        "null_projector": numbers(n * n.T / n.dot(n)),
        "beta_min_norm": numbers(shortest),
        "y_hat": numbers(B * shortest),
        "loss_min": float(loss.subs(zip(beta, shortest, strict=True))),
        "beta_ridge": numbers(best),
        "ridge_hessian_eigenvalues": scipy.linalg.eigvalsh(numbers(sp.hessian(ridge, beta)))[::-1],
        "ridge_loss_min": line[2],
        "ridge_line": line,
        "ridge_curvature": line[1] - 2 * line[2] + line[3],
    }


def designs(givens):
    features, ones = givens.features.astype(float), np.ones(givens.samples)
    return np.column_stack([ones, features]), np.column_stack([ones, stats.zscore(features)])


def convergence(givens):
    (X, Z), y, c = designs(givens), givens.prices.astype(float), givens.classes.astype(float)
    raw, scaled = (2 * scipy.linalg.svdvals(M) ** 2 for M in (X, Z))

    def descended(M, alpha):
        w = np.zeros(3)
        for _ in range(2000):
            w -= alpha * 2 * M.T @ (M @ w - y)
        return np.sum((M @ w - y) ** 2)

    w = optimize.fsolve(
        lambda w: Z.T @ (special.expit(Z @ w) - c) / len(c) + 0.2 * w, np.zeros(3), xtol=1e-12
    )
    p = special.expit(Z @ w)
    return {
        "feature_mean": X[:, 1:].mean(axis=0),
        "feature_std": X[:, 1:].std(axis=0),
        "covariance": np.cov(X[:, 1:].T, bias=True),
        "correlation": stats.pearsonr(*X[:, 1:].T).statistic,
        "raw_eigenvalues": raw,
        "kappa_raw": raw[0] / raw[2],
        "kappa_std": scaled[0] / scaled[2],
        "gd_raw_chebyshev_sse": descended(X, 2 / (raw[0] + raw[2])),
        "gd_raw_inv_L_sse": descended(X, 1 / raw[0]),
        "gd_std_sse": descended(Z, 2 / (scaled[0] + scaled[2])),
        "logistic_w": w,
        "logistic_probabilities": p,
        "logistic_loss": 0.1 * w @ w - stats.bernoulli.logpmf(c, p).mean(),
        "logistic_accuracy": np.mean(p.round() == c),
        "logistic_hessian_eigenvalues": scipy.linalg.eigvalsh(Z.T * p * (1 - p) @ Z / len(c))[::-1]
        + 0.2,
    }


def stochastic(givens):
    return {"w_hat_std": scipy.linalg.lstsq(designs(givens)[1], givens.prices.astype(float))[0]}


def variances(givens):
    N, gradients = givens.samples, -2 * givens.prices.astype(float)[:, None] * designs(givens)[1]
    sizes = np.array([1, 2, N])
    return {
        "variance_with_replacement": np.cov(gradients.T, bias=True).trace() / sizes,
        "variance_without_replacement": np.cov(gradients.T).trace() * (1 / sizes - 1 / N),
    }


ORACLES = {
    "q1": neighbours,
    "q2": regression,
    "q3": projection,
    "q4": valley,
    "q5": convergence,
    "q6": stochastic,
    "l10": variances,
}
