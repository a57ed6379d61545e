"""A reader of fixed-format MPS files, enough for the Netlib collection."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

# Names may hold spaces or be blank, so a field is known only by its columns.
FIELDS = [slice(1, 3), slice(4, 12), slice(14, 22), slice(24, 36), slice(39, 47), slice(49, 61)]


def read_mps(path: Path) -> tuple[dict[str, Any], float]:
    """The arguments of `linprog`, and the constant term of the objective."""
    sections = _sections(path)
    rows = {name: i for i, (_, name, *_) in enumerate(sections["ROWS"])}
    kinds = np.array([kind for kind, *_ in sections["ROWS"]])
    names = dict.fromkeys(name for _, name, *_ in sections["COLUMNS"])
    columns = {name: j for j, name in enumerate(names)}

    A, b = np.zeros((len(rows), len(columns))), np.zeros(len(rows))
    for column, row, value in _entries(sections["COLUMNS"]):
        A[rows[row], columns[column]] = value
    for _, row, value in _entries(sections["RHS"]):
        b[rows[row]] = value
    low = np.where(np.isin(kinds, ["G", "E"]), b, -np.inf)
    high = np.where(np.isin(kinds, ["L", "E"]), b, np.inf)
    for _, row, width in _entries(sections["RANGES"]):
        i = rows[row]
        if kinds[i] == "G" or (kinds[i] == "E" and width > 0):
            high[i] = b[i] + abs(width)
        else:
            low[i] = b[i] - abs(width)

    bounds = np.tile([0, np.inf], (len(columns), 1))
    for kind, _, column, value, *_ in sections["BOUNDS"]:
        sides = {"LO": [0], "MI": [0], "UP": [1], "PL": [1], "FX": [0, 1], "FR": [0, 1]}[kind]
        finite = kind in ("LO", "UP", "FX")
        bounds[columns[column], sides] = (
            float(value) if finite else np.take([-np.inf, np.inf], sides)
        )

    objective = list(kinds).index("N")
    equal = low == high
    capped, floored = np.isfinite(high) & ~equal, np.isfinite(low) & ~equal
    arguments = {
        "c": A[objective],
        "A_ub": np.vstack([A[capped], -A[floored]]),
        "b_ub": np.concatenate([high[capped], -low[floored]]),
        "A_eq": A[equal],
        "b_eq": high[equal],
        "bounds": bounds,
    }
    return arguments, -b[objective]


def _sections(path: Path) -> dict[str, list[list[str]]]:
    sections: dict[str, list[list[str]]] = defaultdict(list)
    for line in path.read_text().splitlines():
        if line[:1].isalpha():
            records = sections[line.split()[0]]
        elif line.startswith(" ") and line.strip():
            records.append([line[field].strip() for field in FIELDS])
    return sections


def _entries(records: list[list[str]]) -> list[tuple[str, str, float]]:
    """Each record names a column or a set, and holds one or two (row, value) pairs."""
    return [
        (name, row, float(value))
        for _, name, *pairs in records
        for row, value in (pairs[:2], pairs[2:])
        if row
    ]
