"""The topic `qr`."""

from typing import Any, Unpack

from lousa.arrays import Matrix
from lousa.exact import Formula, Ratio, combination, identity, joined, product, sqrt
from lousa.exact.vectors import Orthogonalized, array_of, columns, gram_schmidt
from lousa.explain.board import Board, Style, as_returned
from lousa.explain.derivation import Derivation
from lousa.explain.formulas import show_givens, show_normalized
from lousa.explain.messages.fitting import Says
from lousa.explain.reduction import indexed

# With more projections than this, their quotients are not spelled out.
_SPELLED_OUT = 3


def qr(A: Any, **style: Unpack[Style]) -> Derivation:
    """A = QR by Gram–Schmidt. Q has one column for each independent column of A."""
    board = Board(Says.qr(), style)
    A = board.matrix(A, "A")
    show_givens(board, A=A)

    board.part("orthogonalization")
    found: list[Any] = []
    for j, column in enumerate(gram_schmidt(A)):
        _show_column(board, A, j, column, found)
        if column.w is not None:
            found.append(column.w)
    W = columns(found, len(A))
    if not found:
        board.check("A = 0", A, 0)
        return board.finish({"Q": W, "R": A[:0], "directions": W, "rank": 0})

    board.part("normalization")
    Q = show_normalized(board, W, "w", "q")
    board.part("factors")
    R = product(W.T, A) * array_of([1 / sqrt(product(w, w)) for w in found], (-1, 1))
    board.step(Says.read_qr(), Formula("Q = {}; R = {}", Q, R))
    result = {"Q": Q, "R": R, "directions": W, "rank": len(found)}

    A, Q, R = as_returned(A, Q, R)
    board.check("QᵀQ = I", product(Q.T, Q), identity(len(R)))
    board.check("QR = A", product(Q, R), A)
    return board.finish(result)


def _show_column(board: Board, A: Matrix, j: int, column: Orthogonalized, found: list[Any]) -> None:
    a, k = Formula("a_{}", j + 1), len(found)
    if not any(A[:, j]):
        board.step(Says.zero_column(j=j + 1))
        return
    sides: list[Any] = [a]
    message = (Says.already_orthogonal if found else Says.first_direction)(j=j + 1)
    if any(column.coefficients):
        message, ws = Says.subtract_projections(j=j + 1), indexed("w", range(k))
        sides = [combination([1, *(-c for c in column.coefficients)], [a, *ws])]
        if k <= _SPELLED_OUT:
            symbols = [Ratio(Formula("{}ᵀ{}", a, w), Formula("{}ᵀ{}", w, w)) for w in ws]
            numbers = [Ratio(product(A[:, j], w), product(w, w)) for w in found]
            spelled = [_minus_multiples(a, symbols, ws), _minus_multiples(A[:, j], numbers, found)]
            sides = spelled
    formula = joined(" = ", [*sides, column.remainder])
    if column.w is None:
        board.step(Says.dependent(step=message), formula)
    elif (column.w == column.remainder).all():
        board.step(message, Formula("w_{} = {}", k + 1, formula))
    else:
        board.step(Says.rescaled(step=message), Formula("{}; w_{} = {}", formula, k + 1, column.w))


def _minus_multiples(first: Any, ratios: list[Ratio], vectors: list[Any]) -> Formula:
    terms = [Formula("{:c}{}", ratio, w) for ratio, w in zip(ratios, vectors, strict=True)]
    return joined(" − ", [first, *terms])
