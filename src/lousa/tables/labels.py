"""Names and labels as people type them: the same word in another case, spacing or accent."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence

_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
YES = frozenset({"sim", "s", "yes", "y", "true", "verdadeiro"})
NO = frozenset({"nao", "n", "no", "false", "falso"})


def tidy(text: str) -> str:
    """One line, single spaces, composed accents and nothing that a terminal would act on."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def folded(text: str) -> str:
    """What spellings that differ in case, spacing or a final full stop have in common."""
    text = unicodedata.normalize("NFKC", tidy(text)).casefold()
    return text.removesuffix(".") or text


def bare(text: str) -> str:
    """`folded`, without accents, and with a space for an underscore."""
    letters = unicodedata.normalize("NFD", folded(text)).replace("_", " ")
    return re.sub(r"[\u0300-\u036f]", "", letters)


class Finder:
    """Finds the one choice that a word spells, by the strictest test that finds any."""

    def __init__(self, choices: Sequence[str]) -> None:
        self._choices = choices
        self._indexes: dict[Callable[[str], str], dict[str, int | None]] = {}

    def __call__(self, wanted: str) -> int | None:
        for key in (tidy, folded, bare):
            if key not in self._indexes:
                index = self._indexes[key] = {}
                for i, spelling in enumerate(map(key, self._choices)):
                    index[spelling] = None if spelling in index else i
            if (spelling := key(wanted)) in self._indexes[key]:
                return self._indexes[key][spelling]
        return None


def find(wanted: str, choices: Sequence[str]) -> int | None:
    return Finder(choices)(wanted)


def closest(wanted: str, choices: Sequence[str], most: int = 12) -> list[str]:
    """What to offer in place of a name that was not found."""
    by_key = {bare(choice): choice for choice in choices}
    near = [key for key in by_key if bare(wanted) in key]
    near = near or difflib.get_close_matches(bare(wanted), by_key)
    offered = [by_key[key] for key in near] or list(choices)
    return offered if len(offered) <= most else [*offered[:most], "…"]


def as_answers(labels: Sequence[str]) -> list[bool] | None:
    """Which labels are a yes, if each is a yes or a no. N, S and NO alone may be compass points."""
    if not all(bare(label) in YES | NO for label in labels):
        return None
    words = [bare(label) for label in labels]
    return [word in YES for word in words] if any(len(word) > 2 for word in words) else None


def spellings(labels: Sequence[str]) -> list[list[int]]:
    """Positions in `labels`, grouped by the word they spell.

    "nao" joins "não", but "avó" and "avô" stay apart, and "avo" then joins neither.
    """
    if answers := as_answers(labels):
        return [[i for i, a in enumerate(answers) if a == answer] for answer in set(answers)]
    groups: dict[str, list[int]] = defaultdict(list)
    for i, label in enumerate(labels):
        groups[folded(label)].append(i)
    accented: dict[str, list[str]] = defaultdict(list)
    for key in groups:
        if not key.isascii() and bare(key) != key:
            accented[bare(key)].append(key)
    for plain, keys in accented.items():
        if len(keys) == 1 and plain in groups:
            groups[keys[0]] += groups.pop(plain)
    return list(groups.values())


def natural_order(label: str) -> tuple[list[tuple[int, str]], str]:
    """A sort key that puts 2 before 10, and á beside a."""
    pieces = re.split(r"([0-9]+)", bare(label))
    return [(len(piece) if i % 2 else 0, piece) for i, piece in enumerate(pieces)], label
