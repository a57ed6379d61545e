"""A user's own function as an objective."""

from collections.abc import Callable
from dataclasses import dataclass

from lousa.arrays import Vector
from lousa.objectives.penalties import Penalizable


@dataclass(frozen=True)
class Function(Penalizable):
    """An objective made of two callables."""

    value: Callable[[Vector], float]
    gradient: Callable[[Vector], Vector]


class Fused(Penalizable):
    """An objective made of one callable that returns the value and the gradient together.

    Asking for both at the same array costs one call, so that array must not change in between.
    """

    def __init__(self, value_and_gradient: Callable[[Vector], tuple[float, Vector]]) -> None:
        self._both = value_and_gradient
        self._last: tuple[Vector, float, Vector] | None = None

    def value(self, w: Vector) -> float:
        return self._at(w)[1]

    def gradient(self, w: Vector) -> Vector:
        return self._at(w)[2]

    def _at(self, w: Vector) -> tuple[Vector, float, Vector]:
        if self._last is None or self._last[0] is not w:
            self._last = (w, *self._both(w))
        return self._last
