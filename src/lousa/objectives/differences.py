"""Derivatives from values alone."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Array, Vector
from lousa.errors import InputError
from lousa.validation import as_number, as_vector


def central_differences(f: Callable[[Vector], float | Vector], w: ArrayLike, h: float) -> Array:
    """Entry j is (f(w + h·eⱼ) − f(w − h·eⱼ)) / 2h; for a vector f, row j is.

    The error is about h²|f‴|/6 from truncation, plus ε|f|/h from rounding.
    """
    w, h = as_vector(w, "w"), as_number(h, "h", above=0)
    slopes = []
    for j in range(len(w)):
        ahead, behind = w.copy(), w.copy()
        ahead[j] += h
        behind[j] -= h
        span = ahead[j] - behind[j]  # 2h, as it really came out after rounding.
        if span == 0:
            raise InputError(f"h = {h:g} is too small to change w[{j}] = {w[j]:g}")
        slopes.append((f(ahead) - f(behind)) / span)
    return np.array(slopes)
