"""Linear algebra and optimisation for machine learning that shows its work.

Every name is imported on first use, so `import lousa` costs no more than it must.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lousa import explain, linalg, models, objectives, optimize, plot, tables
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
    "check_gradient",
    "diagnose",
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

_HOMES = {
    "InputError": "errors",
    "Result": "optimize",
    "Status": "optimize",
    "check_gradient": "optimize.gradient_check",
    "diagnose": "optimize.diagnosis",
    "linprog": "optimize.lp",
    "maximize": "optimize.local",
    "minimize": "optimize.local",
    "search": "optimize.search",
}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"lousa.{_HOMES[name]}"), name)
    if name in __all__:
        return import_module(f"lousa.{name}")
    raise AttributeError(f"module 'lousa' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
