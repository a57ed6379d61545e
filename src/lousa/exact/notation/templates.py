"""A formula's template, set once: boxes for its fixed parts, and the fields between them."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from lousa.exact.notation.boxes import FACTOR, NEVER, RELATION, STATEMENT, SUM, Box
from lousa.exact.notation.medium import Medium

type Names = tuple[tuple[str, str], ...]

_TOKEN = re.compile(
    r"(?P<field>[_^]?\{[^{}]*\})|(?P<script>[_^](?:[a-z]+|\d+|.))"
    r"|(?P<statement>; )|(?P<relation> [=≈≠≤≥<>⇒∈∉∼] )|(?P<sum> [+−⊕] )|(?P<times> · )"
    r"|(?P<word>det|rank|tr|max|min|diag|dim|Col|Nul|row)"
    r"|(?P<letter>(?![ᵀ²³¹])[^\W\d_][\u0302-\u0304]?)|(?P<other>⁻¹|\d+| [→←↔±] |  |.)",
    re.DOTALL,
)
_JOINTS = {"statement": STATEMENT, "relation": RELATION, "sum": SUM, "times": FACTOR}
_WORDS = {"en": {"row": "R"}, "pt": {"row": "L", "rank": "posto"}}


class Field(NamedTuple):
    """`mark` is _ or ^ for a field that is lowered or raised."""

    name: str
    spec: str
    mark: str


@lru_cache(maxsize=4096)
def compiled(template: str, medium: Medium, names: Names) -> list[Box | Field]:
    renamed = {_decomposed(old): _decomposed(new) for old, new in names}
    items: list[Box | Field] = []
    for match in _TOKEN.finditer(_decomposed(template)):
        kind, token = str(match.lastgroup), match[0]
        if kind == "field":
            mark, _, inside = token[:-1].partition("{")
            name, _, spec = inside.partition(":")
            items.append(Field(name, spec, mark))
        elif kind in _JOINTS:
            items.append(medium.symbols(token).breaking(_JOINTS[kind], token.strip()))
        else:
            box = (
                _letter(token, medium, renamed) if kind == "letter" else _fixed(kind, token, medium)
            )
            if items and isinstance(last := items[-1], Box) and last.joint == NEVER:
                items[-1] = medium.join([last, box])
            else:
                items.append(box)
    return items


def _fixed(kind: str, token: str, medium: Medium) -> Box:
    if kind == "script":
        return medium.script(token[0], _word(token[1:], medium))
    if kind == "word":
        return _word(_WORDS[medium.lang].get(token, token), medium)
    return medium.symbols(token)


def _word(text: str, medium: Medium) -> Box:
    return medium.operator(text) if len(text) > 1 and text.isalpha() else medium.symbols(text)


def _letter(token: str, medium: Medium, renamed: dict[str, str]) -> Box:
    name = renamed.get(token)
    if name is None:
        name = renamed.get(token[0], token[0])
        name = name[0] + token[1:] + name[1:]
    base, _, index = name.partition("_")
    box = medium.symbols(base)
    return medium.join([box, medium.script("_", _word(index, medium))]) if index else box


def _decomposed(text: str) -> str:
    """ŷ as y and a hat, so that renaming y keeps the hat. Signs such as ≠ stay whole."""
    return "".join(unicodedata.normalize("NFD", c) if c.isalpha() else c for c in text)
