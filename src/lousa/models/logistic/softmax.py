"""The cross-entropy of class scores, which have a row for each class and a column for each case."""

from functools import cache

import numpy as np

from lousa.arrays import Array, Indices, Matrix, Vector

# A margin this small beside the terms that add up to it is rounding.
_ZERO_MARGIN = 1e-9


@cache
def contrasts(classes: int) -> Matrix:
    """Takes k − 1 free scores to k class scores, and keeps the length of the penalised ones.

    Of two classes the first scores zero. More have scores that add up to zero (Helmert's basis).
    """
    if classes == 2:
        return np.array([[0.0], [1.0]])
    order = np.arange(1, classes)
    basis = np.triu(np.ones((classes, classes - 1))) - np.diag(order, -1)[:, :-1]
    return np.asarray(basis / np.sqrt(order * (order + 1)))


def softmax(scores: Matrix) -> Matrix:
    odds: Matrix = np.exp(scores - scores.max(axis=0))
    odds /= odds.sum(axis=0)
    return odds


def cross_entropy(scores: Matrix, y: Indices) -> tuple[Vector, Matrix]:
    """Each case's loss, and its slopes in the scores, which are overwritten.

    The other classes are summed apart, so that nothing cancels when a case is nearly certain.
    """
    own = y * len(y) + np.arange(len(y))
    scores -= scores.max(axis=0)
    lead = scores.take(own)
    odds = np.exp(scores, out=scores)
    mine = odds.take(own)
    odds.put(own, 0)
    others = odds.sum(axis=0)
    odds.put(own, -others)
    odds /= others + mine
    return np.log1p(others + (mine - 1)) - lead, odds


def binary_cross_entropy(scores: Matrix, y: Indices) -> tuple[Vector, Matrix]:
    """The same for the second class's scores alone, with one exponential for loss and slope."""
    sign = 1.0 - 2.0 * y
    against = sign * scores[0]
    small, lost = np.exp(-np.abs(against)), np.maximum(against, 0.0)
    slopes = sign * np.maximum(small, np.sign(against)) / (1.0 + small)
    return np.log1p(small) + lost, slopes[None]


def pair_curvature(Z: Matrix, shares: Matrix) -> Array:
    """Σᵢ sᵢₐ sᵢᵦ zᵢzᵢᵀ for each pair of classes a and b, indexed [a, :, b, :]."""
    spread = (shares.T.astype(Z.dtype)[:, :, None] * Z[:, None, :]).reshape(len(Z), -1)
    return np.asarray(spread.T @ spread).reshape((len(shares), Z.shape[1]) * 2)


def laplacian(pairs: Array) -> Matrix:
    """Σ (eₐ − eᵦ)(eₐ − eᵦ)ᵀ ⊗ pairs[a, :, b, :] over a < b, in the free scores.

    With products of probabilities this is the Hessian, free of the cancellation in p − p².
    """
    classes, width = pairs.shape[:2]
    C, each = contrasts(classes), np.arange(classes)
    L = np.negative(pairs, dtype=float)
    L[each, :, each] = 0
    L[each, :, each] = -L.sum(axis=2)
    L = C.T @ (C.T @ L.reshape(classes, -1)).reshape(-1, classes, width)
    return np.asarray(L).reshape((classes - 1) * width, -1)


def margins(Z: Matrix, y: Indices, direction: Matrix) -> Matrix:
    """How far each case's own class gains on each class along `direction`; rounding counts as 0."""
    scores = direction @ Z.T
    gains = scores[y, np.arange(len(y))] - scores
    rounding = _ZERO_MARGIN * (np.abs(Z) @ np.abs(direction).max(axis=0))
    return np.where(np.abs(gains) > rounding, gains, 0)
