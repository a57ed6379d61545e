"""What a linear model needs to know of tall data: the Gram matrix, or a square root of it.

Both describe Z = √w (X − mean) / unit and T = √w (y − mean) / unit, which are never formed whole.
"""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector
from lousa.blocks import Block, Rows, add
from lousa.linalg.scaling import SAFE_SQUARES, Moments, binary_unit

_SAMPLED_ROWS = 128
# The Gram matrix keeps 12 digits of an eigenvalue that is this share of its largest.
_WELL_RESOLVED = 1e-4


@dataclass(frozen=True, eq=False)
class Frame:
    """How columns are measured: (x − origin) / unit − offset has mean zero.

    The origin is a guess at the mean, subtracted from the data; the offset corrects the sums.
    `unit` holds powers of two, all 1 unless squares would overflow or vanish.
    """

    origin: Vector
    unit: Vector
    offset: Vector
    rescaled: bool = False

    @classmethod
    def at(cls, origin: Vector) -> Self:
        return cls(origin, np.ones(len(origin)), np.zeros(len(origin)))

    @property
    def mean(self) -> Vector:
        return np.asarray(self.origin + self.unit * self.offset)

    def shifted(self, X: Matrix) -> Matrix:
        return np.asarray(
            X / self.unit - self.origin / self.unit if self.rescaled else X - self.origin
        )

    def centred(self, X: Matrix) -> Matrix:
        Z = self.shifted(X)
        Z -= self.offset
        return Z


@dataclass(frozen=True, eq=False)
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


class Root(NamedTuple):
    """‖Zβ − T‖² = ‖Rβ − qty‖² + rss for every β, so RᵀR = ZᵀZ. R need not be triangular."""

    R: Matrix
    qty: Matrix
    rss: Vector


def targets(block: Block) -> Matrix:
    """y as a float matrix with a column for each target, of which there may be none."""
    if block.y is None:
        return np.empty((len(block.X), 0))
    return np.asarray(block.y, float).reshape(len(block.X), -1)


def centred_gram(rows: Rows, centre: bool = True) -> Gram:
    """One pass, which also refuses NaN and infinity. Without `centre` the means count as zero.

    Two more follow if the magnitudes are extreme, or a sample misjudged a mean.
    """
    sample = rows.head().sample(_SAMPLED_ROWS)
    with np.errstate(all="ignore"):
        x, y = (Frame.at(_guess_mean(A, centre)) for A in (sample.X, targets(sample)))
        gram = _accumulate(rows, x, y, centre)
        if _trusted(gram.xx.diagonal(), gram.x, gram.weight) and _trusted(
            gram.yy, gram.y, gram.weight
        ):
            return gram
        return _accumulate(rows, *measured_frames(rows, centre), centre)


def _guess_mean(A: Matrix, centre: bool) -> Vector:
    if not centre:
        return np.zeros(A.shape[1])
    return np.asarray(A[0] + (A - A[0]).sum(axis=0) / len(A))  # Exact for a constant column.


def _trusted(squares: Vector, frame: Frame, weight: float) -> bool:
    """Whether no sum left the safe range, and centring cancelled at most a digit."""
    least = np.maximum(SAFE_SQUARES[0], weight / 8 * frame.offset**2)
    constant = (squares == 0) & (frame.offset == 0)
    return bool((constant | (squares > least) & (squares < SAFE_SQUARES[1])).all())


def measured_frames(rows: Rows, centre: bool) -> tuple[Frame, Frame]:
    """Frames for X and y from their exact moments, which no magnitude upsets."""
    both = rows.fold(
        lambda block: Moments.of(block._replace(X=np.hstack([block.X, targets(block)]))),
        Moments.merge,
    )
    if not np.isfinite(both.deviation).all():
        rows.require_finite()
    origin = both.mean if centre else np.zeros_like(both.mean)
    size = np.hypot(both.deviation, both.mean - origin)
    unit = np.where((size > 0) & ((size < 1e-50) | (size > 1e50)), binary_unit(size[None], 0), 1)
    offset = ((both.origin - origin) + both.offset) / unit if centre else origin
    x, y = (
        Frame(origin[part], unit[part], offset[part], bool((unit[part] != 1).any()))
        for part in (slice(rows.shape[1]), slice(rows.shape[1], None))
    )
    return x, y


def _accumulate(rows: Rows, x: Frame, y: Frame, centre: bool) -> Gram:
    sums = rows.fold(partial(_products, x=x, y=y), add, _block_size(rows))
    count, weight, xx, xy, yy, x_sum, y_sum = sums
    if centre:
        x, y = replace(x, offset=x_sum / weight), replace(y, offset=y_sum / weight)
        root = x_sum / weight**0.5  # The same factor on both sides keeps xx symmetric.
        xx -= root[:, None] * root
        xy, yy = xy - x_sum[:, None] * y.offset, yy - y_sum * y.offset
    return Gram(count, weight, x, y, xx, xy, yy)


def _block_size(rows: Rows) -> int | None:
    """With many columns, a block must be tall enough to be worth its d×d summary."""
    n, d = rows.shape
    return max(min(8 * d, n // 8), 2 * d) if d > 180 else None


def _products(
    block: Block, x: Frame, y: Frame
) -> tuple[int, float, Matrix, Matrix, Vector, Vector, Vector]:
    Z, T = x.shifted(block.X), y.shifted(targets(block))
    if block.weights is None:
        roots = np.ones(len(Z))
    else:
        roots = np.sqrt(block.weights)
        Z *= roots[:, None]
        T *= roots[:, None]
    xx, yy = Z.T @ Z, np.einsum("ij,ij->j", T, T)
    for squares, A in ((np.einsum("ii->i", xx), Z), (yy, T)):
        if not squares.all():  # A column whose squares all vanish must not pass for a constant.
            squares[squares == 0] = A[:, squares == 0].any(axis=0) * np.finfo(float).tiny
    return len(Z), block.weight, xx, Z.T @ T, yy, roots @ Z, roots @ T


def centred_root(rows: Rows, gram: Gram) -> Root:
    """A square root of the Gram matrix as accurate as a QR of the data, in one more pass.

    Squaring buries the directions in which the columns nearly cancel. The eigenvectors say which
    those are, and the pass measures the data along them, where nothing larger hides them.
    """
    norms = np.sqrt(gram.xx.diagonal())
    scale = np.where(norms > 0, norms, 1)[:, None]
    values, V = np.linalg.eigh(gram.xx / scale / scale.T)
    weak = values <= _WELL_RESOLVED * values[-1]
    strong, sigma = V[:, ~weak] / scale, np.sqrt(values[~weak])[:, None]
    explained = strong.T @ gram.xy / sigma
    along = partial(
        _along, gram=gram, directions=V[:, weak] / scale, beta=strong @ (explained / sigma)
    )
    zu, uu, zr, ur, rr = rows.fold(along, add)

    # A block Cholesky factor in the eigenvectors' basis: [[σ, overlap], [0, rest]].
    overlap, correction = strong.T @ zu / sigma, strong.T @ zr / sigma
    sizes = np.sqrt(np.where(uu.diagonal() > 0, uu.diagonal(), 1))[:, None]
    values, W = np.linalg.eigh((uu - overlap.T @ overlap) / sizes / sizes.T)
    roots = np.sqrt(np.where(values > EPSILON, values, 0))[:, None]
    rest = roots * (W * sizes).T
    remainder = (W / sizes).T @ (ur - overlap.T @ correction) / np.where(roots > 0, roots, np.inf)

    R = np.vstack([sigma * V[:, ~weak].T + overlap @ V[:, weak].T, rest @ V[:, weak].T]) * norms
    rss = rr - (correction**2).sum(axis=0) - (remainder**2).sum(axis=0)
    return Root(R, np.vstack([explained + correction, remainder]), np.maximum(rss, 0))


def _along(
    block: Block, gram: Gram, directions: Matrix, beta: Matrix
) -> tuple[Matrix, Matrix, Matrix, Matrix, Vector]:
    """The products among Z, U = Z·directions and the residual r = T − Zβ."""
    Z, k = gram.x.shifted(block.X), directions.shape[1]
    both = np.hstack([directions, -beta])
    Ur = Z @ both - gram.x.offset @ both
    Ur[:, k:] += gram.y.centred(targets(block))
    weighted = Ur if block.weights is None else Ur * block.weights[:, None]
    z = Z.T @ weighted - gram.x.offset[:, None] * weighted.sum(axis=0)
    u = Ur[:, :k].T @ weighted
    return z[:, :k], u[:, :k], z[:, k:], u[:, k:], np.einsum("ij,ij->j", Ur[:, k:], weighted[:, k:])
