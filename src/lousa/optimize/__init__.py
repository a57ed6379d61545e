"""Methods as recurrences, and the one driver that runs them."""

from lousa.optimize.box import Box
from lousa.optimize.driver import Method, Point, Trace, run, small_gradient
from lousa.optimize.first_order import (
    Adam,
    BacktrackingDescent,
    GradientDescent,
    HeavyBall,
    JacobiDescent,
    Nesterov,
    RMSProp,
    chebyshev,
)
from lousa.optimize.proximal import FISTA, ISTA
from lousa.optimize.quasi_newton import LBFGS
from lousa.optimize.result import Result, Status
from lousa.optimize.schedules import Constant, Cosine, Geometric, InverseTime, Power, Schedule
from lousa.optimize.second_order import Newton, SafeguardedNewton
from lousa.optimize.stochastic import (
    Interleaved,
    Stochastic,
    WithoutReplacement,
    WithReplacement,
    tuned_sgd,
)

__all__ = [
    "FISTA",
    "ISTA",
    "LBFGS",
    "Adam",
    "BacktrackingDescent",
    "Box",
    "Constant",
    "Cosine",
    "Geometric",
    "GradientDescent",
    "HeavyBall",
    "Interleaved",
    "InverseTime",
    "JacobiDescent",
    "Method",
    "Nesterov",
    "Newton",
    "Point",
    "Power",
    "RMSProp",
    "Result",
    "SafeguardedNewton",
    "Schedule",
    "Status",
    "Stochastic",
    "Trace",
    "WithReplacement",
    "WithoutReplacement",
    "chebyshev",
    "run",
    "small_gradient",
    "tuned_sgd",
]
