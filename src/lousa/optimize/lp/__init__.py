"""Linear programming. Every answer carries a proof, checked against the data as given."""

from lousa.optimize.lp.programme import Programme
from lousa.optimize.lp.proofs import Duals, Farkas, Ray
from lousa.optimize.lp.regression import Balance, least_absolute
from lousa.optimize.lp.solve import linprog

__all__ = ["Balance", "Duals", "Farkas", "Programme", "Ray", "least_absolute", "linprog"]
