"""Distances in float32 with a bound on their error: enough to rule most rows out.

Take a query q and a row x, both measured from a nearby centre, at distance D. Let p be 2 for the
Euclidean norm and 1 for the others. In whatever order its sums are taken, the screened value s
differs from Dᵖ by at most γ(‖q‖ + ‖x‖)ᵖ, where γ = (d + 4)ε (Higham, "Accuracy and Stability of
Numerical Algorithms", section 3.1). Since ‖x‖ ≤ ‖q‖ + D,

    |s − Dᵖ| ≤ 8γ‖q‖ᵖ + 2γDᵖ.

The first term is the query's *blur*. No row appears in it, so an outlier spoils nothing.

Coordinates run along the first axis here, so that numpy's inner loops are long.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np

from lousa.arrays import Array, Matrix, Vector
from lousa.linalg.scaling import binary_unit
from lousa.models.neighbors.pairs import Points, slices

_EPSILON = float(np.finfo(np.float32).eps)
# In the screen's unit the rows reach 2³⁰, and a query may reach 2⁵⁰ before its square is at risk.
_ROW_REACH, _QUERY_REACH = 2.0**30, 2.0**50
_UNDERFLOW = 2.0**-100  # Far more than float32 can lose by flushing small terms to zero.
_DIFFERENCES = 1 << 18  # Taken at once: a thread should not need the interpreter too often.
_RUN = 4096  # Rows in numpy's inner loop.
# Past this many columns γ is no longer small, and the bound would need its second-order terms.
MOST_COLUMNS = 1 << 19


@contextmanager
def unbuffered() -> Iterator[None]:
    """Keep numpy from copying a broadcast operand, which doubles the cost of a long row."""
    with np.errstate():  # It restores the buffer's size on exit.
        np.setbufsize(256)
        yield


@dataclass(frozen=True)
class Screen:
    norm: str
    columns: int
    unit: float

    @classmethod
    def of(cls, points: Points) -> Self:
        unit = float(binary_unit(np.array(points.largest))) / _ROW_REACH
        return cls(points.norm, points.X.shape[1], max(unit, 2.0**-1000))

    @property
    def power(self) -> int:
        return 2 if self.norm == "l2" else 1

    @property
    def gamma(self) -> float:
        return (self.columns + 4) * _EPSILON

    @property
    def code_size(self) -> int:
        """The coordinates, and after them the two terms that `l2` adds."""
        return self.columns + 2 * (self.norm == "l2")

    def _rounded(self, offsets: Array) -> Array:
        codes = np.empty_like(offsets, np.float32, shape=(self.code_size, *offsets.shape[1:]))
        np.multiply(offsets, 1 / self.unit, out=codes[: self.columns])
        return codes

    def encode_rows(self, offsets: Array) -> Array:
        """x, or (x, ‖x‖², 1) for `l2`."""
        codes = self._rounded(offsets)
        if self.norm == "l2":
            codes[-2], codes[-1] = np.einsum("i...,i...->...", codes[:-2], codes[:-2]), 1
        return codes

    def encode_queries(self, offsets: Array) -> tuple[Array, Array]:
        """q, or (−2q, 1, ‖q‖²) for `l2`, and the blur: infinite for a query out of range."""
        with np.errstate(over="ignore"):
            codes = self._rounded(offsets)
        q = codes[: self.columns]
        size = np.abs(q).max(axis=0)
        too_far = size > _QUERY_REACH
        q[:, too_far] = 0
        if self.norm == "l1":
            size = np.abs(q).sum(axis=0)
        elif self.norm == "l2":
            size = np.einsum("i...,i...->...", q, q)
            q *= -2
            codes[-2], codes[-1] = 1, size
        return codes, np.where(too_far, np.inf, 8 * self.gamma * size + _UNDERFLOW)

    def values(self, queries: Array, rows: Array) -> Array:
        """s for each pair: codes of shapes (·, t, m) and (·, t, n) give t tables of m × n."""
        if self.norm == "l2":
            return np.asarray(queries.transpose(1, 2, 0) @ rows.transpose(1, 0, 2))
        (d, t, m), n = queries.shape, rows.shape[2]
        tables = np.empty((t, m, n), np.float32)
        combine = np.add if self.norm == "l1" else np.maximum
        run, room = min(n, _RUN), _DIFFERENCES // d
        for some, span, few in product(
            slices(t, room // (m * run)), slices(n, run), slices(m, room // run)
        ):
            gaps = np.subtract(queries[:, some, few, None], rows[:, some, None, span], order="C")
            combine.reduce(np.abs(gaps, out=gaps), axis=0, out=tables[some, few, span])
        return tables

    def ceiling(self, radius: Array, blur: Array) -> Array:
        """The largest s of a row within `radius` of the query."""
        with np.errstate(over="ignore"):
            top = (1 + 2 * self.gamma) * (radius / self.unit) ** self.power + blur
            return np.asarray(top, np.float32)

    def radius(self, value: Array, blur: Array) -> Array:
        """The farthest from the query that a row can be, if its s is `value`."""
        farthest = np.maximum(value.astype(float) + blur, 0) / (1 - 2 * self.gamma)
        return np.asarray(self.unit * farthest ** (1 / self.power))

    def tightened(self, values: Matrix, radius: Vector, blur: Vector, k: int) -> Vector:
        """For each line, its query's radius or, if smaller, one that holds k of its rows."""
        lines, width = values.shape
        if width < k:
            return radius
        # The k least of many groups' minima are nearly the k least of all, and cheaper to find.
        if (fold := width // max(8 * k, 96)) > 1:
            values = np.fmin.reduce(values[:, : width - width % fold].reshape(lines, fold, -1), 1)
        kth = np.partition(values, k - 1, axis=1)[:, k - 1]
        return np.fmin(radius, self.radius(kth, blur))
