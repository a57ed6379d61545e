"""Exact arithmetic in fractions and surds, exact spectra, and their notation."""

from lousa.exact.approx import Approx
from lousa.exact.convert import to_exact, to_float
from lousa.exact.notation import displays, latex, text
from lousa.exact.notation.formula import (
    Formula,
    Grid,
    Ratio,
    arrow,
    combination,
    joined,
    series,
    table,
)
from lousa.exact.polynomial import Polynomial, characteristic_polynomial
from lousa.exact.radicals import sqrt
from lousa.exact.spectra import Spectrum, spectrum
from lousa.exact.surd import Surd
from lousa.exact.vectors import direction, identity, is_exact, product

__all__ = [
    "Approx",
    "Formula",
    "Grid",
    "Polynomial",
    "Ratio",
    "Spectrum",
    "Surd",
    "arrow",
    "characteristic_polynomial",
    "combination",
    "direction",
    "displays",
    "identity",
    "is_exact",
    "joined",
    "latex",
    "product",
    "series",
    "spectrum",
    "sqrt",
    "table",
    "text",
    "to_exact",
    "to_float",
]
