"""The evidence that comes with an answer of `minimize`."""

from dataclasses import dataclass

from lousa.arrays import Vector
from lousa.optimize.local.probes import Kind


@dataclass(frozen=True, eq=False)
class Certificate:
    """`kind` is what f looks like around x, or None if the run ended before that was examined.

    At a solution ∇f + Jᵀ·multipliers + bound_multipliers = 0, where J is the Jacobian of the
    constraints. `kkt_residual` is the largest entry of that sum, and so of ∇f when there are no
    constraints. `violation` is the most by which a constraint is broken.
    """

    kind: Kind | None
    kkt_residual: float
    violation: float = 0.0
    multipliers: Vector | None = None
    bound_multipliers: Vector | None = None
