"""Limited-memory BFGS, which learns the curvature from its own steps."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from lousa.arrays import Vector
from lousa.objectives import Smooth
from lousa.optimize.box import Box
from lousa.optimize.driver import Point
from lousa.optimize.line_search import wolfe
from lousa.validation import as_count

type Preconditioner = Callable[[Vector], Vector]


@dataclass(frozen=True)
class LBFGS:
    """w ← w − αH∇f(w), where H ≈ ∇²f⁻¹ fits the last `memory` steps and α is a Wolfe step.

    `precondition(v)` is M·v, for a positive definite first guess M at the inverse Hessian. With
    `rescale`, each step corrects the overall size of M. Inside a `box`, f is never asked for a
    point outside it. The method ends when not even a step along −M∇f(w) lowers f.
    """

    memory: int = 10
    precondition: Preconditioner | None = None
    rescale: bool = True
    box: Box | None = None

    def __post_init__(self) -> None:
        as_count(self.memory, "memory")

    def iterates(self, f: Smooth, w: Vector) -> Iterator[Point]:
        yield (here := Point(f, w if self.box is None else self.box.clip(w)))
        yield from self.steps_from(here)

    def steps_from(self, here: Point) -> Iterator[Point]:
        """The iterates after `here`, whose value and gradient are not computed again."""
        if not math.isfinite(here.value):
            return
        H, box = _InverseHessian(self, here), self.box
        while True:
            if box is None:
                direction = H.descent(here.gradient, True)
            else:  # Variables that press on a bound stay there; the others form the problem.
                free = ~box.blocks(here.w, -here.gradient)
                direction = box.along(here.w, free * H.descent(free * here.gradient, False))
            if accepted := wolfe(here, direction, box=box):
                s, y = accepted.point.w - here.w, accepted.point.gradient - here.gradient
                H.learn(s, y if box is None else y * (free | (s != 0)))
                yield (here := accepted.point)
            elif H.pairs:
                H = _InverseHessian(self, here, H.gamma)
            else:
                return


class _InverseHessian:
    """γM, corrected by BFGS for each step s and change of gradient y that it remembers.

    The steps and changes are the rows of S and Y, and R is the triangle of the sᵢᵀyⱼ with i no
    later than j. Each loop of the usual two-loop recursion is then one product with R⁻¹.
    """

    def __init__(self, method: LBFGS, here: Point, gamma: float | None = None) -> None:
        m, n = method.memory, len(here.w)
        self.M, self.rescale = method.precondition, method.rescale
        self.S, self.Y = np.zeros((m, n)), np.zeros((m, n))
        self.sy, self.R_inverse = np.zeros(m), np.zeros((m, m))
        self.Sg = np.zeros(m)
        self.newest: int | None = None  # A row that R⁻¹ does not cover yet.
        self.pairs, self.gamma = 0, gamma or 1.0
        if gamma is None and self.M is None:  # A first step about as long as w itself.
            self.gamma = float((np.abs(here.w).max() or 1) / (np.abs(here.gradient).max() or 1))

    def initial(self, v: Vector) -> Vector:
        return self.gamma * (v if self.M is None else self.M(v))

    def descent(self, g: Vector, g_changed_by_y: bool) -> Vector:
        """−Hg. If g is the last one plus the newest y, then Sy comes without a pass over S."""
        Sg, k = self.S.dot(g), self.newest
        if k is not None:
            Sy = Sg - self.Sg if g_changed_by_y else self.S.dot(self.Y[k])
            # The new pair took the oldest one's row. Of R⁻¹, only that row and column change.
            self.R_inverse[k] = self.R_inverse[:, k] = 0
            self.R_inverse[:, k] = self.R_inverse.dot(Sy) / -self.sy[k]
            self.R_inverse[k, k] = 1 / self.sy[k]
        self.Sg, self.newest = Sg, None
        a = self.R_inverse.dot(Sg)
        r = a.dot(self.Y)
        r -= g
        r = self.initial(r)
        r -= (self.sy * a + self.Y.dot(r)).dot(self.R_inverse).dot(self.S)
        return r

    def learn(self, s: Vector, y: Vector) -> None:
        sy = float(s.dot(y))
        if not 1e-300 < sy < math.inf:  # Only upward curvature keeps H positive definite.
            return
        if self.rescale and 0 < (yHy := float(y.dot(self.initial(y)))) < math.inf:
            self.gamma *= sy / yHy
        self.newest = k = self.pairs % len(self.sy)
        self.S[k], self.Y[k], self.sy[k] = s, y, sy
        self.pairs += 1
