"""An analysis and its predictions, for a person and for a program."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from lousa.analysis.fitting import Analysis
from lousa.analysis.messages import SCORE_NAMES, Says
from lousa.analysis.model import Model, Shrunken
from lousa.analysis.predictions import Predictions
from lousa.analysis.scores import known, scores
from lousa.analysis.selection import column_notes
from lousa.models.inference import INTERCEPT, Coefficient
from lousa.tables.messages import listed
from lousa.tables.report import LINE_WIDTH, bullets, summary_lines, wrapped
from lousa.text import Language, Message, aligned, format_number

_WORRYING_GAP = 0.04

type Scores = dict[str, dict[str, float]]


def as_json(analysis: Analysis, lang: Language) -> dict[str, Any]:
    target, model, selection = analysis.target, analysis.model, analysis.selection
    measured, found = _scores(analysis), model.separation
    answer: dict[str, Any] = {"coefficients": {}, "dependencies": [], "notes": []}
    if isinstance(model.coefficients, Shrunken):
        answer["coefficients"] = _shrunken_json(analysis, model.coefficients)
    elif model.coefficients is not None:
        answer = model.coefficients.to_dict(lang)
    notes = [*analysis.table.notes, *_choices(analysis), *model.notes, *_advice(analysis, measured)]
    return {
        "model": model.name,
        "penalised": isinstance(model.coefficients, Shrunken),
        "target": target.name,
        "classes": target.classes or None,
        "event": target.classes[1] if len(target.classes) == 2 else None,
        "rows": len(target.y),
        **answer,
        **({} if model.tuning is None else {model.tuning.name: _chosen(analysis)}),
        "separation": found and {"complete": found.complete, "direction": found.direction},
        "certificate": {"holds": model.certificate.holds, **vars(model.certificate)},
        "scores": measured,
        "references": {f.name: f.levels[0] for f in analysis.features if f.levels},
        "rows_left_out": [
            {"reason": why.text(lang), "lines": lines} for why, lines in selection.lines_out
        ],
        "columns_left_out": {
            name: why.key for why, names in selection.columns_out.items() for name in names
        },
        "notes": [note.text(lang) for note in notes] + answer["notes"],
    }


def as_lines(analysis: Analysis, lang: Language) -> list[str]:
    model, measured = analysis.model, _scores(analysis)
    used = Says.used(rows=len(analysis.target.y), columns=len(analysis.features))
    title = wrapped(model.title.text(lang))
    notes = [line for note in model.notes for line in wrapped(note.text(lang))]
    if isinstance(model.coefficients, Shrunken):
        estimates = [title, notes, _shrunken(analysis, model.coefficients, lang)]
    elif model.coefficients is None:
        estimates = [title, notes]
    else:
        summary = model.coefficients.text(lang).splitlines()
        estimates = [[part for line in summary for part in _fitting_the_page(line)], notes]
    paragraphs = [
        summary_lines(analysis.table, lang),
        [used.text(lang), *bullets(_choices(analysis), lang)],
        *estimates,
        _proof(model, lang),
        _score_table(measured, lang),
        bullets([model.validation, *_advice(analysis, measured)], lang),
    ]
    return [line for lines in paragraphs if lines for line in (*lines, "")][:-1]


def predictions_json(predictions: Predictions, lang: Language) -> list[dict[str, Any]]:
    forecast, classes = predictions.forecast, predictions.target.classes
    columns = {"line": predictions.table.lines.tolist(), "prediction": predictions.values.tolist()}
    if classes:
        rows = zip(predictions.answered, forecast.value.tolist(), strict=True)
        columns["probabilities"] = [
            dict(zip(classes, p, strict=True)) if ok else None for ok, p in rows
        ]
    for name in ("low", "high", "stderr"):
        if (values := getattr(forecast, name)) is not None:
            columns[name] = values.tolist()
    columns["reason"] = predictions.worded(predictions.reasons, lang).tolist()
    columns["remark"] = predictions.worded(predictions.remarks, lang).tolist()
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def predictions_lines(predictions: Predictions, lang: Language, most: int | None) -> list[str]:
    """A count, and a table of the first `most` rows."""
    columns = {Says.line().text(lang): predictions.table.lines, **predictions.columns(lang)}
    cells = [
        [name, *(_cell(value, lang, is_share=name.startswith("P(")) for value in values[:most])]
        for name, values in columns.items()
    ]
    cells[-1] = [cell.removeprefix("—") for cell in cells[-1]]
    count = Says.predictions(count=int(predictions.answered.sum()), rows=len(predictions.table))
    table = aligned(list(zip(*cells, strict=True)), ">" * (len(cells) - 1) + "<")
    more = ["…"] if most is not None and len(predictions.table) > most else []
    return [count.text(lang), *bullets(predictions.table.notes, lang), "", *table, *more]


def _choices(analysis: Analysis) -> Iterator[Message]:
    selection = analysis.selection
    yield analysis.target.reason
    if analysis.is_automatic:
        yield Says.automatic(model=analysis.model.name)
    for why, lines in selection.lines_out:
        phrase = Says.row_out if len(lines) == 1 else Says.rows_out
        yield phrase(count=len(lines), reason=why, lines=listed(lines, 8))
    yield from column_notes(selection.columns_out)
    yield from selection.notes
    if references := [f"{f.name}[{f.levels[0]}]" for f in analysis.features if f.levels]:
        yield Says.references(levels=references)


def _proof(model: Model, lang: Language) -> list[str]:
    proof = model.certificate.text(lang)
    if model.certificate.holds:
        return wrapped(Says.certified(proof=proof).text(lang))
    failure = Says.not_certified(proof=proof, why=getattr(model.certificate, "failure", ""))
    return [] if model.is_proved else wrapped(failure.text(lang))


def _scores(analysis: Analysis) -> Scores:
    y, model = analysis.target.y, analysis.model
    return {"training": scores(y, model.training), "cross_validated": scores(y, model.held_out)}


def _chosen(analysis: Analysis) -> float | None:
    tuning = analysis.model.tuning
    return tuning and (int(tuning.chosen) if tuning.name == "k" else tuning.chosen)


def _advice(analysis: Analysis, measured: Scores) -> Iterator[Message]:
    model, target = analysis.model, analysis.target
    training, held_out = measured["training"], measured["cross_validated"]
    if model.tuning is not None and len(model.tuning.values) > 1:
        yield Says.tuned(name=model.tuning.name, count=len(model.tuning.values))
    if target.classes:
        counts = np.bincount(target.y[known(model.held_out)], minlength=len(target.classes))
        share = counts.max() / counts.sum()
        yield Says.baseline(label=target.classes[counts.argmax()], accuracy=share)
    elif held_out.get("r_squared", 1) <= 0:
        yield Says.no_better()
    measure = "accuracy" if target.classes else "r_squared"
    is_unpenalised = model.tuning is None and model.separation is None
    if is_unpenalised and training[measure] - held_out.get(measure, 1) > _WORRYING_GAP:
        yield Says.overfits()
    elif held_out.get("r_squared", 0) > 1 - 1e-12:
        yield Says.leak(name=target.name)


def _score_table(measured: Scores, lang: Language) -> list[str]:
    rows = [["", Says.training().text(lang), Says.cross_validated().text(lang)]]
    for name in measured["training"]:
        is_share = name not in ("rmse", "mae")
        cells = (_cell(each.get(name), lang, is_share=is_share) for each in measured.values())
        rows.append([SCORE_NAMES[name]().text(lang), *cells])
    return aligned(rows)


def _shrunken(analysis: Analysis, shrunken: Shrunken, lang: Language) -> list[str]:
    """A row to a term, leaving out those that the lasso made zero; a column to a class."""
    estimates, names = shrunken.estimates, [Says.intercept().text(lang), *analysis.terms]
    heading = analysis.target.classes
    if estimates.shape[1] == 1:
        heading = [Says.estimate().text(lang), Says.per_deviation().text(lang)]
        estimates = np.column_stack([estimates, [np.nan, *shrunken.per_deviation]])
    digits = 5 if len(heading) <= 5 else 2
    rows = [
        [name, *("" if math.isnan(value) else format_number(value, lang, digits) for value in row)]
        for name, row in zip(names, estimates, strict=True)
        if row.any()
    ]
    return aligned([["", *heading], *rows])


def _shrunken_json(analysis: Analysis, shrunken: Shrunken) -> dict[str, Any]:
    names, classes = [INTERCEPT, *analysis.terms], analysis.target.classes
    if len(classes) > 2:
        names = [f"{label}: {name}" for label in classes for name in names]
    estimates = shrunken.estimates.T.ravel().tolist()
    return {n: Coefficient(value)._asdict() for n, value in zip(names, estimates, strict=True)}


def _fitting_the_page(line: str) -> list[str]:
    """Sentences are wrapped, and the rows of a table are not."""
    is_row = "  " in line.strip()
    indent = line[: len(line) - len(line.lstrip())]
    return [line] if is_row or len(line) <= LINE_WIDTH else wrapped(line.strip(), indent)


def _cell(value: Any, lang: Language, *, is_share: bool = False) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return "—"
    if not isinstance(value, float):
        return str(value)
    if is_share and abs(value) < 1000:
        return f"{value:.3f}".replace(".", "," if lang == "pt" else ".")
    return format_number(value, lang)
