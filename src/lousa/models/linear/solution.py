"""What a solver hands to an estimator."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.linalg.design import Wide
from lousa.linalg.frames import Frame
from lousa.linalg.gram import Gram
from lousa.linalg.identification import Identification
from lousa.models.linear.certificate import Orthogonality


class Residuals(NamedTuple):
    """The sums of squares of each target before (`total`) and after the fit, in y's frame."""

    rows: int
    dof: float
    y: Frame
    total: Vector
    rss: Vector
    rounding: float

    @classmethod
    def of(cls, data: Gram | Wide, rss: Vector, proof: Orthogonality) -> "Residuals":
        return cls(data.count, data.weight - proof.rank, data.y, data.yy, rss, proof.rounding)

    @property
    def sd(self) -> Vector:
        dof = self.dof if self.dof > 0 else math.nan
        return np.asarray(np.sqrt(np.maximum(self.rss, 0) / dof) * self.y.unit)


class Solution(NamedTuple):
    """`coef` has a column for each target. The last two fields mean something only with no penalty.

    `identification` may be a call, to be made when the answer is first needed.
    """

    coef: Matrix
    intercept: Vector
    certificate: Orthogonality
    residuals: Residuals
    identification: Identification | Callable[[], Identification] | None
