"""The exact simplex tableau: its columns, its row operations, and what is read from it."""

from typing import Any

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.exact import Formula, Grid, combination
from lousa.exact.vectors import identity, zeros
from lousa.explain.steps import RowWork
from lousa.linalg.elimination import Divide, RowOp, Subtract


class Tableau:
    """The equations Ax ± s + a = b with b ≥ 0, over a last row that stands for z − costᵀx = 0.

    `slack` is 1 for a row with ≤, −1 for ≥ and 0 for =. The columns are the x, a slack s for
    each inequality, an artificial a for each row that its slack cannot start, and the right side.
    """

    def __init__(self, A: Matrix, b: Vector, slack: Vector) -> None:
        m, n = A.shape
        # Turning round a row with ≥ 0 spares it an artificial variable.
        self.signs = np.where((b < 0) | ((b == 0) & (slack < 0)), -1, 1).astype(object)
        slacks, artificials = np.flatnonzero(slack), np.flatnonzero(self.signs * slack <= 0)
        self.real = n + len(slacks)
        self.names = [
            Formula(letter + "_{}", int(i) + 1)
            for letter, indices in (("x", range(n)), ("s", slacks), ("a", artificials))
            for i in indices
        ]
        unit, signs = identity(m), self.signs[:, None]
        signed_slacks = (signs * unit * slack.astype(object))[:, slacks]
        rows = np.column_stack([signs * A, signed_slacks, unit[:, artificials], self.signs * b])
        self.T = np.vstack([rows, zeros(rows.shape[1])])
        self.basis = np.empty(m, int)
        self.basis[slacks] = n + np.arange(len(slacks))
        self.basis[artificials] = self.real + np.arange(len(artificials))
        self._first_basis = self.basis.copy()
        self.shown = list(range(len(self.names)))
        self.letter, self.cost = Formula("z"), zeros(len(self.names))

    @property
    def value(self) -> Any:
        return self.T[-1, -1]

    def equations(self) -> list[Formula]:
        return [
            Formula("{} = {}", combination(row[:-1], self.names), row[-1]) for row in self.T[:-1]
        ]

    def set_objective(self, letter: str, cost: Vector) -> None:
        self.letter, self.cost = Formula(letter), cost
        self.T = np.vstack([self.T[:-1], np.append(-cost, zeros(1))])

    def hide_artificials(self, but: Vector) -> None:
        """Keep in sight only those of the rows `but`, whose multipliers no slack can show."""
        self.shown = [*range(self.real), *self._first_basis[but]]

    def price_out(self) -> RowWork:
        """Clear the last row under the basic variables."""
        factors = self.T[-1, self.basis]
        return self._apply(
            [
                Subtract(i, j, [len(self.basis)], factors[[i]])
                for i, j in enumerate(self.basis.tolist())
                if factors[i] != 0
            ]
        )

    def pivot(self, i: int, j: int) -> RowWork:
        """Make variable j basic in row i."""
        column = self.T[:, j]
        others = [k for k, entry in enumerate(column) if k != i and entry != 0]
        operations: list[RowOp] = [] if column[i] == 1 else [Divide(i, column[i])]
        if others:
            operations.append(Subtract(i, j, others, column[others]))
        self.basis[i] = j
        return self._apply(operations)

    def point(self) -> Vector:
        point = zeros(len(self.names))
        point[self.basis] = self.T[:-1, -1]
        return point

    def edge(self, j: int) -> Vector:
        """How the variables change for a unit more of nonbasic j."""
        edge = zeros(len(self.names))
        edge[self.basis] = -self.T[:-1, j]
        edge[j] += 1
        return edge

    def multipliers(self) -> Vector:
        """The y for which the last row is yᵀ(the given constraints) − cost."""
        return np.asarray(self.signs * (self.T[-1, :-1] + self.cost)[self._first_basis])

    def grid(self) -> Grid:
        labels = [*(self.names[j] for j in self.basis), self.letter]
        rows = [
            [label, *row[self.shown], row[-1]] for label, row in zip(labels, self.T, strict=True)
        ]
        header = ["", *(self.names[j] for j in self.shown), ""]
        return Grid([header, *rows], bars=(1, len(header) - 1), rules=(1, len(rows)), brackets="")

    def _apply(self, operations: list[RowOp]) -> RowWork:
        before = self.T
        for operation in operations:
            self.T = operation(self.T)
        return RowWork(before, operations, self.T)
