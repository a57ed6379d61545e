"""Writing a table back with new columns, in the form that its reader's spreadsheet expects."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

import polars as pl

from lousa.arrays import Array
from lousa.tables.grid import Decimal
from lousa.tables.header import distinct
from lousa.tables.table import Table

# A spreadsheet takes a cell that starts so for a formula, unless it is a lone dash.
_FORMULA = r"^(?:[=+@\t\r＝＋＠]|[-－][\s\S])"


def write_beside(
    table: Table,
    added: Mapping[str, Array],
    path: str | os.PathLike[str],
    *,
    decimal: Decimal = ".",
) -> None:
    """Write the rows of `table` and the `added` columns as CSV, whole or not at all.

    The separator and decimal mark are the table's. A workbook has neither, and takes `decimal`.
    """
    source = table.grid.source
    decimal = decimal if source.separator is None else table.decimal
    separator = source.separator or (";" if decimal == "," else ",")
    columns = []
    for column, cells in zip(table.columns, table.grid.cells, strict=True):
        if column.kind != "number":
            columns.append(_inert(cells.cast(pl.String)))
        elif cells.dtype == pl.String and decimal == table.decimal and table.grid.native is None:
            columns.append(cells)
        else:
            columns.append(_spelt(pl.Series(column.data), decimal))
    for values in added.values():
        if values.dtype.kind == "f":
            columns.append(_spelt(pl.Series(values).round_sig_figs(12), decimal))
        else:
            columns.append(_inert(pl.Series(values.tolist(), dtype=pl.String)))
    names = _inert(pl.Series(distinct([*table.names, *added])[0])).to_list()
    frame = pl.DataFrame(dict(zip(distinct(names)[0], columns, strict=True)))
    path = Path(path).resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("xb") as file:
            # Excel reads UTF-8 only after a byte-order mark.
            for_excel = source.encoding != "UTF-8" or separator == ";"
            frame.write_csv(file, separator=separator, include_bom=for_excel)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def _spelt(numbers: pl.Series, decimal: Decimal) -> pl.Series:
    digits = numbers.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    return digits.str.replace(".", decimal, literal=True)


def _inert(text: pl.Series) -> pl.Series:
    """An apostrophe before whatever a spreadsheet would otherwise run."""
    return text.str.replace(f"({_FORMULA})", "'${1}")
