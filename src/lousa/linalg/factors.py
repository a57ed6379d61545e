"""Decompositions as values. Each fixes order and signs, whichever routine computed it."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import EPSILON, Array, Indices, Matrix, Vector, scattered
from lousa.errors import ShapeError, SingularError
from lousa.linalg.distances import lengths
from lousa.validation import as_count, as_right_side

_SUBSTITUTION_BLOCK = 64
# Past this growth from right side to solution, fewer than two digits are sure.
_SINGULAR_GROWTH = 1e14
PROBES = 3


def solve_upper(R: Matrix, b: Array) -> Array:
    """Back substitution, by halves, so that nearly all the work is matrix products."""
    if len(R) <= _SUBSTITUTION_BLOCK:
        return np.linalg.solve(R, b)  # On an upper triangle LAPACK's LU swaps nothing.
    half = len(R) // 2
    bottom = solve_upper(R[half:, half:], b[half:])
    top = solve_upper(R[:half, :half], b[:half] - R[:half, half:] @ bottom)
    return np.concatenate([top, bottom])


def solve_lower(L: Matrix, b: Array) -> Array:
    """Forward substitution: back substitution with the unknowns numbered from the end."""
    if len(L) <= _SUBSTITUTION_BLOCK:
        return solve_upper(L[::-1, ::-1], b[::-1])[::-1]
    half = len(L) // 2
    top = solve_lower(L[:half, :half], b[:half])
    bottom = solve_lower(L[half:, half:], b[half:] - L[half:, :half] @ top)
    return np.concatenate([top, bottom])


def probes(size: int) -> Matrix:
    """Right sides with no structure. They expose a singular matrix even where its pivots do not."""
    return scattered(PROBES * size).reshape(PROBES, -1).T


def require_bounded(solutions: Matrix) -> None:
    """Refuse a matrix of unit size whose solutions for the `probes` are mostly rounding."""
    if not np.abs(solutions).max() < _SINGULAR_GROWTH:
        raise SingularError("A is singular to working precision; least_squares handles that")


def _require_invertible(R: Matrix, rows: int) -> None:
    """Refuse a triangular factor that is singular to the rounding of its columns."""
    if len(R) != R.shape[1]:
        raise ShapeError(f"a {rows}×{R.shape[1]} system needs least_squares")
    sizes = lengths(R.T)
    negligible = np.abs(R.diagonal()) <= 4 * rows * EPSILON * sizes
    if negligible.any():
        raise SingularError(f"column {negligible.argmax()} depends on the columns before it")
    require_bounded(solve_upper(R / sizes, probes(len(R))))


def _signs(columns: Matrix) -> Vector:
    """±1 for each column, to make positive its first entry of at least half the largest."""
    sizes = np.abs(columns)
    leading = (sizes >= 0.499 * sizes.max(axis=0)).argmax(axis=0)
    return np.where(columns[leading, range(columns.shape[1])] < 0, -1.0, 1.0)


def condition_number(values: Vector) -> float:
    """max|v| / min|v|; infinite when the smaller is lost in the rounding of the larger."""
    largest, smallest = np.abs(values).max(), np.abs(values).min()
    return float(largest / smallest) if smallest > len(values) * EPSILON * largest else np.inf


@dataclass(frozen=True, eq=False)
class LU:
    """A[order] = L U, with L unit lower triangular and U in row echelon form."""

    order: Indices
    L: Matrix
    U: Matrix

    @property
    def P(self) -> Matrix:
        return np.eye(len(self.order))[self.order]

    @property
    def determinant(self) -> float:
        if len(self.U) != self.U.shape[1]:
            raise ShapeError(f"a matrix of shape {self.U.shape} has no determinant")
        inversions = np.triu(self.order[:, None] > self.order).sum()
        return float((-1) ** inversions * self.U.diagonal().prod())

    def solve(self, b: ArrayLike) -> Array:
        b = as_right_side(b, "b", rows=len(self.L))
        _require_invertible(self.U, len(self.L))
        return solve_upper(self.U, solve_lower(self.L, b[self.order]))


@dataclass(frozen=True, eq=False)
class QR:
    """A = Q R, reduced: Q has orthonormal columns, and R a non-negative diagonal."""

    Q: Matrix
    R: Matrix

    @classmethod
    def of(cls, Q: Matrix, R: Matrix) -> Self:
        signs = np.where(R.diagonal() < 0, -1.0, 1.0)
        return cls(Q * signs, np.triu(signs[:, None] * R))

    def solve(self, b: ArrayLike) -> Array:
        """The x that minimises ‖Ax − b‖₂, for A of full column rank."""
        b = as_right_side(b, "b", rows=len(self.Q))
        _require_invertible(self.R, len(self.Q))
        return solve_upper(self.R, self.Q.T @ b)


@dataclass(frozen=True, eq=False)
class Cholesky:
    """A = L Lᵀ, with L lower triangular and its diagonal positive."""

    L: Matrix

    @classmethod
    def of(cls, L: Matrix) -> Self:
        """Refuse a pivot that is only rounding: A is then singular, whatever its sign."""
        sizes = lengths(L)
        negligible = L.diagonal() <= np.sqrt(4 * len(L) * EPSILON) * sizes
        if negligible.any():
            raise SingularError(f"A is not positive definite: pivot {negligible.argmax()} is zero")
        units = sizes[:, None]
        require_bounded(units * solve_upper(L.T, solve_lower(L, units * probes(len(L)))))
        return cls(L)

    def solve(self, b: ArrayLike) -> Array:
        b = as_right_side(b, "b", rows=len(self.L))
        return solve_upper(self.L.T, solve_lower(self.L, b))


@dataclass(frozen=True, eq=False)
class Eigen:
    """S = Q diag(values) Qᵀ for a symmetric S; `values` descend and Q is `vectors`."""

    values: Vector
    vectors: Matrix

    @classmethod
    def of(cls, values: Vector, vectors: Matrix) -> Self:
        order = np.argsort(-values, kind="stable")
        return cls(values[order], (vectors * _signs(vectors))[:, order])

    @property
    def condition(self) -> float:
        return condition_number(self.values)


class Polar(NamedTuple):
    """A = O P: a stretch P, symmetric and semidefinite, and then an isometry O."""

    O: Matrix  # noqa: E741 (the course's symbol)
    P: Matrix


@dataclass(frozen=True, eq=False)
class SVD:
    """A = U diag(values) Vᵀ, reduced; `values` descend."""

    U: Matrix
    values: Vector
    V: Matrix

    @classmethod
    def of(cls, U: Matrix, values: Vector, V: Matrix) -> Self:
        order, signs = np.argsort(-values, kind="stable"), _signs(V)
        return cls((U * signs)[:, order], values[order], (V * signs)[:, order])

    @property
    def rank(self) -> int:
        """How many singular values stand above the rounding of the largest."""
        return numerical_rank(self.values, max(len(self.U), len(self.V)))

    @property
    def condition(self) -> float:
        return condition_number(self.values)

    @property
    def pseudoinverse(self) -> Matrix:
        r = self.rank
        return np.asarray(self.V[:, :r] / self.values[:r] @ self.U[:, :r].T)

    @property
    def polar(self) -> Polar:
        return Polar(self.U @ self.V.T, self.V * self.values @ self.V.T)

    def truncated(self, k: int) -> Matrix:
        """Σ_{i≤k} σᵢuᵢvᵢᵀ, a closest matrix of rank at most k (Eckart–Young–Mirsky)."""
        k = as_count(k, "k", at_least=0)
        return np.asarray(self.U[:, :k] * self.values[:k] @ self.V[:, :k].T)


def numerical_rank(singular_values: Vector, size: int, rounding: float = 0.0) -> int:
    """Count the descending values above rounding, for a matrix whose longer side is `size`.

    A relative `rounding` in its entries moves each value by at most that share of ‖A‖_F.
    """
    noise = 2 * size * EPSILON * singular_values[0]
    if rounding:
        noise += 2 * rounding * lengths(singular_values)
    return int((singular_values > noise).sum())
