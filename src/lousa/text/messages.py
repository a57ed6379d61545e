"""A message is a phrase with values. It becomes a string only when a language is chosen.

A package lists its phrases as attributes of a class, which gives each its key:

    class Says:
        too_long = Phrase("Step {alpha:.3g} is too long.", "O passo {alpha:.3g} é longo demais.")

    Says.too_long(alpha=0.5).text("pt")
"""

import numbers
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from string import Formatter

from lousa.text.numbers import Language, format_number, localize


class Phrase:
    """One sentence in both languages, with `str.format` fields for its values."""

    def __init__(self, en: str, pt: str) -> None:
        self.templates: dict[Language, str] = {"en": en, "pt": pt}
        self.key = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.key = name

    def __call__(self, **values: object) -> "Message":
        return Message(self, values)


@dataclass(frozen=True)
class Message:
    phrase: Phrase
    values: Mapping[str, object]

    @property
    def key(self) -> str:
        return self.phrase.key

    def render(
        self, lang: Language, show: Callable[[object, str], str], words: Callable[[str], str] = str
    ) -> str:
        """Fill the phrase: `show(value, spec)` writes a value, and `words` the text between."""
        return "".join(
            words(literal) + ("" if field is None else show(self.values[field], spec or ""))
            for literal, field, spec, _ in Formatter().parse(self.phrase.templates[lang])
        )

    def text(self, lang: Language = "en") -> str:
        return self.render(lang, lambda value, spec: say(value, lang, spec))

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"Message({self.text()!r})"


def say(value: object, lang: Language = "en", spec: str = "") -> str:
    """A message, a number, or a list of them, as plain text."""
    if isinstance(value, Message):
        return value.text(lang)
    if isinstance(value, list | tuple):
        # A comma between items would read as a decimal mark.
        decimals = lang == "pt" and any(isinstance(item, float) for item in value)
        return ("; " if decimals else ", ").join(say(item, lang, spec) for item in value)
    if isinstance(value, numbers.Real) and spec:
        return localize(format(value, spec), lang)
    if isinstance(value, float):
        return format_number(value, lang)
    return format(value, spec)
