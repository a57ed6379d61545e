"""A solution as text for the terminal, and as plain numbers for JSON."""

import re
from collections.abc import Sequence
from fractions import Fraction
from textwrap import wrap
from typing import Any

import numpy as np

from lousa import exact
from lousa.arrays import Array
from lousa.course.solution import Check, Solution, Value, floats, size
from lousa.text import aligned, format_bound, format_number
from lousa.text.layout import width

WIDTH = 100
_LONGEST_EXACT = 14  # Characters; a longer exact form says less than its decimal.
_VALUE_COLUMN = 62


def as_numbers(solutions: Sequence[Solution]) -> dict[str, Any]:
    """Every value, under `part.key`, with exact numbers as floats."""
    return {
        f"{solution.name}.{key}": floats(value) if np.asarray(value).dtype == object else value
        for solution in solutions
        for key, (_, _, value, _) in solution.values.items()
    }


def block(solution: Solution) -> str:
    """The values, then each claim with its residual and tolerance, then a count."""
    items = [v.item for v in solution.values.values()] + [c.item for c in solution.checks]
    margin = max(map(len, items)) + 2
    lines = ["", solution.title, "=" * WIDTH]
    for value in sorted(solution.values.values(), key=lambda value: item_order(value.item)):
        lines += _value_lines(value, margin)
    room = WIDTH - margin - 30
    lines += ["", f"{'':{margin}}{'afirmação':{room}}{'resíduo':>11}{'tolerância':>12}"]
    for check in sorted(solution.checks, key=lambda check: item_order(check.item)):
        *above, last = wrap(check.claim, room - 1)
        verdict = "ok" if check.passed else "FALHA"
        figures = f"{residual_text(check):>11}{format_number(check.tolerance, 'pt', 2):>12}"
        claim = [*above, f"{last}{' ' * (room - width(last))}{figures}  {verdict}"]
        lines += [f"{check.item if i == 0 else '':{margin}}{line}" for i, line in enumerate(claim)]
    return "\n".join([*lines, "", tally([solution])])


def tally(solutions: Sequence[Solution]) -> str:
    checks = [check for solution in solutions for check in solution.checks]
    return f"{sum(check.passed for check in checks)} de {len(checks)} verificações passaram."


def item_order(item: str) -> list[tuple[bool, int, str]]:
    """Sorts LAB.2 before LAB.10, and the bonus after Question 6."""
    first = (not item.startswith("Q"), 0, "")
    return [
        first,
        *((p.isdigit(), int(p) if p.isdigit() else 0, p) for p in re.split(r"(\d+)", item)),
    ]


def residual_text(check: Check) -> str:
    """A bound on the residual; the tolerance itself, where the next power of ten is above it."""
    if not check.passed:
        return format_number(check.residual, "pt", 2)
    if check.residual and 10 ** np.ceil(np.log10(check.residual)) > check.tolerance:
        return f"≤ {format_number(check.tolerance, 'pt', 2)}"
    return format_bound(check.residual)


def _value_lines(entry: Value, margin: int) -> list[str]:
    """A value moves left of its column if it is wide, and under its label if it must."""
    rows = [format_bound(size(entry.value))] if entry.is_rounding else _rows(entry.value)
    label = f"{entry.item:{margin}}{entry.label}"
    start = max(margin + 2, min(_VALUE_COLUMN, WIDTH - max(map(width, rows))))
    indent = " " * start
    lines = [line for row in rows for line in _wrapped(row, indent)]
    if width(label) + 2 > start:
        return [label, *lines]
    return [label + lines[0][width(label) :], *lines[1:]]


def _wrapped(row: str, indent: str) -> list[str]:
    return wrap(row, WIDTH, initial_indent=indent, subsequent_indent=indent) or [""]


def _rows(value: Any) -> list[str]:
    array = np.asarray(value)
    if array.dtype == bool:
        return ["  ".join("sim" if fact else "não" for fact in array.flat)]
    if array.ndim == 3:
        return [line for matrix in array for line in ("", *_rows(matrix))][1:]
    rounded, written = [format_number(x, "pt") for x in floats(array).flat], _exact_forms(array)
    if array.ndim == 2:
        cells = np.reshape(written or rounded, array.shape).tolist()
        return [f"[ {line} ]" for line in aligned(cells, ">")]
    if not written:
        return ["  ".join(rounded)]
    if array.ndim == 0:
        return [f"{written[0]} ≈ {rounded[0]}"]
    return ["  ".join(written), "≈ " + "  ".join(rounded)]


def _exact_forms(array: Array) -> list[str]:
    """The fractions and roots of an array; none if they are long, or if decimals spell them."""
    if array.dtype != object or not exact.is_exact(array):
        return []
    if all(Fraction(f"{float(x):.6g}") == x for x in array.flat):
        return []
    written = [exact.text(x, "pt") for x in array.flat]
    return written if all(len(x) <= _LONGEST_EXACT and " " not in x for x in written) else []
