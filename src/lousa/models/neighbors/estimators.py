"""Nearest neighbours, and the vote or the mean of their targets."""

import warnings
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple, Self, overload

import numpy as np

from lousa.arrays import EPSILON, Array, Indices, Matrix
from lousa.blocks import Rows
from lousa.errors import InputError
from lousa.models.base import (
    CertificateWarning,
    Classifier,
    Estimator,
    Regressor,
    classification_rows,
    feature_rows,
    regression_rows,
)
from lousa.models.neighbors.index import Audit, Index
from lousa.models.neighbors.pairs import Neighbors, slices
from lousa.validation import as_count, as_real, one_of

_METRICS = {
    "l1": "l1",
    "manhattan": "l1",
    "cityblock": "l1",
    "l2": "l2",
    "euclidean": "l2",
    "linf": "linf",
    "chebyshev": "linf",
    "infinity": "linf",
    "cosine": "cosine",
}
_MINKOWSKI = {1: "manhattan", 2: "euclidean", np.inf: "chebyshev"}
_TALLIED_AT_ONCE = 1 << 17


class NearestNeighbors(Estimator):
    """Exact neighbours. Of two rows at the same distance, the lower index comes first."""

    def __init__(self, n_neighbors: int = 5, *, metric: str = "minkowski", p: float = 2) -> None:
        self.n_neighbors, self.metric, self.p = n_neighbors, metric, p

    def fit(self, X: Any, y: Any = None) -> Self:
        return self._fit(feature_rows(X))

    def _fit(self, rows: Rows) -> Self:
        as_count(self.n_neighbors, "n_neighbors")
        metric = one_of(self.metric, "metric", ["minkowski", *_METRICS])
        if metric == "minkowski":
            metric = _MINKOWSKI[one_of(self.p, "p", _MINKOWSKI)]
        self._index = Index(rows, _METRICS[metric])
        self.effective_metric_, self.n_samples_fit_ = metric, rows.shape[0]
        self.effective_metric_params_: dict[str, float] = {}
        return self._fitted_on(rows)

    @overload
    def kneighbors(
        self, X: Any = None, n_neighbors: int | None = None, return_distance: Literal[True] = True
    ) -> Neighbors: ...

    @overload
    def kneighbors(
        self, X: Any = None, n_neighbors: int | None = None, *, return_distance: Literal[False]
    ) -> Indices: ...

    def kneighbors(
        self, X: Any = None, n_neighbors: int | None = None, return_distance: bool = True
    ) -> Neighbors | Indices:
        """(distances, indices), nearest first. With no X, each fitted row among the others."""
        self._require_fitted()
        k = as_count(self.n_neighbors if n_neighbors is None else n_neighbors, "n_neighbors")
        rows = None if X is None else self._query_rows(X)
        if k > self.n_samples_fit_ - (rows is None):
            raise InputError(
                f"n_neighbors is {k}, but fit saw only n_samples = {self.n_samples_fit_}"
                + ", and a row is not its own neighbour" * (rows is None)
            )
        found = self._index.nearest_others(k) if rows is None else self._index.nearest(rows, k)
        return found if return_distance else found.rows

    @property
    def certificate_(self) -> Audit:
        """Computed when read, since it costs eight searches with no shortcut."""
        self._require_fitted()
        audit = self._index.audit(self.n_neighbors)
        if not audit.holds:
            reason = "float32 arithmetic here is less exact than IEEE 754 promises"
            warnings.warn(f"{audit}: {reason}", CertificateWarning, stacklevel=2)
        return audit


class _Predictor(NearestNeighbors):
    def __init__(
        self,
        n_neighbors: int = 5,
        *,
        weights: str | Callable[[Matrix], Matrix] | None = "uniform",
        metric: str = "minkowski",
        p: float = 2,
    ) -> None:
        super().__init__(n_neighbors, metric=metric, p=p)
        self.weights = weights

    def _fit(self, rows: Rows) -> Self:
        if not callable(self.weights):
            one_of(self.weights, "weights", ("uniform", "distance", None))
        targets = np.array(rows.y)
        if not np.isfinite(targets).all():
            rows.require_finite()
        super()._fit(rows)
        self._targets = targets
        return self

    def _weighted_neighbors(self, X: Any) -> tuple[Indices, Matrix]:
        """Each query's neighbours, and their weights, the largest being 1."""
        distances, rows = self.kneighbors(X)
        if callable(self.weights):
            weights = _checked(self.weights(distances), distances.shape)
        elif self.weights == "distance":
            # 1/d in units of the nearest. Neighbours at distance 0 share all the weight.
            weights = np.ones_like(distances)
            np.divide(distances[:, :1], distances, out=weights, where=distances > 0)
        else:
            return rows, np.broadcast_to(1.0, rows.shape)
        return rows, weights


def _checked(weights: Any, shape: tuple[int, ...]) -> Matrix:
    weights = as_real(weights, "weights(distances)")
    if weights.shape != shape:
        raise InputError(f"weights(distances) has shape {weights.shape}, but {shape} is needed")
    usable = ((weights >= 0) & (weights < np.inf)).all(axis=1) & weights.any(axis=1)
    if not usable.all():
        raise InputError(
            "weights(distances) must be finite, not negative and not all zero, "
            f"but for query {usable.argmin()} it is {weights[usable.argmin()]}"
        )
    return np.asarray(weights / weights.max(axis=1, keepdims=True))


class KNeighborsRegressor(_Predictor, Regressor):
    """The weighted mean of the neighbours' targets."""

    _multi_output = True

    def fit(self, X: Any, y: Any = None) -> Self:
        return self._fit(regression_rows(X, y))

    def predict(self, X: Any) -> Array:
        rows, weights = self._weighted_neighbors(X)
        means = np.empty((len(rows), *self._targets.shape[1:]))
        for part in slices(len(rows), _TALLIED_AT_ONCE // (rows.shape[1] * means[0].size)):
            sums = np.einsum("qk,qk...->...q", weights[part], self._targets[rows[part]])
            means[part] = (sums / weights[part].sum(axis=1)).T
        return means


class _Votes(NamedTuple):
    totals: Matrix  # The weight that each class won.
    winner: Indices
    tied: Array


class KNeighborsClassifier(_Predictor, Classifier):
    """The class with most weight among the neighbours.

    A tied vote goes to the tied class with the nearest member, so the names of the classes play
    no part. `tied_votes` says where that rule was needed.
    """

    def fit(self, X: Any, y: Any = None) -> Self:
        rows, classes = classification_rows(X, y)
        self._fit(rows)
        self.classes_, self.outputs_2d_ = classes, False
        return self

    def predict(self, X: Any) -> Array:
        winners = np.concatenate([votes.winner for votes in self._votes(X)])
        return self.classes_.take(winners)

    def tied_votes(self, X: Any) -> Array:
        """For each query, whether the vote was tied and so went to the nearest tied member."""
        return np.concatenate([votes.tied for votes in self._votes(X)])

    def predict_proba(self, X: Any) -> Matrix:
        """Each class's share of the vote. The winner of a tie is raised by one ulp."""
        parts = []
        for totals, winner, tied in self._votes(X):
            shares = totals / totals.sum(axis=1, keepdims=True)
            shares[tied, winner[tied]] = np.nextafter(shares[tied].max(axis=1), 1)
            parts.append(shares)
        return np.concatenate(parts)

    def _votes(self, X: Any) -> Iterator[_Votes]:
        rows, weights = self._weighted_neighbors(X)
        k, classes = rows.shape[1], len(self.classes_)
        for part in slices(len(rows), _TALLIED_AT_ONCE // max(k, classes)):
            labels = self._targets[rows[part]]
            query = np.arange(len(labels))
            cells = labels + classes * query[:, None]
            totals = np.bincount(cells.ravel(), weights[part].ravel(), len(labels) * classes)
            support = totals[cells]  # For each neighbour, the total of its class.
            # Sums that differ only by their rounding are tied.
            leading = support >= support.max(axis=1, keepdims=True) * (1 - 2 * k * EPSILON)
            winner = labels[query, leading.argmax(axis=1)]
            tied = (leading & (labels != winner[:, None])).any(axis=1)
            yield _Votes(totals.reshape(-1, classes), winner, tied)
