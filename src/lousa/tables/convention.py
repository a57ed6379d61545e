"""One decimal mark for a whole table: proved by its cells where they can, and never guessed."""

import re

import numpy as np

from lousa.arrays import Matrix
from lousa.errors import InputError
from lousa.tables.grid import HEAD_RECORDS, Decimal, Grid
from lousa.tables.messages import Says
from lousa.tables.numbers import read_numbers
from lousa.text import Message

_PORTUGUESE = re.compile(
    r"(?i)[áâãçéêíóôõú]|R\$|\b(d[eao]s?|por|ano|mes|valor|preco|uf|municipio)\b"
)
_ENGLISH = re.compile(r"(?i)\b(date|year|month|of|the|price|value|amount|name|million)\b")


def find_decimal(
    grid: Grid, voters: list[int], usual: Decimal | None
) -> tuple[Decimal, list[Message]]:
    """The mark that most cells of `voters` prove, as 2,5 and 0.125 do and 1.250 does not.

    `usual` is the mark of a file that this one goes with, and settles what the cells leave open.
    """
    if grid.decimal is not None:
        return grid.decimal, []
    whole, grid = grid, grid.columns(voters) if voters else grid
    samples = [grid.rows(np.arange(grid.cells.height) < HEAD_RECORDS)]
    for sample in samples if samples[0] is grid else [*samples, grid]:
        point, comma = _readings(sample)
        for_point = np.count_nonzero(np.isnan(comma) & ~np.isnan(point))
        for_comma = np.count_nonzero(np.isnan(point) & ~np.isnan(comma))
        if for_point != for_comma:
            return "." if for_point > for_comma else ",", []
    by_separator: Decimal = "," if grid.source.separator == ";" else "."
    differ = np.argwhere((point < comma) | (point > comma))
    if for_point or not len(differ):
        return usual or by_separator, []
    column, row = (int(index) for index in differ[0])
    j = grid.spelt()[column]
    cell = grid.cells[row, j]
    where = {"line": int(grid.lines[row]), "column": grid.names[j], "cell": cell}
    decimal = usual or _by_context(whole, cell, grid.columns([j]))
    if decimal is None:
        raise InputError(Says.ambiguous(**where))
    if decimal == "." and "." in cell and grid.source.separator == ",":
        return decimal, []
    value = (point if decimal == "." else comma)[column, row]
    other = "comma" if decimal == "." else "point"
    return decimal, [Says.settled(**where, value=float(value), other=other)]


def looks_grouped(as_decimals: Matrix) -> bool:
    """Whether a column of cells like 1.250 and 980, read as 1.25 and 980, is one of thousands.

    Fixed decimals would leave no bare 980, and free ones would leave no final zero in 1.250.
    """
    thousandths = np.round(as_decimals[np.isfinite(as_decimals)] * 1000)
    is_whole = thousandths % 1000 == 0
    fractions = np.abs(thousandths[~is_whole])
    wholes = np.abs(thousandths[is_whole])
    return bool(len(fractions) and len(wholes) and np.median(wholes) > 10 * np.median(fractions))


def _readings(grid: Grid) -> tuple[Matrix, Matrix]:
    """The values under each mark, with NaN in text columns and for a workbook's own numbers."""
    point, comma = read_numbers(grid, "."), read_numbers(grid, ",")
    is_number = ~(np.isnan(point.values) & np.isnan(comma.values))
    nulls = np.array(grid.cells.null_count().row(0))[grid.spelt()]
    has_digits = grid.stacked().str.contains(r"\w").fill_null(value=False).to_numpy()
    counted = has_digits.reshape(len(nulls), grid.cells.height).sum(axis=1)
    mute = np.broadcast_to((2 * is_number.sum(axis=1) < counted)[:, None], is_number.shape)
    if grid.native is not None:
        mute = mute | grid.native.T
    return np.where(mute, np.nan, point.values), np.where(mute, np.nan, comma.values)


def _by_context(grid: Grid, cell: str, column: Grid) -> Decimal | None:
    """What its `column` and the rest of the file say of a `cell` such as 1.250."""
    mark: Decimal = "." if "." in cell else ","
    other: Decimal = "," if mark == "." else "."
    separator = grid.source.separator
    is_grouped = looks_grouped(read_numbers(column, mark).values)
    if "R$" in cell:
        return ","
    if separator == ";":
        # Semicolons are there because the comma is taken, unless a program was told to use them.
        words = " ".join([*grid.names, *grid.stacked().drop_nulls().unique().head(5000)])
        if _PORTUGUESE.search(words):
            return ","
        if mark == ".":
            return "," if is_grouped else None
        return None if is_grouped or _ENGLISH.search(" ".join(grid.names)) else ","
    if separator == "," and mark == ".":
        return None if is_grouped else "."
    return other if is_grouped else None
