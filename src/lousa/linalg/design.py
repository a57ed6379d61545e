"""The centred columns of a linear model, factored for least squares with a ridge penalty α ≥ 0.

A Cholesky factor of the Gram matrix serves when it proves that it can. Otherwise the singular
values of an accurate square root settle the rank, and orthogonal factors do the rest.
"""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from lousa.arrays import EPSILON, Matrix, Vector, short_rounding
from lousa.blocks import Block, Rows
from lousa.linalg.factors import solve_lower
from lousa.linalg.frames import Frame, column_squares, in_safe_frames, mark_underflow, weighted
from lousa.linalg.gram import Gram, Root, centred_gram, centred_root
from lousa.linalg.identification import Columns, Identification, Spectrum
from lousa.linalg.whitening import whiten

# The shortest coefficients may cancel among large columns; past this growth they lose the fit.
_MOST_GROWTH = 1e6


@dataclass(eq=False)
class Wide:
    """Z and T themselves (see `gram`), which for wide data are smaller than ZᵀZ."""

    count: int
    weight: float
    x: Frame
    y: Frame
    Z: Matrix
    T: Matrix
    ones: Vector  # The column of the intercept, of unit length; zero if there is none.
    squares: Vector
    yy: Vector

    @cached_property
    def kernel(self) -> Matrix:
        return np.asarray(self.Z @ self.Z.T)

    def restore(self, A: Matrix) -> Matrix:
        """The inverse of `reduce`."""
        return self._reflect(np.vstack([np.zeros(A.shape[1]), A])) if self.ones.any() else A

    def reduce(self, A: Matrix) -> Matrix:
        """The centred columns of A in a basis of the n − 1 dimensions that they lie in."""
        return self._reflect(A)[1:] if self.ones.any() else A

    def _reflect(self, A: Matrix) -> Matrix:
        v = self.ones.copy()
        v[0] += 1
        return np.asarray(A - v[:, None] * (v @ A / v[0]))


class Factor(NamedTuple):
    """β = W·coordinates is the solution, and W Wᵀ inverts ZᵀZ + α/unit² where solutions lie.

    W is held with each row times `scale`. `error` bounds its relative error, as an inverse.
    """

    W: Matrix
    scale: Vector
    coordinates: Matrix
    condition: float
    error: float
    dropped: float  # The largest singular value that was taken for noise.
    identification: Identification | None  # Only without a penalty.

    def expand(self, coordinates: Matrix) -> Matrix:
        return np.asarray(self.W @ coordinates / self.scale[:, None])

    def project(self, gradient: Matrix) -> Matrix:
        return np.asarray(self.W.T @ (gradient / self.scale[:, None]))


class Design:
    def __init__(self, rows: Rows, centre: bool = True, dtype: type = float) -> None:
        self.rows, self.centre = rows, centre
        self.summary: Gram | Wide
        if rows.shape[0] - centre < rows.shape[1]:
            self.summary = in_safe_frames(rows, centre, partial(_wide, rows.load(), centre))
        else:
            self.summary = centred_gram(rows, centre, dtype)
        rounding = short_rounding(rows.X.dtype) if rows.roundings is None else rows.roundings
        self.columns = Columns.of(self.summary, centre, rounding)

    @cached_property
    def root(self) -> Root:
        if isinstance(data := self.summary, Gram):
            return centred_root(self.rows, data)
        return Root(data.reduce(data.Z), data.reduce(data.T), 0 * data.yy)

    @cached_property
    def spectrum(self) -> Spectrum:
        return Spectrum.of(self.root.R, self.columns)

    @cached_property
    def _exact_spectrum(self) -> Spectrum:
        """A penalty makes the solution unique, so short floats are taken at their word."""
        return Spectrum.of(self.root.R, Columns.of(self.summary, self.centre))

    def factor(self, alpha: float) -> Factor:
        return self.cholesky(alpha) or self._orthogonal(alpha)

    def cholesky(self, alpha: float) -> Factor | None:
        gram, (frame, _, _, scale, noise, live, _) = self.summary, self.columns
        if isinstance(gram, Wide) or not (count := np.count_nonzero(live)):
            return None
        if alpha:
            scale = np.hypot(scale, alpha**0.5 / frame.unit)
            noise = noise * self.columns.scale / scale
        kept = slice(None) if count == len(live) else live
        divisor = scale[kept].astype(gram.xx.dtype, copy=False)
        G = gram.xx[kept][:, kept] / divisor
        G /= divisor[:, None]
        G.flat[:: count + 1] = 1  # The penalty is in the scale.
        whitening = whiten(G)
        if whitening is None or noise[kept] ** 2 @ whitening.inflation > 0.25:
            return None
        W = whitening.W
        if count < len(live):
            W = np.zeros((len(live), count))
            W[live] = whitening.W
        return Factor(
            W,
            scale,
            W.T @ (gram.xy / scale[:, None]),
            whitening.condition,
            whitening.error,
            0.0,
            None if alpha else Identification(self.columns, W),
        )

    def _orthogonal(self, alpha: float) -> Factor:
        U, values, V, dropped, identification = self._exact_spectrum if alpha else self.spectrum
        scale, coordinates = self.columns.scale, U.T @ self.root.qty
        condition = float(values[0] / values[-1]) if len(values) else 1.0
        plain = Factor(
            identification.W,
            scale,
            coordinates,
            condition,
            EPSILON * condition,
            dropped,
            identification,
        )
        if not len(values) or (not alpha and identification.V is None):
            return plain

        # The shortest β with a given fit lies in the row space: β = Q γ in the users' units.
        sizes = scale * self.columns.frame.unit
        Q = _row_space(identification, sizes) * sizes[:, None]
        fits = values[:, None] * V.T @ Q
        U, R = np.linalg.qr(np.vstack([fits, alpha**0.5 * np.eye(len(fits))]) if alpha else fits)
        shortest = plain._replace(
            W=solve_lower(R.T, Q.T).T, coordinates=U[: len(R)].T @ coordinates
        )
        if alpha:
            return shortest._replace(identification=None)
        growth = [column_squares(f.W @ f.coordinates) for f in (shortest, plain)]
        return shortest if (growth[0] <= _MOST_GROWTH**2 * growth[1]).all() else plain


def _row_space(identification: Identification, sizes: Vector) -> Matrix:
    """An orthonormal basis for columns of the given sizes, which keeps unrelated ones apart."""
    basic, dependent, C, _, _ = identification.relations_preferring(np.argsort(-sizes))
    Q = np.zeros((len(sizes), len(basic)))
    Q[basic] = np.eye(len(basic))
    if (involved := C.any(axis=1)).any():
        ratio = np.divide(sizes[dependent], sizes[basic, None], where=C != 0, out=np.ones_like(C))
        rows = np.concatenate([basic[involved], dependent])
        spanning = np.vstack([np.eye(involved.sum()), (C * ratio)[involved].T])
        Q[np.ix_(rows, involved)] = np.linalg.qr(spanning).Q
    return Q


def _wide(block: Block, centre: bool, x: Frame, y: Frame) -> Wide:
    Z, T, roots = weighted(block, x, y)
    weight = block.weight
    squares, yy = mark_underflow(column_squares(Z), Z), mark_underflow(column_squares(T), T)
    if centre:
        x, y = x.moved(roots @ Z / weight), y.moved(roots @ T / weight)
        squares, yy = squares - weight * x.offset**2, yy - weight * y.offset**2
        column = 1 if block.weights is None else roots[:, None]
        Z -= column * x.offset
        T -= column * y.offset
    return Wide(len(Z), weight, x, y, Z, T, centre * roots / weight**0.5, squares, yy)


def identify(rows: Rows, centre: bool = True) -> Identification:
    """What X determines in any model of its linear combinations. One pass, or two if collinear."""
    design = Design(replace(rows, y=None), centre)
    factor = design.cholesky(0.0)
    return (factor and factor.identification) or design.spectrum.identification
