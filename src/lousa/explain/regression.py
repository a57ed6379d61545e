"""The topics `lstsq` and `ridge`."""

from typing import Any, Unpack

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.errors import InputError
from lousa.exact import Formula, Grid, identity, product
from lousa.explain.board import Board, Style
from lousa.explain.derivation import Derivation
from lousa.explain.formulas import multiplied, show_givens
from lousa.explain.messages.fitting import Says
from lousa.explain.messages.givens import Says as Givens
from lousa.explain.reduction import by_hand, show_elimination, show_family, solutions
from lousa.linalg.elimination import Reduction, row_reduce


def lstsq(A: Any, b: Any, **style: Unpack[Style]) -> Derivation:
    """Least squares by the normal equations; x is the shortest minimiser of ‖Ax − b‖₂."""
    board = Board(Says.lstsq(), style)
    A = board.matrix(A, "A")
    b = board.vector(b, "b", size=len(A))
    show_givens(board, A=A, b=b)

    board.part("normal_equations")
    gram, rhs = product(A.T, A), product(A.T, b)
    products = multiplied("AᵀA", [A.T, A], gram), multiplied("Aᵀb", [A.T, b], rhs)
    board.step(Says.normal_equations(), *products)
    reduction = _show_solving(board, gram, rhs)

    board.part("solution")
    x, null = solutions(reduction)
    if null.size:
        board.step(Says.deficient(rank=reduction.rank, n=len(x)))
        show_family(board, reduction, x, null)
        x = _show_least_norm(board, x, null)
    else:
        board.step(Says.full_rank(), Formula("x̂ = {:~}", x))

    board.part("projection")
    projection = product(A, x)
    board.step(Says.projection(), multiplied("b̂ = Ax̂", [A, x], projection, "~"))

    board.part("residual")
    e = b - projection
    loss = product(e, e)
    if loss:
        board.step(Says.residual(), Formula("e = b − b̂ = {:~}; ‖e‖² = {:~}", e, loss))
    else:
        board.step(Says.no_residual())

    moments = product(A.T, e)
    board.check("{}", moments, 0, multiplied("Aᵀe", [A.T, e], moments))
    if null.size:
        board.check("Nᵀx̂ = 0", product(null.T, x), 0)
    return board.finish(
        {
            "gram": gram,
            "rhs": rhs,
            "rank": reduction.rank,
            "x": x,
            "null_space": null,
            "projection": projection,
            "residual": e,
            "loss": loss,
        }
    )


def ridge(A: Any, b: Any, lam: Any = 1, **style: Unpack[Style]) -> Derivation:
    """The minimiser of ‖Ax − b‖₂² + λ‖x‖₂², for λ > 0."""
    board = Board(Says.ridge(), style)
    A = board.matrix(A, "A")
    b = board.vector(b, "b", size=len(A))
    lam = board.number(lam, "λ")
    if lam <= 0:
        raise InputError(Givens.not_positive(name="λ"))
    show_givens(board, A=A, b=b, λ=lam)

    board.part("derivatives")
    board.step(
        Says.ridge_loss(),
        Formula("L(x) = ‖Ax − b‖² + λ‖x‖²"),
        Formula("∇L(x) = 2Aᵀ(Ax − b) + 2λx; ∇²L(x) = 2(AᵀA + λI)"),
    )

    board.part("normal_equations")
    gram, rhs = product(A.T, A), product(A.T, b)
    shifted = gram + identity(len(gram)) * lam
    board.step(
        Says.ridge_equations(),
        multiplied("AᵀA", [A.T, A], gram),
        Formula("AᵀA + λI = {}; {}", shifted, multiplied("Aᵀb", [A.T, b], rhs)),
    )
    x, _ = solutions(_show_solving(board, shifted, rhs))
    board.part("solution")
    board.step(Says.ridge_solution(), Formula("x̂ = {:~}", x))

    board.part("loss")
    e = b - product(A, x)
    misfit, size = product(e, e), product(x, x)
    loss = misfit + lam * size
    board.step(
        Says.ridge_minimum(),
        Formula("e = b − Ax̂ = {:~}", e),
        Formula("L(x̂) = ‖e‖² + λ‖x̂‖² = {} + {:f} · {:f} = {:~}", misfit, lam, size, loss),
    )
    moments = product(A.T, e)
    board.check("Aᵀe = {} = λx̂", moments, x * lam, moments)
    return board.finish(
        {"gram": gram, "rhs": rhs, "hessian": 2 * shifted, "x": x, "residual": e, "loss": loss}
    )


def _show_solving(board: Board, matrix: Matrix, rhs: Vector) -> Reduction:
    board.part("elimination")
    augmented, bars = np.column_stack([matrix, rhs]), (len(rhs),)
    board.step(Says.eliminate(), Grid(augmented, bars))
    reduction = row_reduce(augmented, by_hand)
    show_elimination(board, augmented, reduction.forward + reduction.backward, bars)
    return reduction


def _show_least_norm(board: Board, p: Vector, N: Matrix) -> Vector:
    board.part("least_norm")
    gram, rhs = product(N.T, N), -product(N.T, p)
    t, _ = solutions(row_reduce(np.column_stack([gram, rhs])))
    x: Vector = p + product(N, t)
    system = (gram, rhs, t) if len(t) > 1 else (gram[0, 0], rhs[0], t[0])
    board.step(
        Says.least_norm(), Formula("{:c}t = {} ⇒ t = {}", *system), Formula("x̂ = p + Nt = {:~}", x)
    )
    return x
