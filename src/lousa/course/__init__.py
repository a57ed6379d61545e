"""The final project of UNICAMP's course on linear algebra and optimisation, solved and checked.

    solution = lousa.course.solve("q3")
    solution["singular_values"], solution.checks, solution.derivations["svd"]

Its output is in Brazilian Portuguese.
"""

from importlib import import_module

from lousa.course.givens import Givens, UnsuitableGivensError, original_givens, read_givens
from lousa.course.solution import Check, Solution
from lousa.validation import one_of

__all__ = [
    "ON_THE_ORIGINAL",
    "PARTS",
    "Check",
    "Givens",
    "Solution",
    "UnsuitableGivensError",
    "original_givens",
    "read_givens",
    "solve",
]

# Counterexamples to the course's own documents, which other givens do not change.
ON_THE_ORIGINAL = ("quiz", "errata")
PARTS = ("q1", "q2", "q3", "q4", "q5", "q6", "bonus", "l8", "l10", "lab", "notes", *ON_THE_ORIGINAL)


def solve(part: str, givens: Givens | None = None) -> Solution:
    """Work one of `PARTS` on `givens`, by default the assignment's own."""
    module = import_module(f"lousa.course.questions.{one_of(part, 'part', PARTS)}")
    try:
        solution: Solution = module.solve(givens or original_givens())
    except UnsuitableGivensError as error:
        raise UnsuitableGivensError(f"os dados não servem para {part}: {error}") from None
    return solution
