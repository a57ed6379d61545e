"""With many columns the Gram matrix is nearly all the time, and float32 halves it.

Its factor then only steers the refinement, which measures and certifies in float64.
"""

from contextlib import nullcontext

import numpy as np

from lousa.blocks import Rows, is_dask
from lousa.blocks.threads import one_blas_thread
from lousa.linalg.design import Design
from lousa.models.linear.solution import Solution
from lousa.models.linear.solve import solve_by_factor

_FEWEST_COLUMNS, _COLUMNS_FOR_A_TARGET = 400, 50  # Or else refining costs more than is saved.
_MOST_ROWS_FOR_A_COLUMN = 500  # Longer float32 sums lose digits.
_SAFE_SQUARES = 1e20


def solve_from_float32(rows: Rows, centre: bool, alpha: float) -> Solution | None:
    """None unless it pays, and the columns are well conditioned and of ordinary sizes."""
    n, d = rows.shape
    fewest = max(_FEWEST_COLUMNS, _COLUMNS_FOR_A_TARGET * rows.y.size // n)
    if d < fewest or not 2 * d <= n <= _MOST_ROWS_FOR_A_COLUMN * d or is_dask(rows.X):
        return None
    # The BLAS keeps its threads only where the factoring outweighs the passes after it.
    with one_blas_thread() if n > 10 * d else nullcontext(), np.errstate(all="ignore"):
        design = Design(rows, centre, np.float32)
        squares = np.concatenate([design.summary.squares, design.summary.yy])
        if not (squares.min() > 1 / _SAFE_SQUARES and max(squares.max(), alpha) < _SAFE_SQUARES):
            return None
        factor = design.cholesky(alpha)
        solution = factor and solve_by_factor(design, factor, alpha)
    return solution if solution and solution.certificate.holds else None
