"""The method that `linprog` gives the driver: interior points, then pivots, then a proof."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from lousa.arrays import Vector
from lousa.objectives import Smooth
from lousa.optimize.driver import Point, run
from lousa.optimize.lp.basis import Basis
from lousa.optimize.lp.crossover import crossover
from lousa.optimize.lp.interior import Interior, central_path
from lousa.optimize.lp.programme import Programme
from lousa.optimize.lp.proofs import TOLERANCE, Duals, Farkas, Proof, Ray
from lousa.optimize.lp.scaled import Scaled
from lousa.optimize.lp.simplex import Simplex
from lousa.optimize.result import Result, Status

# The simplex method goes on under each tolerance in turn, until its proof is this good.
_TOLERANCES = (1e-7, 1e-9, 1e-12, 1e-15, 1e-24)
_GOOD_PROOF = 1e-12
# A proof that already holds is worth this many more steps under each.
_POLISHING_STEPS = 50
# Errors of an interior point: on its way to an optimum, near one, and as near as it can be.
_CONVERGING, _NEAR, _ROUNDING = 1e-2, 1e-8, 1e-16
# Interior points end after this many steps that fail to halve the error.
_PATIENCE = 6


class Prover:
    """Solves one programme, and keeps the best proof that it meets.

    Interior points are taken on `guide`, if there is one: the programme itself, or one of the
    same shape and solutions that is better conditioned. Without `vertex`, any optimum will do.
    """

    def __init__(self, given: Programme, guide: Programme | None, *, vertex: bool = True) -> None:
        self.given, self.guide, self.vertex = given, guide, vertex
        self._x = np.zeros(len(given.c))
        self._proof: Proof | None = None

    def solve(self, max_steps: int | None = None, *, trace: bool = False) -> Result:
        given = self.given
        if max_steps is None:
            max_steps = 1000 + 50 * sum(given.A.shape)
        result = run(given, self._x, self, max_steps=max_steps, trace=trace)
        match self._proof:
            case Duals():
                x, value = self._x, given.value(self._x)
            case Ray():
                x, value = self._x, -given.sense * np.inf
            case Farkas():
                x, value = np.full(len(given.c), np.nan), given.sense * np.inf
            case None:
                exhausted = result.status == Status.OUT_OF_STEPS
                return result if exhausted else replace(result, status=Status.STALLED)
        return replace(result, x=x, value=value, status=self._proof.status, certificate=self._proof)

    def iterates(self, f: Smooth, w: Vector) -> Iterator[Point]:
        """For the driver. The solvers choose their own start, so `w` is not used."""
        return (Point(f, x) for x in self._points())

    def _points(self) -> Iterator[Vector]:
        given, (m, n) = self.given, self.given.A.shape
        if (given.low > given.high).any():
            self._proof = Farkas.checked(given, np.zeros(m))
            return
        lp = Scaled.of(given)
        if self.guide is not None and m:
            guide, path = lp if self.guide is given else Scaled.of(self.guide), []
            for point in _while_improving(central_path(guide), m):
                path.append(point)
                yield guide.x_unit * point.z[:n]
            if path:
                z, freedom, _ = _departure(path)
                z = np.concatenate([guide.x_unit / lp.x_unit * z[:n], z[n:]])
                yield from self._pivots(*crossover(lp, z, freedom))
        if self._proof is None:
            yield from self._pivots(Basis.of_rows(lp), lp.origin)

    def _pivots(self, basis: Basis, z: Vector) -> Iterator[Vector]:
        unit = basis.lp.x_unit
        for attempt, tolerance in enumerate(_TOLERANCES):
            simplex = Simplex(basis, z, tolerance)
            steps = chain([] if attempt else [simplex.z], simplex.steps(vertex=self.vertex))
            for z in islice(steps, _POLISHING_STEPS if self._proof else None):
                yield unit * z[: len(unit)]
            x, proof = _conclusion(self.given, simplex)
            if proof.error <= (self._proof.error if self._proof else TOLERANCE):
                self._x, self._proof = x, proof
            if proof.error <= _GOOD_PROOF:
                return
            basis, z = simplex.basis, simplex.z


def _while_improving(path: Iterator[Interior], rows: int) -> Iterator[Interior]:
    """Stop near the optimum, unless far more variables look basic than a basis holds: costs of
    very different sizes are told apart only later, and each that is left costs a pivot."""
    least, idle = np.inf, 0
    for point in path:
        if not np.isfinite(point.error):
            return
        yield point
        least, idle = (point.error, 0) if point.error < least / 2 else (least, idle + 1)
        decided = point.error < _NEAR and np.count_nonzero(point.freedom > 1) < 2 * rows + 20
        if decided or point.error < _ROUNDING or idle == _PATIENCE:
            return


def _departure(path: list[Interior]) -> Interior:
    """Where to pivot from: the best point, if the path neared an optimum. Otherwise it ran off
    along a ray or a Farkas witness, and its end shows which variables are basic there."""
    best = min(path, key=lambda point: point.error)
    return best if best.error < _CONVERGING else path[-1]


def _conclusion(given: Programme, simplex: Simplex) -> tuple[Vector, Proof]:
    """Where the simplex method stands and what it claims, in the user's units and checked."""
    lp, phase, n = simplex.lp, simplex.phase, len(given.c)
    x = np.minimum(np.maximum(lp.x_unit * simplex.z[:n], given.low), given.high) + 0.0
    if simplex.ray is not None and phase.feasible:
        return x, Ray.checked(given, x, _normalised(lp.x_unit * simplex.ray[:n]))
    y = lp.y_unit * (simplex.reduced[n:] - phase.cost[n:])
    y[: given.inequalities] = np.minimum(y[: given.inequalities], 0)
    if phase.feasible:
        return x, Duals.checked(given, x, given.sense * y + 0.0)
    return x, Farkas.checked(given, _normalised(-y))


def _normalised(v: Vector) -> Vector:
    return np.asarray(v / (np.abs(v).max(initial=0) or 1) + 0.0)
