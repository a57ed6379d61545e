"""Names for the arrays that the library passes around, and the rounding unit."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# The element type is left open: the same code runs on floats, fractions and surds.
type Array = NDArray[Any]
type Vector = NDArray[Any]
type Matrix = NDArray[Any]
type Indices = NDArray[np.intp]

EPSILON = float(np.finfo(float).eps)
