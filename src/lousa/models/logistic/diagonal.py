"""A stand-in for the inverse Hessian that is as good as it where the columns are uncorrelated."""

import numpy as np

from lousa.arrays import Vector
from lousa.models.logistic.likelihood import Likelihood
from lousa.models.logistic.softmax import contrasts, softmax
from lousa.optimize.quasi_newton import Preconditioner

_TESTED_ROWS = 400
_MOST_CORRELATION = 0.5  # Of a column with all the others: the mean sum of squares.


def diagonal_preconditioner(sample: Likelihood, theta: Vector) -> Preconditioner | None:
    """(A ⊗ ZᵀZ)⁻¹ with a diagonal for ZᵀZ, or None if the sample shows correlated columns.

    A is the curvature in the scores at the mean row. The last column, which is the intercept's
    if there is one, is first regressed out of the others.
    """
    Z, _, weights = sample.rows.load()
    weights = sample.multiplier * (np.ones(len(Z)) if weights is None else weights)
    products, squares = (weights * Z[:, -1]) @ Z, np.einsum("i,ij,ij->j", weights, Z, Z)
    slopes = np.append(products[:-1] / squares[-1], 0)
    squares -= slopes * products

    # Two unrelated rows of z-scores have a mean squared product of Σⱼₖ correlationⱼₖ².
    head = Z[:_TESTED_ROWS]
    zscores = (head - head[:, -1:] * slopes) / np.sqrt(squares / weights.sum())
    if (
        not np.mean(np.vecdot(zscores[1:], zscores[:-1]) ** 2) / len(squares)
        < 1 + _MOST_CORRELATION
    ):
        return None
    C, p = contrasts(sample.classes), softmax(sample.by_class(theta) @ Z.mean(axis=0))
    curvatures, V = np.linalg.eigh((C.T * p) @ C - np.outer(p @ C, p @ C))
    diagonal = curvatures[:, None] * squares + sample.penalty

    def precondition(gradient: Vector) -> Vector:
        g = V.T @ sample.free(gradient)
        step = (g - g[:, -1:] * slopes) / diagonal
        step[:, -1] -= step @ slopes
        return np.asarray(V @ step).ravel()

    return precondition
