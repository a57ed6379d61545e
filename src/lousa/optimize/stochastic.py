"""Mini-batches. SGD is a sampler, given to any first-order method."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from lousa.arrays import Indices, Matrix, Vector
from lousa.errors import InputError
from lousa.objectives import FiniteSum
from lousa.optimize.driver import Method, Point
from lousa.optimize.first_order import HeavyBall
from lousa.optimize.schedules import Cosine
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


@dataclass(frozen=True)
class Interleaved:
    """Of m batches, batch k is the rows k, k + m, k + 2m, ...; an epoch starts at a random one.

    No row is copied, so this is the fastest sampler; and each batch spans the whole table, so
    sorted rows do no harm.
    """

    size: int
    seed: int = 0

    def batches(self, samples: int) -> Iterator[slice]:
        m = -(-samples // as_count(self.size, "size", at_most=samples))
        rng = np.random.default_rng(self.seed)
        while True:
            first = int(rng.integers(m))  # Neighbouring batches follow each other in the cache.
            yield from (slice(k % m, None, m) for k in range(first, first + m))


class _Sampled:
    """An objective whose every gradient comes from the next mini-batch."""

    def __init__(self, f: Any, batches: Iterator[Indices | slice]) -> None:
        self._f, self._batches = f, batches
        if hasattr(f, "penalty"):  # A proximal method samples the loss alone.
            self.loss, self.penalty = _Sampled(f.loss, batches), f.penalty

    def value(self, w: Vector) -> float:
        raise InputError("mini-batches need a method with set steps, not a line search")

    def hessian(self, w: Vector) -> Matrix:
        raise InputError("mini-batches need a method that uses the gradient alone")

    def gradient(self, w: Vector) -> Vector:
        gradient: Vector = self._f.batch(next(self._batches)).gradient(w)
        return gradient


@dataclass(frozen=True)
class Stochastic:
    """`method` on mini-batch gradients. One step of the run is an epoch: ⌈N/size⌉ updates.

    The points that it yields carry the full objective, so a stop test sees no noise.
    """

    method: Method
    sampler: WithReplacement | WithoutReplacement | Interleaved

    def iterates(self, f: FiniteSum, w: Vector) -> Iterator[Point]:
        if not hasattr(f, "samples"):
            raise InputError("mini-batches need a loss that is a sum over samples")
        updates = self.method.iterates(_Sampled(f, self.sampler.batches(f.samples)), w)
        per_epoch = -(-f.samples // as_count(self.sampler.size, "size"))
        return (Point(f, point.w) for point in islice(updates, 0, None, per_epoch))


def tuned_sgd(f: Any, epochs: int, seed: int = 0) -> Stochastic:
    """Mini-batch momentum for a smooth loss, whose step fades to zero over `epochs` epochs.

    With momentum β a step α acts like α/(1 − β). Two things limit that: the largest curvature L,
    and the noise of a batch, which grows with the trace of the Hessian. A sample gives both.
    """
    if not hasattr(f, "samples"):
        raise InputError("mini-batches need a loss that is a sum over samples")
    size, beta = min(max(f.samples // 800, 8), 256, f.samples), 0.95
    sample = f.batch(slice(None, None, max(f.samples // 1000, 1)))
    H = sample.hessian(np.zeros(f.dimension))
    alpha = 1 / (max(np.linalg.eigvalsh(H)[-1], 3 * H.trace() / size / (1 - beta)) or 1)
    updates = as_count(epochs, "epochs") * -(-f.samples // size)
    return Stochastic(HeavyBall(Cosine(float(alpha), updates), beta), Interleaved(size, seed))
