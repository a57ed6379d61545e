"""Numbers that are probably not measurements: a row of totals, and a code for "no value"."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from lousa.arrays import Vector
from lousa.tables.table import Column

_NINES = (-99.9, -999.0, -999.9, -999.99, -9999.0, -9999.9, -99999.0, -999999.0)
# These could be true values, so they must stand out in two columns at once.
_ROUND = (-99.0, -100.0, -200.0, -1000.0)


def find_aggregate(columns: Sequence[Column], rows: int) -> int | None:
    """The first or last row, if it is the sum of the others in most columns of amounts."""
    amounts = [column.data for column in columns if column.kind == "number"]
    if rows < 5 or not amounts:
        return None
    halves = np.array([_total(values) for values in amounts]) / 2
    for row in (rows - 1, 0):
        values = np.array([values[row] for values in amounts])
        informative = np.abs(values) > 0
        matches = informative & np.isclose(values, halves, rtol=1e-6, atol=0)
        # Small counts add up by chance, and so does a column with two equal entries.
        proofs = [
            j
            for j in np.flatnonzero(matches)
            if np.count_nonzero(np.abs(amounts[j]) > 0) > 3
            and (abs(values[j]) > 100 or values[j] % 1 or matches.sum() > 1)
        ]
        if proofs and 2 * matches.sum() >= informative.sum():
            return row
    return None


def find_sentinel(columns: Sequence[Column]) -> tuple[float | None, list[str]]:
    """A code such as -9999 that lies alone under every other value, and the columns it is in."""
    found: dict[float, list[str]] = defaultdict(list)
    for column in columns:
        if (
            column.kind == "number"
            and (low := float(np.fmin.reduce(column.data))) in _NINES + _ROUND
        ):
            others = column.data[column.data > low]
            if not len(others) or others.min() > low / 4:
                found[low].append(column.name)
    for code, names in found.items():
        if code in _NINES or len(names) > 1:
            return code, names
    return None, []


def _total(values: Vector) -> float:
    with np.errstate(over="ignore", invalid="ignore"):
        total = values.sum()
        return float(np.nansum(values) if np.isnan(total) else total)
