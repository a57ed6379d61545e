"""The user's box, the unit cube that every strategy works in, and the maps onto each."""

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Array, Matrix, Vector
from lousa.errors import InputError, LimitError, ShapeError
from lousa.validation import as_real, as_vector

MAX_VARIABLES = 2000  # CMA-ES and the quasi-Newton descent hold d×d matrices.
_MARGIN = 0.03


class Box:
    """lowⱼ ≤ xⱼ ≤ highⱼ. A variable with low = high is fixed, and has no axis in the unit cube."""

    def __init__(self, bounds: ArrayLike) -> None:
        pairs = as_real(bounds, "bounds")
        if pairs.ndim != 2 or pairs.shape[1] != 2 or not len(pairs):
            raise ShapeError(
                "bounds must be a list of (low, high) pairs, one for each variable, "
                f"but has shape {pairs.shape}"
            )
        if len(pairs) > MAX_VARIABLES:
            raise LimitError(f"a search takes at most {MAX_VARIABLES} variables, not {len(pairs)}")
        for j, (low, high) in enumerate(pairs.tolist()):
            if not -np.inf < low <= high < np.inf:
                raise InputError(
                    f"bounds[{j}] is ({low:g}, {high:g}), but a search needs finite low ≤ high"
                )
        self.low, self.high = pairs.T.copy()
        self._free = self.low < self.high
        self.dimension = int(self._free.sum())

    def points(self, U: Matrix) -> Matrix:
        """The points of the box that the rows of `U` stand for, in a new array."""
        if self.dimension < len(self.low):
            widened = np.zeros((len(U), len(self.low)))
            widened[:, self._free] = U
            U = widened
        # This form is exact on both faces, and high − low, which may overflow, never appears.
        X: Matrix = (1 - U) * self.low + U * self.high
        np.minimum(np.maximum(X, self.low, out=X), self.high, out=X)
        return X

    def unit(self, x: ArrayLike, name: str) -> Vector:
        """Where the point `x` of the box lies in the unit cube."""
        x = as_vector(x, name, size=len(self.low))
        outside = (x < self.low) | (x > self.high)
        if outside.any():
            j = outside.argmax()
            raise InputError(
                f"{name}[{j}] = {x[j]:g} is outside its bounds ({self.low[j]:g}, {self.high[j]:g})"
            )
        x, low, high = (v[self._free] / 2 for v in (x, self.low, self.high))
        return np.asarray((x - low) / (high - low))


def fold(Y: Array) -> Array:
    """Map all of space smoothly onto the unit cube, so that a method may ignore the bounds.

    Each axis is left alone in the middle, bent into a parabola near 0 and near 1, and mirrored
    beyond. A minimum on a face becomes an ordinary smooth minimum at the tip of a parabola.
    """
    from_centre = np.abs(Y - 0.5)
    if from_centre.max() <= 0.5 - _MARGIN:
        return Y
    span = 1 + 2 * _MARGIN
    shifted = (Y + _MARGIN) % (2 * span)
    mirrored = np.minimum(shifted, 2 * span - shifted)
    depth = np.minimum(mirrored, span - mirrored)  # The distance to the nearest tip.
    inward = np.where(depth < 2 * _MARGIN, depth**2 / (4 * _MARGIN), depth - _MARGIN)
    return np.where(mirrored < span / 2, inward, 1 - inward)


def unfold(u: Vector) -> Vector:
    """The point nearest to the cube that `fold` takes to `u`."""
    inward = np.minimum(u, 1 - u)
    bent = np.sqrt(4 * _MARGIN * inward) - _MARGIN
    return np.where(inward >= _MARGIN, u, np.where(u < 0.5, bent, 1 - bent))
