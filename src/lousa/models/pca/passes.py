"""Passes over the rows that are cheaper than the float64 Gram matrix G = ZᵀZ of the centred data.

Each subtracts an `origin` near the mean, and corrects its sums for what is left of the mean.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.blocks import Block, Rows, add


class Product(NamedTuple):
    GV: Matrix
    trace: float
    offset: Vector  # The mean, less the origin.


def gram_times(rows: Rows, origin: Vector, V: Matrix) -> Product:
    """G V as Zᵀ(Z V), in float64."""
    product, squares, sums = rows.fold(partial(_times, origin=origin, V=V), add)
    with np.errstate(all="ignore"):
        offset = sums / rows.shape[0]
        trace = float(squares - sums @ offset)
        return Product(product - np.outer(sums, offset @ V), trace, offset)


def _times(block: Block, origin: Vector, V: Matrix) -> tuple[Matrix, float, Vector]:
    Z = block.X - origin
    both = Z.T @ np.column_stack([Z @ V, np.ones(len(Z))])
    flat = Z.ravel("K")
    return both[:, :-1], flat @ flat, both[:, -1]


def rough_gram(rows: Rows, origin: Vector) -> tuple[Matrix, Vector]:
    """G and the mean to about seven digits, in half the time. Extreme values make them infinite."""
    n, d = rows.shape
    squares, sums = rows.fold(partial(_squares, origin=origin), add, min(2 * d, n // 16))
    with np.errstate(all="ignore"):
        squares -= np.outer(sums / n, sums)
        return squares, origin + sums / n


def _squares(block: Block, origin: Vector) -> tuple[Matrix, Vector]:
    Z = np.subtract(block.X, origin, out=np.empty_like(block.X, np.float32))
    return Z.T @ Z, np.ones(len(Z), np.float32) @ Z
