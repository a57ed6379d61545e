"""`linprog`: choose a method, run it, and report only what its proof backs."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Vector
from lousa.optimize.driver import Point, run
from lousa.optimize.lp.basis import Basis
from lousa.optimize.lp.crossover import likeliest_basis
from lousa.optimize.lp.interior import central_path
from lousa.optimize.lp.programme import Programme
from lousa.optimize.lp.proofs import TOLERANCE, Duals, Farkas, Proof, Ray
from lousa.optimize.lp.scaled import Scaled
from lousa.optimize.lp.simplex import Simplex
from lousa.optimize.result import Result, Status
from lousa.validation import one_of

METHODS = ("auto", "simplex", "interior")
# The simplex method goes on under each tolerance in turn, until its proof is this good.
_TOLERANCES, _GOOD_PROOF = (1e-9, 1e-12, 1e-15, 1e-24, 1e-6), 1e-12


def linprog(
    c: ArrayLike,
    A_ub: ArrayLike | None = None,
    b_ub: ArrayLike | None = None,
    A_eq: ArrayLike | None = None,
    b_eq: ArrayLike | None = None,
    bounds: Any = (0, None),
    *,
    method: str = "auto",
    maximize: bool = False,
    max_steps: int | None = None,
    trace: bool = False,
) -> Result:
    """Minimise cᵀx, or maximise it, subject to A_ub x ≤ b_ub, A_eq x = b_eq and the bounds.

    `bounds` is one (low, high) pair for all variables or a pair for each; None is no bound.

    | status     | x                | value          | certificate |
    | optimal    | a vertex         | cᵀx            | `Duals`     |
    | unbounded  | a feasible point | −∞ (+∞ to max) | `Ray`       |
    | infeasible | NaN              | +∞ (−∞ to max) | `Farkas`    |

    Each certificate has been checked against the arguments. Where none passes, the status is
    stalled or out of steps, and x is only where the run ended.
    """
    lp = Programme.of(c, A_ub, b_ub, A_eq, b_eq, bounds, maximize=maximize)
    if one_of(method, "method", METHODS) == "auto":
        method = "interior" if _suits_interior(lp) else "simplex"
    if max_steps is None:
        max_steps = 1000 + 50 * sum(lp.A.shape)
    solver = _Solver(interior=method == "interior")
    result = run(lp, np.zeros(len(lp.c)), solver, max_steps=max_steps, trace=trace)
    proof, x = solver.proof, solver.x
    if proof is None or not proof.error <= TOLERANCE:
        return result
    if isinstance(proof, Duals):
        value = lp.value(x)
    elif isinstance(proof, Ray):
        value = -lp.sense * np.inf
    else:
        x, value = np.full(len(lp.c), np.nan), lp.sense * np.inf
    return replace(result, x=x, value=value, status=proof.status, certificate=proof)


def _suits_interior(lp: Programme) -> bool:
    return np.count_nonzero(lp.A) > max(2000, lp.A.size / 5)


class _Solver:
    """Interior points if asked for, and then pivots to a proof, as one method for the driver."""

    def __init__(self, *, interior: bool) -> None:
        self.interior = interior
        self.proof: Proof | None = None
        self.x = np.empty(0)

    def iterates(self, f: Programme, w: Vector) -> Iterator[Point]:
        m, n = f.A.shape
        if (f.low > f.high).any():
            self.proof = Farkas.checked(f, np.zeros(m))
            return
        lp = Scaled.of(f)
        best = None
        if self.interior and m:
            for step, point in enumerate(central_path(lp)):
                error = max(point.mu, point.residual * 1e-2)
                if not error < (np.inf if best is None else 1e4 * least) or step > 80:
                    break
                yield Point(f, lp.x_unit * point.z[:n])
                if best is None or error < least:
                    best, least = point, error
                if error < 1e-8:
                    break
        if best is not None and least < 1e-2:
            z = best.z.clip(lp.low, lp.high)
            nearest = np.where(z - lp.low < lp.high - z, lp.low, lp.high)
            simplex = Simplex(
                likeliest_basis(lp, np.sqrt(best.freedom)), np.where(best.freedom < 1, nearest, z)
            )
        else:
            simplex = Simplex(Basis(lp, n + np.arange(m)), lp.origin)
            yield Point(f, lp.x_unit * simplex.z[:n])
        for tolerance in _TOLERANCES:
            for z in simplex.pivots(tolerance):
                yield Point(f, lp.x_unit * z[:n])
            x, proof = _conclusion(f, lp, simplex)
            if self.proof is None or proof.error < self.proof.error:
                self.x, self.proof = x, proof
            if proof.error <= _GOOD_PROOF:
                return


def _conclusion(f: Programme, lp: Scaled, simplex: Simplex) -> tuple[Vector, Proof]:
    """Where the simplex method stands and what it claims, in the user's units and checked."""
    n = len(f.c)
    x = (lp.x_unit * simplex.z[:n]).clip(f.low, f.high) + 0.0
    y = lp.y_unit * simplex.reduced[n:]
    if simplex.violated:
        y -= lp.y_unit * simplex.cost[n:]
    y[: f.inequalities] = np.minimum(y[: f.inequalities], 0)
    if simplex.violated:
        return x, Farkas.checked(f, _normalised(-y))
    if simplex.ray is not None:
        return x, Ray.checked(f, x, _normalised(lp.x_unit * simplex.ray[:n]))
    return x, Duals.checked(f, x, f.sense * y + 0.0)


def _normalised(v: Vector) -> Vector:
    return np.asarray(v / (np.abs(v).max(initial=0) or 1) + 0.0)
