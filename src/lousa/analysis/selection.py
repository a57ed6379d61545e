"""Which columns and rows of a table take part in a fit, and why the others do not."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lousa.analysis.messages import Says
from lousa.analysis.refusals import Refuses
from lousa.analysis.target import as_labels
from lousa.arrays import Array, Indices
from lousa.errors import InputError
from lousa.tables import Column, Table
from lousa.tables.labels import bare
from lousa.tables.messages import listed
from lousa.text import Message, Phrase

# A text column with more labels than this is used only if it is asked for by name.
MAX_LEVELS = 100
_KEY_NAME = re.compile(
    r"^(id|cod|codigo|code|cd|co)\b|\b(id|code|codigo|cpf|cnpj|cep|zip|zipcode|matricula|protocolo"
    r"|telefone|phone|identificador|identifier|uuid)$|^(index|unnamed: 0|key|chave|#|rownames)$"
)
_CAMEL_KEY = re.compile(r"[a-z](Id|ID)$")
_COUNTER_NAME = re.compile(
    r"(n|no|nr|num|numero|number|obs|row|linha|item|registro|record|ordem|order|pid|col1|indice"
    r"|seq|caso|case|amostra|sample|aluno|cliente|paciente|patient|subject|imovel|pedido)\b.*"
    r"|(?!day|week|month|year|dia\b|semana|mes\b|ano\b|dose).*(#|\b(no|n°|nr|num|number))"
)
_DATE_NAME = re.compile(r"^(data|date|dt)\b|\bdate$")


@dataclass(frozen=True, eq=False)
class Selection:
    """`rows` marks the rows used. `lines_out` and `columns_out` are keyed by the reason."""

    target: Column
    features: list[Column]
    constants: list[Column]
    rows: Array
    lines_out: list[tuple[Message, Indices]]
    columns_out: dict[Phrase, list[str]]
    notes: list[Message]


def select(
    table: Table, target: str, features: Sequence[str] | None, exclude: Sequence[str]
) -> Selection:
    """Columns named in `features` are used unless they cannot be; others must look useful."""
    outcome = _cleaned(table.column(target), table)
    if outcome.fault is not None:
        raise InputError(outcome.fault)
    if outcome.kind in ("date", "empty"):
        phrase = Refuses.date_target if outcome.kind == "date" else Refuses.empty_target
        raise InputError(phrase(name=outcome.name))
    named = None if features is None else [table.column(name) for name in split(features, table)]
    if named and any(column.name == outcome.name for column in named):
        raise InputError(Refuses.target_as_feature(name=outcome.name))
    unwanted = {outcome.name, *(table.column(name).name for name in split(exclude, table))}
    offered = [c for c in dict.fromkeys(named or table.columns) if c.name not in unwanted]

    lines_out = []
    usable = ~np.isnan(outcome.data)
    if not usable.all():
        lines_out.append((Says.no_value(name=outcome.name), table.lines[~usable]))
    if table.aggregate is not None and usable[table.aggregate]:
        usable[table.aggregate] = False
        lines_out.append((Says.sum_of_others(), table.lines[[table.aggregate]]))
    _require_rows(usable, lines_out)

    columns_out: dict[Phrase, list[str]] = defaultdict(list)
    kept, constants, notes = [], [], []
    for column in offered:
        column = _cleaned(column, table)
        if not named and _is_key(column, usable):
            if column.kind != "number" or _objection(as_labels(column), usable, asked=False):
                columns_out[Says.identifier].append(column.name)
                continue
            column = as_labels(column)
            notes.append(Says.code_as_labels(name=column.name))
        kept.append(column)

    # Dropping rows can leave a column useless, and dropping a column brings rows back.
    rows = usable
    while True:
        objections = {c: why for c in kept if (why := _objection(c, rows, asked=bool(named)))}
        if not objections:
            rows, gaps = _complete_rows(kept, usable)
            if not named and 2 * rows.sum() < usable.sum():
                objections = {max(gaps, key=lambda c: gaps[c].sum()): Says.gappy}
                rows = usable
            elif not gaps or not any(_objection(c, rows, asked=bool(named)) for c in kept):
                break
        for column, why in objections.items():
            columns_out[why].append(column.name)
            kept.remove(column)
            constants += [column] if why is Says.constant else []

    remaining = usable.copy()
    for column, gap in sorted(gaps.items(), key=lambda item: -item[1].sum()):
        if (gap & remaining).any():
            lines_out.append((Says.no_value(name=column.name), table.lines[gap & remaining]))
            remaining &= ~gap
    _require_rows(rows, lines_out)
    if not kept:
        refusal = Refuses.no_features()
        for note in column_notes(columns_out):
            refusal = Refuses.and_then(first=refusal, second=note)
        raise InputError(refusal)
    return Selection(outcome, kept, constants, rows, lines_out, dict(columns_out), notes)


def column_notes(columns_out: dict[Phrase, list[str]]) -> list[Message]:
    return [why(names=listed(names, 12)) for why, names in columns_out.items()]


def split(names: Sequence[str], table: Table) -> list[str]:
    """Accept `a,b` for `a b`, unless the comma is part of a column's name."""
    known = {bare(name) for name in table.names}
    parts = ([name] if bare(name) in known else name.split(",") for name in names)
    return [name for part in parts for name in part if name.strip()]


def without_code(column: Column, code: float | None) -> Column:
    return replace(column, data=np.where(column.data == code, np.nan, column.data))


def _cleaned(column: Column, table: Table) -> Column:
    return without_code(column, table.sentinel) if column.name in table.coded else column


def _require_rows(rows: Array, lines_out: list[tuple[Message, Indices]]) -> None:
    if rows.sum() < 3:
        lost = [Refuses.rows_lost(count=len(lines), reason=why) for why, lines in lines_out]
        raise InputError(Refuses.too_few_rows(count=int(rows.sum()), lost=lost[0] if lost else ""))


def _complete_rows(columns: list[Column], usable: Array) -> tuple[Array, dict[Column, Array]]:
    gaps = {c: gap for c in columns if (gap := np.isnan(c.data) & usable).any()}
    rows = usable.copy()
    for gap in gaps.values():
        rows &= ~gap
    return rows, gaps


def _is_key(column: Column, rows: Array) -> bool:
    """Numbers need a telling name, as 1, 2, 3, … may as well be doses or weeks."""
    if column.kind not in ("number", "mixed"):
        return False
    name = bare(column.name)
    has_key_name = bool(_KEY_NAME.search(name) or _CAMEL_KEY.search(column.name))
    if not has_key_name and not _COUNTER_NAME.fullmatch(name):
        return False
    values = column.data[rows & ~np.isnan(column.data)]
    if not np.isfinite(values).all() or (values % 1).any():
        return False
    if has_key_name and not name.startswith(("co ", "cd ", "co(")):
        return True
    # A counter has no repeats and few gaps.
    return len(np.unique(values)) == len(values) > max(4, 0.8 * np.ptp(values))


def _objection(column: Column, rows: Array, *, asked: bool) -> Phrase | None:
    """Why `column` is of no use on `rows`. A stray cell in one that would be is an error."""
    if column.fault is not None:
        raise InputError(column.fault)
    if column.kind == "date":
        if asked:
            raise InputError(Refuses.date_feature(name=column.name))
        return Says.date
    values = column.data if rows.all() else column.data[rows]
    if len(values) < 3:
        return None
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    if np.isnan(low):
        return Says.empty
    if low == high:
        return Says.gappy if np.isnan(values).any() else Says.constant
    if asked:
        return None
    if column.kind == "number":
        is_day = 20_000 < low < high < 60_000 or 19e6 < low < high < 21e6  # Serial, or yyyymmdd.
        return Says.date if is_day and _DATE_NAME.search(bare(column.name)) else None
    present = values[~np.isnan(values)]
    levels = np.count_nonzero(np.bincount(present.astype(np.intp)))
    if levels > max(0.6 * len(present), 2):
        return Says.identifier
    return Says.many_labels if levels > MAX_LEVELS else None
