"""Exact, step-by-step solutions. Each topic is a function that returns a `Derivation`."""

from collections.abc import Callable

from lousa.explain.decompositions import polar, svd
from lousa.explain.derivation import Derivation
from lousa.explain.eigenvectors import eigen
from lousa.explain.factorizations import det, inverse, lu
from lousa.explain.neighbors import distances
from lousa.explain.orthogonalization import qr
from lousa.explain.quadratic import descent
from lousa.explain.regression import lstsq, ridge
from lousa.explain.simplex import simplex
from lousa.explain.steps import Check, Step
from lousa.explain.systems import rref, solve

__all__ = [
    "TOPICS",
    "Check",
    "Derivation",
    "Step",
    "descent",
    "det",
    "distances",
    "eigen",
    "inverse",
    "lstsq",
    "lu",
    "polar",
    "qr",
    "ridge",
    "rref",
    "simplex",
    "solve",
    "svd",
]

# `lousa explain` makes a subcommand of each, from its signature and its docstring.
TOPICS: dict[str, Callable[..., Derivation]] = {
    topic.__name__: topic
    for topic in (
        *(distances, rref, solve, det, inverse, lu, qr),
        *(lstsq, ridge, eigen, svd, polar, descent, simplex),
    )
}
