"""The reader's steps in order: cells, margins, the decimal mark, columns."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from lousa.errors import InputError
from lousa.tables.columns import ColumnReader, Dash
from lousa.tables.convention import find_decimal
from lousa.tables.delimited import read_delimited
from lousa.tables.doubts import find_aggregate, find_sentinel
from lousa.tables.grid import Decimal, Grid, require_size
from lousa.tables.labels import Finder
from lousa.tables.margins import only_data
from lousa.tables.messages import SEPARATOR_NAMES, Says, listed
from lousa.tables.table import Column, Table, position
from lousa.text import Message
from lousa.validation import as_count, one_of

# The first bytes of a zip archive (xlsx) and of a compound file (xls).
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read(
    path: str | os.PathLike[str],
    *,
    separator: str | None = None,
    decimal: Decimal | None = None,
    header: int | None = None,
    sheet: str | None = None,
    dash: Dash = "zero",
    missing: Sequence[str] | None = None,
    text: Sequence[str] = (),
    like: Table | None = None,
    strict: bool = True,
) -> Table:
    """Read a CSV, TSV or xlsx file. What is not given is inferred, and stated in `notes`.

    `header` is the line of the column names, or 0 for none. `dash` says what a lone - means among
    numbers, `missing` lists further spellings of "no value", and the columns in `text` are read as
    labels. `like` is a table that this one continues, whose decimal mark and text columns carry
    over. A stray cell in a column of numbers raises `InputError`; without `strict`, that column
    is returned as "mixed", with its `fault`.
    """
    one_of(dash, "dash", ("zero", "missing"))
    one_of(decimal, "decimal", (None, ".", ","))
    if separator is not None and (len(separator.encode()) != 1 or separator in '"\r\n'):
        raise InputError(Says.bad_separator(separator=separator))
    if header is not None:
        as_count(header, "header", at_least=0)
    text = [text] if isinstance(text, str) else text
    missing = [missing] if isinstance(missing, str) else missing
    with naming(path):
        require_size(Path(path).stat().st_size)
        data = Path(path).read_bytes()
        if data.startswith(_WORKBOOK):
            from lousa.tables.workbook import read_workbook  # A CSV file need not load fastexcel.

            grid, above = read_workbook(data, sheet, header)
        else:
            keep_text = text if like is None else None
            grid, above = read_delimited(data, separator, header, decimal, keep_text)
        del data
        grid, below = only_data(grid)
        labelled = {position(name, grid.names) for name in text}
        usual = None
        if like is not None:
            found = map(Finder(grid.names), (c.name for c in like.columns if c.kind == "text"))
            labelled |= {j for j in found if j is not None}
            usual = like.decimal if like.grid.source.separator == grid.source.separator else None
        voters = [j for j in range(len(grid.names)) if j not in labelled]
        mark, settled = (decimal, []) if decimal else find_decimal(grid, voters, usual)
        reader = ColumnReader(grid, mark, dash, missing or (), is_given=decimal is not None)
        columns = reader.read(labelled)
        for column in columns:
            if strict and column.fault is not None:
                raise InputError(column.fault)
    notes = [_storage(grid, mark), *settled, *above, *below, *reader.notes()]
    return _with_doubts(Table(columns, notes, mark, grid), look_for_codes=missing is None)


@contextmanager
def naming(path: str | os.PathLike[str]) -> Iterator[None]:
    """Put the file's name before any complaint about what is in it."""
    try:
        yield
    except InputError as error:
        raise type(error)(Says.in_file(file=Path(path).name, reason=error.args[0])) from None


def _storage(grid: Grid, decimal: Decimal) -> Message:
    source = grid.source
    numbers = Says.comma_style() if decimal == "," else Says.point_style()
    if source.separator is None:
        return Says.workbook(sheet=source.sheet, numbers=numbers)
    name = SEPARATOR_NAMES.get(source.separator)
    separator = name() if name else f"“{source.separator}”"
    return Says.delimited(encoding=source.encoding, separator=separator, numbers=numbers)


def _with_doubts(table: Table, *, look_for_codes: bool) -> Table:
    row = find_aggregate(table.columns, len(table))
    if row is not None:
        line = int(table.lines[row])
        labels = [column for column in table.columns if column.kind in ("text", "date")]
        if row > 0 and labels and all(np.isnan(column.data[row]) for column in labels):
            table = _without_last_row(table, Says.total_rows(lines=[line]))
        else:
            table = replace(table, aggregate=row, notes=[*table.notes, Says.aggregate(line=line)])
    code, names = find_sentinel(table.columns) if look_for_codes else (None, [])
    if code is None:
        return table
    note = Says.sentinel(code=f"{code:g}", columns=listed(names))
    return replace(table, sentinel=code, coded=names, notes=[*table.notes, note])


def _without_last_row(table: Table, note: Message) -> Table:
    columns: list[Column] = [replace(column, data=column.data[:-1]) for column in table.columns]
    grid = table.grid.rows(np.arange(len(table)) < len(table) - 1)
    return replace(table, columns=columns, grid=grid, notes=[*table.notes, note])
