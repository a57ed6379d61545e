"""The quadratic form, on which descent can be analysed exactly."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Matrix, Vector
from lousa.objectives.penalties import Penalizable
from lousa.validation import as_symmetric, as_vector


class Quadratic(Penalizable):
    """f(w) = ½ wᵀAw − bᵀw for a symmetric A; b is zero by default."""

    def __init__(self, A: ArrayLike, b: ArrayLike | None = None) -> None:
        self.A = as_symmetric(A, "A")
        self.dimension = len(self.A)
        self.b = np.zeros(len(self.A)) if b is None else as_vector(b, "b", size=len(self.A))

    def value(self, w: Vector) -> float:
        return float(w @ (self.A @ w / 2 - self.b))

    def gradient(self, w: Vector) -> Vector:
        return np.asarray(self.A @ w - self.b)

    def hessian(self, w: Vector) -> Matrix:
        return self.A.copy()

    @cached_property
    def smoothness(self) -> float:
        return float(np.abs(np.linalg.eigvalsh(self.A)).max())
