"""`lousa course`: work the course's final project, check it, and draw its figures."""

import argparse
from pathlib import Path

from lousa import course
from lousa.cli.common import add_format, print_json
from lousa.course import console
from lousa.errors import InputError


def configure(parser: argparse.ArgumentParser) -> None:
    parts = ", ".join(course.PARTS)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {parts} (default: all)")
    parser.add_argument("--data", type=Path, metavar="FILE", help="other givens, as TOML")
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("resultados"),
        metavar="DIR",
        help="folder for the figures (default: resultados)",
    )
    parser.add_argument("--no-figures", action="store_true", help="draw nothing")
    add_format(parser)
    parser.set_defaults(lang="pt")


def run(args: argparse.Namespace) -> int:
    givens = course.read_givens(args.data) if args.data else course.original_givens()
    solutions = [course.solve(part, givens) for part in _chosen(args.parts, givens)]
    if args.format == "json":
        print_json(console.as_numbers(solutions))
    else:
        print("\n".join(map(console.block, solutions)).lstrip(), end="\n\n", flush=True)
        if not args.no_figures:
            from lousa.course.figures import save_figures  # matplotlib is slow to load.

            saved = save_figures(solutions, givens, args.out)
            print(f"Figuras salvas em {args.out}: {len(saved)}.")
        print(f"Total: {console.tally(solutions)}")
    return 0 if all(solution.passed for solution in solutions) else 1


def _chosen(words: list[str], givens: course.Givens) -> list[str]:
    parts = list(dict.fromkeys(word.strip().lower() for word in words))
    for part in parts:
        if part not in course.PARTS:
            raise InputError(
                f"não existe a parte {part!r}; escolha entre {', '.join(course.PARTS)}"
            )
    skipped = () if givens.are_original else course.ON_THE_ORIGINAL
    return parts or [part for part in course.PARTS if part not in skipped]
