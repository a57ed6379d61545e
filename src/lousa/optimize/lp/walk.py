"""Pivots on one tableau, along steepest edges, for as long as its numbers can be trusted."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lousa.arrays import Vector
from lousa.optimize.lp import rules
from lousa.optimize.lp.basis import Basis
from lousa.optimize.lp.phase import Phase
from lousa.optimize.lp.scaled import FAR

# Beside the largest entry of its column, an entry of the tableau is rounding under the first of
# these, and too doubtful to divide by under the second.
_NEGLIGIBLE, _DOUBTFUL = 1e-11, 1e-7
_CANDIDATES = 10
_PIVOTS_BETWEEN_CHECKS = 50
_MOST_DRIFT = 1e-9


class Step(NamedTuple):
    """Nonbasic j moves by sign·length, until basic i (or j itself, if None) reaches `stop`."""

    length: float
    sign: int
    j: int
    i: int | None
    stop: float
    column: Vector
    doubtful: bool


class Walk:
    """Steps from one basis. `reduced` and `edges` hold the reduced costs and the squared lengths
    of the nonbasic variables' edges. `ray` is set if the very first edge improves without end."""

    def __init__(
        self, basis: Basis, z: Vector, phase: Phase, reduced: Vector, guard: rules.CycleGuard
    ) -> None:
        self.start, self.phase, self.guard = basis, phase, guard
        self.z = np.minimum(np.maximum(z, phase.low), phase.high)
        self.tableau = basis.tableau()
        self.basic, self.nonbasic = self.tableau.basic, self.tableau.nonbasic
        self.reduced, self.edges = reduced[self.nonbasic], self.tableau.squared_edges()
        self.count = 0
        self.ray: Vector | None = None

    def steps(self, *, vertex: bool) -> Iterator[Vector]:
        while step := self._improving_step():
            if step.length == np.inf:
                if not self.count:
                    self.ray = step.sign * self.start.edge(self.nonbasic[step.j])
                return
            yield self._take(step)
            if step.doubtful or self._has_drifted(step.j):
                return
        if vertex:
            yield from self._to_vertex()

    def _to_vertex(self) -> Iterator[Vector]:
        """Move each variable that is adrift the shorter way, until it or another meets a bound."""
        for j in self.phase.adrift(self.z, self.nonbasic):
            step = min(self._step(j, 1), self._step(j, -1), key=lambda step: step.length)
            if step.length < FAR and not step.doubtful:
                yield self._take(step)

    def _improving_step(self) -> Step | None:
        """The best step with a sound pivot. A doubtful one is a last resort, on fresh numbers."""
        gains = self.phase.gains(self.z, self.nonbasic, self.reduced)
        bland, tolerance, fallback = self.guard.bland, self.phase.tolerance, None
        for _ in range(1 if bland else _CANDIDATES):
            j = rules.entering(
                gains, self.nonbasic, bland=bland, weights=self.edges, tolerance=tolerance
            )
            if j is None:
                break
            step = self._step(j, -1 if self.reduced[j] > 0 else 1)
            if not step.doubtful:
                return step
            fallback, gains[j] = fallback or step, 0
        return None if self.count else fallback

    def _step(self, j: int, sign: int) -> Step:
        """The ratio test."""
        basic, phase, variable = self.basic, self.phase, self.nonbasic[j]
        column = self.tableau.column(j) if self.count else self.start.edge(variable)[basic]
        rates = np.abs(column)
        largest = rates.max(initial=1)
        if self.count:
            negligible = rates < _NEGLIGIBLE * largest
            column[negligible] = rates[negligible] = 0
        values, change = self.z[basic], sign * column
        stops = phase.stops(values, basic, change, abs(self.reduced[j]))
        room = np.abs(stops - values)
        slack = 0 if self.guard.bland else phase.tolerance / 2
        i = rules.leaving(room, rates, basic, bland=self.guard.bland, tolerance=slack)
        own_stop = phase.high[variable] if sign > 0 else phase.low[variable]
        own_room = abs(own_stop - self.z[variable])
        if i is None or own_room <= room[i] / rates[i]:
            return Step(own_room, sign, j, None, own_stop, column, doubtful=False)
        doubtful = rates[i] < _DOUBTFUL * largest
        return Step(room[i] / rates[i], sign, j, i, stops[i], column, doubtful)

    def _take(self, step: Step) -> Vector:
        length, sign, j, i, stop, column, _ = step
        z, phase = self.z, self.phase
        z[self.basic] += sign * length * column
        z[self.nonbasic[j]] += sign * length
        if i is not None:
            self._pivot(i, j, column)
        z[self.nonbasic[j]] = stop
        # What the ratio test let past a bound is forgiven here, and found again at a restart.
        np.minimum(np.maximum(z, phase.low, out=z), phase.high, out=z)
        self.guard.record(self.basic, improved=i is None or length > phase.tolerance)
        if not phase.feasible:
            self.phase = Phase(phase.lp, z, phase.tolerance)
            change = self.phase.cost - phase.cost
            self.reduced += change[self.nonbasic] + self.tableau.combination(change[self.basic])
        self.count += 1
        return z

    def _pivot(self, i: int, j: int, column: Vector) -> None:
        """Each new edge k is the old one plus row[k] times edge j (Goldfarb and Reid, 1977)."""
        overlaps = self.tableau.combination(column)
        edge, reduced = 1 + column @ column, self.reduced[j]
        self.edges[j] = overlaps[j] = self.reduced[j] = 0
        row = self.tableau.exchange(i, j, column)
        self.edges = np.maximum(self.edges + row * (2 * overlaps + edge * row), 1 + row * row)
        self.reduced += reduced * row

    def _has_drifted(self, j: int) -> bool:
        """Now and then, whether an edge of the tableau has stopped satisfying s = Ax."""
        if self.count % _PIVOTS_BETWEEN_CHECKS:
            return False
        edge, n = np.zeros_like(self.z), self.start.n
        edge[self.basic], edge[self.nonbasic[j]] = self.tableau.column(j), 1
        miss = np.abs(self.start.lp.A @ edge[:n] - edge[n:]).max(initial=0)
        return not miss <= _MOST_DRIFT * np.abs(edge).max()
