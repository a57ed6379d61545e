"""What a cell looks like. The patterns mean the same to Python's `re` and to polars."""

import re
from enum import Enum, auto
from functools import lru_cache

DASHES = ("-", "–", "—")
# Spellings of "no value", in lower case. "None" and "nenhum" are answers, so they are not here.
NO_VALUE = (
    *("...", "..", "…", "?", "na", "n/a", "n.a.", "n/d", "n.d.", "s/d", "nan", "null", "<na>"),
    *("#n/a", "#n/d", "#div/0!", "#value!", "#valor!", "#ref!", "#num!", "#núm!", "#null!"),
    *("#name?", "#nome?", "#nulo!"),
)
# Beside one of these, NA is North America.
WORLD_REGIONS = frozenset({"EMEA", "APAC", "LATAM", "EU", "ANZ"})
# These mean it only among numbers. IBGE writes X for a value withheld.
NO_NUMBER = (*NO_VALUE, "x", ".", "--", "nd", "none", "ignorado", "não informado")

CURRENCY = r"R\$|US\$|U\$|\$|€|£"
# Excel's accounting format writes zero as "R$ -".
LONE_DASH = rf"^(?:(?:{CURRENCY})\s*)?[-–—]$"
_MONTH = (
    r"(?:jan(?:eiro|uary)?|fev(?:ereiro)?|feb(?:ruary)?|mar(?:ço|ch)?|abr(?:il)?|apr(?:il)?"
    r"|maio?|may|jun(?:ho|e)?|jul(?:ho|y)?|ago(?:sto)?|aug(?:ust)?|set(?:embro)?|sep(?:t|tember)?"
    r"|out(?:ubro)?|oct(?:ober)?|nov(?:embro|ember)?|dez(?:embro)?|dec(?:ember)?)\.?"
)
_TIME = r"\d\d?[:h]\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|[+-]\d\d:?\d\d))?"
_BETWEEN = r"(?:[-/ ]| de )"
_DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)"
    r"|\d\d?[-/](?:19|20)\d\d|(?:19|20)\d\d[-/]\d\d?"
    rf"|(?:\d\d?{_BETWEEN})?{_MONTH}{_BETWEEN}(?:\d\d?, )?\d{{2,4}}|\d{{4}}[-/ ]{_MONTH}"
    rf"|\d\d?{_BETWEEN}{_MONTH}"
)
DATE = rf"(?i)^(?:(?:{_DAY})(?:[ T]{_TIME})?|{_TIME}|\d{{4}} utc|\d\d\.\d\d\.\d\d)$"

_NUMBER = re.compile(
    rf"[-+−(]? ?(?:{CURRENCY})?\s*-?[.,]?\d[\d.,\s]*(?:[eE][-+]?\d+)?(?:%|\)|-|\s\S{{1,4}})?"
)
_DATE = re.compile(DATE)
_LONE_DASH = re.compile(LONE_DASH)
_YEAR = re.compile(r"(?:18|19|20|21)\d\d")


class Shape(Enum):
    BLANK = auto()
    ABSENT = auto()
    NUMBER = auto()
    DATE = auto()
    TEXT = auto()


@lru_cache(maxsize=1 << 14)
def shape(cell: str) -> Shape:
    """A loose reading, in any convention, that is enough to tell data from titles and notes."""
    if not cell:
        return Shape.BLANK
    if _LONE_DASH.match(cell) or cell.lower() in NO_VALUE:
        return Shape.ABSENT
    if _DATE.match(cell):
        return Shape.DATE
    return Shape.NUMBER if _NUMBER.fullmatch(cell) else Shape.TEXT


def is_year(cell: str) -> bool:
    return _YEAR.fullmatch(cell) is not None


def filled(record: list[str]) -> list[str]:
    return [cell for cell in record if cell]
