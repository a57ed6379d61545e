"""Counterexamples to what the course's documents state wrongly or loosely.

They concern the original assignment, so they ignore the givens in use.
"""

from lousa.course.givens import Givens, original_givens
from lousa.course.questions.errata import algebra, descent, stochastic
from lousa.course.solution import Solution


def solve(givens: Givens) -> Solution:
    sheet = Solution("errata", "Erratas: contraexemplos aos enunciados originais")
    for part in (algebra, descent, stochastic):
        part.add_to(sheet, original_givens())
    return sheet
