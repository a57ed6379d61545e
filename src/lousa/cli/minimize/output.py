"""The results as a table with diagnoses, or as JSON."""

import math
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import asdict

from lousa.cli.minimize.messages import STATUSES, Says
from lousa.cli.minimize.task import SEARCHES, Task
from lousa.optimize import Result, Status
from lousa.optimize.diagnosis import Diagnosis, Verdict, diagnose
from lousa.optimize.local import Kind
from lousa.text import Language, aligned, format_bound, format_number

_WIDTH = 96
_IN_THE_TABLE = 6  # More variables than this get a table of their own.


def diagnosis_of(name: str, result: Result) -> Diagnosis | None:
    """None for a run that needs no comment."""
    if name not in SEARCHES:
        plain = result.converged and result.certificate.kind is not Kind.VALLEY
        return None if plain else diagnose(result)
    if result.status is Status.INTERRUPTED:
        return Diagnosis(Verdict.UNFINISHED, (Says.search_interrupted(count=result.evaluations),))
    if not math.isfinite(result.value):
        return Diagnosis(Verdict.UNDEFINED_START, (Says.never_defined(),))
    return None


def as_json(task: Task, results: Mapping[str, Result], lang: Language) -> Iterator[object]:
    for name, result in results.items():
        diagnosis = diagnosis_of(name, result)
        yield {
            "method": name,
            "status": result.status.value,
            "converged": result.converged,
            "variables": task.f.variables,
            "x": result.x,
            "value": result.value,
            "steps": result.steps,
            "evaluations": result.evaluations,
            "certificate": None if name in SEARCHES else asdict(result.certificate),
            "diagnosis": diagnosis and diagnosis.to_dict(lang),
        }


def as_lines(task: Task, results: Mapping[str, Result], lang: Language) -> Iterator[str]:
    yield from _table(task.f.variables, results, lang)
    for name, result in results.items():
        notes = []
        if task.constraints and result.converged:
            notes += _constraint_notes(task, result, lang)
        if diagnosis := diagnosis_of(name, result):
            notes += diagnosis.text(lang).splitlines()
        if notes:
            yield from ("", f"{name}:")
        for note in notes:
            yield textwrap.fill(note, _WIDTH, initial_indent="  ", subsequent_indent="    ")


def _table(variables: tuple[str, ...], results: Mapping[str, Result], lang: Language) -> list[str]:
    shown = len(variables) if len(variables) <= _IN_THE_TABLE else 0
    titles = [title().text(lang) for title in (Says.method, Says.status, Says.steps)]
    rows = [[*titles, Says.evaluations().text(lang), "f", *variables[:shown]]]
    for name, result in results.items():
        spent = name in SEARCHES and result.status is Status.OUT_OF_STEPS
        status = (Says.best_found if spent else STATUSES[result.status])().text(lang)
        numbers = [_number(value, lang) for value in (result.value, *result.x[:shown])]
        rows.append([name, status, str(result.steps), str(result.evaluations), *numbers])
    lines = aligned(rows, "<<>")
    if not shown:
        coordinates = [
            [variable, *(_number(result.x[j], lang) for result in results.values())]
            for j, variable in enumerate(variables)
        ]
        lines += ["", *aligned([["", *results], *coordinates])]
    return lines


def _number(value: float, lang: Language) -> str:
    return format_number(value, lang, digits=7) if math.isfinite(value) else "—"


def _constraint_notes(task: Task, result: Result, lang: Language) -> list[str]:
    proof = result.certificate
    notes = [
        Says.multiplier(constraint=relation.text, multiplier=float(multiplier))
        for relation, multiplier in zip(task.constraints, proof.multipliers, strict=True)
    ]
    residual, violation = format_bound(proof.kkt_residual), format_bound(proof.violation)
    notes.append(Says.residuals(residual=residual, violation=violation))
    return [note.text(lang) for note in notes]
