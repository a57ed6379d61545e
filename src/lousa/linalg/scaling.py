"""Changes of unit: exact scaling by powers of two, and z-scores."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Array, Matrix, Vector
from lousa.validation import as_matrix


def binary_unit(A: Array, axis: int | None = None) -> Array:
    """The power of two just under the largest magnitude along `axis`.

    Dividing by it is exact, and leaves squares that neither overflow nor vanish.
    """
    largest = np.maximum(A.max(axis=axis), -A.min(axis=axis))
    return np.asarray(np.ldexp(0.5, np.frexp(largest)[1]))


@dataclass(frozen=True, eq=False)
class ZScores:
    """The columns' means and standard deviations (divisor N). Call it to standardise rows."""

    mean: Vector
    deviation: Vector

    def __call__(self, X: ArrayLike) -> Matrix:
        """(X − mean) / deviation. A constant column is centred only."""
        X = as_matrix(X, "X", columns=len(self.mean))
        scores: Matrix = (X - self.mean) / np.where(self.deviation > 0, self.deviation, 1)
        return scores


def zscores(X: ArrayLike) -> ZScores:
    """The statistics that give each column of `X` mean 0 and variance 1."""
    X = as_matrix(X, "X")
    unit = binary_unit(X, axis=0)
    shifted = X / unit - X[0] / unit  # A constant column becomes exactly zero.
    return ZScores(X[0] + unit * shifted.mean(axis=0), unit * shifted.std(axis=0))
