"""Derivatives from values alone."""

from collections.abc import Callable
from functools import cache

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


def slopes_within_domain(f: Callable[[Vector], float | Vector], w: Vector, steps: Vector) -> Array:
    """Central differences with a step for each variable, one-sided where f is NaN on one side."""

    def at(j: int, h: float) -> float | Vector:
        moved = w.copy()
        moved[j] += h
        return f(moved)

    slopes = []
    centre = cache(lambda: f(w))
    for j, h in enumerate(((w + steps) - w).tolist()):  # Steps that are exact in floating point.
        ahead, behind = at(j, h), at(j, -h)
        change = ahead - behind
        if not np.isfinite(change).all():
            near, h = (ahead, h) if np.isfinite(ahead).all() else (behind, -h)
            change = 4 * (near - centre()) - (at(j, 2 * h) - centre())
        slopes.append(change / (2 * h))
    return np.array(slopes)
