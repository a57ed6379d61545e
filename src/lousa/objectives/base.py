"""What a method may ask of an objective. Any object with these members will do.

Two attributes are optional: `smoothness`, a Lipschitz constant L of the gradient, and
`dimension`, the number of variables.
"""

from typing import Protocol, runtime_checkable

from lousa.arrays import Indices, Matrix, Vector


@runtime_checkable
class Smooth(Protocol):
    def value(self, w: Vector) -> float: ...

    def gradient(self, w: Vector) -> Vector: ...


class TwiceSmooth(Smooth, Protocol):
    def hessian(self, w: Vector) -> Matrix: ...


class FiniteSum(Smooth, Protocol):
    """A sum over samples, which a mini-batch can estimate."""

    @property
    def samples(self) -> int: ...

    def batch(self, rows: Indices | slice) -> Smooth:
        """The objective on `rows`, scaled so that its mean over uniform draws is the whole."""
        ...
