"""A derivation: steps that are data, a result, and the checks that confirm it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from lousa.explain import export, rendering
from lousa.explain.steps import Check, Step
from lousa.text import Language, Message
from lousa.validation import one_of


@dataclass(frozen=True, eq=False, repr=False)
class Derivation:
    """`result` holds fractions and surds, and floats where the steps say ≈.

    `answered` is False when the steps prove that what was asked for does not exist.
    """

    title: Message | None
    steps: list[Step]
    result: Mapping[str, Any]
    checks: list[Check]
    answered: bool = True
    lang: Language = "en"
    names: Mapping[str, str] = field(default_factory=dict)
    decimals: bool = False

    @property
    def ok(self) -> bool:
        return all(check.ok for check in self.checks)

    @property
    def parts(self) -> list[str]:
        return list(dict.fromkeys(step.part for step in self.steps))

    def part(self, *names: str) -> "Derivation":
        """Only the steps of these parts, in their own order, with no title."""
        for name in names:
            one_of(name, "part", self.parts)
        return replace(self, title=None, steps=[step for step in self.steps if step.part in names])

    def text(self, width: int = rendering.TERMINAL_WIDTH) -> str:
        return rendering.as_text(self, width)

    def markdown(self) -> str:
        """With `$` and `$$` mathematics, for Quarto, Jupyter and GitHub."""
        return rendering.as_markdown(self)

    def latex(self, *, document: bool = False) -> str:
        """A fragment that needs amsmath and amssymb, or a whole document."""
        return rendering.as_latex(self, document)

    def to_dict(self) -> dict[str, Any]:
        """Plain data for `json.dumps`: `result` has numbers, and `exact` their exact forms."""
        return export.as_data(self)

    def __str__(self) -> str:
        return self.text()

    __repr__ = __str__

    def _repr_markdown_(self) -> str:
        return self.markdown()
