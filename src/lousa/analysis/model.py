"""What every kind of model is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Protocol

from lousa.arrays import Array, Indices, Matrix, Vector
from lousa.models.inference import Summary
from lousa.text import Language, Message

if TYPE_CHECKING:
    from lousa.models.logistic import Separation

LEVEL = 0.95

# Rows, and what is to be said of each of them.
type Finding = tuple[Indices, Message]


@dataclass(frozen=True, eq=False)
class Problem:
    """`y` holds numbers, or positions in `classes`. `terms` names the columns of X."""

    X: Matrix
    y: Vector
    terms: list[str]
    is_indicator: Array
    classes: list[str]
    progress: bool


class Forecast(NamedTuple):
    """`value` holds a number or a row of probabilities, and NaN where the data do not give one."""

    value: Array
    low: Vector | None = None
    high: Vector | None = None
    stderr: Vector | None = None
    remark: Finding | None = None


class Tuning(NamedTuple):
    """The held-out loss for each candidate value of `name`, and the value that was chosen."""

    name: str
    values: Vector
    losses: Vector
    chosen: float


class Shrunken(NamedTuple):
    """Penalised estimates, which have no standard errors: intercept first, a column to a class."""

    estimates: Matrix
    per_deviation: Vector


class Certificate(Protocol):
    @property
    def holds(self) -> bool: ...

    def text(self, lang: Language = ...) -> str: ...


@dataclass(frozen=True, eq=False)
class Model:
    """`training` and `held_out` predict each row with and without having seen it, or are NaN."""

    name: str
    title: Message
    coefficients: Summary | Shrunken | None
    certificate: Certificate
    forecast: Callable[[Matrix], Forecast]
    training: Array
    held_out: Array
    validation: Message
    tuning: Tuning | None = None
    leverage: Vector | None = None
    notes: list[Message] = field(default_factory=list)
    separation: "Separation | None" = None

    @property
    def is_proved(self) -> bool:
        """Under separation there is no optimum to certify, and its direction is the proof."""
        return self.certificate.holds or (self.tuning is None and self.separation is not None)
