"""The variables that the solver works in: z = (x − origin)·T, and a last entry 1 for an intercept.

Parameters have a row for each score and a column for each entry of z.
"""

from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np
from numpy.typing import DTypeLike

from lousa.arrays import Indices, Matrix, Vector
from lousa.blocks import Rows
from lousa.linalg.identification import Columns

_SAMPLED_ROWS = 31
_MOST_OFFSET = 1e3  # In spreads. Past it, products with X as it is would lose too many digits.


class Features(Protocol):
    """Products with the design Z of a block X. They are `direct` if they need not form it."""

    direct: bool

    def design(self, X: Matrix, dtype: DTypeLike = float) -> Matrix: ...

    def scores(self, X: Matrix, parameters: Matrix) -> Matrix: ...

    def gradient(self, X: Matrix, slopes: Matrix) -> Matrix: ...


class Prepared:
    """For rows that are few enough to be kept as their design."""

    direct = True

    def design(self, X: Matrix, dtype: DTypeLike = float) -> Matrix:
        return X.astype(dtype, copy=False)

    def scores(self, X: Matrix, parameters: Matrix) -> Matrix:
        return parameters.dot(X.T)  # type: ignore[no-any-return]

    def gradient(self, X: Matrix, slopes: Matrix) -> Matrix:
        return slopes.dot(X)  # type: ignore[no-any-return]


@dataclass(eq=False)
class Coordinates:
    """T is a matrix, or the diagonal of one, and reads only the `columns` of X.

    Its columns are orthogonal, of the given `lengths`, so the penalty stays diagonal.
    """

    origin: Vector
    T: Vector | Matrix
    lengths: Vector
    intercept: bool
    columns: Indices | slice
    direct: bool = False

    @classmethod
    def scaled(
        cls, rows: Rows, intercept: bool, alpha: float, columns: Indices | slice = slice(None)
    ) -> Self:
        """Centred at a median of a few rows, which no outlier moves and a rare flag leaves at 0."""
        ranked = np.sort(rows.sample(_SAMPLED_ROWS).X, axis=0)
        origin = ranked[len(ranked) // 2] * intercept
        spread = np.maximum(ranked[-1] - origin, origin - ranked[0])
        scale = np.hypot(spread, alpha**0.5)
        scale[scale == 0] = 1
        direct = (np.abs(origin) / scale).max() <= _MOST_OFFSET
        T = 1 / scale[columns]
        return cls(origin, T, T, intercept, columns, bool(direct))

    @classmethod
    def whitened(cls, measured: Columns, W: Matrix, columns: Indices | slice = slice(None)) -> Self:
        """From a W that makes the centred columns orthonormal, in their own frame's units."""
        T = W * measured.weight**0.5 / measured.frame.unit[columns, None]
        _, lengths, rotation = np.linalg.svd(T, full_matrices=False)
        return cls(measured.frame.mean, T @ rotation.T, lengths, measured.centre, columns)

    def penalty(self, alpha: float) -> Vector:
        """The second derivatives of alpha·‖w‖²/2."""
        diagonal = np.zeros(len(self.lengths) + self.intercept)
        diagonal[: len(self.lengths)] = (alpha**0.5 * self.lengths) ** 2
        return diagonal

    def coefficients(self, parameters: Matrix) -> tuple[Matrix, Vector]:
        """The same scores as X·coefᵀ + intercept."""
        slopes = parameters[:, : len(self.lengths)]
        coef = np.zeros((len(parameters), len(self.origin)))
        coef[:, self.columns] = slopes * self.T if self.T.ndim == 1 else slopes @ self.T.T
        if not self.intercept:
            return coef, np.zeros(len(coef))
        return coef, parameters[:, -1] - coef.dot(self.origin)

    def design(self, X: Matrix, dtype: DTypeLike = float) -> Matrix:
        Z = np.empty((len(X), len(self.lengths) + self.intercept), dtype)
        Z[:, len(self.lengths) :] = 1
        centred = X[:, self.columns] - self.origin[self.columns]
        product = np.multiply if self.T.ndim == 1 else np.matmul
        product(centred, self.T, out=Z[:, : len(self.lengths)])
        return Z

    def scores(self, X: Matrix, parameters: Matrix) -> Matrix:
        if not self.direct:
            return parameters @ self.design(X).T
        coef, intercept = self.coefficients(parameters)
        scores: Matrix = coef.dot(X.T)
        scores += intercept[:, None]
        return scores

    def gradient(self, X: Matrix, slopes: Matrix) -> Matrix:
        if not self.direct:
            return slopes @ self.design(X)
        total = slopes.sum(axis=1, keepdims=True)
        centred: Matrix = (slopes.dot(X) - total * self.origin)[:, self.columns] * self.T
        return np.concatenate([centred, total], axis=1) if self.intercept else centred
