"""Linear algebra and optimisation for machine learning that shows its work.

Every name is imported on first use, so `import lousa` costs no more than it must.
"""

from typing import TYPE_CHECKING

from lousa.lazy import on_first_use

if TYPE_CHECKING:
    from lousa import (
        analysis,
        course,
        exact,
        explain,
        linalg,
        models,
        objectives,
        optimize,
        plot,
        tables,
    )
    from lousa.errors import InputError
    from lousa.optimize import Result, Status
    from lousa.optimize.diagnosis import diagnose
    from lousa.optimize.gradient_check import check_gradient
    from lousa.optimize.local import maximize, minimize
    from lousa.optimize.lp import linprog
    from lousa.optimize.search import search

__version__ = "0.1.0"
__all__ = [
    "InputError",
    "Result",
    "Status",
    "analysis",
    "check_gradient",
    "course",
    "diagnose",
    "exact",
    "explain",
    "linalg",
    "linprog",
    "maximize",
    "minimize",
    "models",
    "objectives",
    "optimize",
    "plot",
    "search",
    "tables",
]

__getattr__ = on_first_use(
    __name__,
    {name: name for name in __all__}
    | {
        "InputError": "errors",
        "Result": "optimize",
        "Status": "optimize",
        "check_gradient": "optimize.gradient_check",
        "diagnose": "optimize.diagnosis",
        "linprog": "optimize.lp",
        "maximize": "optimize.local",
        "minimize": "optimize.local",
        "search": "optimize.search",
    },
)


def __dir__() -> list[str]:
    return __all__
