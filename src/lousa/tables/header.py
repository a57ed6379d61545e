"""Which of the records at the top of a file name the columns, and where the data begin."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from lousa.errors import InputError
from lousa.tables.grid import Record
from lousa.tables.labels import tidy
from lousa.tables.messages import Says
from lousa.tables.shapes import CURRENCY, DASHES, Shape, filled, is_year, shape
from lousa.text import Message

_UNIT = re.compile(
    rf"[(\[].*[)\]]|(?:{CURRENCY}|%|[°º][CF]?|[kmcµ]?[mglsw][²³23]?|h|ha|t|kwh|h?pa|min|un|units?"
    r"|unid\.?|anos|years|dias|days|meses|months|reais|brl|usd|eur|pp[mb])(?:/\S+)?|-",
    re.IGNORECASE,
)
# Enough rows to tell what a column holds, and few enough to stop short of long notes.
_SAMPLE = 30


@dataclass(frozen=True)
class Header:
    """`names` has "" for an unnamed column, and the data begin at record `data`."""

    names: list[str]
    data: int
    notes: list[Message]


def find_header(records: Sequence[Record], lines: Sequence[int], line: int | None) -> Header:
    """Find the names in `records`, which start on `lines`. A given `line` of 0 means none."""
    width = max(map(len, records), default=0)
    rows = [[cell.strip() for cell in record] + [""] * (width - len(record)) for record in records]
    if not any(map(any, rows)):
        raise InputError(Says.empty())
    if line:
        if line not in lines or not any(rows[lines.index(line)]):
            raise InputError(Says.no_such_header(line=line))
        top = at = lines.index(line)
    else:
        top = at = _first_full_row(rows)
    numeric = _numeric_columns(rows[top + 1 :])
    if line == 0 or (line is None and _is_data(rows[top], rows[top + 1 :], numeric, top > 0)):
        above = rows[top - 1] if top and line is None else [""]
        if not (above[0].startswith("#") and len(filled(above)) == len(filled(rows[top]))):
            return Header([""] * len(records[top]), top, [Says.no_header(line=lines[top])])
        at -= 1  # The names are in a comment, as numpy saves them.
    while line is None and at + 1 < len(rows) and _names_go_on(rows[at:], numeric):
        at += 1
    data = at + 1
    notes = [Says.header_line(line=lines[at])] if any(map(any, rows[:at])) else []
    if data < len(rows) and _is_units(rows[data], numeric):
        notes.append(Says.units_line(line=lines[data]))
        data += 1
    return Header(_qualified(rows[: at + 1])[: len(records[at])], data, notes)


def distinct(names: Sequence[str]) -> tuple[list[str], list[Message]]:
    """Names for unnamed columns, and a count after a name that is taken."""
    result: dict[str, None] = {}
    notes = []
    copies: Counter[str] = Counter()
    for position, given in enumerate(names, 1):
        name = stem = given or f"col{position}"
        while name in result:
            copies[stem] += 1
            name = f"{stem} ({copies[stem] + 1})"
        if name != stem:
            notes.append(Says.renamed(name=stem, new=name))
        result[name] = None
    return list(result), notes


def _first_full_row(rows: Sequence[Record]) -> int:
    """The first row about as full as the data, past any titles and `key: value` lines."""
    counts = [len(filled(row)) for row in rows]
    with_numbers = [
        count
        for count, row in zip(counts[: 2 * _SAMPLE], rows, strict=False)
        if any(shape(cell) is Shape.NUMBER for cell in row)
    ]
    usual = sorted(with_numbers or filter(None, counts))
    least = usual[len(usual) * 3 // 4] // 2 + 1
    full = [i for i, count in enumerate(counts) if count >= least]
    full = [i for i in full if not _is_detail(filled(rows[i]))] or full
    top = full[0]
    for i in full[1:_SAMPLE]:
        # A short block above a blank line is a preamble when a longer one has names of its own.
        if not counts[i - 1] and 2 * full.index(i) < len(full):
            numeric = _numeric_columns(rows[i + 1 :])
            if numeric and all(shape(rows[i][j]) is Shape.TEXT for j in numeric):
                return i if rows[i] != rows[top] and full.index(i) <= 8 else top
    # Over row labels and a single column, the header has just one name.
    lone = top > 0 and counts[top] == 2 and counts[top - 1] == 1 and not rows[top - 1][0]
    return top - 1 if lone and any(shape(cell) is Shape.NUMBER for cell in rows[top]) else top


def _is_detail(cells: list[str]) -> bool:
    is_pair = len(cells) == 2 and cells[0].endswith(":") and not cells[1].endswith(":")
    return is_pair or cells[0].startswith("# ")


def _numeric_columns(below: Sequence[Record]) -> list[int]:
    sample = [row for row in below if any(shape(cell) is Shape.NUMBER for cell in row)][:_SAMPLE]
    tallies = [Counter(map(shape, column)) for column in zip(*sample, strict=True)]
    return [j for j, n in enumerate(tallies) if n[Shape.NUMBER] > n[Shape.TEXT] + n[Shape.DATE]]


def _is_data(row: Record, below: Sequence[Record], numeric: list[int], is_titled: bool) -> bool:
    """A header has words or dates over the numbers, or else years or a scale such as 0, 1, 2, 3."""
    if not numeric:  # With words alone, a name is what does not come again in its column.
        again = sum(any(other[j] == cell for other in below) for j, cell in enumerate(row) if cell)
        return 2 * again > len(filled(row)) and row not in below
    shapes = {shape(row[j]) for j in numeric}
    if Shape.NUMBER not in shapes or shapes & {Shape.TEXT, Shape.DATE}:
        return False
    cells = [row[j] for j in numeric]
    whole = [int(cell) for cell in cells if cell.isdecimal()]
    steps = {b - a for a, b in pairwise(whole)}
    is_rising = len(whole) == len(cells) and min(steps, default=0) > 0
    is_scale = is_rising and (is_titled or (len(cells) > 3 and len(steps) == 1))
    return not (is_scale or _is_years(row, below, numeric))


def _is_years(row: Record, below: Sequence[Record], numeric: list[int]) -> bool:
    numbers = [j for j in numeric if shape(row[j]) is Shape.NUMBER]
    under = [other[j] for other in below[:_SAMPLE] for j in numbers if other[j]]
    return all(is_year(row[j]) for j in numbers) and 2 * sum(map(is_year, under)) < len(under)


def _names_go_on(rows: Sequence[Record], numeric: list[int]) -> bool:
    """Whether the second of `rows` holds the names, and the first only what groups them."""
    upper, lower, *below = rows
    if upper[0] and upper[0] == lower[0] and shape(upper[0]) is Shape.TEXT:
        # A cell merged downwards, as SIDRA exports it, unless there are values beside it.
        return all(is_year(cell) or any(map(str.isalpha, cell)) for cell in filled(lower))
    if _is_units(lower, numeric):
        return False
    shapes = {shape(lower[j]) for j in numeric} - {Shape.BLANK}
    if shapes == {Shape.NUMBER}:
        has_gaps = not all(upper[j] for j in numeric)
        return (has_gaps or not lower[0]) and _is_years(lower, below, numeric)
    if not shapes or not shapes <= {Shape.TEXT, Shape.DATE}:
        return False
    used = [j for j, column in enumerate(zip(*rows[1:_SAMPLE], strict=True)) if any(column)]
    return len({upper[j] for j in used} - {""}) < len(used) - (not upper[0] and len(numeric) < 2)


def _is_units(row: Record, numeric: list[int]) -> bool:
    if any(shape(cell) in (Shape.NUMBER, Shape.DATE) for cell in row):
        return False
    if any(row) and not "".join(row).strip("-–—=_:"):  # No units at all, or a ruled line.
        return not all(row[j] in DASHES for j in numeric)
    words = [row[j] for j in numeric if shape(row[j]) is Shape.TEXT or row[j] == "%"]
    known = sum(_UNIT.fullmatch(word) is not None for word in words)
    return known > 0 and (2 * known >= len(words) or len(filled(row)) == len(words))


def _qualified(rows: Sequence[Record]) -> list[str]:
    """The last row's names. A blank or repeated one takes the group's name from a row above."""
    names = [tidy(cell) for cell in rows[-1]]
    for upper in reversed(rows[-4:-1]):
        if not any(upper[1:]):
            break
        repeated = any(name and count > 1 for name, count in Counter(names).items())
        group = ""
        for j, cell in enumerate(map(tidy, upper)):
            group = cell or group
            if not names[j]:
                names[j] = cell
            elif repeated and group != names[j]:
                names[j] = f"{group} {names[j]}".strip()
    return names
