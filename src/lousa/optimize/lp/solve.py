"""`linprog`: choose a method, run it, and report only what its proof backs."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lousa.optimize.driver import run
from lousa.optimize.lp.programme import Programme
from lousa.optimize.lp.proofs import TOLERANCE, Duals, Ray
from lousa.optimize.lp.prover import Prover
from lousa.optimize.result import Result
from lousa.validation import one_of

METHODS = ("auto", "simplex", "interior")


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
    return solve(lp, Prover(lp if method == "interior" else None), max_steps, trace=trace)


def solve(
    lp: Programme, solver: Prover, max_steps: int | None = None, *, trace: bool = False
) -> Result:
    if max_steps is None:
        max_steps = 1000 + 50 * sum(lp.A.shape)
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
