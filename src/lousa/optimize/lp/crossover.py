"""From a guess at which variables are basic to a basis that can be inverted."""

import numpy as np

from lousa.arrays import Vector
from lousa.optimize.lp.basis import Basis
from lousa.optimize.lp.scaled import Scaled

_WELL_CONDITIONED = 1e9
_SMALLEST_PIVOT = 1e-7


def likeliest_basis(lp: Scaled, freedom: Vector) -> Basis:
    """A basis of variables with much `freedom`, a positive score for each."""
    m, n = lp.A.shape
    order = np.argsort(-freedom, kind="stable")
    basis = Basis(lp, order[:m])
    if basis.growth < _WELL_CONDITIONED:
        return basis
    # Those columns are dependent. Take each in turn where it most enlarges the determinant of
    # the basis, with columns weighted by their freedom.
    tableau = Basis(lp, n + np.arange(m)).tableau()
    for j in order[order < n]:
        column = tableau.column(j)
        sizes = np.abs(column)
        usable = sizes > _SMALLEST_PIVOT * max(1, sizes.max())
        enlargement = usable * sizes * freedom[j] / freedom[tableau.basic]
        if enlargement.max() > 1:
            tableau.exchange(int(enlargement.argmax()), j, column)
    return Basis(lp, tableau.basic)
