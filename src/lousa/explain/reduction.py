"""Showing an elimination: its row operations, grouped by column, and what is read from it."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.exact import Formula, Grid, arrow, combination, joined
from lousa.exact.notation.formula import starts_with_minus
from lousa.exact.vectors import directions, zeros
from lousa.explain.board import Board
from lousa.explain.messages.systems import Says
from lousa.explain.steps import RowWork
from lousa.linalg import elimination
from lousa.linalg.elimination import Divide, Reduction, RowOp, Subtract, Swap, first_nonzero
from lousa.text import Message


def operations(*ops: RowOp) -> Callable[[], Grid]:
    """A Formula's field: an arrow with a label for each row that changes, R₂ ← R₂ − 2R₁."""
    return lambda: arrow(label for op in ops for label in _labels(op))


def _labels(op: RowOp) -> Iterator[Formula]:
    row = f"row_{op.row + 1}"
    if isinstance(op, Swap):
        yield Formula(f"{row} ↔ row_{op.other + 1}")
    elif isinstance(op, Subtract):
        for i, factor in zip(op.targets, op.factors, strict=True):
            sign, size = ("+", -factor) if starts_with_minus(factor) else ("−", factor)
            times = "" if size == 1 else "{:c}"
            yield Formula(f"row_{i + 1} ← row_{i + 1} {sign} {times}{row}", size)
    elif op.by.denominator == 1 and op.by != -1:
        yield Formula(f"{row} ← {row}/{{:p}}", op.by)
    else:
        yield Formula(f"{row} ← {{}}", combination([1 / op.by], [Formula(row)]))


def by_hand(A: Matrix, row: int, column: int) -> int | None:
    """The first pivot that will do, unless it makes fractions and a 1 below it would not."""
    pivot = first_nonzero(A, row, column)
    if pivot is None:
        return None
    below = A[pivot:, column].tolist()
    one = next((i for i, x in enumerate(below) if x == 1 or x == -1), 0)
    if one and any((x / below[0]).denominator > 1 for x in below):
        return pivot + one
    return pivot


def grouped(A: Matrix, steps: list[elimination.Step]) -> Iterator[RowWork]:
    """A division goes with the clearing that it prepares, or with other lone divisions."""
    ops: list[RowOp] = []
    for i, (op, after) in enumerate(steps):
        ops.append(op)
        following = [later for later, _ in steps[i + 1 : i + 3]]
        if not (isinstance(op, Divide) and following and _goes_with(op, *following)):
            yield RowWork(A, ops, after)
            A, ops = after, []


def _goes_with(division: Divide, following: RowOp, then: RowOp | None = None) -> bool:
    if isinstance(following, Subtract):
        return following.row == division.row
    return not (isinstance(then, Subtract) and then.row == following.row)


def show_elimination(
    board: Board, A: Matrix, steps: list[elimination.Step], bars: tuple[int, ...] = ()
) -> None:
    """One step for each group of operations. `bars` are the columns that start a right side."""
    for work in grouped(A, steps):
        formula = Formula("{} {}", operations(*work.operations), Grid(work.after, bars))
        board.step(_described(work), formula, rows=(work,))
    if not steps:
        board.step(Says.nothing_to_reduce())


def _described(work: RowWork) -> Message:
    op = work.operations[-1]
    if isinstance(op, Swap):
        column = int(np.flatnonzero(work.after[op.row])[0])
        says = Says.swap_for_ease if work.before[op.row, column] else Says.swap
        return says(row=op.row + 1, other=op.other + 1, column=column + 1)
    if isinstance(op, Divide):
        return Says.scale(row=op.row + 1) if len(work.operations) == 1 else Says.scale_all()
    if len(work.operations) > 1:
        return Says.scale_and_clear(row=op.row + 1, column=op.column + 1)
    return (Says.clear_below if op.targets[0] > op.row else Says.clear_above)(column=op.column + 1)


def indexed(letter: str, indices: Any) -> list[Formula]:
    """x₁, x₃ for the indices 0, 2."""
    return [Formula(f"{letter}_{j + 1}") for j in indices]


def pivot_equations(reduction: Reduction, unknowns: int) -> Formula:
    """Each pivot variable in terms of the free ones, and of the right side if there is one."""
    free = [j for j in reduction.free if j < unknowns]
    equations = []
    for row, j in zip(reduction.reduced, reduction.pivots, strict=False):
        right = combination([sum(row[unknowns:]), *-row[free]], [None, *indexed("x", free)])
        equations.append(Formula("x_{} = {}", j + 1, right))
    return joined("; ", equations)


def solutions(reduction: Reduction) -> tuple[Vector, Matrix]:
    """For a consistent [A | b]: the solution whose free variables are 0, and a basis of Nul(A)."""
    x = zeros(reduction.reduced.shape[1] - 1)
    x[reduction.pivots] = reduction.reduced[: reduction.rank, -1]
    if reduction.rank == len(x):
        return x, zeros(len(x), 0)
    return x, directions(reduction.null_basis[:-1, :-1])


def show_family(board: Board, reduction: Reduction, x: Vector, null: Matrix) -> None:
    if reduction.rank:
        free = indexed("x", reduction.free[:-1])
        board.step(Says.equations(free=free), pivot_equations(reduction, len(x)))
    parameters = indexed("t", range(null.shape[1])) if null.shape[1] > 1 else [Formula("t")]
    terms = [Formula("{}{}", t, n) for t, n in zip(parameters, null.T, strict=True)]
    board.step(Says.family(t=parameters), Formula("x = {}", joined(" + ", [x] * any(x) + terms)))
