"""The objective Σᵢ wᵢ·lossᵢ + Σⱼ penaltyⱼ·θⱼ²/2 and its derivatives, each in one fold."""

import operator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import DTypeLike

from lousa.arrays import Array, Matrix, Vector
from lousa.blocks import Block, Rows, add
from lousa.models.logistic.coordinates import Features, Prepared
from lousa.models.logistic.softmax import (
    binary_cross_entropy,
    contrasts,
    cross_entropy,
    laplacian,
    margins,
    pair_curvature,
    softmax,
)
from lousa.objectives import LogisticLoss

_PASS_ENTRIES = 1 << 18  # A block is read twice, so it has to stay in the cache.


@dataclass(eq=False)
class Likelihood:
    """θ is flat, and holds a row of parameters for each of k − 1 free scores.

    A sample stands for `multiplier` times its weight. Along a `limit`, given for every class,
    the objective is followed to infinity: a class that loses ground in a row is impossible there.
    No summary refers to `self`, which would send all the rows along with each task.
    """

    rows: Rows
    features: Features
    classes: int
    penalty: Vector
    multiplier: float = 1.0
    limit: Matrix | None = None

    @property
    def dimension(self) -> int:
        return (self.classes - 1) * len(self.penalty)

    def on(self, block: Block, multiplier: float = 1.0) -> Self:
        """The objective on some rows, held in memory as their design."""
        rows = Rows(self.features.design(block.X), block.y, block.weights)
        return replace(self, rows=rows, features=Prepared(), multiplier=multiplier)

    def free(self, theta: Vector) -> Matrix:
        return theta.reshape(self.classes - 1, len(self.penalty))

    def by_class(self, theta: Vector) -> Matrix:
        return contrasts(self.classes).dot(self.free(theta))  # type: ignore[no-any-return]

    def evaluate(self, theta: Vector) -> tuple[float, Vector]:
        """The value and the gradient."""
        free, features, binary, limit = self.free(theta), self.features, self._is_binary, self.limit
        parameters = free if binary else self.by_class(theta)
        loss = binary_cross_entropy if binary else cross_entropy

        def summarise(block: Block) -> tuple[float, Matrix]:
            scores = _in_the_limit(features.scores(block.X, parameters), block, features, limit)
            losses, slopes = loss(scores, block.y)
            if block.weights is not None:
                losses, slopes = losses * block.weights, slopes * block.weights
            return losses.sum(), features.gradient(block.X, slopes)

        value, gradient = self.rows.fold(summarise, add, self._pass_size)
        if not binary:
            gradient = contrasts(self.classes).T.dot(gradient)
        pull = self._penalties * theta
        return (
            float(self.multiplier * value + pull.dot(theta) / 2),
            self.multiplier * gradient.ravel() + pull,
        )

    def hessian(self, theta: Vector, dtype: DTypeLike = float) -> Matrix:
        binary, features, limit = self._is_binary, self.features, self.limit
        parameters = self.free(theta) if binary else self.by_class(theta)

        def summarise(block: Block) -> Array:
            Z, S = features.design(block.X, dtype), features.scores(block.X, parameters)
            if binary:
                return _weighted_gram(Z, LogisticLoss.curvature(S[0]), block)
            roots = 1 if block.weights is None else np.sqrt(block.weights)
            return pair_curvature(Z, softmax(_in_the_limit(S, block, features, limit)) * roots)

        sums = self.rows.fold(
            summarise, operator.add, self.gram_size(1 if binary else self.classes)
        )
        H = np.multiply(sums if binary else laplacian(sums), self.multiplier, dtype=float)
        H.ravel()[:: len(H) + 1] += self._penalties
        return H

    def class_hessians(self, theta: Vector, dtype: DTypeLike = float) -> Array:
        """The block of the Hessian for each class's own parameters."""
        features, parameters = self.features, self.by_class(theta)

        def summarise(block: Block) -> Array:
            Z, P = features.design(block.X, dtype), softmax(features.scores(block.X, parameters))
            return np.array([_weighted_gram(Z, variance, block) for variance in P * (1 - P)])

        sums = self.rows.fold(summarise, operator.add, 4 * self.gram_size(1))
        return np.asarray(self.multiplier * sums.astype(float) + np.diag(self.penalty))

    def hessian_times(self, theta: Vector, v: Vector) -> Vector:
        features, both = self.features, np.vstack([self.by_class(theta), self.by_class(v)])

        def summarise(block: Block) -> Matrix:
            scores, moves = np.split(features.scores(block.X, both), 2)
            changes = _first_order_changes(softmax(scores), moves)
            weights = 1 if block.weights is None else block.weights
            return features.gradient(block.X, changes * weights)

        product = contrasts(self.classes).T @ self.rows.fold(
            summarise, operator.add, self._pass_size
        )
        return np.asarray(self.multiplier * product.ravel() + self._penalties * v)

    def price(self, step: Vector, measured_at: Vector, theta: Vector) -> tuple[float, float]:
        """A bound on the squared Newton decrement at θ, and the reach of the step that gives it.

        `step` solves the Newton system with these rows' Hessian at `measured_at`, so it says how
        their probabilities could change to cancel the gradient. The decrement is the least
        χ² distance of any change that does. `reach` is the largest relative change.
        """
        features, limit, multiplier = self.features, self.limit, self.multiplier
        points = [step, measured_at] if theta is measured_at else [step, measured_at, theta]
        C, stacked = contrasts(self.classes), np.concatenate([self.free(each) for each in points])

        def summarise(block: Block) -> tuple[float, float]:
            moves, *at = C @ features.scores(block.X, stacked).reshape(-1, len(C) - 1, len(block.X))
            probabilities = [softmax(_in_the_limit(S, block, features, limit)) for S in at]
            changes = multiplier * _first_order_changes(probabilities[0], moves)
            P = probabilities[-1]
            relative = np.divide(changes, P, out=np.zeros(P.shape), where=changes != 0)
            weights = 1 if block.weights is None else block.weights
            return (changes * relative * weights).sum(), np.abs(relative).max()

        distance, reach = self.rows.fold(
            summarise, lambda a, b: (a[0] + b[0], np.maximum(a[1], b[1])), self._pass_size
        )
        return float(distance + (self._penalties * step).dot(step)), float(reach)

    def gram_size(self, copies: int) -> int:
        """A block must be tall enough to be worth its square summary."""
        width = copies * len(self.penalty)
        return max(self.rows.block_size(width), 2 * width, 256)

    @property
    def _is_binary(self) -> bool:
        return self.classes == 2 and self.limit is None

    @cached_property
    def _penalties(self) -> Vector:
        return np.concatenate([self.penalty] * (self.classes - 1))

    @cached_property
    def _pass_size(self) -> int:
        """Rows that are used where they lie can come in larger blocks."""
        rows, width = self.rows, 4 * self.classes
        if rows.X.dtype == float and self.features.direct:
            return max(256, min(_PASS_ENTRIES // rows.shape[1], 5 * rows.block_size(width)))
        return rows.block_size(width)


def _in_the_limit(scores: Matrix, block: Block, features: Features, limit: Matrix | None) -> Matrix:
    if limit is not None:
        scores[margins(features.design(block.X), block.y, limit) > 0] = -np.inf
    return scores


def _weighted_gram(Z: Matrix, variances: Vector, block: Block) -> Matrix:
    roots = np.sqrt(variances if block.weights is None else variances * block.weights)
    weighted = Z * roots.astype(Z.dtype, copy=False)[:, None]
    return np.asarray(weighted.T.dot(weighted))


def _first_order_changes(P: Matrix, moves: Matrix) -> Matrix:
    """Of the probabilities, when the scores move."""
    return np.asarray(P * (moves - (P * moves).sum(axis=0)))
