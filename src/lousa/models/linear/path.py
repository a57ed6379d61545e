"""Ridge solutions for many penalties, from one eigendecomposition.

With W Wᵀ = (G + α₀I)⁻¹ and α₀ WᵀW = E diag(μ) Eᵀ, the basis B = W E gives
(G + αI)⁻¹ = B diag(1 / (1 + (α/α₀ − 1) μ)) Bᵀ. Each μ lies in [0, 1], so the columns' units cost
no digits, as they would in the eigenvalues of G itself.
"""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from lousa.arrays import Array, Indices, Matrix, Vector
from lousa.linalg.design import Design

_WIDEST_RATIO = 1e7  # α/α₀ multiplies the rounding of μ.


def nearby(alphas: Vector) -> Iterator[Indices]:
    """The positions of the alphas, ascending, in groups that one decomposition can serve."""
    order = alphas.argsort(kind="stable")
    while len(order):
        count = np.count_nonzero(alphas[order] / _WIDEST_RATIO <= alphas[order[0]])
        yield order[:count]
        order = order[count:]


class Pencil(NamedTuple):
    """For target t and alpha a, β = B · `coordinates`[:, t, a], in the units of Z and T."""

    B: Matrix
    shrinkage: Matrix
    coordinates: Array
    error: float

    @classmethod
    def of(cls, design: Design, alphas: Vector) -> Self:
        """The first alpha is the least."""
        factor = design.factor(float(alphas[0]))
        W = factor.W / factor.scale[:, None]
        penalty = W * (alphas[0] ** 0.5 / design.summary.x.unit)[:, None]
        mu, E = np.linalg.eigh(penalty.T @ penalty)
        shrinkage = 1 / (1 + (alphas / alphas[0] - 1) * mu[:, None])
        return cls(
            W @ E,
            shrinkage,
            (E.T @ factor.coordinates)[:, :, None] * shrinkage[:, None],
            factor.error,
        )


def path(design: Design, alphas: Vector) -> tuple[Array, Matrix]:
    """Coefficients by (target, column, alpha), and intercepts by (target, alpha)."""
    x, y = design.summary.x, design.summary.y
    coefs = np.empty((len(y.unit), len(x.unit), len(alphas)))
    for group in nearby(alphas):
        B, _, coordinates, _ = Pencil.of(design, alphas[group])
        coefs[:, :, group] = B @ coordinates.swapaxes(0, 1)
    coefs *= (y.unit[:, None] / x.unit)[:, :, None]
    return coefs, y.mean[:, None] - x.mean @ coefs
