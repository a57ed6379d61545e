"""Cells as numbers under one decimal mark, with thousands marks, currencies and units."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from lousa.arrays import Array, Matrix
from lousa.tables.grid import Decimal, Grid
from lousa.tables.shapes import CURRENCY, DATE

_MINUS = "[-−–]"
# Without a space before it, only a familiar unit counts: 2B is a label.
_UNIT = r"%|[°º][CF]|[kcm]?m[²³23]?|[km]?g|\s[\p{L}°%€][\p{L}²³/.]{0,11}[23]?"
_DRESSED = (
    rf"^(?<before>[(+]|{_MINUS})?\s?(?<currency>{CURRENCY})?\s*(?<inside>\(|{_MINUS})?"
    rf"(?<digits>[.,]?\d(?:[\d.,\s]*\d)?(?:[eE][-+]?\d+)?)(?<unit>{_UNIT})?(?<after>\)|-)?$"
)


@dataclass(frozen=True)
class Numbers:
    """`values` is NaN where a cell is no number. `unit` indexes `units`, whose first is ""."""

    values: Array
    unit: Array
    units: list[str]


def read_numbers(grid: Grid, decimal: Decimal) -> Numbers:
    """The columns of `grid` that are still text, one to a row of the result."""
    cells = grid.stacked()
    values = _bare(cells, decimal)
    unit, units = np.zeros(len(cells), np.int32), [""]
    rest = np.flatnonzero(np.isnan(values) & cells.is_not_null().to_numpy())
    if len(rest):
        others = cells.gather(rest)
        is_dressed = others.str.contains(_DRESSED) & ~others.str.contains(DATE)
        if is_dressed.any():
            rest = rest[is_dressed.to_numpy()]
            values[rest], unit[rest], units = _dressed(others.filter(is_dressed), decimal)
    shape = (-1, grid.cells.height)
    if grid.native is not None and decimal == ",":
        native: Matrix = grid.native.T.ravel()
        values[native] = _bare(cells, ".")[native]
    return Numbers(values.reshape(shape), unit.reshape(shape), units)


def _bare(cells: pl.Series, decimal: Decimal) -> Array:
    """Numbers with at most a sign, thousands marks in their right places, and an exponent."""
    thousands = "," if decimal == "." else "."
    grouped = rf"^[-+]?[1-9][0-9]{{0,2}}(?:[{thousands} ][0-9]{{3}})+(?:\{decimal}[0-9]*)?$"
    spelt = cells if decimal == "." else cells.str.replace(",", ".", literal=True)
    values = spelt.cast(pl.Float64, strict=False).to_numpy(writable=True)
    marked = np.flatnonzero(cells.str.contains(f"[{thousands} ]").fill_null(value=False).to_numpy())
    if len(marked):
        values[marked] = np.nan
        others = cells.gather(marked)
        is_grouped = others.str.contains(grouped)
        digits = others.filter(is_grouped).str.replace_many(
            [thousands, " ", decimal], ["", "", "."]
        )
        values[marked[is_grouped.to_numpy()]] = digits.cast(pl.Float64).to_numpy()
    return values


def _dressed(cells: pl.Series, decimal: Decimal) -> tuple[Array, Array, list[str]]:
    """Numbers such as R$ 1.250,00, (3,5), −2, 12% or 62 m²."""
    parts = cells.str.extract_groups(_DRESSED).struct.unnest().fill_null("")
    signs = pl.concat_str("before", "inside", "after")
    digits, is_negative, is_positive, unit = parts.select(
        pl.col("digits").str.normalize("NFKC"),
        signs.str.contains(rf"^(?:{_MINUS}|\(\))$").alias("negative"),
        signs.is_in(["", "+"]).alias("positive"),
        pl.concat_str("currency", "unit").str.strip_chars().alias("unit"),
    )
    sign = np.select([is_negative.to_numpy(), is_positive.to_numpy()], [-1.0, 1.0], np.nan)
    units = ["", *(name for name in unit.unique().to_list() if name)]
    return sign * _bare(digits, decimal), codes(unit, units), units


def codes(cells: pl.Series, labels: list[str]) -> Array:
    """Each cell's position in `labels`; a null is one past the end."""
    positions = cells.cast(pl.Enum(labels)).to_physical().cast(pl.Int32)
    return positions.fill_null(len(labels)).to_numpy()
