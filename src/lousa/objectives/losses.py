"""Losses of a linear model: scale · Σᵢ ℓ(xᵢᵀw, yᵢ).

A loss gives ℓ and its two derivatives in the score; the chain rule through Xw is written once.
There is no separate intercept: give X a column of ones.
"""

from abc import ABC, abstractmethod
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Array, Indices, Matrix, Vector
from lousa.errors import InputError
from lousa.objectives.penalties import Penalizable
from lousa.validation import as_matrix, as_number, as_vector


def sigmoid(z: ArrayLike) -> Array:
    """σ(z) = 1/(1 + e⁻ᶻ), with no overflow, and full relative accuracy in the lower tail."""
    z = np.asarray(z)
    small = np.exp(-np.abs(z))
    return np.asarray(np.where(z >= 0, 1, small) / (1 + small))


class LinearModelLoss(Penalizable, ABC):
    largest_curvature: ClassVar[float]

    def __init__(self, X: ArrayLike, y: ArrayLike, scale: float | None = None) -> None:
        """`scale` multiplies the sum over the samples; by default it is 1/N, which is the mean."""
        self.X = as_matrix(X, "X")
        self.y = as_vector(y, "y", size=len(self.X))
        self.scale = 1 / len(self.X) if scale is None else as_number(scale, "scale", above=0)

    @staticmethod
    @abstractmethod
    def loss(scores: Vector, y: Vector) -> Vector: ...

    @staticmethod
    @abstractmethod
    def slope(scores: Vector, y: Vector) -> Vector: ...

    @staticmethod
    @abstractmethod
    def curvature(scores: Vector) -> Vector: ...

    def value(self, w: Vector) -> float:
        return self.scale * float(self.loss(self.X @ w, self.y).sum())

    def gradient(self, w: Vector) -> Vector:
        return np.asarray(self.scale * (self.slope(self.X @ w, self.y) @ self.X))

    def hessian(self, w: Vector) -> Matrix:
        weighted = self.X * np.sqrt(self.curvature(self.X @ w))[:, None]
        return np.asarray(self.scale * (weighted.T @ weighted))

    @property
    def smoothness(self) -> float:
        """L = scale · max ℓ″ · λ_max(XᵀX)."""
        gram = self.X.T @ self.X if self.samples >= self.dimension else self.X @ self.X.T
        return self.scale * self.largest_curvature * float(np.linalg.eigvalsh(gram)[-1])

    @property
    def samples(self) -> int:
        return len(self.X)

    @property
    def dimension(self) -> int:
        return int(self.X.shape[1])

    def batch(self, rows: Indices | slice) -> Self:
        part = object.__new__(type(self))  # The data were checked once, for all their batches.
        part.X, part.y = self.X[rows], self.y[rows]
        part.scale = self.scale * len(self.y) / len(part.y)
        return part


class SquaredLoss(LinearModelLoss):
    """scale · ‖Xw − y‖²."""

    largest_curvature = 2.0

    @staticmethod
    def loss(scores: Vector, y: Vector) -> Vector:
        return np.asarray((scores - y) ** 2)

    @staticmethod
    def slope(scores: Vector, y: Vector) -> Vector:
        return np.asarray(2 * (scores - y))

    @staticmethod
    def curvature(scores: Vector) -> Vector:
        return np.full_like(scores, 2.0)


class LogisticLoss(LinearModelLoss):
    """The cross-entropy −scale · Σᵢ [yᵢ ln σ(xᵢᵀw) + (1 − yᵢ) ln σ(−xᵢᵀw)], for y in {0, 1}."""

    largest_curvature = 0.25

    def __init__(self, X: ArrayLike, y: ArrayLike, scale: float | None = None) -> None:
        super().__init__(X, y, scale)
        if (strays := self.y[(self.y != 0) & (self.y != 1)]).size:
            raise InputError(f"y must hold the classes 0 and 1 only, but has {strays[0]:g}")

    @staticmethod
    def loss(scores: Vector, y: Vector) -> Vector:
        return np.asarray(np.logaddexp(0, (1 - 2 * y) * scores))

    @staticmethod
    def slope(scores: Vector, y: Vector) -> Vector:
        sign = 1 - 2 * y  # σ(z) − y, written so that it does not cancel when σ(z) is near 1.
        return np.asarray(sign * sigmoid(sign * scores))

    @staticmethod
    def curvature(scores: Vector) -> Vector:
        small = np.exp(-np.abs(scores))  # σ(z)(1 − σ(z)) is even in z.
        return np.asarray(small / (1 + small) ** 2)
