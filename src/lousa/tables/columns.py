"""What each column holds: numbers, labels or dates. A stray cell among numbers is a fault."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
import polars as pl

from lousa.arrays import Array, Vector
from lousa.tables.convention import looks_grouped
from lousa.tables.grid import Decimal, Grid
from lousa.tables.labels import natural_order, spellings, tidy
from lousa.tables.messages import Says, listed
from lousa.tables.numbers import codes, read_numbers
from lousa.tables.shapes import CURRENCY, DATE, LONE_DASH, NO_NUMBER, NO_VALUE, WORLD_REGIONS
from lousa.tables.table import Column
from lousa.text import Message, Phrase

type Dash = Literal["zero", "missing"]

# With more labels than this a column names its rows, and their spellings are left alone.
_MOST_LABELS = 10_000
# "1 ano", "2 anos" and "80 anos e mais" are bands, not measurements with a slip.
_AGES = ("anos", "meses", "dias", "years", "months", "days")
# So are years as the rows' labels, beside "<1975" or "Em branco".
_PERIOD = r"^[<>]|\p{L}{3}"


@dataclass
class ColumnReader:
    """Reads the columns of one grid, and gathers what is to be said about them."""

    grid: Grid
    decimal: Decimal
    dash: Dash
    missing: Sequence[str]
    is_given: bool
    _absent: Counter[str] = field(default_factory=Counter)
    _dashed: Counter[str] = field(default_factory=Counter)
    _with_unit: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    _merged: list[Message] = field(default_factory=list)

    def read(self, text: Collection[int]) -> list[Column]:
        """Every column. Those at the positions `text` are labels, exactly as they are spelt."""
        numbers = read_numbers(self.grid, self.decimal)
        row_of = {j: row for row, j in enumerate(self.grid.spelt())}
        codes_for_absent = self._numeric_markers()
        columns = []
        for j, (name, cells) in enumerate(zip(self.grid.names, self.grid.cells, strict=True)):
            if j in text:
                column = self._labels(name, cells.cast(pl.String), verbatim=True)
            elif j in row_of:
                row = row_of[j]
                column = self._typed(j, numbers.values[row], numbers.unit[row], numbers.units)
            else:
                column = self._finite(j, Column(name, "number", cells.to_numpy()))
            if column.kind == "number" and codes_for_absent:
                is_code = np.isin(column.data, codes_for_absent)
                self._absent.update(f"{code:g}" for code in column.data[is_code])
                column = replace(column, data=np.where(is_code, np.nan, column.data))
            columns.append(column)
        return columns

    def notes(self) -> list[Message]:
        notes = []
        if self._absent:
            notes.append(Says.absent(markers=[f"“{m}” ({n})" for m, n in self._absent.items()]))
        if self._dashed:
            phrase = Says.dash_zero if self.dash == "zero" else Says.dash_missing
            notes.append(phrase(count=self._dashed.total(), columns=listed(list(self._dashed))))
        for unit, names in self._with_unit.items():
            phrase = Says.percent if unit == "%" else Says.unit
            notes.append(phrase(unit=unit, columns=listed(names)))
        return notes + self._merged

    def _numeric_markers(self) -> list[float]:
        spelt = [m.strip().replace(self.decimal, ".") for m in self.missing]
        return [
            float(m) for m in spelt if re.fullmatch(r"(?i)[-+]?([0-9]+(\.[0-9]+)?|inf(inity)?)", m)
        ]

    def _markers(self, usual: Sequence[str]) -> list[str]:
        return [*usual, *(marker.strip().lower() for marker in self.missing)]

    def _typed(self, j: int, values: Vector, unit: Array, units: list[str]) -> Column:
        name, cells = self.grid.names[j], self.grid.cells.to_series(j)
        is_number = ~np.isnan(values)
        count = int(np.count_nonzero(is_number))
        if count + cells.null_count() == len(cells) and not unit.any():
            return self._finite(j, Column(name, "number" if count else "empty", values))
        rest = np.flatnonzero(~is_number & cells.is_not_null().to_numpy())
        words = cells.gather(rest)
        is_dash = words.str.contains(LONE_DASH).to_numpy()
        is_absent = words.str.to_lowercase().is_in(self._markers(NO_NUMBER)).to_numpy()
        is_dash = is_dash & ~is_absent
        strays = rest[~is_dash & ~is_absent]
        usual = int(np.bincount(unit[is_number], minlength=1).argmax())
        misfits = np.flatnonzero(is_number & ~_agrees(unit, usual, units, values))
        fitting = count - len(misfits)
        # A column of nothing but X is a list of ticks, not of withheld numbers.
        is_ticks = not count and words.str.contains(r"(?i)^(?:x|nd|none)$").any()
        wrong_mark = self._in_other_mark(cells.gather(strays))
        is_bands = units[usual] in _AGES and len(strays) + len(misfits) > 0
        is_stub = (
            j == 0
            and count < 300
            and _are_years(values[is_number])
            and words.str.contains(_PERIOD).all()
        )
        if (
            is_ticks
            or is_bands
            or (is_stub and len(strays))
            or fitting + 2 * wrong_mark.sum() < len(strays) + len(misfits)
        ):
            return self._labels(name, cells)
        if len(strays):
            phrase = Says.inconsistent if wrong_mark[0] else Says.stray
            return self._mixed(j, values, int(strays[0]), phrase, others=len(strays) - 1)
        if len(misfits):
            return self._mixed(j, values, int(misfits[0]), Says.other_unit)
        self._absent.update(dict(words.filter(is_absent).value_counts(sort=True).iter_rows()))
        if is_dash.any():
            self._dashed[name] = int(is_dash.sum())
            values[rest[is_dash]] = 0.0 if self.dash == "zero" else np.nan
        if units[usual]:
            self._with_unit[units[usual]].append(name)
        if np.isnan(values).all():
            return Column(name, "empty", values)
        scaled = values / 100 if units[usual] == "%" else values
        return self._finite(j, Column(name, "number", scaled, unit=units[usual]))

    def _in_other_mark(self, cells: pl.Series) -> Array:
        if cells.is_empty() or not cells.str.contains(r"\d[.,]\d").any():
            return np.zeros(len(cells), bool)
        alone = replace(self.grid, cells=cells.to_frame(), native=None)
        numbers = read_numbers(alone, "," if self.decimal == "." else ".")
        is_number: Array = ~np.isnan(numbers.values[0])
        return is_number

    def _finite(self, j: int, column: Column) -> Column:
        """`column`, unless it holds an infinity, or thousands that the table's mark would hide."""
        is_infinite = np.isinf(column.data)
        if (
            is_infinite.any()
            and not np.isin(column.data[is_infinite], self._numeric_markers()).all()
        ):
            return self._mixed(j, column.data, int(is_infinite.argmax()), Says.infinite)
        cells = self.grid.cells.to_series(j)
        is_open = self.decimal == "." and self.grid.source.separator == ";"
        if (
            is_open
            and not self.is_given
            and cells.dtype == pl.String
            and looks_grouped(column.data)
        ):
            grouped = cells.str.contains(r"^-?[1-9]\d{0,2}(?:\.\d{3})?$")
            if grouped.all():
                row = int(cells.str.contains(".", literal=True).arg_max() or 0)
                return self._mixed(j, column.data, row, Says.ambiguous)
        return column

    def _mixed(self, j: int, values: Vector, row: int, phrase: Phrase, others: int = 0) -> Column:
        name, cell = self.grid.names[j], tidy(self.grid.record(row)[j])
        fault = phrase(
            line=int(self.grid.lines[row]),
            column=name,
            cell=cell[:60],
            mark=Says.point() if self.decimal == "." else Says.comma(),
            others=Says.others(count=others) if others else "",
        )
        return Column(name, "mixed", values, fault=fault)

    def _labels(self, name: str, cells: pl.Series, *, verbatim: bool = False) -> Column:
        tally = cells.drop_nulls().alias("label").unique(maintain_order=True)
        position = codes(cells, spelt := tally.to_list())
        counts = np.bincount(position, minlength=len(spelt) + 1)[:-1]
        has_regions = "NA" in spelt and not WORLD_REGIONS.isdisjoint(spelt)
        usual = [marker for marker in NO_VALUE if marker != "na" or not has_regions]
        markers = self._markers(() if verbatim else usual)
        is_absent = tally.str.to_lowercase().is_in(markers).to_numpy()
        self._absent.update({spelt[i]: int(counts[i]) for i in np.flatnonzero(is_absent)})
        present = np.flatnonzero(~is_absent)
        dates = counts[tally.str.contains(DATE).to_numpy()].sum()
        is_date = not verbatim and 2 * dates > counts[present].sum()
        recoded = np.full(len(spelt) + 1, np.nan)
        if is_date or len(present) > _MOST_LABELS:
            labels = tally.gather(present).to_list()
            recoded[present] = np.arange(len(present))
        else:
            groups = self._grouped(name, [spelt[i] for i in present], counts[present], verbatim)
            labels = sorted(groups, key=natural_order)
            for code, label in enumerate(labels):
                recoded[present[groups[label]]] = code
        if not labels:
            return Column(name, "empty", recoded[position])
        return Column(name, "date" if is_date else "text", recoded[position], labels)

    def _grouped(
        self, name: str, spelt: list[str], counts: Array, verbatim: bool
    ) -> dict[str, list[int]]:
        """Positions in `spelt` under the commonest spelling of each label."""
        neat = [tidy(label) for label in spelt]
        groups: dict[str, list[int]] = defaultdict(list)
        merged = []
        for group in [[i] for i in range(len(neat))] if verbatim else spellings(neat):
            usual = neat[max(group, key=counts.__getitem__)]
            groups[usual] += group
            merged += [f"“{neat[i]}” = “{usual}”" for i in group if neat[i] != usual]
        if merged:
            self._merged.append(Says.merged(column=name, pairs=listed(merged)))
        return groups


def _agrees(unit: Array, usual: int, units: list[str], values: Vector) -> Array:
    """Cells in the column's usual unit. A currency sign may be left off, and zero needs no unit."""
    agrees: Array = (unit == usual) | (values == 0)
    signed = [code for code in np.unique(unit) if re.fullmatch(CURRENCY, units[code])]
    if len(signed) == 1 and usual in (0, signed[0]):
        agrees |= (unit == 0) | (unit == signed[0])
    return agrees


def _are_years(values: Vector) -> bool:
    return bool(np.isin(values, range(1900, 2101)).all()) and len(set(values)) == len(values)
