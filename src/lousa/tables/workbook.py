"""An xlsx sheet: from bytes to the grid of cells under the header."""

import io
import zipfile

import numpy as np
import polars as pl

from lousa.arrays import Matrix
from lousa.errors import InputError, needs_extra
from lousa.tables.grid import HEAD_RECORDS, Grid, Source, require_shape, require_size, trimmed
from lousa.tables.header import find_header
from lousa.tables.labels import find
from lousa.tables.messages import Says
from lousa.text import Message

with needs_extra("tables"):
    import fastexcel


def read_workbook(
    data: bytes, sheet: str | None, header_line: int | None
) -> tuple[Grid, list[Message]]:
    try:
        if data.startswith(b"PK"):
            require_size(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).filelist))
        book = fastexcel.read_excel(data)
        sheet, text = _choose_sheet(book, sheet)
        cells, native = _with_exact_numbers(book, sheet, text)
    except (fastexcel.FastExcelError, zipfile.BadZipFile):
        raise InputError(Says.not_workbook()) from None
    skipped = max((header_line or 1) - HEAD_RECORDS // 2, 0)
    records = [list(row) for row in cells.slice(skipped, HEAD_RECORDS).fill_null("").rows()]
    header = find_header(records, range(skipped + 1, skipped + len(records) + 1), header_line)
    start = skipped + header.data
    lines = np.arange(start + 1, cells.height + 1)
    others = [name for name in book.sheet_names if name != sheet]
    notes = [Says.other_sheets(sheets=others)] if others else []
    grid = Grid(Source(sheet=sheet), header.names, cells[start:], lines, native[start:])
    return grid, notes + header.notes


def _choose_sheet(book: fastexcel.ExcelReader, wanted: str | None) -> tuple[str, pl.DataFrame]:
    """The named sheet, or the first that is visible and could be a table rather than a cover."""
    names = book.sheet_names
    if wanted is not None:
        if (position := find(wanted, names)) is None:
            raise InputError(Says.no_such_sheet(sheet=wanted, sheets=names))
        names = [names[position]]
    covers = []
    for name in names:
        sheet = _load(book, name, "string")
        if sheet.width and (wanted is not None or sheet.visible == "visible"):
            require_shape(sheet.height, sheet.width)
            if sheet.width > 1 and sheet.height > 1:
                return name, sheet.to_polars()
            covers.append((name, sheet.to_polars()))
    if not covers:
        raise InputError(Says.empty())
    return max(covers, key=lambda cover: cover[1].height)


def _with_exact_numbers(
    book: fastexcel.ExcelReader, sheet: str, text: pl.DataFrame
) -> tuple[pl.DataFrame, Matrix]:
    """fastexcel's text keeps nine decimals, so the sheet's own numbers are spelt out afresh."""
    numbers = _load(book, sheet, "float").to_polars()
    # As floats, the number 1.234 and the text "1.234" look alike; only the first has a truth value.
    truths = _load(book, sheet, "boolean").to_polars()
    cells, native = {}, []
    for j, (words, number, truth) in enumerate(zip(text, numbers, truths, strict=True)):
        is_number = truth.is_not_null() & ~words.is_in(["true", "false"]).fill_null(value=True)
        exact = number.cast(pl.String).str.strip_suffix(".0")
        cells[str(j)] = exact.zip_with(is_number, words.str.strip_suffix(" 00:00:00"))
        native.append(is_number.to_numpy())
    return trimmed(pl.DataFrame(cells)), np.column_stack(native)


def _load(book: fastexcel.ExcelReader, sheet: str, dtype: fastexcel.DType) -> fastexcel.ExcelSheet:
    return book.load_sheet(sheet, header_row=None, skip_rows=0, dtypes=dtype)
