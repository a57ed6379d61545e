"""Exact nearest neighbours.

`tree` and `scan` rule rows out with the bounds of `screen`; `pairs` measures and orders the rest.
"""

from lousa.models.neighbors.estimators import (
    KNeighborsClassifier,
    KNeighborsRegressor,
    NearestNeighbors,
)
from lousa.models.neighbors.index import Audit

__all__ = ["Audit", "KNeighborsClassifier", "KNeighborsRegressor", "NearestNeighbors"]
