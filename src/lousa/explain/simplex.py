"""The two-phase simplex method in exact tableaux, ending in a proof."""

import re
from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np

from lousa.arrays import Vector
from lousa.errors import InputError, LimitError, ShapeError
from lousa.exact import Formula, Ratio, combination, joined
from lousa.exact.vectors import zeros
from lousa.explain.board import Board, Style
from lousa.explain.derivation import Derivation
from lousa.explain.reduction import indexed, operations
from lousa.explain.simplex_messages import Says
from lousa.explain.simplex_proofs import Programme, infeasible, optimal, unbounded
from lousa.explain.simplex_tableau import Tableau
from lousa.explain.steps import RowWork
from lousa.text import Message

MOST_PIVOTS = 60
_SLACK_SIGNS = {"<=": 1, "≤": 1, "=<": 1, ">=": -1, "≥": -1, "=>": -1, "=": 0, "==": 0}


def simplex(
    c: Any,
    A: Any,
    b: Any,
    *,
    relations: str | Sequence[str] = "<=",
    maximize: bool = False,
    **style: Unpack[Style],
) -> Derivation:
    """Minimise or maximise cᵀx with Ax ≤ b and x ≥ 0, by simplex tableaux.

    `relations` has <=, >= or = for each row, or one for all. The result has `status`; `x`, `value`
    and `duals` if optimal; `x` and `ray` if unbounded; and `witness` if infeasible.
    """
    board = Board(Says.title(), style)
    c, b = board.vector(c, "c"), board.vector(b, "b")
    A = board.matrix(A, "A")
    if len(c) == 1 and len(A) == 1:  # One variable, whose column was typed on one line.
        A = A.T
    if A.shape != (len(b), len(c)):
        raise ShapeError(Says.mismatch(m=len(A), n=A.shape[1], rows=len(b), columns=len(c)))
    lp = Programme(c, A, b, _slack_signs(relations, len(b)), maximize)
    x = indexed("x", range(len(c)))
    goal = Says.maximize if maximize else Says.minimize
    board.step(goal(z=combination(c, x)), *lp.constraints(x))

    tableau = Tableau(A, b, lp.slack)
    _show_equations(board, tableau)
    if tableau.real < len(tableau.names):
        _phase_one(board, tableau)
        if tableau.value != 0:
            return infeasible(board, lp, tableau)
        _drive_out_artificials(board, tableau)
    endless = _phase_two(board, tableau, lp)
    return (
        optimal(board, lp, tableau) if endless is None else unbounded(board, lp, tableau, endless)
    )


def _slack_signs(relations: str | Sequence[str], rows: int) -> Vector:
    text = relations if isinstance(relations, str) else " ".join(map(str, relations))
    words = re.findall(r"[^\s,;]+", text)
    for word in words:
        if word not in _SLACK_SIGNS:
            raise InputError(Says.unknown_relation(word=word))
    if len(words) not in (1, rows):
        raise ShapeError(Says.relation_count(found=len(words), rows=rows))
    return np.resize([_SLACK_SIGNS[word] for word in words], rows)


def _show_equations(board: Board, tableau: Tableau) -> None:
    board.part("equations")
    if turned := (np.flatnonzero(tableau.signs < 0) + 1).tolist():
        board.step((Says.turn_one if len(turned) == 1 else Says.turn_several)(rows=turned))
    artificial = tableau.real < len(tableau.names)
    board.step((Says.artificials if artificial else Says.slacks)(), *tableau.equations())


def _phase_one(board: Board, tableau: Tableau) -> None:
    board.part("phase one")
    cost = zeros(len(tableau.names))
    cost[tableau.real :] += 1
    tableau.set_objective("w", cost)
    w = combination(cost, tableau.names)
    _show_work(board, Says.phase_one(w=w), tableau, tableau.price_out())
    _improve(board, tableau, maximize=False, goal=0)


def _drive_out_artificials(board: Board, tableau: Tableau) -> None:
    for i in np.flatnonzero(tableau.basis >= tableau.real).tolist():
        artificial, usable = (
            tableau.names[tableau.basis[i]],
            np.flatnonzero(tableau.T[i, : tableau.real] != 0),
        )
        if len(usable):
            message = Says.drive_out(a=artificial, x=tableau.names[usable[0]])
            _show_work(board, message, tableau, tableau.pivot(i, int(usable[0])))
        else:
            board.step(Says.redundant(a=artificial))


def _phase_two(board: Board, tableau: Tableau, lp: Programme) -> int | None:
    board.part("phase two")
    says = Says.phase_two if tableau.real < len(tableau.names) else Says.first_tableau
    tableau.hide_artificials(but=lp.slack == 0)
    tableau.set_objective("z", np.append(lp.c, zeros(len(tableau.names) - len(lp.c))))
    _show_work(board, says(), tableau, tableau.price_out())
    if len(tableau.shown) > tableau.real:
        board.step(Says.kept(a=[tableau.names[j] for j in tableau.shown[tableau.real :]]))
    return _improve(board, tableau, maximize=lp.maximize)


def _improve(
    board: Board, tableau: Tableau, *, maximize: bool, goal: int | None = None
) -> int | None:
    """Pivot to an optimum or to `goal`. Return a column that improves without end, if any."""
    from lousa.optimize.lp import rules  # Here, so that other topics start without the solvers.

    guard, labels = rules.CycleGuard(), np.arange(tableau.real)
    guard.record(tableau.basis, improved=True)
    for _ in range(MOST_PIVOTS + 1):
        last_row = tableau.T[-1, labels]
        j = rules.entering(-last_row if maximize else last_row, labels, bland=guard.bland)
        if j is None or tableau.value == goal:
            return None
        column, room = tableau.T[:-1, j], tableau.T[:-1, -1]
        i = rules.leaving(room, column, tableau.basis, bland=guard.bland)
        if i is None:
            return j
        _show_pivot(board, tableau, i, j, bland=guard.bland)
        was_bland = guard.bland
        guard.record(tableau.basis, improved=room[i] != 0)
        if guard.bland and not was_bland:
            board.step(Says.cycle())
    raise LimitError(Says.too_long(pivots=MOST_PIVOTS))


def _show_pivot(board: Board, tableau: Tableau, i: int, j: int, *, bland: bool) -> None:
    column, room, entry = tableau.T[:-1, j], tableau.T[:-1, -1], tableau.T[-1, j]
    enters = Says.bland_enters if bland else Says.raises if entry < 0 else Says.lowers
    ratios = [Ratio(room[k], column[k]) for k in np.flatnonzero(column > 0)]
    limit = Formula("min{:row}", np.array(ratios)) if len(ratios) > 1 else ratios[0]
    board.step(
        enters(x=tableau.names[j], z=tableau.letter, entry=entry),
        Formula("{} ≤ {} = {}", tableau.names[j], limit, room[i] / column[i]),
    )
    leaves = Says.leaves if room[i] != 0 else Says.leaves_in_place
    message = leaves(x=tableau.names[tableau.basis[i]], pivot=column[i])
    _show_work(board, message, tableau, tableau.pivot(i, j))


def _show_work(board: Board, message: Message, tableau: Tableau, work: RowWork) -> None:
    """The operations go above the tableau: beside it they would read as labels of its rows."""
    if work.operations:
        labels = joined("; ", (label for (label,) in operations(*work.operations)().cells))
        board.step(message, labels, tableau.grid(), rows=(work,))
    else:
        board.step(message, tableau.grid())
