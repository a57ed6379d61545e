"""From an interior point, or any guess at which variables are basic, to a basis."""

import numpy as np

from lousa.arrays import Vector
from lousa.optimize.lp.basis import Basis
from lousa.optimize.lp.scaled import Scaled

_WELL_CONDITIONED = 1e12
_RUNAWAY = 1e3
_SMALLEST_PIVOT = 1e-7


def crossover(lp: Scaled, z: Vector, freedom: Vector) -> tuple[Basis, Vector]:
    """A start for the simplex method: variables that are heading for a bound are put on it.

    Those that ran off along a line are brought back, or their rounding would blur every row.
    """
    z = z.clip(lp.low, lp.high)
    nearest = np.where(z - lp.low < lp.high - z, lp.low, lp.high)
    inside = np.where(np.abs(z) < _RUNAWAY, z, lp.origin)
    return likeliest_basis(lp, np.sqrt(freedom)), np.where(freedom < 1, nearest, inside)


def likeliest_basis(lp: Scaled, freedom: Vector) -> Basis:
    """A basis of variables with much `freedom`, a positive score for each."""
    m, n = lp.A.shape
    order = np.argsort(-freedom, kind="stable")
    basis = Basis(lp, order[:m])
    if basis.condition < _WELL_CONDITIONED:
        return basis
    # Those columns are dependent. Give each tight row the variable that most enlarges the
    # determinant of the basis, with columns weighted by their freedom.
    tableau = Basis.of_rows(lp).tableau()
    for i in order[(order >= n) & (freedom[order] < 1)][::-1] - n:
        sizes = np.abs(tableau.row(i))
        usable = sizes > _SMALLEST_PIVOT * sizes.max(initial=1)
        merit = usable * sizes * freedom[tableau.nonbasic]
        if merit[j := int(merit.argmax())] > freedom[n + i]:
            tableau.exchange(i, j, tableau.column(j))
    return Basis(lp, tableau.basic)
