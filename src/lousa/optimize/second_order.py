"""Methods that use the Hessian."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.objectives import TwiceSmooth
from lousa.optimize.driver import Point
from lousa.optimize.line_search import backtrack, wolfe

_FLATTEST = 1e-12  # The least eigenvalue that a Hessian with a unit diagonal is taken to have.


@dataclass(frozen=True)
class Newton:
    """The classical iteration w ← w − ∇²f(w)⁻¹∇f(w). It stalls where the Hessian is singular."""

    def iterates(self, f: TwiceSmooth, w: Vector) -> Iterator[Point]:
        while True:
            yield (here := Point(f, w))
            try:
                w = w - np.linalg.solve(f.hessian(w), here.gradient)
            except np.linalg.LinAlgError:
                return


@dataclass(frozen=True)
class SafeguardedNewton:
    """w ← w − α|∇²f|⁻¹∇f(w), where |·| makes each eigenvalue positive and α is a Wolfe step.

    Every step lowers f. Where the gradient gives next to no step, as on a saddle, it follows the
    direction of most negative curvature.
    """

    def iterates(self, f: TwiceSmooth, w: Vector) -> Iterator[Point]:
        yield (here := Point(f, w))
        size = np.abs(w).max() or 1.0
        while np.isfinite(H := f.hessian(here.w)).all():
            d = equilibrating(H)
            values, vectors = np.linalg.eigh(H / d / d[:, None])
            V = vectors / d[:, None]
            direction = -V @ (here.gradient @ V / np.maximum(np.abs(values), _FLATTEST))
            accepted = wolfe(here, direction)
            size = max(size, np.abs(here.w).max())
            stuck = accepted is None or np.abs(accepted.point.w - here.w).max() < 1e-6 * size
            if stuck and values[0] < -_FLATTEST:
                down = V[:, 0] * (-1 if here.gradient @ V[:, 0] > 0 else 1)
                accepted = backtrack(here, down / np.abs(down).max(), size) or accepted
            if accepted is None:
                return
            yield (here := accepted.point)


def equilibrating(H: Matrix) -> Vector:
    """A d for which no |Hᵢⱼ| exceeds dᵢdⱼ. Where H is definite, it is √Hᵢᵢ."""
    entries = np.abs(H)
    largest = np.maximum(entries, entries.diagonal())
    squares = (entries * (entries / np.where(largest > 0, largest, 1))).max(axis=1, initial=0)
    return np.asarray(np.sqrt(np.where(squares > 0, squares, 1)))
