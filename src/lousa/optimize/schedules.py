"""Step sizes αₖ for k = 0, 1, 2, ..., and whether they meet the Robbins–Monro conditions."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, repeat
from typing import Any

from lousa.errors import InputError
from lousa.validation import as_count, as_number


@dataclass(frozen=True)
class Schedule(ABC):
    alpha: float

    def __post_init__(self) -> None:
        as_number(self.alpha, "alpha", above=0)

    @abstractmethod
    def __call__(self, k: int) -> float: ...

    @property
    @abstractmethod
    def decay(self) -> float:
        """The p for which αₖ behaves like k⁻ᵖ; infinite if it falls faster than any power."""

    @property
    def sum_diverges(self) -> bool:
        """Σαₖ = ∞: the steps can cover any distance."""
        return self.decay <= 1

    @property
    def squares_converge(self) -> bool:
        """Σαₖ² < ∞: the noise that they let in has a finite total variance."""
        return self.decay > 0.5

    @property
    def robbins_monro(self) -> bool:
        return self.sum_diverges and self.squares_converge


@dataclass(frozen=True)
class Constant(Schedule):
    """αₖ = α."""

    decay = 0.0

    def __call__(self, k: int) -> float:
        return self.alpha


@dataclass(frozen=True)
class Power(Schedule):
    """αₖ = α / (k + 1)ᵖ."""

    exponent: float

    def __post_init__(self) -> None:
        super().__post_init__()
        as_number(self.exponent, "exponent", at_least=0)

    def __call__(self, k: int) -> float:
        return self.alpha * math.pow(k + 1, -self.exponent)

    @property
    def decay(self) -> float:
        return self.exponent


@dataclass(frozen=True)
class InverseTime(Schedule):
    """αₖ = α / (1 + γk), for a `rate` γ > 0."""

    rate: float
    decay = 1.0

    def __post_init__(self) -> None:
        super().__post_init__()
        as_number(self.rate, "rate", above=0)

    def __call__(self, k: int) -> float:
        return self.alpha / (1 + self.rate * k)


@dataclass(frozen=True)
class Geometric(Schedule):
    """αₖ = α γᵏ, for a `ratio` 0 < γ < 1."""

    ratio: float
    decay = math.inf

    def __post_init__(self) -> None:
        super().__post_init__()
        as_number(self.ratio, "ratio", above=0, below=1)

    def __call__(self, k: int) -> float:
        return self.alpha * self.ratio**k


@dataclass(frozen=True)
class Cosine(Schedule):
    """αₖ = α (1 + cos(πk/T)) / 2 up to T = `steps`, and zero from there on."""

    steps: int
    decay = math.inf

    def __post_init__(self) -> None:
        super().__post_init__()
        as_count(self.steps, "steps")

    def __call__(self, k: int) -> float:
        return self.alpha * (1 + math.cos(math.pi * min(k / self.steps, 1))) / 2


# A fixed step, a schedule, or None for 1/L.
type StepSize = float | Schedule | None


def step_sizes(alpha: StepSize, f: Any) -> Iterator[float]:
    """α₀, α₁, ... for a run on `f`."""
    if isinstance(alpha, Schedule):
        return map(alpha, count())
    return repeat(safe_step(f) if alpha is None else as_number(alpha, "alpha", above=0))


def safe_step(f: Any) -> float:
    """1/L, the step with the best guaranteed decrease on an L-smooth function."""
    smoothness = getattr(f, "smoothness", None)
    if smoothness is None:
        raise InputError("this objective has no smoothness constant L, so give a step alpha")
    return 1 / float(smoothness or 1)  # With L = 0 every step is safe.
