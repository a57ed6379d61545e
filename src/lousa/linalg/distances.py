"""Norms, and the distances between two sets of points."""

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Array, Matrix
from lousa.errors import InputError
from lousa.linalg.scaling import binary_unit
from lousa.validation import as_matrix, as_vector, one_of

NORMS = ("l1", "l2", "linf")
METRICS = (*NORMS, "cosine")
_MANY_FEATURES = 8
_BLOCK_ENTRIES = 1 << 17  # Differences held at once: they stay in the cache.


def lengths(vectors: Array, metric: str = "l2") -> Array:
    """The norm of each vector along the last axis, unchecked, and safe at any magnitude."""
    if metric == "l1":
        return np.asarray(np.einsum("...i->...", np.abs(vectors)))
    if metric == "linf":
        return np.asarray(np.abs(vectors).max(axis=-1))
    result = np.asarray(np.sqrt(np.einsum("...i,...i->...", vectors, vectors)))
    out_of_range = (result < 1e-140) | np.isinf(result)
    if out_of_range.any() and (extreme := vectors[out_of_range]).any():
        unit = binary_unit(extreme, axis=-1)
        result[out_of_range] = unit * np.linalg.norm(extreme / unit[:, None], axis=-1)
    return result


def norm(v: ArrayLike, metric: str = "l2") -> float:
    """Σ|vᵢ| (`l1`), √Σvᵢ² (`l2`) or max|vᵢ| (`linf`)."""
    return float(lengths(as_vector(v, "v"), one_of(metric, "metric", NORMS)))


def directions(X: Matrix, name: str) -> Matrix:
    """Each row scaled to unit length."""
    sizes = lengths(X)
    if not sizes.all():
        raise InputError(f"row {sizes.argmin()} of {name} is zero, so it has no cosine")
    unit_rows: Matrix = X / sizes[:, None]
    return unit_rows


def pairwise_distances(X: ArrayLike, Y: ArrayLike | None = None, metric: str = "l2") -> Matrix:
    """Entry (i, j) is the distance from row i of `X` to row j of `Y` (by default `X`).

    Nearby points keep their digits, however far they are from the origin.
    `cosine` is 1 − cos θ, which is not a metric.
    """
    one_of(metric, "metric", METRICS)
    X = as_matrix(X, "X")
    Y = X if Y is None else as_matrix(Y, "Y", columns=X.shape[1])
    if metric == "cosine":
        # On the unit sphere 1 − cos θ = ‖u − v‖²/2, which does not cancel at small angles.
        chords = pairwise_distances(directions(X, "X"), directions(Y, "Y"))
        return np.asarray(chords**2 / 2)
    if metric == "l2" and X.shape[1] >= _MANY_FEATURES and len(X) * Y.size > _BLOCK_ENTRIES:
        return _euclidean_by_products(X, Y)
    rows = max(1, _BLOCK_ENTRIES // Y.size)
    distances = np.empty((len(X), len(Y)))
    for start in range(0, len(X), rows):
        distances[start : start + rows] = lengths(X[start : start + rows, None] - Y, metric)
    return distances


def _euclidean_by_products(X: Matrix, Y: Matrix) -> Matrix:
    """‖x‖² + ‖y‖² − 2xᵀy about a central point, and differences wherever that cancels."""
    centre = np.median(Y[:: 1 + len(Y) // 100], axis=0)
    with np.errstate(all="ignore"):  # What overflows or vanishes is recomputed below.
        U, V = X - centre, Y - centre
        sizes = np.einsum("ij,ij->i", U, U)[:, None] + np.einsum("ij,ij->i", V, V)
        squares = sizes - 2 * (U @ V.T)
        doubtful = np.flatnonzero(~(squares > sizes / 16 + 1e-280))
        distances: Matrix = np.sqrt(squares, out=squares)
    for pairs in np.array_split(doubtful, 1 + len(doubtful) * X.shape[1] // _BLOCK_ENTRIES):
        i, j = np.divmod(pairs, len(Y))
        distances[i, j] = lengths(X[i] - Y[j])
    return distances
