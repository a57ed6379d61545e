"""PCA as an estimator: the axes, the coordinates along them, and the Gaussian that they define."""

import numbers
import warnings
from typing import Any, Self

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.blocks import Rows
from lousa.errors import ShapeError, SingularError
from lousa.linalg.distances import lengths
from lousa.models.base import CertificateWarning, Transformer, feature_rows
from lousa.models.pca.axes import TOLERANCE, principal_axes
from lousa.models.scaler import map_like
from lousa.validation import as_count, as_number, one_of

_HARMLESS_MEAN = 1e3  # Deviations of a score that its mean may reach, at a cost of three digits.


class PCA(Transformer):
    """The orthonormal directions along which the centred rows vary most.

    `n_components` is a number of them, a share of the variance to exceed, or None for all.
    `whiten` gives each score variance 1; a component with no variance is left as it is.
    """

    def __init__(self, n_components: int | float | None = None, *, whiten: bool = False) -> None:
        self.n_components, self.whiten = n_components, whiten

    def fit(self, X: Any, y: Any = None) -> Self:
        rows = feature_rows(X)
        n, d = rows.shape
        if n == 1:
            raise ShapeError("PCA needs two rows to see any variance, but n_samples = 1")
        one_of(self.whiten, "whiten", (True, False))
        origin, offset, unit, spectrum = principal_axes(rows, self._wanted(n, d))
        values, V, rest, self.certificate_ = spectrum
        k = len(values)

        self.n_components_, self.n_samples_, self.mean_ = k, n, origin + offset
        self._lost = origin - self.mean_ + offset  # The digits of the mean that one float drops.
        # scikit-learn's signs: the largest entry of each component is positive.
        signs = np.sign(V[np.abs(V).argmax(axis=0), np.arange(k)])
        self.components_ = np.ascontiguousarray((V * signs).T)
        self.explained_variance_ratio_ = values**2 / (values @ values + rest**2 or 1)
        self._deviations = values * (unit / (n - 1) ** 0.5)
        self._noise = rest / ((n - 1) * (min(n, d) - k)) ** 0.5 * unit if k < min(n, d) else 0.0
        with np.errstate(over="ignore"):  # Past 1e154 a variance is infinite; the scores are not.
            self.singular_values_ = values * unit
            self.explained_variance_ = self._deviations**2
            self.noise_variance_ = float(self._noise * self._noise)
        if not self.certificate_.holds:
            message = f"even the SVD missed the tolerance of {TOLERANCE:g}: {self.certificate_}"
            warnings.warn(message, CertificateWarning, stacklevel=2)
        return self._fitted_on(rows)

    def _wanted(self, n: int, d: int) -> int | float:
        if self.n_components is None:
            return min(n, d)
        if isinstance(self.n_components, numbers.Integral):
            name = f"n_components, for n_samples = {n} and n_features = {d},"
            return as_count(self.n_components, name, at_most=min(n, d))
        name = "n_components, unless it is a whole number,"
        return as_number(self.n_components, name, above=0, below=1)

    def _scales(self) -> Vector:
        return np.where(self._deviations > 0, self._deviations, 1) if self.whiten else np.ones(1)

    def _names_out(self, names_in: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(f"pca{j}" for j in range(self.n_components_))

    def _transform(self, rows: Rows) -> Any:
        mean, W = self.mean_, self.components_.T / self._scales()
        if (np.abs(self.components_) @ np.abs(mean) <= _HARMLESS_MEAN * self._deviations).all():
            shift = mean @ W
            return map_like(rows, lambda X: X @ W - shift)
        shift = self._lost @ W
        return map_like(rows, lambda X: (X - mean) @ W - shift)

    def inverse_transform(self, X: Any) -> Any:
        """The rows that have these scores and lie in the span of the components."""
        self._require_fitted()
        scores = feature_rows(X)
        if scores.shape[1] != self.n_components_:
            raise ShapeError(
                f"X has {scores.shape[1]} columns, but there are {self.n_components_} components"
            )
        mean, W = self.mean_, self.components_ * self._scales()[:, None]
        return map_like(scores, lambda T: T @ W + mean)

    def get_covariance(self) -> Matrix:
        """Probabilistic PCA's: the explained variances on the axes, and the noise across them."""
        self._require_fitted()
        return self._spread(self.explained_variance_, self.noise_variance_)

    def get_precision(self) -> Matrix:
        across = self._require_density()
        return self._spread(1 / self.explained_variance_, 1 / self.noise_variance_ if across else 0)

    def score_samples(self, X: Any) -> Any:
        """Each row's log density under the Gaussian of `get_covariance` (Tipping and Bishop)."""
        rows, across = self._query_rows(X), self._require_density()
        mean, V, deviations = self.mean_, self.components_.T, self._deviations
        noise = self._noise if across else np.inf
        log_volume = np.log(deviations).sum() + (across * np.log(noise) if across else 0)
        constant = log_volume + len(mean) * np.log(2 * np.pi) / 2

        def log_density(X: Matrix) -> Vector:
            T = (Z := X - mean) @ V
            squares = lengths(T / deviations) ** 2 + (lengths(Z - T @ V.T) / noise) ** 2
            return np.asarray(-squares / 2 - constant)

        return rows.map(log_density)

    def score(self, X: Any, y: Any = None) -> float:
        return float(self.score_samples(X).mean())

    def _spread(self, along: Vector, across: float) -> Matrix:
        V = self.components_.T
        return np.asarray(V * (along - across) @ V.T + across * np.eye(len(V)))

    def _require_density(self) -> int:
        """The number of directions across the components, if the Gaussian fills the space."""
        self._require_fitted()
        across = self.n_features_in_ - self.n_components_
        if not self._deviations.all() or (across and not self._noise):
            raise SingularError(
                "the fitted rows do not vary in every direction, so the covariance is singular "
                "and there is no density: keep fewer components than their rank"
            )
        return across
