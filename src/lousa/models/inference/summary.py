"""A table of coefficients with their uncertainty, as data and as text."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from textwrap import shorten
from typing import Any, ClassVar, Literal, NamedTuple

from lousa.errors import InputError
from lousa.models.inference.dependencies import Dependency
from lousa.models.inference.distributions import critical_value, two_sided_tail
from lousa.models.inference.messages import Says
from lousa.text import Language, Message, Phrase, aligned, format_number, say
from lousa.validation import as_number

INTERCEPT = "intercept"
_EQUATIONS_SHOWN, _EQUATION_WIDTH = 20, 300
_LEAST_P_SHOWN = 1e-300


class Coefficient(NamedTuple):
    """A field is None where the data do not give it. `low` and `high` end the interval."""

    estimate: float | None = None
    stderr: float | None = None
    statistic: float | None = None
    p_value: float | None = None
    low: float | None = None
    high: float | None = None


def as_level(level: object) -> float:
    return as_number(level, "level", above=0, below=1)


def coefficient_names(
    given: Iterable[str] | None, default: Sequence[str], intercept: bool
) -> list[str]:
    """The names of the columns, none the same as another or as the intercept's."""
    names = list(default if given is None else map(str, given))
    if len(names) != len(default):
        raise InputError(f"names has {len(names)} entries, but X has {len(default)} columns")
    name, uses = Counter(names + [INTERCEPT] * intercept).most_common(1)[0]
    if uses > 1:
        raise InputError(f"two coefficients would be called {name!r}: pass other `names`")
    return names


def wald_table(
    names: Sequence[str],
    estimates: Iterable[float],
    stderrs: Iterable[float],
    dof: float,
    level: float,
) -> dict[str, Coefficient]:
    """Test each estimate against zero; `dof` is infinite for z. NaN stands for an unknown value."""
    critical = critical_value(as_level(level), dof) if dof > 0 else math.nan

    def row(estimate: float, stderr: float) -> Coefficient:
        if not math.isfinite(estimate):
            return Coefficient()
        statistic = estimate / stderr if stderr > 0 else math.nan
        p_value = two_sided_tail(statistic, dof) if math.isfinite(statistic) else math.nan
        margin = critical * stderr
        fields = estimate, stderr, statistic, p_value, estimate - margin, estimate + margin
        return Coefficient(*(value if math.isfinite(value) else None for value in fields))

    return {
        name: row(float(estimate), float(stderr))
        for name, estimate, stderr in zip(names, estimates, stderrs, strict=True)
    }


@dataclass(frozen=True, repr=False)
class Summary:
    """A subclass adds measures of the fit as fields, and names in `labels` those to show."""

    labels: ClassVar[dict[str, Phrase]] = {}

    title: Message
    coefficients: dict[str, Coefficient]
    statistic: Literal["t", "z"]
    level: float
    dependencies: tuple[Dependency, ...]
    notes: tuple[Message, ...]

    def to_dict(self, lang: Language = "en") -> dict[str, Any]:
        """Ready for `json.dumps`. Only the sentences depend on the language."""
        return {
            "coefficients": {name: row._asdict() for name, row in self.coefficients.items()},
            "statistic": self.statistic,
            "level": self.level,
            **{field: getattr(self, field) for field in self.labels},
            "dependencies": [dependency.text(lang) for dependency in self.dependencies],
            "notes": [note.text(lang) for note in self.notes],
        }

    def text(self, lang: Language = "en") -> str:
        measures = [
            [label().text(lang), _cell(value, lang, p_value=field.endswith("p_value"))]
            for field, label in self.labels.items()
            if (value := getattr(self, field)) is not None
        ]
        paragraphs = [
            [self.title.text(lang)],
            self._table(lang),
            aligned(measures),
            self._equations(lang),
            [note.text(lang) for note in self.notes],
        ]
        return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)

    def __str__(self) -> str:
        return self.text()

    __repr__ = __str__

    def _table(self, lang: Language) -> list[str]:
        interval = Says.low(percent=100 * self.level), Says.high()
        heading = "", Says.estimate(), Says.stderr(), self.statistic, Says.p_value(), *interval
        rows = [[say(title, lang) for title in heading]]
        for name, row in self.coefficients.items():
            cells = (
                _cell(value, lang, 3 if field == "statistic" else 5, field == "p_value")
                for field, value in row._asdict().items()
            )
            rows.append([Says.intercept().text(lang) if name == INTERCEPT else name, *cells])
        return aligned(rows)

    def _equations(self, lang: Language) -> list[str]:
        shown = self.dependencies[:_EQUATIONS_SHOWN]
        lines = [shorten(each.text(lang), _EQUATION_WIDTH, placeholder=" …") for each in shown]
        if hidden := len(self.dependencies) - len(shown):
            lines.append(Says.more_equations(count=hidden).text(lang))
        return [Says.collinear().text(lang), *(f"  {line}" for line in lines)] if lines else []


def _cell(value: object, lang: Language, digits: int = 6, p_value: bool = False) -> str:
    if not isinstance(value, float):
        return "—" if value is None else say(value, lang)
    if p_value and value < _LEAST_P_SHOWN:
        return f"< {format_number(_LEAST_P_SHOWN)}"
    return format_number(value, lang, 2 if p_value else digits)
