"""Columns to mean 0 and variance 1."""

from collections.abc import Callable
from operator import methodcaller
from typing import Any, Self

import numpy as np

from lousa.arrays import Matrix
from lousa.blocks import Rows
from lousa.linalg.scaling import Moments, moments
from lousa.models.base import Transformer, feature_rows
from lousa.validation import one_of

_NEGLIGIBLE = 1e-14  # A shift of this many deviations is not worth a pass.


class StandardScaler(Transformer):
    """z = (x − mean_) / scale_, where `scale_` is the standard deviation with divisor N.

    A constant column has `scale_` 1, and becomes exactly zero. Weights are frequencies.
    """

    def __init__(self, *, with_mean: bool = True, with_std: bool = True) -> None:
        self.with_mean, self.with_std = with_mean, with_std

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        rows = feature_rows(X, sample_weight)
        return self._adopt(moments(rows))._fitted_on(rows)

    def partial_fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Take in more rows, as if they had been given to `fit` with the earlier ones."""
        if not self.__sklearn_is_fitted__():
            return self.fit(X, y, sample_weight)
        rows = feature_rows(self._query_rows(X).X, sample_weight)
        return self._adopt(self._moments.merge(moments(rows)))

    def _adopt(self, columns: Moments) -> Self:
        for name in ("with_mean", "with_std"):
            one_of(getattr(self, name), name, (True, False))
        self._moments, deviation = columns, columns.deviation
        self.n_samples_seen_ = int(columns.weight) if columns.weight % 1 == 0 else columns.weight
        self.mean_ = columns.mean if self.with_mean or self.with_std else None
        self.scale_ = np.where(deviation > 0, deviation, 1) if self.with_std else None
        with np.errstate(over="ignore"):  # Past 1e154 the variance is infinite; the scale is not.
            self.var_ = deviation**2 if self.with_std else None
        return self

    def _transform(self, rows: Rows) -> Any:
        columns, scale = self._moments, self.scale_
        mean = columns.mean * self.with_mean
        # What the mean loses by being one float shows when the spread is a few of its ulps.
        lost = (columns.origin - columns.mean + columns.offset) * self.with_mean
        matters = (np.abs(lost) > _NEGLIGIBLE * columns.deviation).any()

        def standardised(X: Matrix) -> Matrix:
            Z: Matrix = X - mean
            if matters:
                Z -= lost
            if scale is not None:
                Z /= scale
            return Z

        return map_like(rows, standardised)

    def inverse_transform(self, X: Any) -> Any:
        rows = self._query_rows(X)
        mean, scale = self._moments.mean * self.with_mean, self.scale_
        return map_like(rows, lambda Z: (Z if scale is None else Z * scale) + mean)


def map_like(rows: Rows, compute: Callable[[Matrix], Matrix]) -> Any:
    """`compute` in float64, block by block, and rounded back if the rows are float32."""
    single = rows.X.dtype == np.float32
    return rows.map(compute, methodcaller("astype", np.float32) if single else None)
