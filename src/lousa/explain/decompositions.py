"""The topics `svd` and `polar`."""

import math
from typing import Any, Unpack

import numpy as np

from lousa.arrays import Matrix
from lousa.exact import (
    Formula,
    Ratio,
    identity,
    is_exact,
    joined,
    product,
    series,
    spectrum,
    sqrt,
    to_float,
)
from lousa.exact.vectors import ZERO, diagonal, zeros
from lousa.explain.board import Board, Style, as_returned
from lousa.explain.derivation import Derivation
from lousa.explain.formulas import multiplied, show_givens
from lousa.explain.messages.spectra import Says
from lousa.explain.singular import Decomposition, outer, show_decomposition

# The terms of rank 1 are written out while they have at most this many entries in all.
_ENTRIES_SHOWN = 216
_LARGEST_DIRECT_NORM = 3


def svd(A: Any, *, k: int = 1, **style: Unpack[Style]) -> Derivation:
    """The reduced SVD, its terms of rank 1, the best approximation of rank k, and κ."""
    board = Board(Says.svd(), style)
    A = board.matrix(A, "A")
    k = board.count(k, "k", 1, min(A.shape))
    show_givens(board, A=A)
    found = show_decomposition(board, A)
    values, rank = found.values, len(found.terms)

    A_, U, sigma, V = as_returned(A, found.U, values, found.V)
    board.check("UᵀU = I", product(U.T, U), identity(len(values)))
    board.check("VᵀV = I", product(V.T, V), identity(len(values)))
    board.check("UΣVᵀ = A", product(U * sigma, V.T), A_)

    approximation, error = A, ZERO
    if rank:
        _show_expansion(board, A, found)
    if k < rank:
        approximation, error = sum(found.terms[1:k], found.terms[0]), values[k]
        _show_truncation(board, A, approximation, k, error)

    board.part("condition")
    condition: Any = math.inf
    if rank < len(values):
        board.step(Says.infinite_condition(rank=rank))
    else:
        condition, ratio = values[0] / values[-1], Ratio(Formula("σ_1"), Formula("σ_{}", rank))
        board.step(Says.condition(), Formula("κ(A) = {} = {:~}", ratio, condition))
    return board.finish(
        {
            "gram": found.gram,
            "polynomial": found.polynomial,
            "singular_values": values,
            "U": found.U,
            "V": found.V,
            "rank": rank,
            "terms": found.terms,
            "approximation": approximation,
            "error": error,
            "condition": condition,
        }
    )


def polar(A: Any, **style: Unpack[Style]) -> Derivation:
    """A = OP: a symmetric semidefinite stretch P, and then an isometry O."""
    board = Board(Says.polar(), style)
    A = board.matrix(A, "A")
    show_givens(board, A=A)
    found = show_decomposition(board, A)
    U, values, V, tall = found.U, found.values, found.V, len(A) >= A.shape[1]

    # Built from the directions, O and P stay exact when only the lengths leave the field.
    isometry, P = zeros(*A.shape), zeros(len(V), len(V))
    for i, (value, w) in enumerate(zip(values, found.right.T, strict=True)):
        isometry += found.terms[i] * (1 / value) if value else outer(U[:, i], V[:, i])
        P += outer(w, w) * (value / product(w, w))

    board.part("polar")
    lines = Says.columns() if tall else Says.rows()
    board.step(Says.isometry(lines=lines), multiplied("O = UVᵀ", [U, V.T], isometry, "~"))
    board.step(Says.stretch(), multiplied("P = VΣVᵀ", [V, diagonal(values), V.T], P, "~"))
    if len(found.terms) < len(values):
        board.step(Says.not_unique())
    result = {"O": isometry, "P": P, "singular_values": values, "U": U, "V": V}

    A, isometry, P = as_returned(A, isometry, P)
    thin = isometry if tall else isometry.T
    board.check("OᵀO = I" if tall else "OOᵀ = I", product(thin.T, thin), identity(len(values)))
    board.check("Pᵀ = P", P.T, P)
    board.check("OP = A", product(isometry, P), A)
    return board.finish(result)


def _terms(count: int) -> Formula:
    return series(" + ", [Formula(f"σ_{i}u_{i}v_{i}ᵀ") for i in range(1, count + 1)])


def _show_expansion(board: Board, A: Matrix, found: Decomposition) -> None:
    board.part("expansion")
    terms, total = found.terms, sum(found.terms[1:], found.terms[0])
    sides: list[Any] = [_terms(len(terms))]
    if len(terms) * A.size <= _ENTRIES_SHOWN:
        sides += [joined(" + ", terms), total][len(terms) == 1 :]
    board.step(Says.expansion(), Formula("A = {}", joined(" = ", sides)))
    board.check("{} = A", total, A, _terms(len(terms)))


def _show_truncation(board: Board, A: Matrix, approximation: Matrix, k: int, error: Any) -> None:
    board.part("approximation")
    board.step(Says.truncation(k=k), Formula("Â_{} = {} = {}", k, _terms(k), approximation))
    board.part("error")
    board.step(Says.error(), Formula("‖A − Â_{}‖_2 = σ_{} = {:~}", k, k + 1, error))
    E = A - approximation
    if is_exact(E) and min(A.shape) <= _LARGEST_DIRECT_NORM:
        label, thin = (Formula("EᵀE"), E) if len(A) >= A.shape[1] else (Formula("EEᵀ"), E.T)
        gram = product(thin.T, thin)
        squares = spectrum(gram).values
        norm = sqrt(squares[0])
        board.step(
            Says.error_directly(gram=label),
            Formula("E = A − Â_{} = {}; {} = {}", k, E, label, gram),
            Formula("λ({}) = {:row} ⇒ ‖E‖_2 = {}", label, squares, norm),
        )
    else:
        norm = np.linalg.norm(to_float(E), 2)
    board.check("‖A − Â_{}‖_2 = σ_{}", norm, error, k, k + 1)
