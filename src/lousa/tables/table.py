"""A table as it was read: columns of numbers, text or dates, and notes on each decision."""

import math
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from lousa.arrays import Array, Indices, Vector
from lousa.errors import InputError
from lousa.tables.grid import Decimal, Grid
from lousa.tables.labels import closest, find
from lousa.tables.messages import Says
from lousa.text import Message

type Kind = Literal["number", "text", "date", "empty", "mixed"]


@dataclass(frozen=True, eq=False)
class Column:
    """`data` holds the numbers, or else positions in `labels`; NaN is a missing cell.

    A "mixed" column is mostly numbers, and its `fault` points to a cell that is not one.
    """

    name: str
    kind: Kind
    data: Vector = field(repr=False)
    labels: list[str] = field(default_factory=list, repr=False)
    unit: str = ""
    fault: Message | None = None

    @property
    def values(self) -> Array:
        """Floats with NaN, or strings with None."""
        if self.kind not in ("text", "date"):
            return self.data
        labels = np.array([*self.labels, None], dtype=object)
        return labels[np.nan_to_num(self.data, nan=-1).astype(np.intp)]

    @property
    def missing(self) -> int:
        return int(np.count_nonzero(np.isnan(self.data)))

    @property
    def sum(self) -> float | None:
        if self.kind != "number":
            return None
        with np.errstate(over="ignore"):
            total = float(np.nansum(self.data))
        # Pairwise summation is good to about 15 digits, and the rest would only be noise.
        return float(f"{total:.15g}") if math.isfinite(total) else total


@dataclass(frozen=True, eq=False)
class Table:
    """`table[name]` gives a column's values, whatever the case, spaces or accents of `name`.

    Two things are doubtful enough to be kept, noted, and left out of a fit: the row `aggregate`,
    which equals the sum of the others, and the value `sentinel`, such as -9999, in `coded` columns.
    """

    columns: list[Column]
    notes: list[Message] = field(repr=False)
    decimal: Decimal
    grid: Grid = field(repr=False)
    aggregate: int | None = None
    sentinel: float | None = None
    coded: list[str] = field(default_factory=list, repr=False)

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, name: str) -> Array:
        return self.column(name).values

    @property
    def names(self) -> list[str]:
        return self.grid.names

    @property
    def lines(self) -> Indices:
        """The line of the file, or row of the sheet, on which each row starts."""
        return self.grid.lines

    def column(self, name: str) -> Column:
        return self.columns[position(name, self.names)]

    def to_dict(self) -> dict[str, Array]:
        """The columns by name, as `pandas.DataFrame` takes them."""
        return {column.name: column.values for column in self.columns}


def position(name: str, names: list[str]) -> int:
    found = names.index(name) if name in names else find(name, names)
    if found is None:
        raise InputError(Says.no_such_column(name=name.strip(), names=closest(name, names)))
    return found
