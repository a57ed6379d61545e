"""How a table was read, for a person and for a program."""

import textwrap
from collections.abc import Iterable

import numpy as np

from lousa.tables.labels import tidy
from lousa.tables.messages import KIND_NAMES, Says
from lousa.tables.table import Column, Table
from lousa.text import Language, aligned, format_number, say

LINE_WIDTH = 100


def as_json(table: Table, lang: Language) -> dict[str, object]:
    columns = [
        {"name": column.name, "kind": column.kind, "missing": column.missing, "sum": column.sum}
        for column in table.columns
    ]
    return {"rows": len(table), "columns": columns, "notes": [n.text(lang) for n in table.notes]}


def as_lines(table: Table, lang: Language) -> list[str]:
    rows = [Says.headings().text(lang).split("|")]
    for column in table.columns:
        total = "" if column.sum is None else format_number(column.sum, lang, 15)
        kind = KIND_NAMES[column.kind]().text(lang)
        rows.append([column.name, kind, str(column.missing), total, _contents(column, lang)])
    return [*summary_lines(table, lang), "", *aligned(rows, "<<>><")]


def summary_lines(table: Table, lang: Language) -> list[str]:
    size = Says.size(rows=len(table), columns=len(table.columns))
    return [size.text(lang), *bullets(table.notes, lang)]


def bullets(notes: Iterable[object], lang: Language) -> list[str]:
    return [line for note in notes for line in wrapped(say(note, lang), "  - ")]


def wrapped(text: str, lead: str = "") -> list[str]:
    return textwrap.wrap(
        text,
        LINE_WIDTH,
        initial_indent=lead,
        subsequent_indent=" " * len(lead),
        break_long_words=False,
        break_on_hyphens=False,
    )


def _contents(column: Column, lang: Language) -> str:
    if column.kind == "number" and column.missing < len(column.data):
        low, high = (format_number(f(column.data), lang, 9) for f in (np.nanmin, np.nanmax))
        return Says.span(low=low, high=high).text(lang)
    if column.kind == "date":
        return Says.span(low=tidy(column.labels[0]), high=tidy(column.labels[-1])).text(lang)
    if column.kind == "text":
        shown = tidy(", ".join(column.labels[:20]))
        return f"{len(column.labels)}: {shown if len(shown) <= 44 else shown[:43] + '…'}"
    return ""
