"""The proof that comes with a least-squares fit."""

from dataclasses import dataclass

from lousa.models.linear.messages import Says
from lousa.text import Language, Message, format_bound

TOLERANCE = 1e-11  # A result that may be further off is refined.
# Past this, the rounding of the coefficients shows in the predictions.
_MOST_ROUNDING = 1e-4


@dataclass(frozen=True)
class Orthogonality:
    """At the optimum the residual is orthogonal to every column: Xᵀr = αβ.

    `residual` is the largest |xⱼᵀr − αβⱼ| / ‖xⱼ‖, over ‖y‖ + Σ|βⱼ|‖xⱼ‖, with all of them centred.
    `rank` counts the intercept, and `condition` is κ₂ of the scaled system that was solved.
    `rounding` is what holding the coefficients in float64 may cost a prediction, over y's spread.
    """

    residual: float
    tolerance: float
    rank: int
    condition: float
    rounding: float

    @property
    def holds(self) -> bool:
        return self.failure is None

    @property
    def failure(self) -> Message | None:
        if not self.residual <= self.tolerance:
            return Says.not_orthogonal(**vars(self))
        return Says.terms_cancel(**vars(self)) if self.rounding > _MOST_ROUNDING else None

    def text(self, lang: Language = "en") -> str:
        bound = format_bound(self.residual)
        return Says.certificate(bound=bound, rank=self.rank, condition=self.condition).text(lang)

    def __str__(self) -> str:
        return self.text()
