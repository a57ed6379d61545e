"""Formulas that several topics write."""

from typing import Any

import numpy as np

from lousa.arrays import Array, Matrix, Vector
from lousa.exact import Formula, Ratio, is_exact, joined, product, series, sqrt
from lousa.exact.approx import approximate
from lousa.exact.notation.numerals import length
from lousa.exact.vectors import array_of, columns
from lousa.explain.board import Board
from lousa.explain.messages.fitting import Says
from lousa.explain.messages.givens import Says as Givens

# A product is written with its factors while each has at most this many entries.
_SMALL = 24
_BRIEF = 16


def show_givens(board: Board, **givens: Any) -> None:
    statements = [Formula(letter + " = {}", value) for letter, value in givens.items()]
    board.step(Givens.given(), joined("; ", statements))


def multiplied(label: Any, factors: list[Array], value: Array, spec: str = "") -> Formula:
    """label = (the factors, if they are small) = value. A string label is a template."""
    label = Formula(label) if isinstance(label, str) else label
    if max(factor.size for factor in factors) > _SMALL:
        return Formula(f"{{}} = {{:{spec}}}", label, value)
    return Formula(f"{{}} = {{}} = {{:{spec}}}", label, joined("", factors), value)


def vectors_named(letter: str, vectors: Matrix, first: int = 0) -> Formula:
    """v₁ = …; v₂ = … for the columns, or one matrix if they are very many."""
    names = [Formula(f"{letter}_{first + j + 1}") for j in range(vectors.shape[1])]
    if len(names) > _SMALL:
        return Formula("[{}] = {}", series(" ", names), vectors)
    return joined("; ", [Formula("{} = {}", *pair) for pair in zip(names, vectors.T, strict=True)])


def briefly(value: Any) -> Any:
    """A number or a vector that only illustrates, rounded if its exact form is long."""
    if max(map(length, np.ravel(value))) <= _BRIEF:
        return value
    return array_of(map(approximate, value)) if np.ndim(value) else approximate(value)


def unit(w: Vector) -> Vector:
    scaled: Vector = w * (1 / sqrt(product(w, w)))
    return scaled


def over_length(w: Vector, unit_vector: Vector) -> Formula:
    """(1/‖w‖)·w, which stays exact even where the root leaves the field."""
    square = product(w, w)
    if not is_exact(w) or square == 1:
        return Formula("{}", unit_vector)
    if is_exact(unit_vector):
        return Formula("{:c}{}", Ratio(1, sqrt(square)), w)
    return Formula("{:c}{} ≈ {}", Ratio(1, Formula("{:root}", square)), w, unit_vector)


def show_normalized(board: Board, W: Matrix, old: str, new: str) -> Matrix:
    """Divide the columns of W by their lengths."""
    Q = columns([unit(w) for w in W.T], len(W))
    statements = [
        Formula(
            new + "_{} = {} = {}",
            j + 1,
            Ratio(Formula(old + "_{}", j + 1), Formula(f"‖{old}_{{}}‖", j + 1)),
            over_length(W[:, j], Q[:, j]),
        )
        for j in range(W.shape[1])
    ]
    newly_rounded = is_exact(W) and not is_exact(Q)
    board.step(
        (Says.normalize_rounded if newly_rounded else Says.normalize)(), joined("; ", statements)
    )
    return Q
