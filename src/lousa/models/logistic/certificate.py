"""The proof that comes with a logistic fit."""

from dataclasses import dataclass

from lousa.models.logistic.messages import Says
from lousa.text import Language, Message, format_bound

TOLERANCE = 1e-8
MOST_REACH = 0.5
MOST_ERROR = 0.02


@dataclass(frozen=True)
class NewtonDecrement:
    """`decrement` bounds λ = √(gᵀH⁻¹g), and λ²/2 is how far the objective is above its minimum.

    `relative` is λ²/2 over the objective. That reading holds only while the Newton step changes
    no probability by much of itself: `reach` is the largest such change, and below 1 it also
    proves that a minimum exists. `error` is the relative error of H⁻¹.
    """

    decrement: float
    relative: float
    reach: float
    error: float
    tolerance: float = TOLERANCE
    separated: bool = False

    @property
    def holds(self) -> bool:
        return self.failure is None

    @property
    def failure(self) -> Message | None:
        if self.separated:
            return Says.no_minimum()
        if not self.error <= MOST_ERROR:
            return Says.singular()
        if not self.relative <= self.tolerance:
            return Says.unfinished(relative=self.relative)
        return None if self.reach <= MOST_REACH else Says.still_moving()

    def text(self, lang: Language = "en") -> str:
        proof = Says.certificate(
            bound=format_bound(self.decrement), gap=format_bound(self.relative)
        )
        return (self.failure or proof).text(lang)

    def __str__(self) -> str:
        return self.text()
