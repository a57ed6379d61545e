"""From an interior point, or any guess at which variables are basic, to a basis."""

import numpy as np

from lousa.arrays import Vector
from lousa.optimize.lp.basis import Basis
from lousa.optimize.lp.scaled import Scaled

_WELL_CONDITIONED = 1e12
_SMALLEST_PIVOT = 1e-7


def crossover(lp: Scaled, z: Vector, freedom: Vector) -> tuple[Basis, Vector]:
    """A start for the simplex method: variables that are heading for a bound are put on it."""
    z = z.clip(lp.low, lp.high)
    nearest = np.where(z - lp.low < lp.high - z, lp.low, lp.high)
    return likeliest_basis(lp, np.sqrt(freedom)), np.where(freedom < 1, nearest, z)


def likeliest_basis(lp: Scaled, freedom: Vector) -> Basis:
    """A basis of variables with much `freedom`, a positive score for each."""
    m, n = lp.A.shape
    order = np.argsort(-freedom, kind="stable")
    basis = Basis(lp, order[:m])
    if basis.condition < _WELL_CONDITIONED:
        return basis
    # Those columns are dependent. Take each in turn where it most enlarges the determinant of
    # the basis, with columns weighted by their freedom.
    tableau = Basis.of_rows(lp).tableau()
    for j in order[order < n]:
        column = tableau.column(j)
        sizes = np.abs(column)
        usable = sizes > _SMALLEST_PIVOT * max(1, sizes.max())
        enlargement = usable * sizes * freedom[j] / freedom[tableau.basic]
        if enlargement.max() > 1:
            tableau.exchange(int(enlargement.argmax()), j, column)
    return Basis(lp, tableau.basic)
