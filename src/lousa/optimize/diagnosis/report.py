"""The answer of `diagnose`."""

from dataclasses import dataclass, field
from enum import StrEnum

from lousa.optimize.diagnosis.messages import Says
from lousa.text import Language, Message


class Verdict(StrEnum):
    CONVERGED = "converged"
    DIVERGES = "diverges"
    OSCILLATES = "oscillates"
    TOO_SLOW = "too_slow"
    NOISE_BALL = "noise_ball"
    UPHILL = "uphill"
    MOTIONLESS = "motionless"
    WRONG_GRADIENT = "wrong_gradient"
    LEAVES_DOMAIN = "leaves_domain"
    UNDEFINED_START = "undefined_start"
    SADDLE = "saddle"
    MAXIMUM = "maximum"
    PLATEAU = "plateau"
    ROUGH = "rough"
    UNBOUNDED = "unbounded"
    INFEASIBLE = "infeasible"
    UNFINISHED = "unfinished"


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """What happened (`findings`), what to change (`advice`), and the numbers behind them.

    `numbers` holds those of these that could be measured: `step`, `momentum`, `smoothness` (L),
    `least_curvature`, `stable_step`, `condition` (κ), `standardised_condition`, `rate` (the
    factor by which each step multiplies the worst mode), `iterations` (to shrink that mode a
    million times) and `radius` (of a noise ball).
    """

    verdict: Verdict
    findings: tuple[Message, ...]
    advice: tuple[Message, ...] = ()
    numbers: dict[str, float] = field(default_factory=dict)
    lang: Language = "en"

    def text(self, lang: Language | None = None) -> str:
        """One line for each finding, then one for each piece of advice."""
        lines = [*self.findings, *(Says.advice(advice=advice) for advice in self.advice)]
        return "\n".join(line.text(lang or self.lang) for line in lines)

    def to_dict(self, lang: Language | None = None) -> dict[str, object]:
        return {
            "verdict": self.verdict.value,
            "findings": [finding.text(lang or self.lang) for finding in self.findings],
            "advice": [advice.text(lang or self.lang) for advice in self.advice],
            **self.numbers,
        }

    def __repr__(self) -> str:
        return self.text()
