"""A user's callables as an objective that is safe to probe."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from lousa.arrays import EPSILON, Array, Matrix, Vector
from lousa.errors import InputError, ShapeError
from lousa.objectives import Penalized, Smooth
from lousa.objectives.differences import slopes_within_domain
from lousa.optimize.box import Box
from lousa.validation import as_real

type Callback = Callable[[Vector], Any]

# The step of a first derivative by differences, as a share of the variable's unit.
DIFFERENCE_STEP = 1e-5


def call(function: Callback, w: Vector) -> Any:
    """`function(w)`, or NaN where Python's arithmetic raises instead of returning it."""
    try:
        return function(w.copy())  # The function may write to its argument.
    except (ArithmeticError, np.linalg.LinAlgError):
        return math.nan
    except ValueError as error:
        if str(error).startswith(("math domain error", "expected a positive input")):
            return math.nan
        raise


def shaped(returned: Any, name: str, shape: tuple[int, ...]) -> Array:
    """A copy of what a callable returned, in the shape that it should have."""
    if isinstance(returned, float) and shape == (1,):
        return np.array([returned])
    if returned is None:
        raise InputError(f"{name} returned None: is a return statement missing?")
    array = as_real(returned, f"the result of {name}")
    if array.size == math.prod(shape):
        return array.reshape(shape).copy()
    if array.size == 1 and np.isnan(array).all():
        return np.full(shape, np.nan)
    wanted = f"shape {shape}" if shape else "one number"
    raise ShapeError(f"{name} must return {wanted}, but returned shape {array.shape}")


def _own_hessian(f: Any) -> Callback | None:
    if isinstance(f, Penalized) and not (f.is_smooth and _own_hessian(f.loss)):
        return None
    return getattr(f, "hessian", None)


class Problem:
    """sign·f, counted and checked. It is NaN outside the box, where f is never called.

    A derivative that was not given comes from differences. Anything else that a method may ask
    for, such as `smoothness` or `batch`, is the original objective's.
    """

    def __init__(
        self,
        f: Callback | Smooth,
        start: Vector,
        grad: Callback | None = None,
        hess: Callback | None = None,
        box: Box | None = None,
        sign: float = 1.0,
    ) -> None:
        self.objective = f
        if hasattr(f, "value") and hasattr(f, "gradient"):
            grad, hess = grad or f.gradient, hess or _own_hessian(f)
            f = f.value
        for name, given in {"f": f, "grad": grad, "hess": hess}.items():
            if not callable(given) and (given is not None or name == "f"):
                raise InputError(f"{name} must be a function of x, not {type(given).__name__}")
        self._f: Any = f
        self._grad, self._hess, self.box, self.sign = grad, hess, box, sign
        self.has_gradient, self.has_hessian = grad is not None, hess is not None
        self.typical = np.where(np.abs(start) > 1e-150, np.abs(start), 1.0)
        # Steps for differences, once the curvature has shown how long they may be.
        self.steps: Vector | None = None
        self.evaluations = 0
        self.reached_minus_infinity = False

    def __getattr__(self, name: str) -> Any:
        # Unpickling asks before anything is set; and what holds for f does not hold for −f.
        if name.startswith("_") or vars(self).get("sign", -1) < 0:
            raise AttributeError(name)
        return getattr(self.objective, name)

    def scale(self, w: Vector) -> Vector:
        """A first guess at each variable's unit: its size here or at the start."""
        return np.asarray(np.maximum(np.abs(w), self.typical))

    def clip(self, w: Vector) -> Vector:
        return w if self.box is None else self.box.clip(w)

    def free(self, w: Vector, gradient: Vector) -> Array:
        """False for each variable that is fixed, or that the gradient presses against a bound."""
        if self.box is None:
            return np.ones(len(w), bool)
        return np.asarray(~self.box.blocks(w, -gradient) & (self.box.low < self.box.high))

    def value(self, w: Vector) -> float:
        if self.box is not None and not self.box.contains(w):
            return math.nan
        self.evaluations += 1
        returned = call(self._f, w)
        if not isinstance(returned, float):
            returned = shaped(returned, "f", ())
        value = self.sign * float(returned)
        if value == -math.inf:
            self.reached_minus_infinity = True
        return value

    def gradient(self, w: Vector) -> Vector:
        if self._grad is None:
            return self.differences(self.value, w)
        if self.box is not None and not self.box.contains(w):
            return np.full_like(w, np.nan)
        self.evaluations += 1
        returned = call(self._grad, w)
        if type(returned) is np.ndarray and returned.shape == w.shape and returned.dtype == float:
            return self.sign * returned
        return self.sign * shaped(returned, "grad", w.shape)

    def hessian(self, w: Vector) -> Matrix:
        if self._hess is not None:
            return self.sign * shaped(call(self._hess, w), "hess", (len(w), len(w)))
        H = self.differences(self.gradient, w, 1 if self.has_gradient else 30)
        return np.asarray((H + H.T) / 2)

    def differences(self, function: Callback, w: Vector, stretch: float = 1) -> Array:
        """Row j is the derivative of `function` in variable j; zero if that variable is fixed."""
        steps = DIFFERENCE_STEP * self.scale(w) if self.steps is None else self.steps
        steps = stretch * np.maximum(steps, 64 * EPSILON * np.abs(w))
        if self.box is None:
            return slopes_within_domain(function, w, steps)
        width = self.box.high - self.box.low
        slopes = slopes_within_domain(
            function, w, np.where(width > 0, np.minimum(steps, width / 5), steps)
        )
        slopes[width == 0] = 0
        return slopes
