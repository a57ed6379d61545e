"""The method that `linprog` gives the driver: interior points, then pivots, then a proof."""

from collections.abc import Iterator

import numpy as np

from lousa.arrays import Vector
from lousa.optimize.driver import Point
from lousa.optimize.lp.basis import Basis
from lousa.optimize.lp.crossover import crossover
from lousa.optimize.lp.interior import Interior, central_path
from lousa.optimize.lp.programme import Programme
from lousa.optimize.lp.proofs import Duals, Farkas, Proof, Ray
from lousa.optimize.lp.scaled import Scaled
from lousa.optimize.lp.simplex import Simplex

# The simplex method goes on under each tolerance in turn, until its proof is this good.
_TOLERANCES = (1e-9, 1e-12, 1e-15, 1e-24, 1e-6)
_GOOD_PROOF = 1e-12
# Interior points end this near the optimum, or after this many steps that fail to halve the error.
_NEAR, _PATIENCE = 1e-8, 6


class Prover:
    """After a run, `proof` is the best one found, with its error, and `x` is its point.

    Interior points are taken on `guide`, if there is one: the programme itself, or one of the
    same shape and solutions that is better conditioned. Without `vertex`, any optimum will do.
    """

    def __init__(self, guide: Programme | None, *, vertex: bool = True) -> None:
        self.guide, self.vertex = guide, vertex
        self.proof: Proof | None = None
        self.x = np.empty(0)

    def iterates(self, f: Programme, w: Vector) -> Iterator[Point]:
        """The start is the solvers' own choice: `w` gives only the number of variables."""
        if (f.low > f.high).any():
            self.proof = Farkas.checked(f, np.zeros(len(f.b)))
            return
        lp, n = Scaled.of(f), len(w)
        start = None
        if self.guide is not None and len(f.b):
            guide = lp if self.guide is f else Scaled.of(self.guide)
            path = []
            for point in _while_improving(central_path(guide)):
                path.append(point)
                yield Point(f, guide.x_unit * point.z[:n])
            if path:
                near = _nearest(path)
                z = np.concatenate([guide.x_unit / lp.x_unit * near.z[:n], near.z[n:]])
                start = crossover(lp, z, near.freedom)
        for z in self._pivots(f, *(start or (Basis.of_rows(lp), lp.origin))):
            yield Point(f, lp.x_unit * z[:n])

    def _pivots(self, f: Programme, basis: Basis, z: Vector) -> Iterator[Vector]:
        for tolerance in _TOLERANCES:
            simplex = Simplex(basis, z, tolerance)
            if self.proof is None:
                yield simplex.z
            yield from simplex.steps(vertex=self.vertex)
            x, proof = _conclusion(f, simplex)
            if self.proof is None or proof.error < self.proof.error:
                self.x, self.proof = x, proof
            if proof.error <= _GOOD_PROOF:
                return
            basis, z = simplex.basis, simplex.z


def _while_improving(path: Iterator[Interior]) -> Iterator[Interior]:
    least, idle = np.inf, 0
    for point in path:
        if not np.isfinite(point.error):
            return
        yield point
        least, idle = (point.error, 0) if point.error < least / 2 else (least, idle + 1)
        if point.error < _NEAR or idle == _PATIENCE:
            return


def _nearest(path: list[Interior]) -> Interior:
    """The best point, if the path neared an optimum. Where there is none, the path runs off along
    a ray or a Farkas witness, and its last point is the place to pivot from."""
    best = min(path, key=lambda point: point.error)
    return best if best.error < 1e-2 else path[-1]


def _conclusion(f: Programme, simplex: Simplex) -> tuple[Vector, Proof]:
    """Where the simplex method stands and what it claims, in the user's units and checked."""
    lp, phase, n = simplex.lp, simplex.phase, len(f.c)
    x = np.minimum(np.maximum(lp.x_unit * simplex.z[:n], f.low), f.high) + 0.0
    if simplex.ray is not None and phase.feasible:
        return x, Ray.checked(f, x, _normalised(lp.x_unit * simplex.ray[:n]))
    y = lp.y_unit * (simplex.reduced[n:] - phase.cost[n:])
    y[: f.inequalities] = np.minimum(y[: f.inequalities], 0)
    if phase.feasible:
        return x, Duals.checked(f, x, f.sense * y + 0.0)
    return x, Farkas.checked(f, _normalised(-y))


def _normalised(v: Vector) -> Vector:
    return np.asarray(v / (np.abs(v).max(initial=0) or 1) + 0.0)
