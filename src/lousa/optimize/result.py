"""What every optimiser returns."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any

from lousa.arrays import Matrix, Vector
from lousa.errors import InputError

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

    @cached_property
    def iterates(self) -> Matrix:
        """Row k is the point at step k."""
        return self._traced().iterates

    @cached_property
    def values(self) -> Vector:
        """Entry k is the value at step k."""
        return self._traced().values

    def _traced(self) -> "Trace":
        if self.trace is None:
            raise InputError("this run kept no trace: run it with trace=True")
        return self.trace
