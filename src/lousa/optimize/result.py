"""What every optimiser returns."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from lousa.arrays import Vector

if TYPE_CHECKING:
    from lousa.optimize.driver import Trace


class Status(StrEnum):
    """Why a run ended. Each member equals its own name in lower case."""

    CONVERGED = "converged"
    OPTIMAL = "optimal"
    SADDLE = "saddle"
    UNBOUNDED = "unbounded"
    INFEASIBLE = "infeasible"
    UNDEFINED_START = "undefined_start"
    DIVERGED = "diverged"
    STALLED = "stalled"
    OUT_OF_STEPS = "out_of_steps"
    INTERRUPTED = "interrupted"


@dataclass(frozen=True, eq=False)
class Result:
    """Where a run ended and why. `certificate` holds the evidence, where there is some."""

    x: Vector
    value: float
    status: Status
    steps: int
    evaluations: int
    certificate: Any = None
    trace: "Trace | None" = field(default=None, repr=False)

    @property
    def converged(self) -> bool:
        return self.status in (Status.CONVERGED, Status.OPTIMAL)
