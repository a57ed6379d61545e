"""Columns to a matrix: numbers as they are, and labels as indicators against a reference."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lousa.analysis.refusals import Refuses
from lousa.analysis.target import yes_or_no
from lousa.arrays import Array, Matrix, Vector
from lousa.errors import LimitError
from lousa.tables import Column

MAX_TERMS = 5000
MAX_ENTRIES = 250_000_000


@dataclass(frozen=True)
class Feature:
    """A column as a fit saw it: numbers from `low` to `high`, or `levels`, reference first."""

    name: str
    unit: str
    low: float
    high: float
    levels: list[str]

    @classmethod
    def of(cls, column: Column, rows: Array) -> tuple[Self, Vector]:
        """The feature, and its values on `rows`: numbers, or positions in its levels."""
        values = column.data if rows.all() else column.data[rows]
        if column.kind == "number":
            return cls(column.name, column.unit, values.min(), values.max(), []), values
        codes = values.astype(np.intp)
        counts = np.bincount(codes)
        used = np.flatnonzero(counts).tolist()
        # The commonest label makes the steadiest reference, but "no" is the natural one.
        sign = {i: yes_or_no(column.labels[i]) if len(used) == 2 else 0 for i in used}
        reference = min(used, key=lambda i: (sign[i], -counts[i]))
        order = [reference, *(i for i in used if i != reference)]
        position = np.zeros(len(counts))
        position[order] = range(len(order))
        return cls(column.name, "", 0, 1, [column.labels[i] for i in order]), position[codes]

    @property
    def terms(self) -> list[str]:
        if self.levels:
            return [f"{self.name}[{level}]" for level in self.levels[1:]]
        return [self.name]


def design_matrix(features: list[Feature], values: list[Vector]) -> Matrix:
    """One column for each term. It is filled, and so stored, by columns."""
    rows, terms = len(values[0]), sum(max(len(feature.levels) - 1, 1) for feature in features)
    if terms > MAX_TERMS or rows * terms > MAX_ENTRIES:
        widest = max(features, key=lambda feature: len(feature.levels))
        cause = Refuses.widest(name=widest.name, count=len(widest.levels)) if widest.levels else ""
        limits = {"most_terms": MAX_TERMS, "most_entries": MAX_ENTRIES // 10**6}
        raise LimitError(Refuses.too_many_terms(terms=terms, rows=rows, cause=cause, **limits))
    X = np.empty((terms, rows))
    j = 0
    for feature, column in zip(features, values, strict=True):
        count = len(feature.terms)
        X[j : j + count] = column == np.arange(1, count + 1)[:, None] if feature.levels else column
        j += count
    return X.T


def is_indicator(features: list[Feature]) -> Array:
    return np.array([bool(feature.levels) for feature in features for _ in feature.terms])
