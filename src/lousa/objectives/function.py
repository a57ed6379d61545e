"""A user's own function as an objective."""

from collections.abc import Callable
from dataclasses import dataclass

from lousa.arrays import Vector
from lousa.errors import InputError
from lousa.objectives.penalties import Penalizable


@dataclass(frozen=True)
class Function(Penalizable):
    """An objective made of two callables."""

    value: Callable[[Vector], float]
    gradient: Callable[[Vector], Vector]


class Fused(Penalizable):
    """An objective made of one callable that returns the value and the gradient together."""

    def __init__(self, value_and_gradient: Callable[[Vector], tuple[float, Vector]]) -> None:
        self._both = value_and_gradient
        self._last: tuple[bytes, float, Vector] | None = None

    def value(self, w: Vector) -> float:
        return self._at(w)[1]

    def gradient(self, w: Vector) -> Vector:
        return self._at(w)[2]

    def _at(self, w: Vector) -> tuple[bytes, float, Vector]:
        key = w.tobytes()
        if self._last is None or self._last[0] != key:
            both = self._both(w)
            if not isinstance(both, tuple | list) or len(both) != 2:
                raise InputError("f must return the pair (value, gradient)")
            self._last = (key, both[0], both[1])
        return self._last
