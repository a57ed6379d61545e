"""What the report's cells call. Every number that they print comes from the course's solutions."""

import inspect
import re
import textwrap
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Any

from lousa import course
from lousa.course import console, figures, notation, typeset, worked
from lousa.course.solution import size
from lousa.text import format_bound, format_number

HERE = Path(__file__).parent
givens = course.original_givens()


class Markdown(str):
    """Quarto inserts this as it is, where it would escape a plain string."""

    def _repr_markdown_(self) -> str:
        return str(self)


def _shown(write: Callable[..., str]) -> Callable[..., Markdown]:
    return wraps(write)(lambda *args, **options: Markdown(write(*args, **options)))


ex, dec, row, linear, table = map(
    _shown, (typeset.ex, typeset.dec, typeset.row, typeset.linear, typeset.table)
)


@cache
def solved(part: str) -> course.Solution:
    """A failed check raises here, and so fails the build."""
    return course.solve(part).verified()


def num(value: Any, digits: int = 6) -> Markdown:
    """A number in running text."""
    return Markdown(format_number(float(f"{float(value):.{digits}g}"), "pt"))


def listed(values: Any) -> Markdown:
    *first, last = map(num, values)
    return Markdown(f"{', '.join(first)} e {last}")


def bound(residual: Any) -> Markdown:
    return Markdown(_powers_of_ten(format_bound(size(residual))) if size(residual) else "= 0")


def data() -> Markdown:
    return Markdown(worked.givens_markdown(givens))


def work(item: str) -> Markdown:
    """The steps of a calculation item."""
    return Markdown(worked.WORK[item](solved(item[:2].lower()), givens))


def steps(solution: course.Solution, key: str, *parts: str) -> Markdown:
    return Markdown(notation.steps_markdown(solution.derivations[key], *parts))


def figure(solution: course.Solution, name: str) -> Any:
    return figures.draw(f"{solution.name}_{name}", solution, givens)


def source(*functions: Callable[..., Any]) -> Markdown:
    """Each function's lines, without its docstring, under its path and name."""
    blocks = []
    for function in functions:
        path = Path(inspect.getfile(function)).relative_to(HERE.parent).as_posix()
        code = textwrap.dedent(inspect.getsource(function))
        code = re.sub(r'^ +""".*?"""\n', "", code, count=1, flags=re.MULTILINE | re.DOTALL)
        blocks.append(f"```python\n# {path}: {function.__qualname__}\n{code}```")
    return Markdown("\n\n".join(blocks))


def checks(solution: course.Solution) -> Markdown:
    lines = ["| Item | Verificação | Resíduo | Tolerância |", "|:--|:--|--:|--:|"]
    for check in sorted(solution.checks, key=lambda check: console.item_order(check.item)):
        figures = console.residual_text(check), format_number(check.tolerance, "pt", 2)
        residual, tolerance = (f"${_powers_of_ten(text)}$" for text in figures)
        claim = re.sub(r"([*|_<>\[\]])", r"\\\1", check.claim)
        lines.append(f"| {check.item} | {claim} | {residual} | {tolerance} |")
    return Markdown("::: {.verificacoes}\n" + "\n".join(lines) + "\n:::")


def _powers_of_ten(text: str) -> str:
    text = text.replace("≤", r"\le").replace(",", "{,}")
    text = re.sub(r"(?<![\d}])1e(-?\d+)", r"10^{\1}", text)
    return re.sub(r"(?<=\d)e(-?\d+)", r" \\cdot 10^{\1}", text)


def in_report(label: str) -> Markdown:
    """A theorem of the report, by kind, number and item, for the companion volume to cite."""
    includes = re.findall(r"include (relatorio/\S+)", (HERE / "relatorio.qmd").read_text("utf-8"))
    text = "".join((HERE / name).read_text("utf-8") for name in includes)
    before = text[: text.index(f"{{#{label}}}")]
    kind = label[:3]
    name = {"thm": "Teorema", "prp": "Proposição", "lem": "Lema", "eq-": "Equação"}[kind]
    items = re.findall(r"^### (\S+)", before, re.MULTILINE)
    place = f" ({items[-1]})" if items else ""
    return Markdown(f"{name} {before.count('{#' + kind) + 1} do relatório{place}")
