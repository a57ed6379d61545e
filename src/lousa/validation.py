"""Checks at the public edge. Each returns a clean value or raises an error naming the cause."""

import math
import numbers
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Array, Matrix, Vector, short_rounding
from lousa.errors import InputError, NotFiniteError, ShapeError

# Entries of A and Aᵀ that were rounded separately agree far better than this.
_SYMMETRY_TOLERANCE = 1e-10
_LARGE = 1 << 20


def as_real(values: ArrayLike, name: str) -> Array:
    """`values` as float64, not copied if it already is; its shape and entries are not checked."""
    if np.ma.is_masked(values):
        raise NotFiniteError(f"{name} has masked entries")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ShapeError(f"{name} is ragged: its rows differ in length") from None
    if array.dtype.kind not in "biufO":
        found = {"c": "complex numbers", "U": "text", "S": "text"}.get(array.dtype.kind)
        raise InputError(f"{name} must hold real numbers, not {found or array.dtype}")
    try:
        return array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must hold real numbers: {error}") from None


def rounding_of(values: ArrayLike) -> float:
    """The relative error that a short float leaves in `values`, and that float64 would hide."""
    return short_rounding(np.asarray(values).dtype)


def require_finite(array: Array, name: str) -> None:
    if array.size > _LARGE and array.flags.forc:
        flat = array.ravel("K")
        with np.errstate(all="ignore"):
            if np.isfinite(flat @ flat):  # One pass of the BLAS, with no mask to allocate.
                return
    finite = np.isfinite(array)
    if not finite.all():
        where = tuple(int(i) for i in np.argwhere(~finite)[0])
        found = "NaN" if np.isnan(array[where]) else "infinity"
        raise NotFiniteError(f"{name} contains {found} at index {list(where)}")


def as_array(values: ArrayLike, name: str, *, ndim: int | None = None) -> Array:
    """A finite, non-empty float64 array. Callers must not write to it."""
    array = as_real(values, name)
    if array.size == 0:
        raise ShapeError(f"{name} is empty")
    if ndim is not None and array.ndim != ndim:
        raise ShapeError(f"{name} must be {ndim}-dimensional, but has shape {array.shape}")
    require_finite(array, name)
    return array


def as_vector(values: ArrayLike, name: str, *, size: int | None = None) -> Vector:
    """A finite vector; a single number is a vector of one entry."""
    vector = as_array(np.atleast_1d(as_real(values, name)), name, ndim=1)
    if size is not None and len(vector) != size:
        raise ShapeError(f"{name} has {len(vector)} entries, but {size} are needed")
    return vector


def as_matrix(values: ArrayLike, name: str, *, columns: int | None = None) -> Matrix:
    matrix = as_array(values, name, ndim=2)
    if columns is not None and matrix.shape[1] != columns:
        raise ShapeError(f"{name} has {matrix.shape[1]} columns, but {columns} are needed")
    return matrix


def as_right_side(values: ArrayLike, name: str, *, rows: int) -> Array:
    """A vector, or a matrix of several right-hand sides, for a system of `rows` equations."""
    array = as_array(values, name)
    if array.ndim not in (1, 2) or len(array) != rows:
        raise ShapeError(f"{name} has shape {array.shape}, but the matrix has {rows} rows")
    return array


def as_square(values: ArrayLike, name: str) -> Matrix:
    matrix = as_matrix(values, name)
    if matrix.shape[0] != matrix.shape[1]:
        raise ShapeError(f"{name} must be square, but has shape {matrix.shape}")
    return matrix


def as_symmetric(values: ArrayLike, name: str) -> Matrix:
    """A symmetric matrix, with any asymmetry of rounding size averaged away."""
    half = as_square(values, name) / 2
    gap = np.abs(half - half.T)
    tolerance = _SYMMETRY_TOLERANCE + 64 * rounding_of(values)
    if gap.max() > tolerance * np.abs(half).max():
        i, j = np.unravel_index(gap.argmax(), gap.shape)
        raise InputError(f"{name} is not symmetric: entries [{i}, {j}] and [{j}, {i}] differ")
    symmetric: Matrix = half + half.T
    return symmetric


def as_number(
    value: object,
    name: str,
    *,
    above: float | None = None,
    at_least: float | None = None,
    below: float | None = None,
) -> float:
    """A finite real number within the given limits."""
    if not isinstance(value, numbers.Real) or not math.isfinite(value):
        raise InputError(f"{name} must be a finite number, not {value!r}")
    number = float(value)
    if above is not None and number <= above:
        raise InputError(f"{name} must be above {above:g}, not {number:g}")
    if at_least is not None and number < at_least:
        raise InputError(f"{name} must be at least {at_least:g}, not {number:g}")
    if below is not None and number >= below:
        raise InputError(f"{name} must be below {below:g}, not {number:g}")
    return number


def as_count(value: object, name: str, *, at_least: int = 1, at_most: int | None = None) -> int:
    if not isinstance(value, numbers.Integral) or isinstance(value, bool):
        raise InputError(f"{name} must be a whole number, not {value!r}")
    count = int(value)
    if count < at_least:
        raise InputError(f"{name} must be at least {at_least}, not {count}")
    if at_most is not None and count > at_most:
        raise InputError(f"{name} must be at most {at_most}, not {count}")
    return count


def one_of[T](value: T, name: str, choices: Iterable[T]) -> T:
    allowed = list(choices)
    if value not in allowed:
        raise InputError(f"{name} must be one of {', '.join(map(str, allowed))}; not {value!r}")
    return value
