"""The primal simplex method for bounded variables, from any basis and any point."""

from collections.abc import Iterator

import numpy as np

from lousa.arrays import Vector
from lousa.optimize.lp.basis import Basis
from lousa.optimize.lp.crossover import likeliest_basis
from lousa.optimize.lp.phase import Phase
from lousa.optimize.lp.rules import CycleGuard
from lousa.optimize.lp.walk import Walk

_SINGULAR = 1e14
_MOST_WALKS = 100


class Simplex:
    """A run in which a violation or a gain within `tolerance` counts as none.

    When it ends, `phase` says whether `z` is feasible, `reduced` holds the reduced costs of that
    phase, and `ray` is an edge that improves without end, if there is one.
    """

    def __init__(self, basis: Basis, z: Vector, tolerance: float) -> None:
        self.lp, self.tolerance = basis.lp, tolerance
        self.ray: Vector | None = None
        self._restart(basis, z)

    def steps(self, *, vertex: bool) -> Iterator[Vector]:
        """Yield z after each step, to an optimum and then, if asked, on to a vertex.

        A tableau gathers rounding as it goes, so its verdict is never the last word: each walk
        is followed by another from the data, until one finds no step to take.
        """
        guard, starts = CycleGuard(), set()
        for _ in range(_MOST_WALKS):
            z, nonbasic = self.z, self.basis.nonbasic
            gains = self.phase.gains(z, nonbasic, self.reduced[nonbasic])
            unfinished = vertex and len(self.phase.adrift(z, nonbasic))
            if gains.max() <= self.tolerance and not unfinished:
                return
            if (start := nonbasic.tobytes() + z.tobytes()) in starts:
                return  # Rounding undid the walks since then.
            starts.add(start)
            walk = Walk(self.basis, z, self.phase, self.reduced, guard)
            yield from walk.steps(vertex=vertex)
            if not walk.count:
                self.ray = walk.ray
                return
            self._restart(Basis(self.lp, walk.basic), walk.z)

    def _restart(self, basis: Basis, z: Vector) -> None:
        lp = self.lp
        if not basis.condition < _SINGULAR:  # A pivot was rounding after all.
            freedom = np.full(len(z), 1e-6)
            freedom[basis.basic] = 1
            basis, z = likeliest_basis(lp, freedom), z.clip(lp.low, lp.high)
        self.basis, self.z = basis, basis.point(z, lp.low, lp.high)
        self.phase = Phase(lp, self.z, self.tolerance)
        self.reduced = basis.reduced_costs(self.phase.cost)
