"""The search for a point that meets the constraints, whatever f is there."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

import numpy as np

from lousa.arrays import Vector, scattered
from lousa.optimize.local.automatic import Descent
from lousa.optimize.local.constraints import Stacked
from lousa.optimize.local.problem import Problem

_MOST_STEPS = 500


def least_violating(c: Stacked, w: Vector, sizes: Vector) -> Iterator[Vector]:
    """Local minimisers of the squared violations, each measured in its constraint's size.

    The first is from w. The others start beside it, since a product of zeros has no slope.
    """
    given = c.problem

    def value(w: Vector) -> float:
        shares = c.excess(w) / sizes
        return float(shares @ shares) / 2

    def gradient(w: Vector) -> Vector:
        return np.asarray(c.excess(w) / sizes / sizes @ c.jacobian(w))

    move = given.scale(w) * (1 + scattered(len(w)) / 2)
    for start in (w, given.clip(w + move), given.clip(w - move)):
        descent = Descent(Problem(value, given.scale(w), gradient, box=given.box))
        deque(islice(descent.iterates(None, start), _MOST_STEPS), maxlen=0)
        yield descent.latest.w
