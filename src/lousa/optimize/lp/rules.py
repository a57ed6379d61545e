"""The pivot rules of the simplex method, over floats and exact numbers alike.

A rule returns a position in the arrays it is given. `labels` number the variables, in any order
that stays fixed through the run.
"""

import numpy as np

from lousa.arrays import Indices, Vector


def entering(
    gains: Vector, labels: Indices, *, bland: bool, weights: Vector | int = 1, tolerance: float = 0
) -> int | None:
    """The variable to move, given how fast each improves the objective; None at an optimum.

    It is the one that gains most (Dantzig's rule). With the squared lengths of the edges as
    `weights`, that is the steepest edge. Bland's rule takes the lowest label that gains at all.
    """
    improving = (gains > tolerance).nonzero()[0]
    if not len(improving):
        return None
    merit = -labels if bland else gains * gains / weights
    return int(improving[merit[improving].argmax()])


def leaving(
    room: Vector, rates: Vector, labels: Indices, *, bland: bool, tolerance: float = 0
) -> int | None:
    """The basic variable that first uses up its `room`, each at its rate; None if none does.

    A tie goes to the largest rate, the safest pivot, or under Bland's rule to the lowest label.
    All tie that come before any variable is past its bound by `tolerance` (Harris, 1973).
    """
    blocking = (rates > 0).nonzero()[0]
    if not len(blocking):
        return None
    room, speeds = room[blocking], rates[blocking]
    tied = blocking[room / speeds <= ((room + tolerance) / speeds).min()]
    return int(tied[(-labels[tied] if bland else rates[tied]).argmax()])


class CycleGuard:
    """Turns to Bland's rule when a basis comes back, and keeps to it until the objective improves.

    Bland's rule never returns to a basis (Bland, 1977), and nothing does once the objective has
    improved. So the method ends, and the slow rule is used only where a cycle has begun.
    """

    def __init__(self) -> None:
        self.bland = False
        self._visited: set[int] = set()

    def record(self, basis: Indices, *, improved: bool) -> None:
        """Note the basis that a pivot led to, and whether the objective improved on the way."""
        if improved:
            self.bland = False
            self._visited.clear()
        key = hash(np.sort(basis).tobytes())
        self.bland = self.bland or key in self._visited
        self._visited.add(key)
