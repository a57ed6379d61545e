"""The validation that Questions 2 and 3 both ask of a least-squares solution."""

import numpy as np

from lousa import linalg
from lousa.arrays import Matrix, Vector
from lousa.course.solution import ROUNDING, Solution
from lousa.text import format_number


def check_least_squares(
    sheet: Solution, name: str, X: Matrix, y: Vector, exact: Vector, threshold: float | None
) -> Vector:
    """Check four floating-point routes against the exact weights, and return Xᵀê by `solve`.

    `threshold` is the assignment's own bound on Xᵀê, which is set for its own numbers.
    """
    routes = {
        "np.linalg.solve": np.linalg.solve(X.T @ X, X.T @ y),
        "np.linalg.lstsq": np.linalg.lstsq(X, y)[0],
        "Cholesky": linalg.textbook.cholesky(X.T @ X).solve(X.T @ y),
        "QR de Householder": linalg.textbook.qr(X).solve(y),
    }
    norm, kappa = np.linalg.norm(X, 2), linalg.condition(X)
    scale = linalg.norm(exact) + linalg.norm(y) / norm
    for route, w in routes.items():
        sheet.agree(f"ŵ exato = {route}", w, exact, ROUNDING * kappa**2 * scale)
    products = {route: X.T @ (y - X @ w) for route, w in list(routes.items())[:2]}
    for route, product in products.items():
        sheet.agree(f"{name}ᵀê = 0 com {route}", product, 0, ROUNDING * norm**2 * scale)
    if threshold is not None:
        claim = f"‖{name}ᵀê‖∞ < {format_number(threshold)} nos dois casos, como pede o enunciado"
        sheet.agree(claim, list(products.values()), 0, threshold)
    return np.asarray(products["np.linalg.solve"])
