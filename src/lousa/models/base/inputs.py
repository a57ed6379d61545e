"""From what users pass to `Rows`. Shapes and types are checked here; the fold checks entries."""

from dataclasses import replace
from typing import Any

import numpy as np

from lousa.arrays import Array, Vector, short_rounding
from lousa.blocks import Rows, is_dask
from lousa.errors import InputError, NotFiniteError, ShapeError
from lousa.models.base import protocol
from lousa.validation import as_real


def feature_rows(X: Any, sample_weight: Any = None) -> Rows:
    """An array, a memmap or a Dask array as it is; a list or a data frame as an array."""
    names, roundings = _column_names(X), _column_roundings(X)
    X = _numbers(X, "X")
    if X.ndim != 2:
        raise protocol.not_a_table(X.shape)
    if 0 in X.shape:
        raise protocol.empty(X.shape)
    weights = None if sample_weight is None else _weights(sample_weight, X)
    return Rows(X, None, weights, names, roundings=roundings)


def regression_rows(X: Any, y: Any, sample_weight: Any = None, *, many: bool = True) -> Rows:
    """Rows whose y is a float64 vector or, if `many` targets are allowed, a matrix."""
    if y is None:
        raise protocol.no_target()
    rows = feature_rows(X, sample_weight)
    y = _one_for_each_row(_numbers(y, "y"), "y", rows.X, many).astype(float, copy=False)
    return Rows(rows.X, y, rows.weights, rows.names, roundings=rows.roundings)


def classification_rows(X: Any, y: Any, sample_weight: Any = None) -> tuple[Rows, Array]:
    """Rows whose y holds indices into the sorted classes, and those classes."""
    rows = feature_rows(X, sample_weight)
    y = labels(y, rows.X)
    try:
        classes = np.asarray(np.unique(y))
    except TypeError:
        raise protocol.not_labels("y mixes types, or has missing labels") from None
    if classes.dtype.kind == "c":
        raise protocol.complex_data("y")
    if classes.dtype.kind in "fO":
        numbers = np.array([label for label in classes.tolist() if isinstance(label, float)])
        if not np.isfinite(numbers).all():
            raise NotFiniteError("y contains NaN or infinity")
        if (fractions := numbers[numbers % 1 != 0]).size:
            raise protocol.not_labels(f"continuous. y holds {fractions[0]:g}, which is no class")
    codes = (
        y.map_blocks(classes.searchsorted, dtype=np.intp) if is_dask(y) else classes.searchsorted(y)
    )
    return replace(rows, y=codes), classes


def labels(y: Any, X: Any) -> Any:
    if y is None:
        raise protocol.no_target()
    array = _array(y, "y")
    if array.dtype.kind == "U" and isinstance(y, list | tuple):
        originals = np.asarray(y, object)  # numpy would turn a NaN among strings into "nan".
        if not all(isinstance(label, str) for label in originals.flat):
            array = originals
    return _one_for_each_row(array, "y", X, many=False)


def _column_names(X: Any) -> tuple[str, ...] | None:
    names = tuple(getattr(X, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None


def _column_roundings(X: Any) -> Vector | None:
    """A frame of mixed types becomes float64, which would hide how coarse its float32 is."""
    if not hasattr(X, "columns") or len(set(dtypes := list(getattr(X, "dtypes", ())))) < 2:
        return None
    return np.array([short_rounding(dtype) for dtype in dtypes])


def _array(values: Any, name: str) -> Any:
    if type(values) is np.ndarray:
        return values
    if is_dask(values):
        return values[...].compute_chunk_sizes() if np.isnan(values.shape).any() else values
    if hasattr(values, "toarray"):
        raise protocol.sparse(name)
    if isinstance(values, np.ma.MaskedArray):
        return as_real(values, name)
    try:
        return np.asarray(values)
    except ValueError:
        raise ShapeError(f"{name} is ragged: its rows differ in length") from None


def _numbers(values: Any, name: str) -> Any:
    """An array of a real type, which is kept: blocks are converted one at a time."""
    if hasattr(values, "columns") and hasattr(values, "to_numpy"):
        values = _frame_values(values, name)
    array = _array(values, name)
    if array.dtype.kind in "biuf":
        return array
    if array.dtype.kind == "c":
        raise protocol.complex_data(name)
    try:
        return as_real(array, name)
    except InputError as error:
        raise protocol.NotNumericError(*error.args) from None


def _frame_values(frame: Any, name: str) -> Any:
    """The numbers in a pandas or polars frame; a missing one becomes NaN."""
    is_pandas = hasattr(frame, "iloc")
    dtypes = list(frame.dtypes)
    distinct = set(dtypes)
    for dtype in distinct:
        if is_pandas:
            numeric = dtype.kind in "biuf" or dtype == np.dtype(object)
        else:
            numeric = dtype.is_numeric() or dtype.to_python() is bool
        if not numeric:
            column = frame.columns[dtypes.index(dtype)]
            raise protocol.NotNumericError(
                f"column {column!r} of {name} holds {dtype}, not numbers: encode it first"
            )
    plain = len(distinct) == 1 and isinstance(dtypes[0], np.dtype)
    if not is_pandas or plain or np.dtype(object) in distinct:
        return frame.to_numpy()
    return frame.to_numpy(float, na_value=np.nan)  # Mixed types would otherwise become objects.


def _one_for_each_row(values: Any, name: str, X: Any, many: bool) -> Any:
    if values.ndim == 2 and values.shape[1] == 1 and not many and name == "y":
        protocol.warn_column_vector()
        values = values[:, 0]
    if not 1 <= values.ndim <= 1 + many or len(values) != len(X) or 0 in values.shape:
        raise ShapeError(f"{name} has shape {values.shape}, but X has {len(X)} rows")
    return values if is_dask(X) else np.asarray(values)


def _weights(sample_weight: Any, X: Any) -> Any:
    weights = _numbers(sample_weight, "sample_weight").astype(float, copy=False)
    if weights.ndim == 0:
        weights = np.broadcast_to(weights, len(X))
    weights = _one_for_each_row(weights, "sample_weight", X, many=False)
    with np.errstate(over="ignore", invalid="ignore"):
        least, total = float(weights.min()), float(weights.sum())
    if not np.isfinite(total):
        raise NotFiniteError("sample_weight contains NaN or infinity, or its sum overflows")
    if least < 0:
        raise InputError(f"sample_weight must not be negative, but holds {least:g}")
    if total == 0:
        raise InputError("every sample_weight is zero, which leaves no rows to fit")
    return weights
