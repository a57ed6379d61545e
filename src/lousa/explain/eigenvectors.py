"""Showing how eigenvectors are found, and the topic `eigen`."""

from fractions import Fraction
from typing import Any, Unpack

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.exact import (
    Approx,
    Formula,
    Ratio,
    Spectrum,
    combination,
    identity,
    joined,
    product,
    series,
    spectrum,
)
from lousa.exact.spectra import BY_HAND, Eigenspace, shifted
from lousa.exact.vectors import ZERO, array_of, columns, diagonal, gram_schmidt, primitive
from lousa.explain.board import Board, Style, as_returned
from lousa.explain.characteristic import show_eigenvalues
from lousa.explain.derivation import Derivation
from lousa.explain.formulas import show_givens, show_normalized, vectors_named
from lousa.explain.messages.spectra import Says
from lousa.explain.reduction import grouped, indexed, operations
from lousa.explain.steps import RowWork

_REDUCED_FORM_SHOWN = 6


def eigen(A: Any, **style: Unpack[Style]) -> Derivation:
    """Eigenvalues, eigenvectors, diagonalisability and, if A is symmetric, definiteness."""
    board = Board(Says.eigen(), style)
    A = board.matrix(A, "A", square=True)
    show_givens(board, A=A)
    found = spectrum(A)
    show_eigenvalues(board, found, "A")
    W = show_eigenvectors(board, found, "A", "v")
    values = array_of(space.value for space in found.eigenspaces for _ in space.basis.T)
    is_real, is_complete = not any(value.imag for value in values), len(values) == len(A)

    V, definiteness, condition = W, None, None
    if found.is_symmetric:
        V = show_normalized(board, W, "v", "q")
        board.part("decomposition")
        board.step(Says.spectral(), Formula("Q = {}; Λ = {}", V, diagonal(values)))
        definiteness, condition = _show_definiteness(board, values)
    else:
        board.part("decomposition")
        says = Says.diagonalizable if is_real else Says.diagonalizable_complex
        message = (says if is_complete else Says.defective)(n=len(A), found=len(values))
        board.step(message, Formula("V = {}; Λ = {}", V, diagonal(values)))
    _check(board, found, V, values)
    return board.finish(
        {
            "polynomial": array_of(found.polynomial.coefficients),
            "eigenvalues": found.values,
            "algebraic_multiplicities": [space.multiplicity for space in found.eigenspaces],
            "geometric_multiplicities": [space.basis.shape[1] for space in found.eigenspaces],
            "vectors": V,
            "directions": W,
            "diagonalizable": is_complete,
            "real": is_real,
            "definiteness": definiteness,
            "condition": condition,
        }
    )


def show_eigenvectors(board: Board, found: Spectrum, matrix: str, letter: str) -> Matrix:
    """The part `eigenvectors`. They are not normalised; those of a symmetric A are orthogonal."""
    board.part("eigenvectors")
    vectors: list[Vector] = []
    rounded: dict[int, Vector] = {}
    first = 0  # vᵢ belongs to λᵢ, so a missing eigenvector leaves its number unused.
    for space in found.eigenspaces:
        named = vectors_named(letter, space.basis, first)
        if isinstance(space.value, Approx) and space.multiplicity == 1:
            rounded[first] = space.basis[:, 0]
        elif space.value.imag < 0:
            board.step(Says.conjugate(value=space.value), named)
        else:
            _show_eigenspace(board, found.A, space, matrix + letter, named)
        if found.is_symmetric and space.multiplicity > 1:
            vectors += _show_orthogonal(board, space.basis, letter, first)
        else:
            vectors += list(space.basis.T)
        first += space.multiplicity
    if rounded:
        message = Says.rounded_vectors(
            values=indexed("λ", rounded), M=Formula(matrix), v=Formula(letter)
        )
        board.step(
            message,
            joined("; ", [Formula(letter + "_{} = {}", i + 1, v) for i, v in rounded.items()]),
        )
    return columns(vectors, len(found.A))


def _show_eigenspace(
    board: Board, A: Matrix, space: Eigenspace, letters: str, named: Formula
) -> None:
    M, v = map(Formula, letters)
    message = Says.eigenspace(value=space.value, M=M, v=v)
    if space.multiplicity > 1:
        message = Says.repeated(step=message, times=space.multiplicity, found=space.basis.shape[1])
    if len(A) > _REDUCED_FORM_SHOWN or isinstance(space.value, Approx):
        board.step(message, named)
        return
    name = Formula("{} − λI", M)
    if isinstance(space.value, Fraction):
        name = combination([1, -space.value], [M, Formula("I")])
    B, reduction = shifted(A, space.value), space.reduction
    works: tuple[RowWork, ...] = ()
    if reduction is None:
        arrows = [Formula(" → {}", _reduced_form(space.basis[:, 0]))]
    elif len(A) > BY_HAND:
        arrows = [Formula(" → {}", reduction.reduced)] * any(B.flat)
    else:
        works = tuple(grouped(B, reduction.forward + reduction.backward))
        arrows = [Formula(" {:then} {}", operations(*w.operations), w.after) for w in works]
    board.step(message, Formula("{} = {}{}; {}", name, B, joined("", arrows), named), rows=works)


def _reduced_form(v: Vector) -> Matrix:
    """A null space fixes the reduced form. Here it is one line, whose last variable is free."""
    free = v.nonzero()[0][-1]
    R = identity(len(v))
    R[:free, free] = -v[:free] / v[free]
    R[free, free] = ZERO
    reduced: Matrix = R[[*range(free), *range(free + 1, len(v)), free]]
    return reduced


def _show_orthogonal(board: Board, basis: Matrix, letter: str, first: int) -> list[Vector]:
    names = indexed(letter, range(first, first + basis.shape[1]))
    vectors, changes = [], []
    for name, (coefficients, remainder, _) in zip(names, gram_schmidt(basis), strict=True):
        vectors.append(w := primitive(remainder))
        if any(coefficients):
            scale = next(new / old for new, old in zip(w, remainder, strict=True) if old)
            weights = [scale, *(-c * scale for c in coefficients)]
            mixture = combination(weights, [name, *names[: len(coefficients)]])
            changes.append(Formula("{} ← {} = {}", name, mixture, w))
    if changes:
        board.step(Says.make_orthogonal(), joined("; ", changes))
    return vectors


def _show_definiteness(board: Board, values: Vector) -> tuple[str, Any]:
    """Its name, and the condition number of a positive definite matrix."""
    board.part("definiteness")
    largest, smallest = values[0], values[-1]
    if smallest > 0:
        condition = largest / smallest
        ratio = Ratio(Formula("λ_max"), Formula("λ_min"))
        board.step(Says.positive_definite(), Formula("κ(A) = {} = {:~}", ratio, condition))
        return "positive definite", condition
    if smallest == 0:
        says = Says.positive_semidefinite
    elif largest > 0:
        says = Says.indefinite
    else:
        says = Says.negative_semidefinite if largest == 0 else Says.negative_definite
    board.step(says())
    return says.key.replace("_", " "), None


def _check(board: Board, found: Spectrum, V: Matrix, values: Vector) -> None:
    A, V, values, everything = as_returned(found.A, V, values, found.values)
    image = product(A, V)
    scale = 0 if A.dtype == object else np.abs(A).max() * np.abs(V).max()
    letter = "Q" if found.is_symmetric else "V"
    shown = " = {}" * (len(A) <= BY_HAND)
    board.check(f"A{letter}{shown} = {letter}Λ", image, V * values, image, scale=scale)
    if found.is_symmetric:
        board.check("QᵀQ = I", product(V.T, V), identity(len(A)))
    total = series(" + ", indexed("λ", range(len(A))))
    scale = 0 if A.dtype == object else np.abs(everything).max()
    board.check("{} = tr(A) = {}", everything.sum(), A.trace(), total, found.A.trace(), scale=scale)
