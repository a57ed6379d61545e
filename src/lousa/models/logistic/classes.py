"""The classes of a fit, and the weight that each carries."""

import operator
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from lousa.arrays import Array, Vector
from lousa.blocks import Rows, is_dask
from lousa.errors import InputError
from lousa.validation import as_number


def weigh_classes(rows: Rows, classes: Array, class_weight: Any) -> tuple[Rows, Array, Vector]:
    """The rows with `class_weight` in their weights, the classes of some weight, and theirs."""
    count = len(classes)
    if is_dask(rows.X):
        totals = rows.fold(lambda block: np.bincount(block.y, block.weights, count), operator.add)
    else:
        totals = np.bincount(rows.y, rows.weights, count)
    if class_weight is not None:
        factors = _factors(class_weight, classes.tolist(), totals)
        weights = _looked_up(factors, rows.y) * (1 if rows.weights is None else rows.weights)
        rows, totals = replace(rows, weights=weights), totals * factors
    if (present := np.count_nonzero(totals)) < 2:
        found = f"only one class, {classes[totals > 0].tolist()[0]!r}," if present else "no class"
        raise InputError(f"y has {found} of positive weight, and a fit needs two")
    if present < count:
        kept = totals > 0
        rows = replace(rows, y=_looked_up(np.cumsum(kept) - kept, rows.y))
        classes, totals = classes[kept], totals[kept]
    return rows, classes, totals


def _factors(class_weight: Any, labels: list[Any], totals: Vector) -> Vector:
    if isinstance(class_weight, str) and class_weight == "balanced":
        return np.asarray(totals[totals > 0].mean() / np.where(totals > 0, totals, np.inf))
    if not isinstance(class_weight, Mapping):
        raise InputError(f'class_weight must be None, "balanced" or a dict, not {class_weight!r}')
    # A fold of cross-validation may lack a class, so a stray key matters only beside a missing one.
    strays = [key for key in class_weight if key not in labels]
    if strays and any(label not in class_weight for label in labels):
        raise InputError(f"class_weight names {strays[0]!r}, which is not a class of y")
    given = (class_weight.get(label, 1.0) for label in labels)
    return np.array([as_number(weight, "a class_weight", at_least=0) for weight in given])


def _looked_up(table: Array, codes: Any) -> Any:
    return codes.map_blocks(table.take, dtype=table.dtype) if is_dask(codes) else table[codes]
