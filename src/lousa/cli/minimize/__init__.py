"""`lousa minimize`: run methods on a formula, compare them, and say why one failed."""

import argparse
import math
from collections.abc import Mapping
from pathlib import Path

from lousa.cli import INTERRUPTED
from lousa.cli.common import add_format, add_language, print_json
from lousa.cli.minimize.messages import Says
from lousa.cli.minimize.output import as_json, as_lines
from lousa.cli.minimize.task import BAYES_BUDGET, BUDGET_PER_VARIABLE, LOCAL, SEARCHES, Task
from lousa.errors import InputError
from lousa.optimize import Result, Status


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("formula", metavar="FORMULA", help='such as "100*(y-x^2)^2 + (1-x)^2"')
    add(
        "--from",
        dest="start",
        metavar="X0",
        help="the start, with the variables in alphabetical order (-1.2,1) or by name (x=-1.2,y=1)",
    )
    add(
        "--method",
        default="",
        metavar="A,B,..",
        help=f"from a start: {', '.join(LOCAL)}; within bounds: {', '.join(SEARCHES)} "
        "(default: auto, or search if there are bounds and no start)",
    )
    add("--maximize", action="store_true", help="look for a maximum")
    add(
        "--bounds",
        metavar="LOW:HIGH",
        help="for all variables (-5:5), each (0:1,2:) or some (y=0:)",
    )
    add(
        "--subject-to",
        action="append",
        default=[],
        metavar="CONSTRAINT",
        help='such as "x^2 + y^2 <= 1"; may be repeated',
    )
    add("--step", metavar="α", help="a fixed step (default: chosen from the start)")
    add("--max-steps", type=int, default=10_000, metavar="N", help="(default: 10000)")
    add(
        "--budget",
        type=int,
        metavar="N",
        help=f"evaluations of a search (default: {BUDGET_PER_VARIABLE} for each variable; "
        f"{BAYES_BUDGET} for bayes)",
    )
    add("--seed", type=int, default=0, metavar="N", help="of a search (default: 0)")
    add("--plot", type=Path, metavar="FILE", help="draw paths and losses; a .gif animates them")
    add_format(parser)
    add_language(parser)


def run(args: argparse.Namespace) -> int:
    task = Task.of(args)
    if args.plot:
        _check_destination(args.plot)
    results = task.results()
    if args.format == "json":
        print_json(list(as_json(task, results, args.lang)))
    else:
        print("\n".join(as_lines(task, results, args.lang)), flush=True)
    if any(result.status is Status.INTERRUPTED for result in results.values()):
        return INTERRUPTED
    if args.plot and any(math.isfinite(result.value) for result in results.values()):
        _draw(task, results, args)
    return 0 if any(_has_answer(name, result) for name, result in results.items()) else 1


def _has_answer(name: str, result: Result) -> bool:
    return math.isfinite(result.value) if name in SEARCHES else result.converged


def _check_destination(path: Path) -> None:
    from lousa.plot.race import FORMATS  # Only a figure pays for matplotlib.

    if path.suffix.lower() not in FORMATS:
        raise InputError(Says.bad_format(known=FORMATS))
    if not path.parent.is_dir():
        raise InputError(Says.no_folder(path=str(path.parent)))


def _draw(task: Task, results: Mapping[str, Result], args: argparse.Namespace) -> None:
    from lousa.plot.race import Race

    boundaries = list(task.constraints.values())
    race = Race(task.f, results, maximize=args.maximize, boundaries=boundaries, lang=args.lang)
    race.save(args.plot)
    if args.format == "text":
        print("", Says.wrote(path=str(args.plot)).text(args.lang), sep="\n")
