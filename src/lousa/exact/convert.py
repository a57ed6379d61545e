"""Between typed or Python values, exact numbers and floats."""

import math
import numbers
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from lousa.arrays import Array
from lousa.errors import InputError, ShapeError
from lousa.exact.approx import approximate
from lousa.exact.messages import Says
from lousa.exact.parsing import parse_number
from lousa.exact.radicals import exact_sqrt
from lousa.exact.surd import Exact, Surd
from lousa.exact.vectors import array_of
from lousa.text import reading

# A float that prints this many digits was computed, as 1/3 or np.sqrt(2) is, rather than typed.
_COMPUTED_DIGITS = 15
_SIMPLE_DENOMINATOR = 1000


def to_exact(values: Any, name: str = "the input") -> Any:
    """A number, or an object array, of fractions and surds. A decimal is the fraction it spells.

    `values` is a number, an array, nested lists or text. Text with one row is a vector, and text
    with one entry is a number.
    """
    entries = entries_of(values, name)
    exact = exact_entries(entries, name)
    if isinstance(values, str) and len(exact) == 1:
        exact = exact[0].squeeze()
    return exact[()]


def entries_of(values: Any, name: str, fits: Callable[[int, int], bool] | None = None) -> Array:
    """The entries, not yet read, in an array of at most two dimensions."""
    if isinstance(values, str):
        return np.array(reading.read_cells(values, name, fits), object)
    if isinstance(values, Iterable) and not (
        hasattr(values, "__array__") or isinstance(values, Mapping)
    ):
        values = list(values)
        lengths = [len(row) if _is_row(row) else -1 for row in values]
        if max(lengths, default=-1) >= 0:
            reading.require_rectangular([abs(length) for length in lengths], name)
        entries = np.array(values, object)
    elif np.ma.is_masked(values):
        entries = np.ma.filled(values.astype(object), math.nan)
    else:
        entries = np.asarray(values)
    if entries.ndim > 2:
        raise ShapeError(Says.too_deep(name=name))
    if entries.size == 0:
        raise ShapeError(reading.Says.empty(name=name))
    return entries


def exact_entries(entries: Array, name: str) -> Array:
    # tolist() would widen a float32 0.1 to the digits 0.10000000149.
    flat = list(entries.flat) if entries.dtype.kind == "f" else entries.ravel().tolist()
    exact: list[Exact] = []
    try:
        exact.extend(map(_exact_number, flat))
    except InputError as error:
        row = len(exact) // (entries.shape[1] if entries.ndim == 2 else 1) + 1
        entry = str(flat[len(exact)])[:40]
        message = Says.bad_entry(row=row, name=name, entry=entry, reason=error.args[0])
        raise type(error)(message) from None
    return array_of(exact, entries.shape)


def to_float(values: Any) -> Any:
    """A float or an array of floats; complex where a value is, and infinite past float's range."""
    array = np.asarray(values)
    if array.dtype == object:
        array = np.array([_rounded(x) for x in array.flat]).reshape(array.shape)
    array = array.astype(complex if array.dtype.kind == "c" else float)
    return array if array.ndim else array.item()


def _is_row(value: Any) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _exact_number(value: Any) -> Exact:
    if type(value) is int:
        return Fraction(value)
    if isinstance(value, Surd) and value.imag == 0:
        return value
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, float | np.floating) and math.isfinite(value):
        return _meant_by(value)
    if isinstance(value, str):
        return parse_number(value.replace("−", "-").replace(",", "."))
    return parse_number(str(value))


def _meant_by(value: Any) -> Exact:
    """The decimal that a float prints, unless it is the rounding of a simple fraction or root."""
    printed = str(value)
    if len(printed.partition("e")[0].replace(".", "").lstrip("-0")) >= _COMPUTED_DIGITS:
        x = float(value)
        if (
            abs(x) < 1e6
            and float(simple := Fraction(x).limit_denominator(_SIMPLE_DENOMINATOR)) == x
        ):
            return simple
        if abs(x) < 100:
            root = exact_sqrt((Fraction(x) ** 2).limit_denominator(_SIMPLE_DENOMINATOR))
            if isinstance(root, Surd) and abs(float(root) - abs(x)) <= 2 * math.ulp(x):
                return root if x > 0 else -root
    return Fraction(printed)


def _rounded(x: Any) -> float | complex:
    if isinstance(x, float | complex):
        return x
    near = approximate(x, 25)
    return complex(float(near.re), float(near.im)) if near.im else float(near.re) + 0.0
