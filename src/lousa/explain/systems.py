"""The topics `rref` and `solve`."""

from typing import Any, Unpack

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.exact import Formula, Grid, combination, product, series
from lousa.exact.vectors import directions
from lousa.explain.board import Board, Style
from lousa.explain.derivation import Derivation
from lousa.explain.formulas import multiplied, show_givens, vectors_named
from lousa.explain.messages.systems import Says
from lousa.explain.reduction import (
    by_hand,
    indexed,
    pivot_equations,
    show_elimination,
    show_family,
    solutions,
)
from lousa.linalg.elimination import Reduction, row_reduce


def rref(A: Any, **style: Unpack[Style]) -> Derivation:
    """Reduced row echelon form, rank, and bases of the four subspaces."""
    board = Board(Says.rref(), style)
    A = board.matrix(A, "A")
    show_givens(board, A=A)

    board.part("elimination")
    reduction = row_reduce(A, by_hand)
    show_elimination(board, A, reduction.forward + reduction.backward)
    R, rank = reduction.reduced, reduction.rank
    board.part("rank")
    board.step(Says.rank(), Formula("rank(A) = {}", rank))

    C, F = A[:, reduction.pivots], R[:rank]
    board.part("column_space")
    if rank:
        board.step(Says.column_space(), vectors_named("c", C))
        board.part("row_space")
        board.step(Says.row_space(), vectors_named("r", F.T))
        board.check(
            "[{}][{}]ᵀ = A", product(C, F), A, *[series(" ", indexed(v, range(rank))) for v in "cr"]
        )
    else:
        board.step(Says.zero_matrix())
    null, left_null = _show_null_space(board, A, reduction), _show_left_null_space(board, A, rank)
    return board.finish(
        {
            "rref": R,
            "rank": rank,
            "pivots": reduction.pivots,
            "column_space": C,
            "row_space": F.T,
            "null_space": null,
            "left_null_space": left_null,
        }
    )


def solve(A: Any, b: Any, **style: Unpack[Style]) -> Derivation:
    """All the solutions of Ax = b, or a proof that there is none."""
    board = Board(Says.solve(), style)
    A = board.matrix(A, "A")
    b = board.vector(b, "b", size=len(A))
    n, augmented = A.shape[1], np.column_stack([A, b])
    board.step(Says.augment(), Formula("[A | b] = {}", Grid(augmented, (n,))))

    board.part("elimination")
    reduction = row_reduce(augmented, by_hand)
    consistent = n not in reduction.pivots
    show_elimination(board, augmented, reduction.forward + reduction.backward * consistent, (n,))
    rank = reduction.rank - (not consistent)
    result: dict[str, Any] = {"rank": rank, "rank_augmented": reduction.rank}

    board.part("rank")
    if not consistent:
        ranks = Formula("rank(A) = {} < {} = rank([A | b])", rank, rank + 1)
        board.step(Says.inconsistent(row=rank + 1, value=reduction.echelon[rank, n]), ranks)
        null, witness = directions(reduction.null_basis[:-1]), _show_witness(board, A, b)
        result |= {"status": "no solution", "x": None, "null_space": null, "witness": witness}
        return board.finish(result, answered=False)

    x, null = solutions(reduction)
    ranks = Formula("rank(A) = rank([A | b]) = {}" + f" < {n}" * (rank < n), rank)
    board.step(Says.unique() if rank == n else Says.many(), ranks)
    board.part("solution")
    if rank == n:
        board.step(Says.read_solution(), Formula("x = {:~}", x))
    else:
        show_family(board, reduction, x, null)
    image = product(A, x)
    shown = multiplied("Ax", [A, x], image) if rank == n else Formula("A{} = {}", x, image)
    board.check("{} = b", image, b, shown)
    if null.size:
        board.check("A{} = 0", product(A, null), 0, null)
    status = "unique" if rank == n else "infinitely many"
    return board.finish(result | {"status": status, "x": x, "null_space": null, "witness": None})


def _show_null_space(board: Board, A: Matrix, reduction: Reduction) -> Matrix:
    board.part("null_space")
    null = directions(reduction.null_basis)
    if not reduction.free:
        board.step(Says.no_null_space())
        return null
    if reduction.rank:
        free = indexed("x", reduction.free)
        board.step(Says.null_equations(free=free), pivot_equations(reduction, A.shape[1]))
    board.step(Says.null_space(), vectors_named("n", null))
    board.check("{} = 0", product(A, null), 0, _images("An", null))
    return null


def _show_left_null_space(board: Board, A: Matrix, rank: int) -> Matrix:
    board.part("left_null_space")
    if rank == len(A):
        board.step(Says.no_left_null_space())
        return A[:, :0]
    transposed = row_reduce(A.T)
    null = directions(transposed.null_basis)
    reduced = Formula("Aᵀ → {}; {}", transposed.reduced, vectors_named("u", null))
    board.step(Says.left_null_space(), reduced)
    board.check("{} = 0", product(A.T, null), 0, _images("Aᵀu", null))
    return null


def _images(template: str, vectors: Matrix) -> Formula:
    return series(" = ", indexed(template, range(vectors.shape[1])))


def _show_witness(board: Board, A: Matrix, b: Vector) -> Vector:
    board.part("witness")
    u: Vector = next(u for u in directions(row_reduce(A.T).null_basis).T if product(u, b))
    condition = Formula("u = {}; uᵀz = {} = 0", u, combination(u, indexed("z", range(len(u)))))
    board.step(Says.witness(), condition, Formula("uᵀb = {} ≠ 0", product(u, b)))
    board.check("{}", product(A.T, u), 0, multiplied("Aᵀu", [A.T, u], product(A.T, u)))
    return u
