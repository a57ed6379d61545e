"""The unit cube that every strategy works in: from it to the box, and from all of space to it."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Array, Matrix, Vector
from lousa.errors import InputError, LimitError, ShapeError
from lousa.optimize.box import Bounds, Box
from lousa.validation import as_vector

MAX_VARIABLES = 2000  # CMA-ES and the quasi-Newton descent hold d×d matrices.
_MARGIN = 0.03
_SPAN = 1 + 2 * _MARGIN


class Cube:
    """A finite box seen as the unit cube. A variable with low = high is fixed, and has no axis."""

    def __init__(self, bounds: Bounds) -> None:
        pairs = list(bounds) if isinstance(bounds, Iterable) else []
        if not pairs:
            raise ShapeError("bounds must hold one (low, high) pair for each variable")
        if len(pairs) > MAX_VARIABLES:
            raise LimitError(f"a search takes at most {MAX_VARIABLES} variables, not {len(pairs)}")
        box = Box.of(pairs, len(pairs))
        self.low, self.high = box.low, box.high
        with np.errstate(over="ignore"):
            width = self.high - self.low
        if np.isinf(width).any():
            j = width.argmax()
            raise InputError(
                f"bounds[{j}] = ({self.low[j]:g}, {self.high[j]:g}) is too wide: "
                "a search needs a finite box"
            )
        # Rounded up where need be, so that the upper face can be reached.
        self._width = np.where(self.low + width < self.high, np.nextafter(width, np.inf), width)
        self._free = width > 0
        self.dimension = int(self._free.sum())

    def points(self, U: Matrix) -> Matrix:
        """The points of the box that the rows of `U` stand for, in a new array."""
        if self.dimension < len(self.low):
            widened = np.zeros((len(U), len(self.low)))
            widened[:, self._free] = U
            U = widened
        X: Matrix = np.fmin(np.fmax(self.low + U * self._width, self.low), self.high)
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
        return np.asarray((x - self.low)[self._free] / self._width[self._free])


def fold(Y: Array) -> Array:
    """Map all of space smoothly onto the unit cube, so that a method may ignore the bounds.

    Each axis is left alone in the middle, bent into a parabola near 0 and near 1, and mirrored
    beyond. A minimum on a face becomes an ordinary smooth minimum at the tip of a parabola.
    """
    if Y.min() >= _MARGIN and Y.max() <= 1 - _MARGIN:
        return Y
    # The tips are at k·span − margin: those of even k map to 0, and the others to 1.
    shifted = Y + _MARGIN
    k = np.rint(shifted / _SPAN)
    depth = np.abs(shifted - k * _SPAN)
    bent = np.minimum(depth, 2 * _MARGIN)
    inward = bent * bent / (4 * _MARGIN) + (depth - bent)
    return np.asarray(np.abs(k % 2 - inward))


def unfold(u: Vector) -> Vector:
    """The point nearest to the cube that `fold` takes to `u`."""
    inward = np.minimum(u, 1 - u)
    bent = np.sqrt(4 * _MARGIN * inward) - _MARGIN
    return np.where(inward >= _MARGIN, u, np.where(u < 0.5, bent, 1 - bent))
