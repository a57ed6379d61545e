"""Fit and query, against the fastest exact peer. Words on the command line select rows."""

from functools import partial

import numpy as np
from scipy.spatial import cKDTree
from sklearn import neighbors
from workloads import Row, classification, design, print_races, race

from lousa import models

# scikit-learn takes its fast Euclidean path under this name, and not under "l2".
MINKOWSKI = {"manhattan": 1, "euclidean": 2, "chebyshev": np.inf}


def gaussian(n, d):
    return design("iid", n, d)


def hard(n, d):
    return design("hard", n, d, decades=2)


def uniform(n, d):
    return np.random.default_rng(0).random((n, d))


def clusters(count):
    def make(n, d):
        rng = np.random.default_rng(1)
        return gaussian(n, d) + 1e3 * rng.standard_normal((count, d))[rng.integers(count, size=n)]

    return make


def with_outlier(n, d):
    X = gaussian(n, d)
    X[-1] *= 1e6
    return X


def repeated(n, d):
    return gaussian(200, d)[np.random.default_rng(1).integers(200, size=n)]


def binary(n, d):
    return (uniform(n, d) < 0.1).astype(float)


def single(n, d):
    return hard(n, d).astype(np.float32)


def fortran(n, d):
    return np.asfortranarray(hard(n, d))


def peers_for(X, k, metric):
    """For each peer, a function that fits it and returns its query."""

    def brute():
        model = neighbors.NearestNeighbors(n_neighbors=k, algorithm="brute", metric=metric)
        return model.fit(X).kneighbors

    def tree(leaf):
        built = cKDTree(X, leaf, balanced_tree=False, compact_nodes=False)
        return partial(built.query, k=k, p=MINKOWSKI[metric], workers=-1)

    trees = {f"cKDTree (unbalanced, leaves of {leaf}, all cores)": leaf for leaf in (16, 48)}
    peers = {name: partial(tree, leaf) for name, leaf in trees.items() if X.shape[1] <= 12}
    return peers | ({"scikit-learn (brute)": brute} if X.shape[1] >= 8 else {})


def search(work, make, n, d, m, k=10, metric="euclidean", target=None, fitted=False) -> Row:
    points = make(n + m, d)
    X, queries = points[m:], points[:m]
    builders = peers_for(X, k, metric)
    builders["lousa"] = lambda: models.NearestNeighbors(k, metric=metric).fit(X).kneighbors

    def contender(build):
        return partial(build(), queries) if fitted else lambda: build()(queries)

    def accuracy(peer):
        """Of the first queries, those whose neighbours are not at the true least distances."""
        some, rows = queries[:20].astype(float), X.astype(float)
        if metric == "cosine":
            some, rows = (A / np.linalg.norm(A, axis=1, keepdims=True) for A in (some, rows))
        table = np.array([np.linalg.norm(rows - q, MINKOWSKI.get(metric), axis=1) for q in some])
        true = np.sort(table, axis=1)[:, :k]
        wrong = []
        for name in (peer, "lousa"):
            found = builders[name]()(queries[:20])[1].reshape(-1, k)
            off = np.abs(np.take_along_axis(table, found, axis=1) - true) > 1e-13 * true
            wrong.append(off.any(axis=1).sum())
        return f"{wrong[0]} / {wrong[1]} of {len(some)} wrong"

    calls = {name: contender(build) for name, build in builders.items()}
    return race(work, calls.pop("lousa"), calls, target, accuracy, rounds=30 if fitted else 3)


def fit_and_predict(work, name, method, n=100, d=5, classes=2, target=3) -> Row:
    X, y = classification("hard", n, d, classes, decades=2)

    def call(library, **settings):
        return getattr(getattr(library, name)(**settings).fit(X, y), method)(X)

    def accuracy(peer):
        ours, theirs = call(models), peers[peer]()
        ours, theirs = (ours[1], theirs[1]) if method == "kneighbors" else (ours, theirs)
        return f"{np.isclose(ours, theirs, rtol=1e-12).mean():.0%} equal"

    peers = {
        f"scikit-learn ({algorithm})": partial(call, neighbors, algorithm=algorithm)
        for algorithm in ("brute", "kd_tree")
    }
    return race(work, partial(call, models), peers, target, accuracy, rounds=50)


def row(make, n, d, m, **settings):
    return partial(search, make=make, n=n, d=d, m=m, **settings)


RACES = {
    "50000×64 hard, 5000 queries": row(hard, 50_000, 64, 5000, target=2),
    "50000×64 iid, 5000 queries": row(gaussian, 50_000, 64, 5000, target=2),
    "50000×64, 2 far clusters, 1000 queries": row(clusters(2), 50_000, 64, 1000, target=1),
    "50000×64, 20 far clusters, 1000 queries": row(clusters(20), 50_000, 64, 1000, target=1),
    "50000×64, 200 far clusters, 1000 queries": row(clusters(200), 50_000, 64, 1000, target=1),
    "50000×64, an outlier, 1000 queries": row(with_outlier, 50_000, 64, 1000, target=1),
    "100000×3 Gaussian, 20000 queries": row(gaussian, 100_000, 3, 20_000, target=0.7),
    "100000×3 uniform, 20000 queries": row(uniform, 100_000, 3, 20_000, target=0.7),
    "100×5 NearestNeighbors": partial(
        fit_and_predict, name="NearestNeighbors", method="kneighbors"
    ),
    "100×5 classifier": partial(fit_and_predict, name="KNeighborsClassifier", method="predict"),
    "100×5 regressor": partial(fit_and_predict, name="KNeighborsRegressor", method="predict"),
    "50000×64 L1, 300 queries": row(hard, 50_000, 64, 300, metric="manhattan"),
    "50000×64 L∞, 300 queries": row(hard, 50_000, 64, 300, metric="chebyshev"),
    "50000×64 cosine, 1000 queries": row(hard, 50_000, 64, 1000, metric="cosine"),
    "50000×64 k = 500, 1000 queries": row(hard, 50_000, 64, 1000, k=500),
    "50000×64 float32, 1000 queries": row(single, 50_000, 64, 1000),
    "50000×64 Fortran order, 1000 queries": row(fortran, 50_000, 64, 1000),
    "50000×64 binary, 1000 queries": row(binary, 50_000, 64, 1000),
    "50000×64, 200 distinct rows, 1000 queries": row(repeated, 50_000, 64, 1000),
    "50000×64 already fitted, one query": row(hard, 50_000, 64, 1, fitted=True),
    "10000×784, 1000 queries": row(gaussian, 10_000, 784, 1000),
    "50000×16, 5000 queries": row(gaussian, 50_000, 16, 5000),
    "100000×8, 5000 queries": row(gaussian, 100_000, 8, 5000),
    "100000×5, 10000 queries": row(gaussian, 100_000, 5, 10_000),
    "100000×3 L1, 20000 queries": row(gaussian, 100_000, 3, 20_000, metric="manhattan"),
    "100000×3 k = 1, 20000 queries": row(gaussian, 100_000, 3, 20_000, k=1),
    "100000×3 k = 200, 2000 queries": row(gaussian, 100_000, 3, 2000, k=200),
    "100000×3 already fitted, one query": row(gaussian, 100_000, 3, 1, fitted=True),
    "1000000×2, 100000 queries": row(uniform, 1_000_000, 2, 100_000),
}

if __name__ == "__main__":
    print_races(RACES)
