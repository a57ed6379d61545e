"""`lousa table`: how a file is read. `lousa fit` shares its options and its notes."""

import argparse
from pathlib import Path
from typing import Any

from lousa.cli.common import add_format, add_language, print_json

_DECIMALS = {"point": ".", "comma": ",", ".": ".", ",": ","}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a CSV, TSV or xlsx file")
    add_format(parser)
    add_language(parser)
    reading = parser.add_argument_group("reading", "Only needed where the file is ambiguous.")
    reading.add_argument("--separator", metavar="CHAR", help="what separates cells: ';', ',', tab")
    reading.add_argument(
        "--decimal", choices=_DECIMALS, metavar="{point,comma}", help="the decimal mark"
    )
    reading.add_argument(
        "--header", type=int, metavar="LINE", help="the line of the column names; 0 for none"
    )
    reading.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    reading.add_argument(
        "--dash",
        choices=["zero", "missing"],
        default="zero",
        help="what a lone - means among numbers (default: zero)",
    )
    reading.add_argument(
        "--missing", action="extend", nargs="+", metavar="CELL", help="more ways to write no value"
    )
    reading.add_argument(
        "--text",
        action="extend",
        nargs="+",
        default=[],
        metavar="COLUMN",
        help="read these columns as labels, exactly as they are spelt",
    )


def reading_options(args: argparse.Namespace) -> dict[str, Any]:
    return {
        "separator": "\t" if args.separator in ("tab", r"\t") else args.separator,
        "decimal": _DECIMALS.get(args.decimal),
        "header": args.header,
        "sheet": args.sheet,
        "dash": args.dash,
        "missing": args.missing,
        "text": args.text,
    }


def run(args: argparse.Namespace) -> int:
    from lousa import tables  # Here, so that --help works without the extra.
    from lousa.tables import report

    table = tables.read(args.file, **reading_options(args))
    if args.format == "json":
        print_json(report.as_json(table, args.lang))
    else:
        print("\n".join(report.as_lines(table, args.lang)))
    return 0
