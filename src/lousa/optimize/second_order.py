"""Methods that use the Hessian."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lousa.arrays import Vector
from lousa.objectives import TwiceSmooth
from lousa.optimize.driver import Point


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
