"""A student's own functions, which take weights of any shape, as functions of a vector."""

from typing import Any

import numpy as np

from lousa.arrays import Vector
from lousa.optimize.local.problem import Problem


def of_a_vector(function: Any, shape: tuple[int, ...]) -> Any:
    """`function` gets a number, a column or a matrix back, if that is what its author uses."""
    if len(shape) == 1 or hasattr(function, "gradient") or not callable(function):
        return function
    return lambda w: function(w.reshape(shape)[()])


def has_random_gradient(problem: Problem, w: Vector) -> bool:
    """Whether the gradient changes from call to call, as that of a mini-batch does."""
    first, *others = (problem.gradient(w) for _ in range(4))
    return any(np.abs(other - first).max() > 1e-4 * np.abs(first).max() for other in others)
