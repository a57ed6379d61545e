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
