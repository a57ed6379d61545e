"""Mini-batches. SGD is a sampler, given to any first-order method."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from lousa.arrays import Indices, Vector
from lousa.errors import InputError
from lousa.objectives import FiniteSum
from lousa.optimize.driver import Method, Point
from lousa.validation import as_count


@dataclass(frozen=True)
class WithReplacement:
    """Each batch is `size` independent, uniform draws."""

    size: int
    seed: int = 0

    def batches(self, samples: int) -> Iterator[Indices]:
        size, rng = as_count(self.size, "size"), np.random.default_rng(self.seed)
        while True:
            yield rng.integers(samples, size=size)


@dataclass(frozen=True)
class WithoutReplacement:
    """Each epoch shuffles the samples and cuts them into batches; the last may be short."""

    size: int
    seed: int = 0

    def batches(self, samples: int) -> Iterator[Indices]:
        size = as_count(self.size, "size", at_most=samples)
        rng = np.random.default_rng(self.seed)
        while True:
            order = rng.permutation(samples)
            yield from (order[start : start + size] for start in range(0, samples, size))


class _Sampled:
    """An objective whose every gradient comes from the next mini-batch."""

    def __init__(self, f: Any, batches: Iterator[Indices]) -> None:
        self._f, self._batches = f, batches
        if hasattr(f, "penalty"):  # A proximal method samples the loss alone.
            self.loss, self.penalty = _Sampled(f.loss, batches), f.penalty

    def value(self, w: Vector) -> float:
        raise InputError("mini-batches need a method with set steps, not a line search")

    def gradient(self, w: Vector) -> Vector:
        gradient: Vector = self._f.batch(next(self._batches)).gradient(w)
        return gradient


@dataclass(frozen=True)
class Stochastic:
    """`method` on mini-batch gradients. One step of the run is an epoch: ⌈N/size⌉ updates.

    The points that it yields carry the full objective, so a stop test sees no noise.
    """

    method: Method
    sampler: WithReplacement | WithoutReplacement

    def iterates(self, f: FiniteSum, w: Vector) -> Iterator[Point]:
        if not hasattr(f, "samples"):
            raise InputError("mini-batches need a loss that is a sum over samples")
        updates = self.method.iterates(_Sampled(f, self.sampler.batches(f.samples)), w)
        per_epoch = -(-f.samples // as_count(self.sampler.size, "size"))
        return (Point(f, point.w) for point in islice(updates, 0, None, per_epoch))
