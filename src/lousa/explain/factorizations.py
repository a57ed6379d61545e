"""The topics `det`, `inverse` and `lu`: three things that one elimination gives."""

from typing import Any, Unpack

import numpy as np

from lousa.arrays import Matrix
from lousa.exact import Formula, Grid, characteristic_polynomial, identity, joined, product
from lousa.exact.vectors import ONE, direction, whole
from lousa.explain.board import Board, Style
from lousa.explain.derivation import Derivation
from lousa.explain.formulas import multiplied, show_givens
from lousa.explain.messages.systems import Says
from lousa.explain.reduction import by_hand, show_elimination
from lousa.linalg.elimination import Swap, first_nonzero, lu_factors, row_reduce, to_echelon


def det(A: Any, **style: Unpack[Style]) -> Derivation:
    """The determinant, by elimination."""
    board = Board(Says.det(), style)
    A = board.matrix(A, "A", square=True)
    show_givens(board, A=A)
    reduction = row_reduce(A, by_hand)
    value = reduction.determinant

    if len(A) == 2:
        board.part("determinant")
        (a, b), (c, d) = A
        formula = Formula("det(A) = {:f} · {:f} − {:f} · {:f} = {:~}", a, d, b, c, a * d - b * c)
        board.step(Says.two_by_two(), formula)
        board.check("det(A) = {}  ({})", a * d - b * c, value, value, Says.by_elimination())
        return board.finish({"det": value, "rank": reduction.rank})

    says, pivots, swaps = Says.triangular, A.diagonal(), 0
    if not is_triangular(A):
        board.part("elimination")
        show_elimination(board, A, reduction.forward)
        says, pivots = Says.pivot_product, reduction.echelon.diagonal()
        swaps = sum(isinstance(op, Swap) for op, _ in reduction.forward)
    board.part("determinant")
    signs = [Formula("(−1)^{}", swaps) if swaps > 1 else -1] * bool(swaps)
    factors = [joined(" · ", [*signs, *pivots], "f")] * (len(A) > 1)
    board.step(says(), Formula("det(A)" + " = {}" * len(factors) + " = {:~}", *factors, value))
    _check_determinant(board, A, value)
    return board.finish({"det": value, "rank": reduction.rank})


def inverse(A: Any, **style: Unpack[Style]) -> Derivation:
    """The inverse by Gauss–Jordan elimination, or a proof that there is none."""
    board = Board(Says.inverse(), style)
    A = board.matrix(A, "A", square=True)
    n = len(A)
    augmented = np.hstack([A, identity(n)])
    board.step(Says.beside_identity(), Formula("[A | I] = {}", Grid(augmented, (n,))))

    board.part("elimination")
    reduction = row_reduce(augmented, lambda M, i, j: by_hand(M, i, j) if j < n else None)
    invertible = reduction.rank == n
    show_elimination(board, augmented, reduction.forward + reduction.backward * invertible, (n,))

    board.part("inverse")
    if not invertible:
        x = direction(reduction.null_basis[:n, 0])
        board.step(Says.singular(column=reduction.free[0] + 1), Formula("x = {}", x))
        board.check("{}", product(A, x), 0, multiplied("Ax", [A, x], product(A, x)))
        return board.finish({"inverse": None, "rank": reduction.rank, "witness": x}, answered=False)

    B = reduction.reduced[:, n:]
    numerators, denominator = whole(B)
    formula = Formula("A⁻¹ = {:~}", B)
    if 1 < denominator < 10**12 and n > 1:
        formula = Formula("A⁻¹ = {:c}{} = {:~}", ONE / denominator, numerators, B)
    board.step(Says.read_inverse(), formula)
    board.check("AA⁻¹ = I", product(A, B), identity(n))
    return board.finish({"inverse": B, "rank": n, "witness": None})


def lu(A: Any, **style: Unpack[Style]) -> Derivation:
    """PA = LU, swapping rows only where a pivot is zero."""
    board = Board(Says.lu(), style)
    A = board.matrix(A, "A")
    show_givens(board, A=A)

    board.part("elimination")
    steps = list(to_echelon(A, first_nonzero))
    show_elimination(board, A, steps)

    board.part("factors")
    order, L, U = lu_factors(A, steps)
    P = identity(len(A))[order]
    board.step(Says.read_lu(), Formula("L = {}; U = {}", L, U))
    swapped = order != sorted(order)
    if swapped:
        board.step(Says.permutation(), Formula("P = {}", P))
    LU = product(L, U)
    board.check("LU = {} = " + ("PA" if swapped else "A"), LU, product(P, A), LU)
    return board.finish({"P": P, "L": L, "U": U})


def is_triangular(A: Matrix) -> bool:
    nonzero = A.astype(bool)
    return not (np.triu(nonzero, 1).any() and np.tril(nonzero, -1).any())


def _check_determinant(board: Board, A: Matrix, value: Any) -> None:
    """By a route that shares nothing with the elimination."""
    if len(A) != 3:
        N, d = whole(A)
        other = characteristic_polynomial(N).with_roots_over(d)(0) * (-1) ** len(A)
        board.check("det(A) = {}  ({})", other, value, other, Says.by_polynomial())
        return
    (a, b, c), (d, e, f), (g, h, i) = A
    minors = e * i - f * h, d * i - f * g, d * h - e * g
    other = a * minors[0] - b * minors[1] + c * minors[2]
    terms = [joined(" · ", pair, "f") for pair in zip(A[0], minors, strict=True)]
    claim = "det(A) = {} − {} + {} = {}  ({})"
    board.check(claim, other, value, *terms, other, Says.by_cofactors())
