"""Words and numbers for people, in English and Portuguese."""

from lousa.text.layout import aligned
from lousa.text.messages import Message, Phrase, say
from lousa.text.numbers import LANGUAGES, Language, format_bound, format_number, localize

__all__ = [
    "LANGUAGES",
    "Language",
    "Message",
    "Phrase",
    "aligned",
    "format_bound",
    "format_number",
    "localize",
    "say",
]
