"""A direction along which the unpenalised likelihood rises for ever.

Pair each row with each class but its own. Along such a direction no pair's margin falls, and some
rise. The pairs that a finished fit still doubts cannot be among those, so their margins must stay
zero, which leaves a subspace; a direction in it is then checked against every row.
"""

import operator
from typing import NamedTuple, Self

import numpy as np

from lousa.arrays import Array, Matrix, Vector
from lousa.blocks import Block
from lousa.models.logistic.likelihood import Likelihood
from lousa.models.logistic.softmax import contrasts, laplacian, margins, softmax

_DOUBTED = 1e-3  # A separated pair's probability is far smaller when Newton's method slows down.
_NULL = 1e-12  # Of the largest eigenvalue.
_ROUNDING = 1e-9  # Of the largest entry of a direction.
_MOST_ROUNDS = 200


class Subspace(NamedTuple):
    """The columns of `basis` are orthonormal, once the parameters are multiplied by `scale`."""

    basis: Matrix
    scale: Vector

    @classmethod
    def null(cls, G: Matrix, scale: Vector) -> Self:
        values, vectors = np.linalg.eigh(G / scale / scale[:, None])
        return cls(vectors[:, values <= _NULL * max(values[-1], 1)], scale)

    def vector(self, coordinates: Vector) -> Vector:
        v = self.basis @ coordinates
        return np.asarray(np.where(np.abs(v) > _ROUNDING * np.abs(v).max(), v, 0) / self.scale)

    def nearest(self, theta: Vector) -> Vector:
        return self.vector((theta * self.scale) @ self.basis)

    def generic(self) -> Vector:
        """A vector on which a linear function vanishes only if it does on the whole subspace."""
        return self.vector(1 + np.random.default_rng(0).random(self.basis.shape[1:]))

    def gauge(self) -> Matrix:
        stretched = self.basis * self.scale[:, None]
        return np.asarray(stretched @ stretched.T)


class Escape(NamedTuple):
    """`direction` lies in `subspace`, all of which the rows that it leaves alone are blind to."""

    direction: Vector
    subspace: Subspace
    helped: float  # The weight of the rows in which it rules out some class.


def find_escape(f: Likelihood, theta: Vector, equilibrate: bool) -> Escape | None:
    G = _doubted_gram(f, theta)
    squares = f.free(G.diagonal()).max(axis=0) if equilibrate else np.full(len(f.penalty), G.max())
    scale = np.tile(np.sqrt(np.where(squares > 0, squares, 1)), f.classes - 1)
    subspace, cuts = Subspace.null(G, scale), np.empty((0, f.dimension))
    if not subspace.basis.size:
        return None
    direction = subspace.nearest(theta)
    for _ in range(_MOST_ROUNDS):
        missed, helped = _check(f, direction, subspace)
        if not len(missed):
            return Escape(direction, subspace, helped) if helped else None
        cuts = np.vstack([cuts, missed / np.linalg.norm(missed / scale, axis=1, keepdims=True)])
        coordinates, raised = _raise_most(cuts / scale @ subspace.basis)
        direction = subspace.vector(coordinates)
        if not raised.all():  # These hold one another at zero, like the doubted pairs.
            G, cuts = G + cuts[~raised].T @ cuts[~raised], cuts[raised]
            if not (subspace := Subspace.null(G, scale)).basis.size:
                return None
            direction = subspace.nearest(direction)
    return None


def _doubted_gram(f: Likelihood, theta: Vector) -> Matrix:
    """Σ aaᵀ over the doubted pairs, where aᵀθ is a pair's margin."""
    design, parameters, classes = f.features.design, f.by_class(theta), f.classes

    def summarise(block: Block) -> Array:
        Z = design(block.X)
        doubted = softmax(parameters @ Z.T) > _DOUBTED
        pairs = np.zeros((classes, Z.shape[1]) * 2)
        for own, other in np.ndindex(classes, classes):
            if own != other:
                members = Z[(block.y == own) & doubted[other]]
                pairs[own, :, other] = members.T @ members
        return pairs

    pairs = f.rows.fold(summarise, operator.add, f.gram_size(classes))
    return laplacian(pairs + pairs.transpose(2, 1, 0, 3))


def _check(f: Likelihood, direction: Vector, subspace: Subspace) -> tuple[Matrix, float]:
    """Some pairs that `direction` lowers, or could raise and does not; and the weight it helps."""
    design, C, most = f.features.design, contrasts(f.classes), 16 + subspace.basis.shape[1]
    along, generic = f.by_class(direction), f.by_class(subspace.generic())

    def worst(gains: Vector, pairs: Matrix) -> tuple[Vector, Matrix]:
        kept = np.argsort(gains, kind="stable")[:most]
        return gains[kept], pairs[kept]

    def summarise(block: Block) -> tuple[tuple[Vector, Matrix], float]:
        Z = design(block.X)
        gains = margins(Z, block.y, along)
        missed = (gains < 0) | ((gains == 0) & (margins(Z, block.y, generic) != 0))
        depths, where = worst(gains[missed], np.argwhere(missed))
        other, row = where.T
        pairs = (C[block.y[row]] - C[other])[:, :, None] * Z[row, None, :]
        weights = np.ones(len(Z)) if block.weights is None else block.weights
        helped = float(weights @ (gains > 0).any(axis=0))
        return (depths, pairs.reshape(len(row), C.shape[1] * Z.shape[1])), helped

    (_, pairs), helped = f.rows.fold(
        summarise,
        lambda a, b: (worst(*map(np.concatenate, zip(a[0], b[0], strict=True))), a[1] + b[1]),
    )
    return pairs, helped


def _raise_most(A: Matrix) -> tuple[Vector, Array]:
    """A u with Au ≥ 0 and as many positive entries as can be, and which those are."""
    from lousa.optimize.lp import linprog  # Few fits come this far.

    count, size = A.shape
    lengths = np.linalg.norm(A, axis=1, keepdims=True)
    A = np.divide(A, lengths, out=np.zeros_like(A), where=lengths > _ROUNDING)
    A[np.abs(A) < _ROUNDING] = 0
    # Maximise Σt subject to t ≤ Au and 0 ≤ t ≤ 1.
    result = linprog(
        np.repeat([0.0, -1.0], [size, count]),
        np.hstack([-A, np.eye(count)]),
        np.zeros(count),
        bounds=[(None, None)] * size + [(0, 1)] * count,
    )
    solution = result.x if result.converged else np.zeros(size + count)
    return solution[:size], solution[size:] > 0.5
