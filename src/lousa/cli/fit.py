"""`lousa fit`: from a spreadsheet to a fit, its diagnostics and its predictions."""

import argparse
from pathlib import Path
from typing import Any

from lousa.cli import table as table_command
from lousa.cli.common import print_json
from lousa.errors import InputError
from lousa.text import Phrase

_MODELS = ("linear", "ridge", "lasso", "logistic", "knn")
_IMAGES = (".png", ".pdf", ".svg", ".jpg", ".jpeg")
_PREVIEW_ROWS = 10


class Says:
    needs_predict = Phrase(
        "{option} needs --predict FILE, the rows to predict",
        "{option} exige --predict ARQUIVO, com as linhas a prever",
    )
    over_input = Phrase(
        "{path} is one of the inputs, and would be lost: choose another name",
        "{path} é um dos arquivos de entrada, e seria perdido: escolha outro nome",
    )
    no_folder = Phrase(
        "{path} is not a file in a folder that exists",
        "{path} não é um arquivo em uma pasta existente",
    )
    not_csv = Phrase(
        "--out writes CSV, which spreadsheets open: end its name in .csv, .tsv or .txt",
        "--out grava CSV, que as planilhas abrem: termine o nome em .csv, .tsv ou .txt",
    )
    not_image = Phrase(
        "the name given to --plot must end in one of {endings}",
        "o nome dado a --plot deve terminar em um destes: {endings}",
    )
    wrote = Phrase("Wrote {path}.", "Arquivo gravado: {path}.")


def number(text: str) -> float:
    """With either decimal mark. argparse shows this function's name when it refuses a value."""
    return float(text.replace(",", "."))


def configure(parser: argparse.ArgumentParser) -> None:
    names: dict[str, Any] = {"action": "extend", "nargs": "+", "metavar": "COLUMN"}
    add = parser.add_argument
    add("--target", required=True, metavar="COLUMN", help="the column to predict")
    add("--features", help="use only these columns (default: all that look useful)", **names)
    add("--exclude", default=[], help="use all but these columns", **names)
    add("--model", choices=_MODELS, help="default: linear for a number, logistic for a class")
    add("--event", metavar="LABEL", help="of two classes, the one whose probability is modelled")
    add("--alpha", type=number, help="the penalty of ridge or lasso (default: cross-validated)")
    add("--k", type=int, help="the number of neighbours of knn (default: cross-validated)")
    add("--predict", type=Path, metavar="FILE", help="a table of new rows to predict")
    add("--predict-sheet", metavar="NAME", help="their sheet, if they are in a workbook")
    add("--out", type=Path, metavar="FILE", help="write them with their predictions, as CSV")
    add("--plot", type=Path, metavar="FILE", help="draw diagnostics, as PNG, PDF or SVG")
    table_command.configure(parser)


def run(args: argparse.Namespace) -> int:
    _check_outputs(args)
    from lousa import analysis, tables  # Here, so that --help works without the extra.
    from lousa.analysis import report
    from lousa.tables.reading import naming

    options = table_command.reading_options(args)
    table = tables.read(args.file, strict=False, **options)
    new = None
    if args.predict:
        shared = {name: options[name] for name in ("decimal", "dash", "missing")}
        new = tables.read(
            args.predict, sheet=args.predict_sheet, like=table, strict=False, **shared
        )
    choices = {
        name: vars(args)[name] for name in ("features", "exclude", "model", "event", "alpha", "k")
    }
    with naming(args.file):
        result = analysis.fit(table, args.target, progress=True, **choices)
    predictions = None
    if new is not None:
        with naming(args.predict):
            predictions = analysis.predict(result, new)
        if args.out:
            mark = "," if args.lang == "pt" else table.decimal
            tables.write_beside(new, predictions.columns(args.lang), args.out, decimal=mark)
    if args.plot:
        from lousa.analysis.figure import diagnostics
        from lousa.plot import save

        save(diagnostics(result, args.lang), args.plot)

    if args.format == "json":
        answer = report.as_json(result, args.lang)
        if predictions is not None:
            answer["predictions"] = report.predictions_json(predictions, args.lang)
            answer["prediction_notes"] = [note.text(args.lang) for note in predictions.table.notes]
        print_json(answer)
    else:
        lines = report.as_lines(result, args.lang)
        if predictions is not None:
            most = _PREVIEW_ROWS if args.out else None
            lines += ["", *report.predictions_lines(predictions, args.lang, most)]
        written = [
            Says.wrote(path=str(path)).text(args.lang) for path in (args.out, args.plot) if path
        ]
        print("\n".join([*lines, *([""] if written else []), *written]))
    is_answered = predictions is None or predictions.answered.any()
    return 0 if result.model.is_proved and is_answered else 1


def _check_outputs(args: argparse.Namespace) -> None:
    """Refuse a bad destination before any work is done."""
    for option, value in (("--out", args.out), ("--predict-sheet", args.predict_sheet)):
        if value and not args.predict:
            raise InputError(Says.needs_predict(option=option))
    inputs = [path for path in (args.file, args.predict) if path and path.exists()]
    for path in filter(None, (args.out, args.plot)):
        if path.exists() and any(map(path.samefile, inputs)):
            raise InputError(Says.over_input(path=str(path)))
        if not path.parent.is_dir() or (path.exists() and not path.is_file()):
            raise InputError(Says.no_folder(path=str(path)))
    if args.out and args.out.suffix.lower() not in (".csv", ".tsv", ".txt", ""):
        raise InputError(Says.not_csv())
    if args.plot and args.plot.suffix.lower() not in _IMAGES:
        raise InputError(Says.not_image(endings=_IMAGES))
