"""The base classes. A subclass stores its parameters in `__init__` and checks them in `fit`."""

import inspect
from abc import ABC, abstractmethod
from importlib import import_module
from typing import Any, ClassVar, Self

import numpy as np

from lousa.arrays import Array
from lousa.blocks import Rows, is_dask
from lousa.errors import InputError, ShapeError
from lousa.linalg.scaling import moments
from lousa.models.base import protocol
from lousa.models.base.inputs import feature_rows, labels, regression_rows
from lousa.validation import one_of


class CertificateWarning(UserWarning):
    """A fit could not prove that it reached its optimum. The message says why."""


class Estimator:
    _kind: ClassVar[str | None] = None
    _multi_output: ClassVar[bool] = False
    _preserved_dtypes: ClassVar[tuple[str, ...] | None] = None

    n_features_in_: int
    feature_names_in_: Array

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._defaults()}

    def set_params(self, **params: Any) -> Self:
        for name in params:
            one_of(name, f"a parameter of {type(self).__name__}", self._defaults())
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        defaults = self._defaults()
        with np.printoptions(threshold=8, edgeitems=2):
            shown = {name: repr(value) for name, value in self.get_params().items()}
        changed = (f"{name}={text}" for name, text in shown.items() if text != repr(defaults[name]))
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        return protocol.tags(self._kind, self._multi_output, self._preserved_dtypes)

    def __sklearn_is_fitted__(self) -> bool:
        return "n_features_in_" in vars(self)

    @classmethod
    def _defaults(cls) -> dict[str, Any]:
        return {name: p.default for name, p in inspect.signature(cls).parameters.items()}

    def _fitted_on(self, rows: Rows) -> Self:
        """The last step of `fit`, so that a fit that fails leaves the estimator as it was."""
        self.n_features_in_ = rows.shape[1]
        if rows.names is None:
            vars(self).pop("feature_names_in_", None)
        else:
            self.feature_names_in_ = np.array(rows.names, dtype=object)
        return self

    def _require_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise protocol.not_fitted(type(self).__name__)

    def _query_rows(self, X: Any) -> Rows:
        """New rows, checked to have the columns that `fit` saw."""
        self._require_fitted()
        rows = feature_rows(X)
        if rows.names and "feature_names_in_" in vars(self) and rows.names != self._column_names():
            raise protocol.wrong_names(rows.names, self._column_names())
        if rows.shape[1] != self.n_features_in_:
            raise protocol.wrong_width(type(self).__name__, rows.shape[1], self.n_features_in_)
        return rows

    def _column_names(self, first: int = 1) -> tuple[str, ...]:
        """The data frame's names, or else x1, x2, ... as on the blackboard."""
        if "feature_names_in_" in vars(self):
            return tuple(self.feature_names_in_)
        return tuple(f"x{first + j}" for j in range(self.n_features_in_))


class Regressor(Estimator, ABC):
    _kind = "regressor"

    @abstractmethod
    def predict(self, X: Any) -> Any: ...

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """R², averaged over the targets. A constant target scores 1 if it is met, or else 0."""
        predicted = self.predict(X)
        rows = regression_rows(predicted.reshape(len(predicted), -1), y, sample_weight)
        y, targets = rows.y.reshape(len(predicted), -1), rows.shape[1]
        if y.shape[1] != targets:
            raise ShapeError(f"y has {y.shape[1]} targets, but the model predicts {targets}")
        both = moments(Rows(np.hstack([y, y - rows.X]), y, rows.weights))
        spread = both.deviation[:targets]
        error = np.hypot(both.deviation, both.mean)[targets:]
        unexplained = np.divide(error, spread, out=np.sign(error), where=spread > 0)
        return float(1 - np.mean(unexplained**2))


class LinearRegressor(Regressor):
    coef_: Array
    intercept_: Any

    def predict(self, X: Any) -> Any:
        rows = self._query_rows(X)
        coef, intercept = self.coef_.T, self.intercept_
        return rows.map(lambda block: block @ coef + intercept)


class Classifier(Estimator, ABC):
    _kind = "classifier"

    classes_: Array

    @abstractmethod
    def predict(self, X: Any) -> Any: ...

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of the rows, by weight, that are classified correctly."""
        predicted = self.predict(X)
        right = predicted == labels(y, predicted)
        return float(moments(feature_rows(right[:, None], sample_weight)).mean[0])


class Transformer(Estimator, ABC):
    """A subclass writes `fit` and `_transform`; one that makes new columns also names them."""

    _preserved_dtypes = ("float64", "float32")

    @abstractmethod
    def fit(self, X: Any, y: Any = None) -> Self: ...

    @abstractmethod
    def _transform(self, rows: Rows) -> Any: ...

    def _names_out(self, names_in: tuple[str, ...]) -> tuple[str, ...]:
        return names_in

    def transform(self, X: Any) -> Any:
        return self._as_configured(self._transform(self._query_rows(X)), X)

    def fit_transform(self, X: Any, y: Any = None, **fit_params: Any) -> Any:
        return self.fit(X, y, **fit_params).transform(X)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        self._require_fitted()
        names = self._column_names(first=0)  # The steps of a Pipeline count from x0.
        if input_features is not None:
            given = tuple(input_features)
            if len(given) != len(names) or ("feature_names_in_" in vars(self) and given != names):
                raise protocol.wrong_input_features(len(given), len(names))
            names = given
        return np.array(self._names_out(names), dtype=object)

    def set_output(self, *, transform: str | None = None) -> Self:
        """Make `transform` return a "pandas" or a "polars" frame, or the "default" array."""
        if transform is not None:
            one_of(transform, "transform", ("default", "pandas", "polars"))
            self._sklearn_output_config = {"transform": transform}  # The name that `clone` copies.
        return self

    def _as_configured(self, result: Any, X: Any) -> Any:
        """`result`, the transform of `X`, in the container that `set_output` chose."""
        chosen = getattr(self, "_sklearn_output_config", {}).get("transform")
        library = chosen or protocol.configured_output()
        if library == "default":
            return result
        if is_dask(result):
            raise InputError(f"a Dask array stays lazy, so it cannot become a {library} frame")
        frame, names = import_module(library).DataFrame, self.get_feature_names_out().tolist()
        if library == "polars":
            return frame(result, schema=names, orient="row")
        return frame(result, X.index if hasattr(X, "iloc") else None, names, copy=False)
