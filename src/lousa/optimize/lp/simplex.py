"""The primal simplex method for bounded variables, from any basis.

While a basic variable is outside its bounds, the cost is the sum of such violations (phase one).
A nonbasic variable may start between its bounds, as zero or an interior point leaves it.
"""

from collections.abc import Iterator

import numpy as np

from lousa.arrays import Vector
from lousa.optimize.lp import rules
from lousa.optimize.lp.basis import Basis
from lousa.optimize.lp.crossover import likeliest_basis

_SINGULAR = 1e15
# Beside the largest entry of its column, an entry of a worn tableau is rounding under the first
# of these, and too doubtful to divide by under the second.
_NEGLIGIBLE, _DOUBTFUL = 1e-11, 1e-7
_PIVOTS_BETWEEN_CHECKS = 50
_MOST_DRIFT = 1e-9
_MOST_WALKS = 100


class Simplex:
    """The state of a run. When `pivots` ends, `z`, `violated`, `reduced` and `ray` say why."""

    def __init__(self, basis: Basis, z: Vector) -> None:
        self.lp, self.basis, self.z = basis.lp, basis, z
        self.ray: Vector | None = None

    def pivots(self, tolerance: float) -> Iterator[Vector]:
        """Yield z after each step. A value or a gain within `tolerance` counts as none.

        The tableau gathers rounding as it goes, so its verdict is never the last word: each walk
        is followed by another from the data, until one finds no step to take.
        """
        self.tolerance = tolerance
        self.guard = rules.CycleGuard()
        for _ in range(_MOST_WALKS):
            self._restart()
            moved = False
            for _ in self._walk():
                moved = True
                yield self.z
            if not moved:
                return
            self.basis = self._basis_reached()
        self._restart()

    def _restart(self) -> None:
        self.z = self.basis.point(self.z, self.lp.low, self.lp.high)
        self._find_violations()
        self.reduced, self.ray = self.basis.reduced_costs(self.cost), None

    def _find_violations(self) -> None:
        """Set the cost of the phase, and lift each bound that is broken."""
        lp, z = self.lp, self.z
        over, under = z > lp.high + self.tolerance, z < lp.low - self.tolerance
        violations = np.subtract(over, under, dtype=float)
        self.violated = bool(violations.any())
        self.cost = violations if self.violated else lp.cost
        self.low, self.high = np.where(under, -np.inf, lp.low), np.where(over, np.inf, lp.high)

    def _walk(self) -> Iterator[None]:
        """Pivot until no step is left, or the tableau can no longer be trusted."""
        z, nonbasic = self.z, self.basis.nonbasic
        reduced = self.reduced[nonbasic]
        self.tableau = None
        if not (self._gains(reduced, nonbasic) > self.tolerance).any() and not len(
            self._adrift(nonbasic)
        ):
            return
        tableau = self.tableau = self.basis.tableau()
        basic, nonbasic, edges = tableau.basic, tableau.nonbasic, tableau.squared_edges()
        z.clip(self.low, self.high, out=z)
        steps = 0
        gains = self._gains(reduced, nonbasic)
        adrift = None
        while True:
            j = rules.entering(
                gains, nonbasic, bland=self.guard.bland, weights=edges, tolerance=self.tolerance
            )
            if j is None:
                if adrift is None:
                    adrift = list(self._adrift(nonbasic))
                if not adrift:
                    return
                j = adrift.pop()
                signs = (-1, 1)
            else:
                signs = (-np.sign(reduced[j]),)
            q = nonbasic[j]
            column = tableau.column(j) if steps else self.basis.edge(q)[basic]
            sizes = np.abs(column)
            largest = sizes.max(initial=1)
            if steps:
                column[sizes < _NEGLIGIBLE * largest] = 0
            length, i, stop, sign = min(
                (self._ratio_test(q, sign, column, reduced[j]) for sign in signs),
                key=lambda s: s[0],
            )
            if length == np.inf:
                if len(signs) == 2:
                    continue
                if not steps:
                    self.ray = sign * self.basis.edge(q)
                return
            doubtful = i is not None and sizes[i] < _DOUBTFUL * largest
            if doubtful and steps:
                if self.guard.bland:
                    return
                gains[j] = 0
                continue
            z[basic] += sign * length * column
            z[q] += sign * length
            z[q if i is None else basic[i]] = stop
            np.minimum(np.maximum(z, self.low, out=z), self.high, out=z)
            if i is not None:
                overlaps, edge = tableau.combination(column), 1 + column @ column
                row = tableau.exchange(i, j, column)
                # Goldfarb and Reid (1977): the new edge k is the old one plus row[k] times edge j.
                edges[j] = overlaps[j] = 0
                squares = row * row
                edges = np.maximum(edges + 2 * row * overlaps + edge * squares, 1 + squares)
                gain, reduced[j] = reduced[j], 0
                reduced += gain * row
            self.guard.record(basic, improved=length > self.tolerance or i is None)
            if self.violated:
                self._find_violations()
                reduced = self.cost[nonbasic] + tableau.combination(self.cost[basic])
            gains = self._gains(reduced, nonbasic)
            steps += 1
            yield
            if doubtful or (steps % _PIVOTS_BETWEEN_CHECKS == 0 and self._drift(j) > _MOST_DRIFT):
                return

    def _gains(self, reduced: Vector, nonbasic: Vector) -> Vector:
        """How fast the cost falls as each nonbasic variable moves, if its bounds let it."""
        blocked = np.where(reduced > 0, self.low[nonbasic], self.high[nonbasic]) == self.z[nonbasic]
        return np.where(blocked, 0, np.abs(reduced))

    def _adrift(self, nonbasic: Vector) -> Vector:
        """The nonbasic variables between their bounds, which keep a feasible z off a vertex."""
        between = (self.low < self.z) & (self.z < self.high) & (not self.violated)
        return between[nonbasic].nonzero()[0]

    def _ratio_test(self, q, sign, column, reduced):
        basic, z = self.tableau.basic, self.z
        change = sign * column
        rates = np.abs(column)
        stops = np.where(change > 0, self.high[basic], self.low[basic])
        values = z[basic]
        if self.violated:
            mending = (self.cost[basic] * change < 0).nonzero()[0]
            if len(mending):
                near = np.where(
                    change[mending] > 0, self.lp.low[basic[mending]], self.lp.high[basic[mending]]
                )
                order = np.argsort((near - values[mending]) / change[mending])
                passed = rates[mending[order]].cumsum()
                last = order[
                    min(np.searchsorted(passed, abs(reduced) * (1 - 1e-9)), len(order) - 1)
                ]
                stops[mending[last]] = near[last]
        room = np.abs(stops - values)
        i = rules.leaving(room, rates, basic, bland=self.guard.bland, tolerance=self.tolerance / 10)
        length = np.inf if i is None else room[i] / rates[i]
        own = self.high[q] if sign > 0 else self.low[q]
        if abs(own - z[q]) <= length:
            return abs(own - z[q]), None, own, sign
        return length, i, stops[i], sign

    def _drift(self, j: int) -> float:
        """How far an edge of the tableau is from satisfying s = Ax."""
        edge, n = np.zeros_like(self.z), self.basis.n
        edge[self.tableau.basic], edge[self.tableau.nonbasic[j]] = self.tableau.column(j), 1
        return float(np.abs(self.lp.A @ edge[:n] - edge[n:]).max(initial=0) / np.abs(edge).max())

    def _basis_reached(self) -> Basis:
        basis = Basis(self.lp, self.tableau.basic)
        if basis.growth < _SINGULAR:
            return basis
        freedom = np.full(len(self.z), 1e-6)
        freedom[basis.basic] = 1
        self.z = self.z.clip(self.lp.low, self.lp.high)
        return likeliest_basis(self.lp, freedom)
