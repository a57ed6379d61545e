"""Rank, the subspaces of a matrix, and least squares.

Columns are brought to one size before the rank is decided, so no answer depends on their units.
A column of tiny numbers therefore counts as data; `svd(A).rank` would take it for rounding.
"""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import EPSILON, Array, Matrix, Vector
from lousa.linalg.distances import lengths
from lousa.linalg.factors import numerical_rank
from lousa.linalg.scaling import binary_unit
from lousa.validation import as_matrix, as_right_side, rounding_of


class _Equilibrated:
    """A = U diag(values) Vᵀ diag(units), cut at its rank."""

    def __init__(self, entries: ArrayLike) -> None:
        A = as_matrix(entries, "A")
        self.units = binary_unit(A, axis=0)[:, None]
        U, values, Vt = np.linalg.svd(A / self.units.T, full_matrices=False)
        self.rank = numerical_rank(values, max(A.shape), rounding_of(entries))
        self.U, self.values, self.V = U[:, : self.rank], values[: self.rank], Vt[: self.rank].T

    def least_norm(self, projections: Matrix) -> Matrix:
        """The shortest X with A X = U `projections`: it lies in the row space of A."""
        coordinates = projections / self.values[:, None]
        if self.rank == len(self.V):
            return np.asarray(self.V @ coordinates / self.units)
        basic, Q, R = self._row_space("reduced")
        return np.asarray(Q @ np.linalg.solve(R.T, np.linalg.solve(self.V[basic].T, coordinates)))

    def null_space(self) -> Matrix:
        return self._row_space("complete")[1][:, self.rank :]

    def _row_space(self, mode: Literal["reduced", "complete"]) -> tuple[list[int], Matrix, Matrix]:
        """Some columns that span Col(A), and the QR of what each column takes from them."""
        basic = _independent_rows(self.V, self.units[:, 0])
        shares = np.linalg.solve(self.V[basic].T, self.V.T).T
        # Left in, rounding would tie together columns whose units are far apart.
        growth = self.values[0] / self.values[-1] if self.rank else 1
        shares[np.abs(shares) < min(8 * len(self.V) * EPSILON * growth, 1e-8)] = 0
        # Householder QR keeps the digits of small rows when the large ones come first.
        order = basic + sorted(set(range(len(self.V))) - set(basic))
        Q, R = np.linalg.qr((shares * self.units)[order], mode=mode)
        return basic, Q[np.argsort(order)], R


def _independent_rows(V: Matrix, weights: Vector) -> list[int]:
    """As many rows as V has columns, each the farthest, weighted, from the span of the earlier."""
    rows, directions = [], np.zeros((V.shape[1],) * 2)
    squares = np.einsum("ij,ij->i", V, V)  # Of what is left of each row, outside that span.
    for k in range(V.shape[1]):
        rows.append(int((weights * np.sqrt(squares * (squares > 1e-12))).argmax()))
        left = V[rows[-1]]
        for _ in range(2):  # Gram–Schmidt needs a second pass when much cancels.
            left = left - directions[:k] @ left @ directions[:k]
        directions[k] = left / lengths(left)
        squares -= (V @ directions[k]) ** 2
    return rows


def rank(A: ArrayLike) -> int:
    M = as_matrix(A, "A")
    values = np.linalg.svd(M / binary_unit(M, axis=0), compute_uv=False)
    return numerical_rank(values, max(M.shape), rounding_of(A))


def column_space(A: ArrayLike) -> Matrix:
    """An orthonormal basis of Col(A), as columns."""
    return _Equilibrated(A).U


def null_space(A: ArrayLike) -> Matrix:
    """An orthonormal basis of {x : Ax = 0}, as columns."""
    return _Equilibrated(A).null_space()


def projector(A: ArrayLike) -> Matrix:
    """The orthogonal projector on Col(A)."""
    basis = column_space(A)
    return basis @ basis.T


def pseudoinverse(A: ArrayLike) -> Matrix:
    """The Moore–Penrose inverse A⁺."""
    factors = _Equilibrated(A)
    return factors.least_norm(factors.U.T)


def least_squares(A: ArrayLike, b: ArrayLike) -> Array:
    """The x that minimises ‖Ax − b‖₂; the shortest one, when there are many."""
    M = as_matrix(A, "A")
    b = as_right_side(b, "b", rows=len(M))
    units, sides = binary_unit(M, axis=0), b.reshape(len(M), -1)
    if len(M) >= len(units):
        x, _, _, values = np.linalg.lstsq(M / units, sides)
        if numerical_rank(values, len(M), rounding_of(A)) == len(units):
            return np.asarray(x / units[:, None]).reshape(len(units), *b.shape[1:])
    factors = _Equilibrated(A)
    x = factors.least_norm(factors.U.T @ sides)
    return x.reshape(len(units), *b.shape[1:])
