"""Collinearity, stated as equations in the users' column names."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lousa.linalg.identification import Identification
from lousa.text import Language, format_number


@dataclass(frozen=True)
class Dependency:
    """In every row, `column` = Σ factor · term + constant."""

    column: str
    terms: dict[str, float]
    constant: float

    def text(self, lang: Language = "en") -> str:
        parts = [(factor, name) for name, factor in self.terms.items()]
        if self.constant or not parts:
            leads = all(factor < 0 for factor, _ in parts)  # 1 - a - b, but a + b - 1.
            parts.insert(0 if leads else len(parts), (self.constant, ""))
        right = ""
        for factor, name in parts:
            number = format_number(abs(factor), lang)
            term = number if not name else name if number == "1" else f"{number}·{name}"
            if right:
                right += f" - {term}" if factor < 0 else f" + {term}"
            else:
                right = f"-{term}" if factor < 0 else term
        return f"{self.column} = {right}"

    def __str__(self) -> str:
        return self.text()


def dependencies(identification: Identification, names: Sequence[str]) -> tuple[Dependency, ...]:
    basic, dependent = identification.relations[:2]
    factors, constants = identification.equations()
    return tuple(
        Dependency(names[j], {names[basic[i]]: float(c[i]) for i in np.flatnonzero(c)}, constant)
        for j, c, constant in zip(dependent, factors.T, constants.tolist(), strict=True)
    )
