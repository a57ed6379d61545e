"""The users' data as the unit columns that the active-set method takes, and its answers back."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from lousa.arrays import Indices, Vector
from lousa.models.lasso.certificate import DualityGap


class Fit(NamedTuple):
    """`coef` holds the coefficients of the columns in `support`."""

    support: Indices
    coef: Vector
    intercept: float
    certificate: DualityGap
    rounds: int


class Problem(ABC):
    """‖y − Xw − c‖² / 2n + α‖w‖₁, for one target."""

    @property
    @abstractmethod
    def largest_alpha(self) -> float:
        """The least α at which every coefficient is zero."""

    @abstractmethod
    def path(self, alphas: Vector) -> list[Fit]:
        """A fit for each α, in decreasing order, each starting from the one before."""


def penalties(alpha: float, y_spread: float, spreads: Vector) -> Vector:
    """λ for columns of the given root mean squares. None can enter past 1, so 2 is infinity."""
    with np.errstate(over="ignore"):
        return np.asarray(np.minimum(alpha / y_spread / spreads, 2))
