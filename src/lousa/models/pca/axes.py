"""The leading singular vectors of the centred data Z, by the cheapest route that proves them.

Every route reports the same error, ‖Zᵀu − σv‖ / σ₁, and the first to meet `TOLERANCE` is taken.
The last is an SVD that never squares the data.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.blocks import Rows
from lousa.blocks.threads import one_blas_thread
from lousa.errors import LimitError
from lousa.linalg.distances import lengths
from lousa.linalg.frames import column_squares
from lousa.linalg.gram import centred_gram, centred_root
from lousa.linalg.scaling import SAFE_SQUARES, binary_unit, moments
from lousa.models.pca.graded import graded_svd
from lousa.models.pca.lanczos import Ritz, lanczos, pays, random_start
from lousa.models.pca.passes import gram_times, rough_gram

TOLERANCE = 1e-12
_SMALL = 1 << 15  # Up to this much work, the SVD costs less than the calls that might avoid it.
_AIM = TOLERANCE / 4  # Lanczos leaves room for the errors that it cannot see.
_ROUGH = 1e-6  # All that a float32 Gram matrix knows.
_SAFE_IN_FLOAT32 = (1e-20, 1e35)


@dataclass(frozen=True)
class Residuals:
    """Each component is exact for centred data that differ from Z by `residual` × ‖Z‖₂."""

    method: str
    residual: float  # The largest ‖Zᵀu − σv‖ / σ₁, where u = Zv / σ.
    orthogonality: float  # The largest entry of VᵀV − I.

    @classmethod
    def of(cls, method: str, residual: float, V: Matrix) -> Self:
        overlaps = V.T @ V
        overlaps.flat[:: len(overlaps) + 1] -= 1
        return cls(method, float(residual), float(np.abs(overlaps).max()))

    @property
    def holds(self) -> bool:
        return self.residual <= TOLERANCE and self.orthogonality <= 100 * TOLERANCE


class Spectrum(NamedTuple):
    values: Vector  # Singular values, descending.
    vectors: Matrix  # As columns.
    rest: float  # The Frobenius norm of what they leave of Z.
    certificate: Residuals

    @classmethod
    def of(cls, method: str, ritz: Ritz, k: int, trace: float) -> Self:
        """From eigenpairs of ZᵀZ."""
        squares, V = np.maximum(ritz.values[:k], 0), ritz.vectors[:, :k]
        rest = max(trace - squares.sum(), 0) ** 0.5
        return cls(np.sqrt(squares), V, rest, Residuals.of(method, ritz.error(k), V))


class Axes(NamedTuple):
    """Z = (X − origin − offset) / unit. The mean is in two parts, which hold more digits."""

    origin: Vector
    offset: Vector
    unit: float
    spectrum: Spectrum


def principal_axes(rows: Rows, wanted: int | float) -> Axes:
    """`wanted` is a number of axes, or else the share of the variance that they must exceed."""
    for axes in _attempts(rows, wanted):
        if axes.spectrum.certificate.holds:
            break
    return axes


def _attempts(rows: Rows, wanted: int | float) -> Iterator[Axes]:
    n, d = rows.shape
    if n * d * min(n, d) <= _SMALL:
        Z, centre = _centred(rows)
        yield Axes(*centre, _svd(Z, wanted))
        return
    if isinstance(wanted, int) and pays(wanted, min(n, d)):
        # How many passes cost as much as the Gram matrix. Lanczos seldom needs fewer than 16.
        if (passes := min(n, d) // (100 + 3 * wanted)) >= 16:
            yield from _by_products(rows, wanted, passes)
        if n >= 4 * d:
            yield from _by_rough_gram(rows, wanted)
    yield from (_tall if n > d else _wide)(rows, wanted)


def _by_products(rows: Rows, k: int, passes: int) -> Iterator[Axes]:
    """Lanczos on the data itself, for when a Gram matrix is too large to be worth forming."""
    columns = moments(rows)
    norm = float(lengths(columns.deviation)) * rows.shape[0] ** 0.5
    if SAFE_SQUARES[0] ** 0.25 < norm < SAFE_SQUARES[1] ** 0.25:
        start = random_start(rows.shape[1], k)
        with one_blas_thread():
            ritz = lanczos(lambda V: gram_times(rows, columns.origin, V).GV, start, k, _AIM, passes)
        yield Axes(columns.origin, columns.offset, 1, Spectrum.of("Lanczos", ritz, k, norm**2))


def _by_rough_gram(rows: Rows, k: int) -> Iterator[Axes]:
    """Find axes V in a float32 Gram matrix, take GV in float64, and find them again.

    With P = I − VVᵀ, that pass gives all of G but PGP. So of the float32 error E a new axis v
    feels only PEPv, a product of two small terms. The same pass takes E along random vectors g,
    since the mean square of ‖PEPg‖ is ‖PEP‖²_F, which is at least ‖PEP‖₂².
    """
    d = rows.shape[1]
    with np.errstate(all="ignore"):
        G, origin = rough_gram(rows, rows.head().sample(128).X.mean(axis=0))
        if not _SAFE_IN_FLOAT32[0] < G.trace() < _SAFE_IN_FLOAT32[1]:
            return

    def rough(B: Matrix) -> Matrix:
        return np.asarray(G @ B.astype(np.float32), float)

    def mended(V: Matrix, GV: Matrix, B: Matrix) -> Matrix:
        along = V.T @ B
        PB = B - V @ along
        return np.asarray(GV @ along + V @ (GV.T @ PB) + _across(V, rough(PB)))

    with one_blas_thread():
        ritz = lanczos(rough, random_start(d, k), k, _ROUGH, d // 8)
    for _ in range(2):
        if not ritz.error(k) <= 10 * _ROUGH:
            return
        V = ritz.vectors
        probes = _across(V, np.random.default_rng(1).standard_normal((d, 2)))
        exact = gram_times(rows, origin, np.hstack([V, probes]))
        GV, G_probes = np.hsplit(exact.GV, [V.shape[1]])
        PEP = lengths(_across(V, G_probes - rough(probes)).T).max()
        values, vectors, residuals = lanczos(partial(mended, V, GV), V, k, _AIM, d // 8)
        ritz = Ritz(values, vectors, residuals + PEP * lengths(_across(V, vectors).T))
        yield Axes(origin, exact.offset, 1, Spectrum.of("float32 Gram", ritz, k, exact.trace))


def _across(V: Matrix, A: Matrix) -> Matrix:
    return np.asarray(A - V @ (V.T @ A))


def _tall(rows: Rows, wanted: int | float) -> Iterator[Axes]:
    gram = centred_gram(rows)
    frame, G = gram.x, gram.xx
    # Each extreme column has a unit of its own, but angles need the same one for all.
    units = np.where(G.diagonal() > 0, frame.unit, 0)
    unit = float(units.max()) or 1
    if frame.rescaled:
        G = G * np.outer(units / unit, units / unit)
    centre = frame.origin, frame.offset * frame.unit, unit
    for spectrum in _eigenpairs(G, wanted):
        yield Axes(*centre, spectrum)
    yield Axes(*centre, _svd(centred_root(rows, gram).R * (units / unit), wanted))


def _centred(rows: Rows) -> tuple[Matrix, tuple[Vector, Vector, float]]:
    """Z, whole, with its origin, offset and unit."""
    X = rows.load().X
    with np.errstate(all="ignore"):
        Z = X - X[0]  # A constant column becomes exactly zero.
        Z -= (offset := np.full(len(Z), 1 / len(Z)) @ Z)
        largest = max(Z.max(), -Z.min())
    if not largest < np.inf:
        rows.require_finite()
        raise LimitError("two entries of a column of X differ by more than a float can hold")
    unit = 1.0 if 1e-30 < largest < 1e30 else float(binary_unit(Z))
    return Z if unit == 1 else Z / unit, (X[0].copy(), offset, unit)


def _wide(rows: Rows, wanted: int | float) -> Iterator[Axes]:
    """The eigenvectors U of the smaller matrix ZZᵀ give V = ZᵀU / σ."""
    Z, centre = _centred(rows)
    # Centring leaves n rows with rank n − 1, so an n-th axis is any that the others leave.
    spare = wanted == len(Z)
    for values, U, rest, found in _eigenpairs(Z @ Z.T, wanted - spare):
        V = ((U / values).T @ Z).T
        if spare:
            values, V = np.append(values, 0), np.column_stack([V, _perpendicular(V)])
        certificate = Residuals.of(found.method, found.residual, V)
        yield Axes(*centre, Spectrum(values, V, rest, certificate))
    yield Axes(*centre, _svd(Z, wanted))


def _perpendicular(V: Matrix) -> Vector:
    """A unit vector at right angles to the columns: from the axis that is least among them."""
    j = lengths(V).argmin()
    v: Vector = -V @ V[j]
    v[j] += 1
    return np.asarray(v / lengths(v))


def _count(wanted: int | float, squares: Vector) -> int:
    if isinstance(wanted, int):
        return wanted
    return min(int(np.count_nonzero(squares.cumsum() <= wanted * squares.sum())) + 1, len(squares))


def _eigenpairs(G: Matrix, wanted: int | float) -> Iterator[Spectrum]:
    """Those of a Gram matrix, if squaring has left them digits enough."""
    if isinstance(wanted, int) and pays(wanted, len(G)):
        ritz = lanczos(G.__matmul__, random_start(len(G), wanted), wanted, _AIM, len(G) // 8)
        if ritz.error(wanted) <= TOLERANCE:
            yield Spectrum.of("Gram, Lanczos", ritz, wanted, G.trace())
    values, V = np.linalg.eigh(G)
    k = _count(wanted, values[::-1])
    values, V = values[::-1][:k], np.ascontiguousarray(V[:, ::-1][:, :k])
    ritz = Ritz(values, V, lengths((G @ V - V * values).T))
    if ritz.error(k) <= TOLERANCE:
        yield Spectrum.of("Gram", ritz, k, G.trace())


def _svd(A: Matrix, wanted: int | float) -> Spectrum:
    """From Z itself, or from any A with AᵀA = ZᵀZ."""
    U, values, V = graded_svd(A)
    k = _count(wanted, values**2)
    U, values, dropped, V = U[:, :k], values[:k], values[k:], V[:, :k]
    ahead, back = A @ V - U * values, A.T @ U - V * values
    misfit = column_squares(ahead) + column_squares(back) * (values > 0)
    residual = math.sqrt(max(misfit.tolist())) / (values[0] or 1)
    rest = math.hypot(*dropped.tolist())
    return Spectrum(values, V, rest, Residuals.of("SVD", residual, V))
