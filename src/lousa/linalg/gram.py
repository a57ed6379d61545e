"""What a linear model needs to know of tall data: the Gram matrix, or a square root of it.

Both describe Z = √w (X − mean) / unit and T = √w (y − mean) / unit, which are never formed whole.
"""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector
from lousa.blocks import Block, Rows, add
from lousa.linalg.frames import (
    Frame,
    column_squares,
    in_safe_frames,
    mark_underflow,
    weighted,
)

# The Gram matrix keeps 12 digits of an eigenvalue that is this share of its largest.
_WELL_RESOLVED = 1e-4


@dataclass(eq=False)
class Gram:
    """`xx` = ZᵀZ, `xy` = ZᵀT (a column for each target), and `yy` the diagonal of TᵀT.

    A constant column has a row of exact zeros. `count` rows have a positive weight.
    """

    count: int
    weight: float
    x: Frame
    y: Frame
    xx: Matrix
    xy: Matrix
    yy: Vector
    centre: bool

    @property
    def squares(self) -> Vector:
        return self.xx.diagonal()


class Root(NamedTuple):
    """‖Zβ − T‖² = ‖Rβ − qty‖² + rss for every β, so RᵀR = ZᵀZ. R need not be triangular."""

    R: Matrix
    qty: Matrix
    rss: Vector


def centred_gram(rows: Rows, centre: bool = True, dtype: type = float) -> Gram:
    """One pass, which also refuses NaN and infinity. Without `centre` the means count as zero.

    Two more follow if the magnitudes are extreme, or a sample misjudged a mean.
    With a `dtype` of float32 the sums take half the time, and are good only as a first guess.
    """

    def summarise(x: Frame, y: Frame) -> Gram:
        sums = rows.fold(partial(_products, x=x, y=y, dtype=dtype), add, _block_size(rows))
        count, weight, xx, xy, yy, x_sum, y_sum = sums
        if centre:
            x, y = x.moved(x_sum / weight), y.moved(y_sum / weight)
            root = x_sum / weight**0.5  # The same factor on both sides keeps xx symmetric.
            xx -= root[:, None] * root
            xy, yy = xy - x_sum[:, None] * y.offset, yy - y_sum * y.offset
        return Gram(count, weight, x, y, xx, xy, yy, centre)

    return in_safe_frames(rows, centre, summarise)


def _block_size(rows: Rows) -> int | None:
    """With many columns, a block must be tall enough to be worth its d×d summary."""
    n, d = rows.shape
    return max(min(8 * d, n // 16), 5 * d) if d > 180 else None


def _products(
    block: Block, x: Frame, y: Frame, dtype: type
) -> tuple[int, float, Matrix, Matrix, Vector, Vector, Vector]:
    Z, T, ones = weighted(block, x, y, dtype)
    xx = Z.T @ Z
    mark_underflow(xx.ravel()[:: len(xx) + 1], Z)
    yy = mark_underflow(column_squares(T), T)
    return len(Z), block.weight, xx, Z.T @ T.astype(dtype, copy=False), yy, ones @ Z, ones @ T


def centred_root(rows: Rows, gram: Gram) -> Root:
    """A square root of the Gram matrix as accurate as a QR of the data, in at most one pass.

    Squaring buries the directions in which the columns nearly cancel. The eigenvectors say which
    those are, and the pass measures the data along them, where nothing larger hides them.
    """
    norms = np.sqrt(gram.squares)
    scale = np.where(norms > 0, norms, 1)[:, None]
    values, V = np.linalg.eigh(gram.xx / scale / scale.T)
    weak = values <= _WELL_RESOLVED * values[-1]
    strong, sigma = V[:, ~weak] / scale, np.sqrt(values[~weak])[:, None]
    R, explained = sigma * V[:, ~weak].T, strong.T @ gram.xy / sigma
    if rows.y is None and not weak.any():
        return Root(R * norms, explained, gram.yy)
    zu, uu, zr, ur, rr, _ = _along(rows, gram, V[:, weak] / scale, strong @ (explained / sigma))

    # A block Cholesky factor in the eigenvectors' basis: [[σ, overlap], [0, rest]].
    overlap, correction = strong.T @ zu / sigma, strong.T @ zr / sigma
    sizes = np.sqrt(np.where(uu.diagonal() > 0, uu.diagonal(), 1))[:, None]
    values, W = np.linalg.eigh((uu - overlap.T @ overlap) / sizes / sizes.T)
    roots = np.sqrt(np.where(values > EPSILON, values, 0))[:, None]
    rest = roots * (W * sizes).T
    remainder = (W / sizes).T @ (ur - overlap.T @ correction) / np.where(roots > 0, roots, np.inf)

    R = np.vstack([R + overlap @ V[:, weak].T, rest @ V[:, weak].T])
    rss = rr - column_squares(correction) - column_squares(remainder)
    return Root(R * norms, np.vstack([explained + correction, remainder]), np.maximum(rss, 0))


def residual_sums(rows: Rows, gram: Gram, beta: Matrix) -> tuple[Matrix, Vector, Vector]:
    """Zᵀr, ‖r‖² and the mean that rounding left in r = T − Zβ, from the data, in one pass."""
    _, _, zr, _, rr, mean = _along(rows, gram, beta[:, :0], beta)
    return zr, rr, mean


def _along(
    rows: Rows, gram: Gram, directions: Matrix, beta: Matrix
) -> tuple[Matrix, Matrix, Matrix, Matrix, Vector, Vector]:
    """ZᵀU, UᵀU, Zᵀr, Uᵀr, ‖r‖² and the mean of r, for U = Z·directions and r = T − Zβ."""
    x, y, k, both = gram.x, gram.y, directions.shape[1], np.hstack([directions, -beta])
    offset = np.concatenate([np.zeros(k), y.offset]) + x.offset @ both

    def products(block: Block) -> tuple[Matrix, Matrix, Vector, Vector]:
        Z, T, ones = weighted(block, x, y)
        Ur = Z @ both - ones[:, None] * offset
        Ur[:, k:] += T
        return Z.T @ Ur, Ur[:, :k].T @ Ur, column_squares(Ur[:, k:]), ones @ Ur

    z, u, rr, sums = rows.fold(products, add)
    mean = sums * gram.centre / gram.weight  # Rounding, which must not count as a spread of U.
    z, u, rr = z - x.offset[:, None] * sums, u - sums[:k, None] * mean, rr - (sums * mean)[k:]
    return z[:, :k], u[:, :k], z[:, k:], u[:, k:], np.maximum(rr, 0), mean[k:]
