"""A derivation as plain data, for JSON."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from lousa.exact import Surd, to_float
from lousa.exact.notation import page, terminal
from lousa.explain.rendering import sentence, typesetter
from lousa.explain.steps import RowWork
from lousa.linalg.elimination import Divide, RowOp, Swap

if TYPE_CHECKING:
    from lousa.explain.derivation import Derivation


def as_data(derivation: "Derivation") -> dict[str, Any]:
    plain = typesetter(derivation, terminal.TERMINALS[derivation.lang])
    tex = typesetter(derivation, page.PAGES[derivation.lang])
    return {
        "result": _each(derivation.result, _number),
        "exact": _each(derivation.result, _spelled),
        "steps": [
            {
                "part": step.part,
                "key": step.message.key,
                "text": sentence(plain, step.message),
                "latex": [page.tidy(tex.line(formula)) for formula in step.formulas],
                "rows": [_row_work(work) for work in step.rows],
            }
            for step in derivation.steps
        ],
        "checks": [
            {"claim": page.tidy(tex.line(check.claim)), "ok": check.ok, "residual": check.residual}
            for check in derivation.checks
        ],
        "ok": derivation.ok,
    }


def _each(value: Any, convert: Callable[[Any], Any]) -> Any:
    if isinstance(value, Mapping):
        return {key: _each(item, convert) for key, item in value.items()}
    if isinstance(value, np.ndarray | np.generic):
        return _each(value.tolist(), convert)
    if isinstance(value, list | tuple):
        return [_each(item, convert) for item in value]
    return convert(value) if isinstance(value, Fraction | Surd | float | complex) else value


def _number(x: Any) -> Any:
    """A complex number is {"re", "im"}, and one that no float holds is null."""
    if isinstance(x, Fraction) and x.denominator == 1 and abs(x) <= 2**53:
        return int(x)
    x = to_float(x)
    if isinstance(x, complex):
        return {"re": _number(x.real), "im": _number(x.imag)}
    return x if math.isfinite(x) else None


def _spelled(x: Any) -> str | None:
    return str(x) if isinstance(x, Fraction | Surd) else None


def _row_work(work: RowWork) -> dict[str, Any]:
    operations = [entry for op in work.operations for entry in _operations(op)]
    data = {"before": work.before, "operations": operations, "after": work.after}
    return dict(_each(data, _spelled))


def _operations(op: RowOp) -> list[dict[str, Any]]:
    if isinstance(op, Swap):
        return [{"swap": op.row, "with": op.other}]
    if isinstance(op, Divide):
        return [{"divide": op.row, "by": op.by}]
    pairs = zip(op.targets, op.factors, strict=True)
    return [{"from": target, "subtract": op.row, "times": factor} for target, factor in pairs]
