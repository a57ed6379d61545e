"""A linear programme as its user wrote it."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Matrix, Vector
from lousa.errors import InputError, LimitError, NotFiniteError, ShapeError
from lousa.validation import as_matrix, as_real, as_vector

# The solvers hold about six dense copies of the constraints: 2.4 GB at this size.
MAX_ENTRIES = 50_000_000


@dataclass(frozen=True, eq=False)
class Programme:
    """Minimise (or maximise) cᵀx over low ≤ x ≤ high, with Ax ≤ b in the first `inequalities`
    rows and Ax = b in the others."""

    c: Vector
    A: Matrix
    b: Vector
    inequalities: int
    low: Vector
    high: Vector
    maximize: bool = False

    @classmethod
    def of(
        cls,
        c: ArrayLike,
        A_ub: ArrayLike | None = None,
        b_ub: ArrayLike | None = None,
        A_eq: ArrayLike | None = None,
        b_eq: ArrayLike | None = None,
        bounds: Any = (0, None),
        *,
        maximize: bool = False,
    ) -> Self:
        """Check the arguments of `linprog`."""
        c = as_vector(as_real(c, "c").squeeze(), "c")
        A_ub, b_ub = _constraints(A_ub, b_ub, "ub", len(c))
        A_eq, b_eq = _constraints(A_eq, b_eq, "eq", len(c))
        A = A_eq if not len(b_ub) else A_ub if not len(b_eq) else np.concatenate([A_ub, A_eq])
        b = np.concatenate([b_ub, b_eq])
        return cls(c, A, b, len(b_ub), *_bounds(bounds, len(c)), maximize)

    @property
    def sense(self) -> int:
        """The sign that makes the objective one to minimise."""
        return -1 if self.maximize else 1

    def value(self, w: Vector) -> float:
        return float(self.c @ w)

    def gradient(self, w: Vector) -> Vector:
        return self.c


def _constraints(A: Any, b: ArrayLike | None, kind: str, n: int) -> tuple[Matrix, Vector]:
    A_name, b_name = f"A_{kind}", f"b_{kind}"
    b = np.empty(0) if b is None else as_real(b, b_name).squeeze()
    if b.size * n > MAX_ENTRIES:
        raise LimitError(
            f"{b.size} constraints on {n} variables are past the limit of {MAX_ENTRIES:,} "
            "entries: linprog stores its matrices dense"
        )
    if hasattr(A, "toarray"):  # A sparse matrix of scipy's.
        A = A.toarray()
    A = np.empty(0) if A is None else as_real(A, A_name)
    if A.size == 0 and b.size == 0:
        return np.empty((0, n)), np.empty(0)
    if A.size == 0 or b.size == 0:
        given, missing = (A_name, b_name) if A.size else (b_name, A_name)
        raise ShapeError(f"{given} is given without {missing}")
    A = as_matrix(np.atleast_2d(A), A_name, columns=n)
    return A, as_vector(b, b_name, size=len(A))


def _bounds(bounds: Any, n: int) -> tuple[Vector, Vector]:
    """The lower and upper bounds, from one pair for all variables or one pair for each."""
    pairs = np.array((0, None) if bounds is None else bounds, dtype=object)
    if pairs.shape not in ((2,), (1, 2), (n, 2)):
        raise ShapeError(f"bounds must be one (low, high) pair, or {n} pairs: one a variable")
    pairs = as_real(np.where(pairs == np.array(None), (-np.inf, np.inf), pairs), "bounds")
    if np.isnan(pairs).any():
        raise NotFiniteError("bounds contains NaN; a missing bound is None or an infinity")
    if (pairs == (np.inf, -np.inf)).any():
        raise InputError("bounds has a lower bound of +infinity or an upper bound of -infinity")
    low, high = np.full((n, 2), pairs).T
    return low, high
