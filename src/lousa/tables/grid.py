"""The cells under a header, before any is taken for a number or a label."""

from dataclasses import dataclass, replace
from typing import Literal

import polars as pl

from lousa.arrays import Array, Indices, Matrix
from lousa.errors import LimitError
from lousa.tables.messages import Says

type Decimal = Literal[".", ","]
type Record = list[str]

MAX_BYTES = 2 * 10**9
MAX_COLUMNS = 20_000
MAX_CELLS = 200_000_000
# The separator and the header are looked for in this many records at the top.
HEAD_RECORDS = 300


@dataclass(frozen=True)
class Source:
    """How the file is stored. A workbook has a sheet, and a text file has the other two."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None


@dataclass(frozen=True)
class Grid:
    """`cells` holds trimmed text, null where blank, or floats where polars has read them already.

    `native` marks a workbook's own numbers, which are spelt with a point whatever its text uses.
    """

    source: Source
    names: list[str]
    cells: pl.DataFrame
    lines: Indices
    native: Matrix | None = None
    decimal: Decimal | None = None

    def rows(self, keep: Array) -> "Grid":
        if keep.all():
            return self
        count = int(keep.sum())
        is_top = keep[:count].all()  # As when notes are cut off; no cell is then copied.
        return replace(
            self,
            cells=self.cells.head(count) if is_top else self.cells.filter(pl.Series(keep)),
            lines=self.lines[keep],
            native=None if self.native is None else self.native[keep],
        )

    def columns(self, keep: list[int]) -> "Grid":
        return replace(
            self,
            names=[self.names[j] for j in keep],
            cells=self.cells[:, keep],
            native=None if self.native is None else self.native[:, keep],
        )

    def spelt(self) -> list[int]:
        """The columns that are still text."""
        return [j for j, dtype in enumerate(self.cells.dtypes) if dtype == pl.String]

    def stacked(self) -> pl.Series:
        """Those columns end to end, so that a wide table costs no more calls than a narrow one."""
        columns = [column for column in self.cells if column.dtype == pl.String]
        return pl.concat(columns, rechunk=False) if columns else pl.Series(dtype=pl.String)

    def record(self, row: int) -> Record:
        return ["" if cell is None else str(cell) for cell in self.cells.row(row)]


def trimmed(cells: pl.DataFrame) -> pl.DataFrame:
    text = pl.col(pl.String).str.strip_chars(" \t\r\n\0\xa0\u200b\u202f\ufeff")
    return cells.with_columns(pl.when(text != "").then(text).name.keep())


def require_size(size: int) -> None:
    if size > MAX_BYTES:
        raise LimitError(Says.too_large(size=size / 1e9, limit=MAX_BYTES // 10**9))


def require_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise LimitError(Says.too_wide(columns=columns, limit=MAX_COLUMNS))
    if rows * columns > MAX_CELLS:
        raise LimitError(Says.too_many_cells(rows=rows, columns=columns, limit=MAX_CELLS // 10**6))
