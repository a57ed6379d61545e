"""The proof that comes with a lasso fit."""

from dataclasses import dataclass

import numpy as np

from lousa.arrays import EPSILON, Vector
from lousa.models.lasso.active_set import NOISE, Iterate
from lousa.models.lasso.messages import Says
from lousa.text import Language, Message, format_bound

TOLERANCE = 1e-9


@dataclass(frozen=True)
class DualityGap:
    """No coefficients have an objective lower than ours by more than `gap`.

    `relative` is the gap over the objective. A correlation is trusted to its rounding only.
    """

    gap: float
    relative: float
    tolerance: float = TOLERANCE

    @property
    def holds(self) -> bool:
        return self.relative <= self.tolerance

    @property
    def failure(self) -> Message | None:
        return None if self.holds else Says.gap_left(relative=self.relative)

    def text(self, lang: Language = "en") -> str:
        return Says.certificate(bound=format_bound(self.relative)).text(lang)

    def __str__(self) -> str:
        return self.text()


def duality_gap(b: Vector, penalties: Vector, at: Iterate, rss: float, unit: float) -> DualityGap:
    """The gap is ½‖r − θ‖² + Σⱼ (λⱼ|wⱼ| − wⱼ aⱼᵀθ), for any θ with every |aⱼᵀθ| ≤ λⱼ.

    `rss` is what no column can explain, and `unit` takes the objective to the users' scale.
    """
    face, w, dual, correlations, _ = at
    surely = np.abs(correlations) - 2 * NOISE
    over = surely > penalties
    shrink = float((penalties[over] / surely[over]).min()) if over.any() else 1.0
    residual, sizes, paid = b - w.dot(face.A), np.abs(w), penalties[face.members]
    apart = residual - shrink * dual
    slack = np.maximum(paid - shrink * np.sign(w) * correlations[face.members] - 2 * NOISE, 0)
    gap = float(apart.dot(apart) / 2 + slack.dot(sizes))
    objective = float((residual.dot(residual) + rss) / 2 + paid.dot(sizes))
    return DualityGap(gap * unit * unit, max(gap / max(objective, EPSILON), EPSILON))
