"""Penalties, each a value and a proximal operator, and their sum with a loss."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Array, Indices, Matrix, Vector
from lousa.errors import InputError, ShapeError
from lousa.validation import as_number, as_vector


def soft_threshold(v: Array, threshold: float | Array) -> Array:
    """sign(v) · max(|v| − threshold, 0), entry by entry."""
    return np.asarray(v - np.clip(v, -threshold, threshold))


class _Penalty:
    def __init__(self, strength: float, mask: ArrayLike | None = None) -> None:
        """`mask` is true for the weights that are penalised; by default all of them are."""
        self.strength: float | Vector = as_number(strength, "strength", at_least=0)
        if mask is not None:
            self.strength = self.strength * (as_vector(mask, "mask") != 0)


class L2(_Penalty):
    """λ‖w‖₂², the ridge penalty."""

    def value(self, w: Vector) -> float:
        return float(w @ (self.strength * w))

    def added_gradient(self, gradient: Vector, w: Vector) -> Vector:
        return gradient + 2 * self.strength * w

    def prox(self, v: Vector, step: float) -> Vector:
        """The w that minimises λ‖w‖₂² + ‖w − v‖²/(2·step)."""
        return v / (1 + 2 * step * self.strength)


class L1(_Penalty):
    """λ‖w‖₁, the lasso penalty."""

    def value(self, w: Vector) -> float:
        return float(np.sum(self.strength * np.abs(w)))

    def added_gradient(self, gradient: Vector, w: Vector) -> Vector:
        """The shortest vector in gradient + ∂(λ‖·‖₁)(w), which is zero just at a minimiser."""
        at_kink = soft_threshold(gradient, self.strength)
        return np.where(w == 0, at_kink, gradient + self.strength * np.sign(w))

    def prox(self, v: Vector, step: float) -> Vector:
        """The w that minimises λ‖w‖₁ + ‖w − v‖²/(2·step)."""
        return soft_threshold(v, step * self.strength)


class Penalizable:
    """Lets an objective be written `loss + L2(0.1)`."""

    def __add__(self, penalty: L1 | L2) -> "Penalized":
        return Penalized(self, penalty)


class Penalized(Penalizable):
    """loss(w) + penalty(w). With an L1 penalty, `gradient` is the shortest subgradient."""

    def __init__(self, loss: Any, penalty: L1 | L2) -> None:
        if not isinstance(penalty, L1 | L2):
            raise InputError(f"a penalty is an L1 or an L2, not {penalty!r}")
        if isinstance(loss, Penalized) and not loss.is_smooth:
            raise InputError("the L1 penalty must come last: write loss + L2(..) + L1(..)")
        self.loss, self.penalty = loss, penalty
        self.dimension = getattr(loss, "dimension", None)
        masked = np.shape(penalty.strength)
        if masked and self.dimension not in (None, *masked):
            raise ShapeError(f"mask has {masked[0]} entries, but {self.dimension} are needed")

    @property
    def is_smooth(self) -> bool:
        return isinstance(self.penalty, L2)

    def value(self, w: Vector) -> float:
        return float(self.loss.value(w) + self.penalty.value(w))

    def gradient(self, w: Vector) -> Vector:
        return self.penalty.added_gradient(self.loss.gradient(w), w)

    def hessian(self, w: Vector) -> Matrix:
        return np.asarray(self.loss.hessian(w) + self._curvature() * np.eye(len(w)))

    @property
    def smoothness(self) -> float:
        return float(self.loss.smoothness + np.max(self._curvature()))

    @property
    def samples(self) -> int:
        return int(self.loss.samples)

    def batch(self, rows: Indices | slice) -> "Penalized":
        return Penalized(self.loss.batch(rows), self.penalty)

    def _curvature(self) -> float | Vector:
        if not self.is_smooth:
            raise InputError("an L1 penalty is not smooth: minimise it with ISTA or FISTA")
        return 2 * self.penalty.strength
