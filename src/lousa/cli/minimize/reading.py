"""Reading a start, bounds and constraints as people type them."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lousa.cli.minimize.messages import Says
from lousa.errors import InputError, ShapeError
from lousa.objectives.formula import constant
from lousa.text.reading import read_cells

_NAMED = re.compile(r"([^\W\d][\w\[\]]*)\s*=")
_RELATION = re.compile(r"(<=|>=|==|[<>=≤≥])")
_NEXT_CONSTRAINT = re.compile(r";|(?<!\d),|,(?!\d)")
# The mark between two limits. A space on one side only parts two ranges, as in "0: 1:2".
_RANGE = re.compile(r"\s+:\s+|\s*\.\.\s*")


class Relation(NamedTuple):
    """low ≤ difference ≤ high, where `difference` is the left side minus the right."""

    text: str
    difference: str
    low: float
    high: float


def read_relations(text: str) -> Iterator[Relation]:
    """One constraint, a list such as `x >= 0, y >= 0`, or a chain such as `0 <= x <= 1`."""
    for chain in _NEXT_CONSTRAINT.split(text):
        pieces = _RELATION.split(chain)
        # In "x>=0,1<=y" the comma may part two constraints, or be a decimal mark in a chain.
        is_doubtful = any("," in middle for middle in pieces[2:-2])
        if len(pieces) < 3 or is_doubtful or not all(piece.strip() for piece in pieces):
            raise InputError(Says.bad_constraint(text=text.strip()))
        for left, symbol, right in zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False):
            low = -math.inf if symbol[0] in "<≤" else 0.0
            high = math.inf if symbol[0] in ">≥" else 0.0
            yield Relation(f"{left}{symbol}{right}".strip(), f"({left}) - ({right})", low, high)


def read_start(text: str, variables: Sequence[str]) -> list[float]:
    """`-1.2,1`, `-1,2; 1` or `y=1, x=-1.2`."""
    cells = _by_name(text, variables, "--from")
    if cells is None:
        rows = read_cells(text, "--from", lambda rows, columns: rows * columns == len(variables))
        cells = [cell for row in rows for cell in row]
    if len(cells) != len(variables) or "" in cells:
        count = sum(map(bool, cells))
        raise ShapeError(Says.wrong_count(option="--from", count=count, variables=variables))
    return [constant(cell) for cell in cells]


def read_bounds(text: str, variables: Sequence[str]) -> list[tuple[float, float]]:
    """One `low:high` for all the variables, one for each, or `x=0:1` for some of them."""
    text = _RANGE.sub(":", text.strip())
    if (ranges := _by_name(text, variables, "--bounds")) is not None:
        return [_read_range(limits or ":") for limits in ranges]
    if ":" not in text:
        rows = read_cells(text, "--bounds", lambda rows, columns: columns == 2)
        ranges = [":".join(row) for row in rows]
    elif text.count(":") == 1:
        ranges = [text]
    else:
        ranges = re.split(r"\s*;\s*|,?\s+" if re.search(r"[;\s]", text) else ",", text)
    if len(ranges) not in (1, len(variables)):
        raise ShapeError(
            Says.wrong_count(option="--bounds", count=len(ranges), variables=variables)
        )
    return [_read_range(limits) for limits in ranges] * (len(variables) // len(ranges))


def _read_range(text: str) -> tuple[float, float]:
    words = [word.strip() for word in text.split(":")]
    if len(words) == 2:
        low, high = (
            infinity if word.lstrip("+-−") in ("", "inf", "∞") else constant(word)
            for word, infinity in zip(words, (-math.inf, math.inf), strict=True)
        )
        if low <= high:
            return low, high
    raise InputError(Says.bad_bounds(text=text))


def _by_name(text: str, variables: Sequence[str], option: str) -> list[str] | None:
    """What follows each `name=`, in the order of the variables; None if nothing is named."""
    _, *pieces = _NAMED.split(text)
    if not pieces:
        return None
    given = dict(zip(pieces[::2], pieces[1::2], strict=True))
    if given.keys() - set(variables) or 2 * len(given) < len(pieces):
        raise InputError(Says.wrong_count(option=option, count=pieces[::2], variables=variables))
    return [given.get(name, "").strip(" ,;") for name in variables]
