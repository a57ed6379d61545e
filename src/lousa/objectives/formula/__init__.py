"""A typed formula as an objective. The text is parsed, never executed."""

from lousa.objectives.formula.objective import Formula, constant, variables_of

__all__ = ["Formula", "constant", "variables_of"]
