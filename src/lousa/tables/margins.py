"""What lies among and around the data without being data: blank rows, totals and notes."""

import re
from dataclasses import replace

import numpy as np
import polars as pl

from lousa.arrays import Array
from lousa.errors import InputError
from lousa.tables.grid import Grid
from lousa.tables.header import distinct
from lousa.tables.labels import tidy
from lousa.tables.messages import Says, listed
from lousa.tables.numbers import read_numbers
from lousa.tables.shapes import Shape, filled, shape
from lousa.text import Message

_SOURCE = r"(?i)^(?:fontes?|sources?)\s*(?::|$|\(|- )"
_NOTE = re.compile(
    r"(?i)(?:notas?|notes?|legenda|obs|observaç\w+)\s*(?:[:.]|$)|[*#`&]|\(\d+\) |.*:$"
    r"|(?:gerado|exportado|emitido|atualizado|generated|exported|updated) "
)
_TOTAL = r"(?i)^(?:(?:sub-?|grand )?tota(?:l|is|ls)(?: gera(?:l|is)| d[eoa]s? .*)?|soma|sum) ?:?$"
_AVERAGE = re.compile(r"(?i)(?:m[ée]dia(?: geral)?|mean|average) ?:?")
# A total's label stands in one of the first columns that are not plain numbers.
_LABEL_COLUMNS = 4


def only_data(grid: Grid) -> tuple[Grid, list[Message]]:
    """The rows and columns that hold data, and a note on each thing that was left out."""
    notes: list[Message] = []
    if grid.cells.height and all(grid.cells.null_count().row(0)):
        grid = grid.rows(~_where(grid, pl.all_horizontal(pl.all().is_null())))
    for cut in (_cut_notes, _cut_repeated_headers, _cut_totals):
        if grid.cells.height and grid.spelt():
            grid = cut(grid, notes)
    if not grid.cells.height:
        raise InputError(Says.no_rows())
    return _cut_empty_columns(grid, notes), notes


def _where(grid: Grid, condition: pl.Expr) -> Array:
    return grid.cells.select(condition.fill_null(value=False)).to_series().to_numpy()


def _has_number(cells: list[str]) -> bool:
    return any(shape(cell) in (Shape.NUMBER, Shape.ABSENT) for cell in cells)


def _cut_notes(grid: Grid, notes: list[Message]) -> Grid:
    """The data end at the line that names their source, or else above the last remarks."""
    end = rows = grid.cells.height
    labels = [pl.nth(j) for j in grid.spelt()[:_LABEL_COLUMNS]]
    found = np.flatnonzero(_where(grid, pl.coalesce(labels).str.contains(_SOURCE)))
    for row in found[:50].tolist():
        cells = filled(grid.record(row))
        is_credit = ":" in cells[0] and len(cells) <= 2 and len(found) == 1
        has_no_data = not _has_number(cells) and (len(cells) < 3 or _has_number(grid.record(0)))
        if re.match(_SOURCE, cells[0]) and (is_credit or has_no_data):
            end = row
            break
    while end > 0 and _is_remark(grid, end - 1):
        end -= 1
    if end == rows:
        return grid
    opening = tidy(filled(grid.record(end))[0])
    notes.append(Says.notes_below(line=int(grid.lines[end]), text=_shortened(opening)))
    for row in range(end + 1, min(rows, end + 500)):
        cells = filled(grid.record(row))
        if len(cells) > 1 and shape(cells[-1]) is Shape.NUMBER:
            notes.append(Says.second_table(line=int(grid.lines[row])))
            break
    return grid.rows(np.arange(rows) < end)


def _is_remark(grid: Grid, row: int) -> bool:
    record, model = grid.record(row), grid.record(0)
    cells = filled(record)
    if row == 0 or shape(cells[0]) is not Shape.TEXT or len(cells) > 3 or _has_number(cells):
        return False
    if _NOTE.match(cells[0]):
        return True
    if len(cells) > max(1, len(filled(model)) // 3) or len(filled(model)) == 1:
        return False
    # What is left may be a row that has its name and nothing else.
    out_of_place = shape(model[record.index(cells[0])]) in (Shape.NUMBER, Shape.DATE)
    is_apart = bool((np.diff(grid.lines[max(row - 5, 0) : row + 1]) > 1).any())
    return out_of_place or is_apart or ":" in cells[0] or len(cells[0].split()) > 4


def _cut_repeated_headers(grid: Grid, notes: list[Message]) -> Grid:
    """Files joined end to end, and printed reports, repeat their header."""
    named = [j for j in grid.spelt() if j < len(grid.names) and grid.names[j]]
    if len(named) < max(len(filled(grid.names)), 2):
        return grid
    repeats = _where(grid, pl.all_horizontal(pl.nth(j) == grid.names[j] for j in named[:8]))
    if repeats.any():
        notes.append(Says.repeated_header(lines=listed(grid.lines[repeats])))
    return grid.rows(~repeats)


def _cut_totals(grid: Grid, notes: list[Message]) -> Grid:
    """Rows labelled as totals, where "Total" is not just one of a column's labels."""
    is_total = np.zeros(grid.cells.height, bool)
    for j in grid.spelt()[:_LABEL_COLUMNS]:
        found = np.flatnonzero(_where(grid, pl.nth(j).str.contains(_TOTAL)))
        for row in found.tolist() if len(found) <= 1000 else []:
            is_total[row] |= (
                grid.record(row)[j].lower().startswith("sub")
                or _breaks_pattern(grid, row, j)
                or (len(found) == 1 and _is_summary(grid, row, j))
            )
    for row in range(max(len(is_total) - 2, 2), len(is_total)):
        record = grid.record(row)
        if _AVERAGE.fullmatch(label := filled(record)[0]):
            j = record.index(label)
            is_alone = (grid.cells[:, j] == label).sum() == 1
            is_total[row] |= is_alone and (
                is_total[-2:].any()
                or _breaks_pattern(grid, row, j)
                or _adds_up(grid, row, mean=True)
            )
    if is_total.any():
        notes.append(Says.total_rows(lines=listed(grid.lines[is_total])))
    return grid.rows(~is_total)


def _breaks_pattern(grid: Grid, row: int, label: int) -> bool:
    """Whether the label stands among numbers or dates, or the row lacks the others' words."""
    record, model = grid.record(row), grid.record(0 if row else min(1, grid.cells.height - 1))
    if shape(model[label]) in (Shape.NUMBER, Shape.DATE):
        return True
    worded = [j for j, cell in enumerate(model) if shape(cell) in (Shape.TEXT, Shape.DATE)]
    others = [record[j] for j in worded if j != label]
    return bool(others) and not any(others)


def _is_summary(grid: Grid, row: int, label: int) -> bool:
    """Among names a lone "Total" is a summary; among categories its numbers must say so."""
    names = grid.cells[:, label]
    is_edge = row == 0 or row >= len(names) - 2
    return (is_edge and names.n_unique() == len(names)) or _adds_up(grid, row, mean=False)


def _adds_up(grid: Grid, row: int, *, mean: bool) -> bool:
    """Whether some cell of `row` is, to rounding, the sum or the mean of the rest of its column."""
    for values in (read_numbers(grid, ".").values, read_numbers(grid, ",").values):
        others = np.delete(values, row, axis=1)
        with np.errstate(all="ignore"):
            summary = np.nansum(others, axis=1) / ((~np.isnan(others)).sum(axis=1) if mean else 1)
            if (np.abs(values[:, row] / summary - 1) < 2e-3).any():
                return True
    return False


def _cut_empty_columns(grid: Grid, notes: list[Message]) -> Grid:
    """Drop unnamed empty columns. A few cells past the last name mean that a row has shifted."""
    rows, width = grid.cells.shape
    counts = [rows - nulls for nulls in grid.cells.null_count().row(0)]
    names = (grid.names + [""] * width)[:width]
    last_named = max((j for j in range(width) if names[j]), default=len(grid.names) - 1)
    for j in range(last_named + 1, width):
        if counts[j] and (j >= len(grid.names) or 2 * counts[j] < rows):
            row = int(grid.cells[:, j].is_not_null().arg_max() or 0)
            cell = _shortened(tidy(grid.record(row)[j]))
            is_remark = grid.source.sheet is not None or (
                j < len(grid.names) and shape(cell) is Shape.TEXT and j > last_named + 1
            )
            if not is_remark:
                raise InputError(Says.long_line(line=int(grid.lines[row]), cell=cell))
    keep = [j for j in range(width) if names[j] or counts[j]]
    unique, renamed = distinct([names[j] for j in keep])
    notes += renamed
    return replace(replace(grid, names=names).columns(keep), names=unique)


def _shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
