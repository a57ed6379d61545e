"""Showing how the reduced SVD is built from the eigenvectors of a Gram matrix."""

from typing import Any, NamedTuple

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.exact import Formula, Ratio, is_exact, joined, product, spectrum, sqrt
from lousa.exact.vectors import array_of, columns, diagonal, directions, orthogonal_basis, primitive
from lousa.explain.board import Board
from lousa.explain.characteristic import show_eigenvalues
from lousa.explain.eigenvectors import show_eigenvectors
from lousa.explain.formulas import multiplied, over_length, show_normalized, unit
from lousa.explain.messages.spectra import Says
from lousa.linalg.elimination import row_reduce

_LARGEST_SUBSTITUTED = 9


class Decomposition(NamedTuple):
    """A = U diag(values) Vᵀ = Σ terms. A term stays exact even where its uᵢ and vᵢ do not.

    `left` and `right` are U and V before their columns were divided by their lengths.
    """

    U: Matrix
    values: Vector
    V: Matrix
    terms: list[Matrix]
    left: Matrix
    right: Matrix
    gram: Matrix
    polynomial: Vector


def show_decomposition(board: Board, A: Matrix) -> Decomposition:
    """A wide matrix is decomposed through its transpose, with u and v trading places."""
    wide = len(A) < A.shape[1]
    B, near, far, forth, back = (A.T, "u", "v", "Aᵀ", "A") if wide else (A, "v", "u", "A", "Aᵀ")

    board.part("gram")
    gram = product(B.T, B)
    says = Says.gram_wide if wide else Says.gram
    board.step(says(), multiplied(f"S = {back}{forth}", [B.T, B], gram))
    found = spectrum(gram)
    show_eigenvalues(board, found, "S")
    W = show_eigenvectors(board, found, "S", "w")
    near_units = show_normalized(board, W, "w", near)

    board.part("singular_values")
    values = array_of(map(sqrt, found.values))
    roots = [_root(i, *pair) for i, pair in enumerate(zip(found.values, values, strict=True), 1)]
    board.step(Says.singular_values(), joined("; ", roots))

    board.part("singular_vectors")
    rank = int(np.count_nonzero(values))
    images = product(B, W[:, :rank])
    Z = _completed(B, images)
    far_units = columns([unit(z) for z in Z.T], len(Z))
    shown = [over_length(z, u) for z, u in zip(Z.T, far_units.T, strict=True)]
    if rank:
        template = f"{far}_{{i}} = {{}} = {{}}"
        steps = [
            Formula(
                template,
                _quotient(B, forth, near, i, values[i - 1], near_units[:, i - 1]),
                vector,
                i=i,
            )
            for i, vector in enumerate(shown[:rank], 1)
        ]
        message = Says.other_side(far=Formula(far), near=Formula(near), M=Formula(forth))
        board.step(message, joined("; ", steps))
    if rank < len(values):
        rest = [Formula(far + "_{} = {}", i, u) for i, u in enumerate(shown[rank:], rank + 1)]
        board.step(Says.complete(M=Formula(back)), joined("; ", rest))

    # σuvᵀ = Bvvᵀ = Bwwᵀ/‖w‖², which takes no root.
    terms = [outer(z, w * (1 / product(w, w))) for z, w in zip(images.T, W.T, strict=False)]
    U, V, left, right = (near_units, far_units, W, Z) if wide else (far_units, near_units, Z, W)
    board.part("factors")
    board.step(Says.factors(), Formula("U = {}; Σ = {}; V = {}", U, diagonal(values), V))
    terms = [term.T for term in terms] if wide else terms
    polynomial = array_of(found.polynomial.coefficients)
    return Decomposition(U, values, V, terms, left, right, gram, polynomial)


def outer(u: Vector, v: Vector) -> Matrix:
    matrix: Matrix = product(u[:, None], v[None, :])
    return matrix


def _root(i: int, square: Any, value: Any) -> Formula:
    """σ₁ = √12 = 2√3, without a middle that only repeats the end."""
    plain = (
        is_exact(value)
        and value.denominator == 1
        and list(getattr(value, "terms", {}).values()) == [1]
    )
    if plain or square in (0, 1):
        return Formula("σ_{} = {:~}", i, value)
    return Formula("σ_{} = {:root} = {:~}", i, square, value)


def _quotient(B: Matrix, matrix: str, vector: str, i: int, value: Any, v: Vector) -> Formula:
    """Avᵢ/σᵢ, with its values put in if they are few and exact."""
    symbols = Formula("{}", Ratio(Formula(f"{matrix}{vector}_{{}}", i), Formula("σ_{}", i)))
    if B.size > _LARGEST_SUBSTITUTED or not is_exact(value, v):
        return symbols
    scale = Formula("") if value == 1 else Formula("{:c}", Ratio(1, value))
    return Formula("{} = {}{}{}", symbols, scale, B, v)


def _completed(B: Matrix, images: Matrix) -> Matrix:
    """Orthogonal directions: the images, and then as many of Nul(Bᵀ) as B has columns left."""
    Z = columns([primitive(z) for z in images.T], len(B))
    if missing := B.shape[1] - Z.shape[1]:
        null = directions(row_reduce(B.T).null_basis[:, :missing])
        Z = np.hstack([Z, orthogonal_basis(null)])
    return Z
