"""Centring columns in a single pass, whatever their offsets and magnitudes."""

from collections.abc import Callable
from dataclasses import dataclass
from math import isqrt
from typing import Protocol, Self

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.blocks import Block, Rows
from lousa.linalg.scaling import SAFE_SQUARES, Moments, binary_unit

_SAMPLED_ENTRIES, _MOST_SAMPLED_ROWS = 4096, 256
_TINY = float(np.finfo(float).tiny)


@dataclass(eq=False)
class Frame:
    """How columns are measured: (x − origin) / unit − offset has mean zero.

    The origin is a guess at the mean, subtracted from the data; the offset corrects the sums.
    `unit` holds powers of two, all 1 unless squares would overflow or vanish.
    """

    origin: Vector
    unit: Vector
    offset: Vector
    rescaled: bool = False

    @property
    def mean(self) -> Vector:
        return np.asarray(self.origin + self.unit * self.offset)

    def moved(self, offset: Vector) -> Self:
        return type(self)(self.origin, self.unit, offset, self.rescaled)

    def shifted(self, X: Matrix, dtype: type = float) -> Matrix:
        X, origin = (X / self.unit, self.origin / self.unit) if self.rescaled else (X, self.origin)
        Z: Matrix = np.subtract(X, origin, out=None if dtype is float else np.empty_like(X, dtype))
        return Z

    def centred(self, X: Matrix) -> Matrix:
        Z = self.shifted(X)
        Z -= self.offset
        return Z


class Measured(Protocol):
    """A summary with the weighted sums of squares of the centred columns of X and of y."""

    weight: float
    x: Frame
    y: Frame
    yy: Vector

    @property
    def squares(self) -> Vector: ...


def in_safe_frames[S: Measured](
    rows: Rows, centre: bool, summarise: Callable[[Frame, Frame], S]
) -> S:
    """Summarise in frames guessed from a sample and, should that lose digits, in measured ones.

    NaN and infinity are refused. Without `centre` the means count as zero.
    """
    n, d = rows.shape
    # Among √n rows, one outlier moves the mean by at most a standard deviation.
    sample = rows.head().sample(min(max(isqrt(n), _SAMPLED_ENTRIES // d), _MOST_SAMPLED_ROWS))
    with np.errstate(all="ignore"):
        summary = summarise(*_guessed_frames(sample, centre))
        return summary if _trusted(summary) else summarise(*_measured_frames(rows, centre))


def targets(block: Block) -> Matrix:
    """y as a float matrix with a column for each target, of which there may be none."""
    if block.y is None:
        return np.empty((len(block.X), 0))
    return np.asarray(block.y, float).reshape(len(block.X), -1)


def weighted(
    block: Block, x: Frame, y: Frame, dtype: type = float
) -> tuple[Matrix, Matrix, Vector]:
    """The shifted X, the shifted y and a column of ones, each row times the root of its weight."""
    Z, T = x.shifted(block.X, dtype), y.shifted(targets(block))
    if block.weights is None:
        return Z, T, np.ones(len(Z), dtype)
    roots: Vector = np.sqrt(block.weights).astype(dtype, copy=False)
    Z *= roots[:, None]
    T *= roots[:, None]
    return Z, T, roots


def mark_underflow(squares: Vector, A: Matrix) -> Vector:
    """Keep a column of A whose squares all vanish from passing for a constant one."""
    if np.count_nonzero(squares) < len(squares):
        squares[squares == 0] = A[:, squares == 0].any(axis=0) * _TINY
    return squares


def column_squares(A: Matrix) -> Vector:
    # vecdot has less overhead, but walks down one column at a time.
    squares: Vector = np.vecdot(A.T, A.T) if A.size < 4096 else np.einsum("ij,ij->j", A, A)
    return squares


def _guessed_frames(sample: Block, centre: bool) -> tuple[Frame, Frame]:
    A, d = np.concatenate([sample.X, targets(sample)], axis=1), sample.X.shape[1]
    zeros = np.zeros(A.shape[1])
    # Measured from an entry, the mean of a constant column is exact.
    origin, unit = A[0] + (A - A[0]).sum(axis=0) / len(A) if centre else zeros, zeros + 1
    return Frame(origin[:d], unit[:d], zeros[:d]), Frame(origin[d:], unit[d:], zeros[d:])


def _trusted(summary: Measured) -> bool:
    """Whether no sum left the safe range, and centring cancelled at most a digit."""
    squares = np.concatenate([summary.squares, summary.yy])
    offset = np.concatenate([summary.x.offset, summary.y.offset])
    least = summary.weight / 8 * offset**2 + SAFE_SQUARES[0]
    unsafe = ~((squares > least) & (squares < SAFE_SQUARES[1]))
    return not np.count_nonzero(unsafe) or not (squares[unsafe].any() or offset[unsafe].any())


def _measured_frames(rows: Rows, centre: bool) -> tuple[Frame, Frame]:
    both = rows.fold(
        lambda block: Moments.of(block._replace(X=np.hstack([block.X, targets(block)]))),
        Moments.merge,
    )
    if not np.isfinite(both.deviation).all():
        rows.require_finite()
    origin = both.mean if centre else np.zeros_like(both.mean)
    size = np.hypot(both.deviation, both.mean - origin)
    unit = np.where((size > 0) & ((size < 1e-50) | (size > 1e50)), binary_unit(size[None], 0), 1)
    x, y = (
        Frame(origin[part], unit[part], 0 * unit[part], bool((unit[part] != 1).any()))
        for part in (slice(rows.shape[1]), slice(rows.shape[1], None))
    )
    return x, y
