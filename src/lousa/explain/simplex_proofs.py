"""The three ends of the exact simplex method. Each proof is checked against the givens alone."""

from typing import Any, NamedTuple

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.exact import Formula, combination, joined, product
from lousa.explain.board import Board
from lousa.explain.derivation import Derivation
from lousa.explain.simplex_messages import Says
from lousa.explain.simplex_tableau import Tableau

_RELATIONS = {1: "≤", -1: "≥", 0: "="}
_NO_ANSWER = dict.fromkeys(["x", "value", "duals", "ray", "witness"])


class Programme(NamedTuple):
    """The givens. `slack` is 1 for a row with ≤, −1 for ≥ and 0 for =."""

    c: Vector
    A: Matrix
    b: Vector
    slack: Vector
    maximize: bool

    def constraints(self, x: list[Formula]) -> list[Formula]:
        rows = map(_related, (combination(row, x) for row in self.A), self.slack, self.b)
        return [*rows, _related(x, -1, 0)]


def optimal(board: Board, lp: Programme, tableau: Tableau) -> Derivation:
    x, y, value = tableau.point()[: len(lp.c)], tableau.multipliers(), tableau.value
    board.part("answer")
    says = Says.no_negative if lp.maximize else Says.no_positive
    board.step(says(), Formula("x = {:row}; z = {:~}", x, value))
    if ties := [j for j in range(tableau.real) if j not in tableau.basis and tableau.T[-1, j] == 0]:
        board.step(Says.ties(x=[tableau.names[j] for j in ties]))
    board.step((Says.duals_cap if lp.maximize else Says.duals_floor)(), Formula("y = {:row}", y))

    sense = 1 if lp.maximize else -1
    _check_point(board, lp, "x", x, lp.b)
    _check_signs(board, y, sense * lp.slack)
    weighted = product(lp.A.T, y)
    claim = _related(Formula("Aᵀy = {:row}", weighted), -sense, Formula("c"))
    board.confirm(claim, _obeys(weighted - lp.c, -sense))
    board.check("cᵀx = {} = bᵀy", product(lp.c, x), product(lp.b, y), product(lp.c, x))
    return board.finish({"status": "optimal", **_NO_ANSWER, "x": x, "value": value, "duals": y})


def unbounded(board: Board, lp: Programme, tableau: Tableau, j: int) -> Derivation:
    x, d = tableau.point()[: len(lp.c)], tableau.edge(j)[: len(lp.c)]
    board.part("answer")
    board.step(Says.unbounded(x=tableau.names[j]), Formula("x = {:row}; d = {:row}", x, d))

    _check_point(board, lp, "x", x, lp.b)
    _check_point(board, lp, "d", d, 0 * lp.b)
    slope = product(lp.c, d)
    claim = Formula("cᵀd = {} > 0" if lp.maximize else "cᵀd = {} < 0", slope)
    board.confirm(claim, slope > 0 if lp.maximize else slope < 0)
    return board.finish({"status": "unbounded", **_NO_ANSWER, "x": x, "ray": d}, answered=False)


def infeasible(board: Board, lp: Programme, tableau: Tableau) -> Derivation:
    y = -tableau.multipliers()
    weighted, total = product(lp.A.T, y), product(lp.b, y)
    unknowns = tableau.names[: len(lp.c)]
    board.part("answer")
    board.step(Says.infeasible(w=tableau.value), Formula("y = {:row}", y))
    board.step(Says.contradiction(), _related(combination(weighted, unknowns), 1, total))

    _check_signs(board, y, lp.slack)
    board.confirm(Formula("Aᵀy = {:row} ≥ 0", weighted), _obeys(weighted, -1))
    board.confirm(Formula("bᵀy = {} < 0", total), total < 0)
    return board.finish({"status": "infeasible", **_NO_ANSWER, "witness": y}, answered=False)


def _check_point(board: Board, lp: Programme, letter: str, v: Vector, right: Vector) -> None:
    left = product(lp.A, v)
    rows = joined("; ", map(_related, left, lp.slack, right))
    board.confirm(Formula(letter + " ≥ 0"), _obeys(v, -1))
    board.confirm(Formula(f"A{letter}: {{}}", rows), _obeys(left - right, lp.slack))


def _check_signs(board: Board, y: Vector, signs: Vector) -> None:
    """An inequality may be weighted only by a number that turns it the right way."""
    if len(rows := np.flatnonzero(signs)):
        claims = [_related(Formula("y_{}", int(i) + 1), -signs[i], 0) for i in rows]
        board.confirm(joined("; ", claims), _obeys(y[rows], -signs[rows]))


def _related(left: Any, slack: int, right: Any) -> Formula:
    return Formula(f"{{}} {_RELATIONS[slack]} {{}}", left, right)


def _obeys(excess: Vector, slack: Vector | int) -> bool:
    """Whether each entry stands to zero in the relation that its `slack` names."""
    return bool((((excess <= 0) | (slack < 0)) & ((excess >= 0) | (slack > 0))).all())
