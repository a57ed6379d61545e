"""Methods that use the gradient alone. A step `alpha` is a number, a schedule, or None for 1/L."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lousa.arrays import Vector
from lousa.errors import SingularError
from lousa.linalg import eigh
from lousa.objectives import Smooth, TwiceSmooth
from lousa.optimize.driver import Point
from lousa.optimize.line_search import backtrack
from lousa.optimize.schedules import StepSize, step_sizes
from lousa.validation import as_number, as_vector


class Chebyshev(NamedTuple):
    step: float
    rate: float


def chebyshev(hessian: ArrayLike) -> Chebyshev:
    """The best fixed step on a quadratic, 2/(λ_max + λ_min), and its rate (κ − 1)/(κ + 1)."""
    values = eigh(hessian).values
    largest, smallest = float(values[0]), float(values[-1])
    if smallest <= 0:
        raise SingularError("the Chebyshev step needs a positive definite Hessian")
    return Chebyshev(2 / (largest + smallest), (largest - smallest) / (largest + smallest))


def _check_memory(**coefficients: float) -> None:
    for name, beta in coefficients.items():
        as_number(beta, name, at_least=0, below=1)


@dataclass(frozen=True)
class GradientDescent:
    """w ← w − α∇f(w)."""

    alpha: StepSize = None

    def iterates(self, f: Smooth, w: Vector) -> Iterator[Point]:
        for alpha in step_sizes(self.alpha, f):
            yield (here := Point(f, w))
            w = w - alpha * here.gradient  # Not `-=`: a trace may still hold the old array.


@dataclass(frozen=True)
class JacobiDescent:
    """w ← w − αD⁻¹∇f(w), where D is `diagonal`: by default, that of the Hessian at the start."""

    alpha: StepSize
    diagonal: ArrayLike | None = None

    def iterates(self, f: TwiceSmooth, w: Vector) -> Iterator[Point]:
        given = f.hessian(w).diagonal() if self.diagonal is None else self.diagonal
        D = as_vector(given, "diagonal", size=len(w))
        if (D <= 0).any():
            raise SingularError("the diagonal of a Jacobi preconditioner must be positive")
        for alpha in step_sizes(self.alpha, None):  # The L of f is not that of the scaled problem.
            yield (here := Point(f, w))
            w = w - alpha * here.gradient / D


@dataclass(frozen=True)
class BacktrackingDescent:
    """Gradient descent that halves its step until f falls enough, and then tries twice that."""

    alpha: float = 1.0

    def iterates(self, f: Smooth, w: Vector) -> Iterator[Point]:
        here, alpha = Point(f, w), as_number(self.alpha, "alpha", above=0)
        yield here
        while accepted := backtrack(here, -here.gradient, alpha):
            here, alpha = accepted.point, 2 * accepted.alpha
            yield here


@dataclass(frozen=True)
class HeavyBall:
    """Polyak's momentum (1964): v ← βv + α∇f(w), then w ← w − v."""

    alpha: StepSize = None
    beta: float = 0.9

    def __post_init__(self) -> None:
        _check_memory(beta=self.beta)

    def iterates(self, f: Smooth, w: Vector) -> Iterator[Point]:
        v = np.zeros_like(w)
        for alpha in step_sizes(self.alpha, f):
            yield (here := Point(f, w))
            v = self.beta * v + alpha * here.gradient
            w = w - v


@dataclass(frozen=True)
class Nesterov:
    """Nesterov's momentum, in look-ahead form: v ← βv + α∇f(w − βv), then w ← w − v."""

    alpha: StepSize = None
    beta: float = 0.9

    def __post_init__(self) -> None:
        _check_memory(beta=self.beta)

    def iterates(self, f: Smooth, w: Vector) -> Iterator[Point]:
        v = np.zeros_like(w)
        for alpha in step_sizes(self.alpha, f):
            yield Point(f, w)
            v = self.beta * v + alpha * f.gradient(w - self.beta * v)
            w = w - v


@dataclass(frozen=True)
class RMSProp:
    """v ← βv + (1 − β)g², then w ← w − αg/(√v + ε), entry by entry."""

    alpha: StepSize = 0.01
    beta: float = 0.9
    epsilon: float = 1e-8

    def __post_init__(self) -> None:
        _check_memory(beta=self.beta)
        as_number(self.epsilon, "epsilon", above=0)

    def iterates(self, f: Smooth, w: Vector) -> Iterator[Point]:
        v = np.zeros_like(w)
        for alpha in step_sizes(self.alpha, f):
            yield (here := Point(f, w))
            v = self.beta * v + (1 - self.beta) * here.gradient**2
            w = w - alpha * here.gradient / (np.sqrt(v) + self.epsilon)


@dataclass(frozen=True)
class Adam:
    """Kingma and Ba (2015): w ← w − αm̂/(√v̂ + ε), with bias-corrected averages of g and g²."""

    alpha: StepSize = 0.001
    beta1: float = 0.9
    beta2: float = 0.999
    epsilon: float = 1e-8

    def __post_init__(self) -> None:
        _check_memory(beta1=self.beta1, beta2=self.beta2)
        as_number(self.epsilon, "epsilon", above=0)

    def iterates(self, f: Smooth, w: Vector) -> Iterator[Point]:
        m = v = np.zeros_like(w)
        for t, alpha in enumerate(step_sizes(self.alpha, f), start=1):
            yield (here := Point(f, w))
            m = self.beta1 * m + (1 - self.beta1) * here.gradient
            v = self.beta2 * v + (1 - self.beta2) * here.gradient**2
            m_hat, v_hat = m / (1 - self.beta1**t), v / (1 - self.beta2**t)
            w = w - alpha * m_hat / (np.sqrt(v_hat) + self.epsilon)
