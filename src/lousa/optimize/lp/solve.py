"""`linprog`, and its choice of method."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lousa.optimize.lp.programme import Programme
from lousa.optimize.lp.prover import Prover
from lousa.optimize.lp.tidy import tidied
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
    So are 1e20 and 1e30, and an entry that is rounding beside its row and its column is zero.

    | status     | x                | value          | certificate |
    | optimal    | a vertex         | cᵀx            | `Duals`     |
    | unbounded  | a feasible point | −∞ (+∞ to max) | `Ray`       |
    | infeasible | NaN              | +∞ (−∞ to max) | `Farkas`    |

    Each certificate has been checked against the arguments. Where none passes, the status is
    stalled or out of steps, and x is only where the run ended.
    """
    lp = tidied(Programme.of(c, A_ub, b_ub, A_eq, b_eq, bounds, maximize=maximize))
    if one_of(method, "method", METHODS) == "auto":
        method = "interior" if _suits_interior(lp) else "simplex"
    return Prover(lp, lp if method == "interior" else None).solve(max_steps, trace=trace)


def _suits_interior(lp: Programme) -> bool:
    """Interior points cost about twenty pivots when small, and gain nothing from zeros."""
    m, n = lp.A.shape
    boxed = np.count_nonzero(np.isfinite(lp.low) & np.isfinite(lp.high))
    likely_pivots = min(m, n) + m / 10 + boxed / 2
    return bool(likely_pivots >= 20 and np.count_nonzero(lp.A) >= m * n / 60)
