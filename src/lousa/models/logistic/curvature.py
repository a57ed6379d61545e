"""The inverse of the Hessian at one point, whole or class by class."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import DTypeLike

from lousa.arrays import Array, Matrix, Vector
from lousa.linalg.whitening import whiten
from lousa.models.logistic.likelihood import Likelihood
from lousa.models.logistic.softmax import contrasts

_LARGEST_WHOLE = 1000  # Parameters, past which many classes get a block each.
_LARGEST_BY_LU = 64
_TINY = 1e-200  # Stands in for a curvature of zero.
_FLOPS_FOR_FLOAT32 = 1e7
_MOST_FLOAT32_ERROR = 1e-2
_CG_TOLERANCE, _MOST_CG_STEPS = 1e-4, 1000


class Inverse(NamedTuple):
    """Of one matrix or a stack of them. `error` estimates its relative error; 1 is singular."""

    matrix: Array
    error: float

    @classmethod
    def of(cls, H: Array, dtype: DTypeLike = float) -> Self:
        """H is overwritten. A shift of the size of its rounding keeps the inverse definite."""
        size = H.shape[-1]
        diagonal = H.reshape(*H.shape[:-2], size * size)[..., :: size + 1]
        roots = np.sqrt(diagonal + _TINY)[..., None]
        outer = roots * roots.mT
        H /= outer
        diagonal += (shift := float(np.finfo(dtype).eps) * (4 + size**0.5))
        quick = whiten(H) if H.ndim == 2 and size > _LARGEST_BY_LU else None
        inverse = quick.W @ quick.W.T if quick else np.linalg.inv(H)
        error = shift * float(np.abs(inverse.diagonal(0, -2, -1)).max(initial=0))
        inverse /= outer
        return cls(inverse, error)


@dataclass(eq=False)
class Curvature:
    """Of the objective `f`, which may be on a sample of the rows, at `theta`."""

    f: Likelihood
    theta: Vector
    inverse: Inverse

    @classmethod
    def of(cls, f: Likelihood, theta: Vector, exact: bool, gauge: Matrix | None = None) -> Self:
        """Unless `exact`, in float32 where that pays and proves enough.

        `gauge` is added along directions in which f is constant.
        """
        measure = f.class_hessians if is_by_class(f) and not exact else f.hessian
        if not exact and f.rows.shape[0] * f.dimension**2 > _FLOPS_FOR_FLOAT32:
            inverse = Inverse.of(measure(theta, np.float32), np.float32)
            if inverse.error < _MOST_FLOAT32_ERROR:
                return cls(f, theta, inverse)
        return cls(
            f, theta, Inverse.of(measure(theta) if gauge is None else measure(theta) + gauge)
        )

    def precondition(self, gradient: Vector) -> Vector:
        inverse = self.inverse.matrix
        if inverse.ndim == 2:
            return inverse.dot(gradient)  # type: ignore[no-any-return]
        by_class = (inverse @ self.f.by_class(gradient)[..., None])[..., 0]
        return np.asarray(contrasts(self.f.classes).T @ by_class).ravel()

    def solve(self, gradient: Vector) -> Vector:
        """H⁻¹g. Class blocks get there by conjugate gradients, with a pass for each step."""
        direction = self.precondition(gradient)
        if self.inverse.matrix.ndim == 2:
            return direction
        step, residual = np.zeros(len(gradient)), gradient
        size = first = residual @ direction
        for _ in range(_MOST_CG_STEPS):
            if not size > _CG_TOLERANCE * first:
                break
            bent = self.f.hessian_times(self.theta, direction)
            length = size / (direction @ bent)
            step, residual = step + length * direction, residual - length * bent
            turned = self.precondition(residual)
            before, size = size, residual @ turned
            direction = turned + size / before * direction
        return step


def is_by_class(f: Likelihood) -> bool:
    return f.classes > 2 and f.dimension > _LARGEST_WHOLE


def cost_in_passes(f: Likelihood) -> float:
    """Roughly what the curvature of f costs, in gradients."""
    rows, width, scores = f.rows.shape[0], len(f.penalty), f.classes - 1
    blocks, order = (f.classes, width) if is_by_class(f) else (1, f.dimension)
    # Nanoseconds: products, the elementwise work around them, and the overhead of the calls.
    curvature = blocks * (rows * order * (order / 150 + 2) + order**3 / 15) + 5e4
    return curvature / (rows * (width * (0.5 + scores / 20) + 20 * scores) + 1e5)
