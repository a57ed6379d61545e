"""The one Gaussian elimination, over floats, fractions or surds.

It uses field operations only, and yields each row operation with the matrix that it leaves.
Rank, null space, determinant and LU are all read from those. It is for blackboard sizes.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector


@dataclass(frozen=True)
class Swap:
    """Rows `row` and `other` trade places."""

    row: int
    other: int

    def __call__(self, A: Matrix) -> Matrix:
        A = A.copy()
        A[[self.row, self.other]] = A[[self.other, self.row]]
        return A


@dataclass(frozen=True)
class Divide:
    """Row `row` is divided `by` its pivot."""

    row: int
    by: Any

    def __call__(self, A: Matrix) -> Matrix:
        A = A.copy()
        A[self.row, A[self.row].nonzero()] /= self.by
        return A


@dataclass(frozen=True, eq=False)
class Subtract:
    """Each row of `targets` loses its factor times row `row`, which clears `column`."""

    row: int
    column: int
    targets: list[int]
    factors: Vector

    def __call__(self, A: Matrix) -> Matrix:
        A = A.copy()
        A[self.targets, self.column] = _zero(A)  # In floating point a − (a/p)·p need not be 0.
        # Exact arithmetic is slow, so none is spent on the zeros of the pivot's row.
        [columns] = A[self.row].nonzero()
        columns = columns[columns != self.column]
        rows = np.array(self.targets)[:, None]
        A[rows, columns] -= self.factors[:, None] * A[self.row, columns]
        return A


type RowOp = Swap | Divide | Subtract
type Step = tuple[RowOp, Matrix]
# Given the matrix, the first free row and a column: the pivot's row, or None if there is none.
type PivotRule = Callable[[Matrix, int, int], int | None]


def first_nonzero(A: Matrix, row: int, column: int) -> int | None:
    """The rule for exact arithmetic: swap only when there is no other way."""
    return next((i for i in range(row, len(A)) if A[i, column] != 0), None)


def largest(A: Matrix, row: int, column: int) -> int | None:
    """Partial pivoting, which keeps every multiplier within 1."""
    pivot = row + int(np.abs(A[row:, column]).argmax())
    return pivot if A[pivot, column] != 0 else None


def largest_above_rounding(original: Matrix) -> PivotRule:
    """Partial pivoting that takes for zero what is only rounding in a column of `original`."""
    noise = 64 * max(original.shape) * EPSILON * np.abs(original).max(axis=0)

    def choose(A: Matrix, row: int, column: int) -> int | None:
        pivot = largest(A, row, column)
        return pivot if pivot is not None and abs(A[pivot, column]) > noise[column] else None

    return choose


def to_echelon(A: Matrix, choose_pivot: PivotRule) -> Iterator[Step]:
    """Gauss's forward pass: clear each column under its pivot."""
    row = 0
    for column in range(A.shape[1]):
        if row == len(A):
            return
        pivot = choose_pivot(A, row, column)
        if pivot is None:
            continue
        if pivot != row:
            yield (swap := Swap(row, pivot)), (A := swap(A))
        if clear := _clearing(A, row, column, range(row + 1, len(A))):
            yield clear, (A := clear(A))
        row += 1


def to_reduced(U: Matrix, pivots: list[int]) -> Iterator[Step]:
    """Jordan's backward pass on an echelon form: make each pivot 1 and clear above it."""
    for row, column in reversed(list(enumerate(pivots))):
        if U[row, column] != 1:
            yield (divide := Divide(row, U[row, column])), (U := divide(U))
        if clear := _clearing(U, row, column, range(row)):
            yield clear, (U := clear(U))


@dataclass(frozen=True, eq=False)
class Reduction:
    """The record of an elimination: both passes, and the columns that hold a pivot."""

    forward: list[Step]
    echelon: Matrix
    backward: list[Step]
    reduced: Matrix
    pivots: list[int]

    @property
    def rank(self) -> int:
        return len(self.pivots)

    @property
    def free(self) -> list[int]:
        return [j for j in range(self.reduced.shape[1]) if j not in self.pivots]

    @property
    def null_basis(self) -> Matrix:
        """One column for each free variable, which is 1 there and 0 in the others."""
        R, free = self.reduced, self.free
        basis = np.full((R.shape[1], len(free)), _zero(R), R.dtype)
        basis[self.pivots] -= R[: self.rank, free]
        basis[free, range(len(free))] += 1
        return basis

    @property
    def determinant(self) -> Any:
        """Of a square matrix: the product of the pivots, with a sign for each swap."""
        swaps = sum(isinstance(op, Swap) for op, _ in self.forward)
        return (-1) ** swaps * self.echelon.diagonal().prod()


def row_reduce(A: Matrix, choose_pivot: PivotRule = first_nonzero) -> Reduction:
    """Gauss–Jordan elimination. The entries must be floats, or objects that divide exactly."""
    pivots: list[int] = []

    def recording(A: Matrix, row: int, column: int) -> int | None:
        pivot = choose_pivot(A, row, column)
        if pivot is not None:
            pivots.append(column)
        return pivot

    forward = list(to_echelon(A, recording))
    echelon = forward[-1][1] if forward else A
    backward = list(to_reduced(echelon, pivots))
    return Reduction(forward, echelon, backward, backward[-1][1] if backward else echelon, pivots)


def lu_factors(A: Matrix, steps: Iterator[Step] | list[Step]) -> tuple[list[int], Matrix, Matrix]:
    """Read `A[order] = L @ U` from the forward pass of `A`: L holds its multipliers."""
    order, U = list(range(len(A))), A
    multipliers = np.full((len(A), len(A)), _zero(A), A.dtype)
    for op, U in steps:  # noqa: B007 (the last matrix is the echelon form)
        if isinstance(op, Swap):
            order[op.row], order[op.other] = order[op.other], order[op.row]
            multipliers = op(multipliers)
        elif isinstance(op, Subtract):
            multipliers[op.targets, op.row] = op.factors
    return order, multipliers + np.eye(len(A), dtype=int), U


def _clearing(A: Matrix, row: int, column: int, rows: range) -> Subtract | None:
    targets = [i for i in rows if A[i, column] != 0]
    if not targets:
        return None
    return Subtract(row, column, targets, A[targets, column] / A[row, column])


def _zero(A: Matrix) -> Any:
    """A zero of the type of A's entries."""
    return A[0, 0] - A[0, 0]
