"""Least absolute error regression, as a linear programme."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from lousa.optimize.lp.solve import linprog
from lousa.optimize.result import Result
from lousa.validation import as_matrix, as_vector


def least_absolute(X: ArrayLike, y: ArrayLike) -> Result:
    """The w that minimises Σ|yᵢ − xᵢᵀw|. For an intercept, give X a column of ones."""
    X = as_matrix(X, "X")
    y = as_vector(y, "y", size=len(X))
    dual = linprog(y, A_eq=X.T, b_eq=np.zeros(X.shape[1]), bounds=(-1, 1), maximize=True)
    w = dual.certificate.y_eq
    return replace(dual, x=w, value=float(np.abs(y - X @ w).sum()), certificate=dual.x)
