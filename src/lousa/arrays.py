"""Names for the arrays that the library passes around, rounding units, and patternless numbers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# The element type is left open: the same code runs on floats, fractions and surds.
type Array = NDArray[Any]
type Vector = NDArray[Any]
type Matrix = NDArray[Any]
type Indices = NDArray[np.intp]

EPSILON = float(np.finfo(float).eps)
_SHORT_EPSILONS = {"float32": 2.0**-23, "float16": 2.0**-10}


def short_rounding(dtype: object) -> float:
    """The rounding unit of a float shorter than float64, in numpy, pandas or polars; else 0."""
    name = dtype.type.__name__ if isinstance(dtype, np.dtype) else str(dtype)
    return _SHORT_EPSILONS.get(name.lower(), 0.0)


def scattered(size: int) -> Vector:
    """Numbers in [−1, 1] with no pattern, and so a direction in no special position."""
    return np.cos(np.arange(1, size + 1) ** 2)
