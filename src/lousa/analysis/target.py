"""What is to be predicted: a number, or a class. With two classes, which one is the event."""

import re
from dataclasses import dataclass

import numpy as np

from lousa.analysis.messages import Says
from lousa.analysis.refusals import Refuses
from lousa.arrays import Array, Vector
from lousa.errors import InputError
from lousa.tables import Column
from lousa.tables.labels import NO, YES, bare, closest, find
from lousa.tables.messages import listed
from lousa.text import Message

MAX_CLASSES = 100
_YES = YES | {"t", "v", "1", "positivo", "positive", "pos"}
_NO = NO | {"0", "negativo", "negative", "neg"}
_CLASS_NAME = re.compile(
    r"\b(class|classe|label|rotulo|tipo|type|grupo|group|categoria|category)\b"
)
_AMOUNT_NAME = re.compile(
    r"\b(n|num|numero|number|count|qtd|qtde|quantidade|nota|score|rating|idade|age|anos|years"
    r"|dias|days|quartos|(bed|bath)?rooms|banheiros|vagas|filhos|children)\b"
)


@dataclass(frozen=True, eq=False)
class Target:
    """`y` holds numbers, or positions in `classes`. Of two classes, the event is the second."""

    name: str
    y: Vector
    classes: list[str]
    reason: Message


def as_labels(column: Column) -> Column:
    """A column of numbers that only stand for categories."""
    if column.kind != "number":
        return column
    present = ~np.isnan(column.data)
    values, positions = np.unique(column.data[present], return_inverse=True)
    data = np.full(len(present), np.nan)
    data[present] = positions
    return Column(column.name, "text", data, [f"{value + 0.0:.15g}" for value in values])


def yes_or_no(label: str) -> int:
    """1 for an affirmative label, -1 for a negative one, and otherwise 0."""
    word = bare(label)
    return (word in _YES) - (word in _NO or word.startswith(("nao ", "not ", "non-", "sem ")))


def choose_target(column: Column, rows: Array, model: str | None, event: str | None) -> Target:
    """Read `rows` of `column` as the `model` needs them, or else as their values suggest."""
    name, values = column.name, column.data[rows]
    if values.min() == values.max():
        raise InputError(Refuses.constant_target(name=name))
    if column.kind == "number":
        wanted = model == "logistic" or event is not None
        if model in ("linear", "lasso") or not (wanted or _are_codes(name, values)):
            if event is not None:
                raise InputError(Refuses.event_needs_two(name=name))
            return Target(name, values, [], Says.is_number(name=name))
    elif model in ("linear", "lasso"):
        raise InputError(Refuses.needs_number(model=model, name=name))
    labelled = as_labels(column)
    used, y, counts = np.unique(labelled.data[rows], return_inverse=True, return_counts=True)
    if len(used) > min(MAX_CLASSES, max(len(y) // 2, 2)):
        raise InputError(Refuses.too_many_classes(name=name, classes=len(used), rows=len(y)))
    classes = [labelled.labels[int(code)] for code in used]
    if len(classes) > 2:
        if event is not None:
            raise InputError(Refuses.event_needs_two(name=name))
        phrase = Says.is_coded if column.kind == "number" and model != "logistic" else Says.is_class
        return Target(name, y, classes, phrase(name=name, count=len(used), labels=listed(classes)))
    chosen, why = _choose_event(classes, counts, event, is_number=column.kind == "number")
    other, label = classes[1 - chosen], classes[chosen]
    reason = Says.is_binary(name=name, event=label, other=other, why=why)
    return Target(name, (y == chosen).astype(np.intp), [other, label], reason)


def _are_codes(name: str, values: Vector) -> bool:
    """0 and 1 are; so are a few evenly used whole numbers, as counts and ratings seldom are."""
    if len(np.unique(values[:1000])) > MAX_CLASSES:
        return False
    levels, counts = np.unique(values, return_counts=True)
    if (levels % 1).any():
        return False
    if set(levels) in ({0, 1}, {-1, 1}) or _CLASS_NAME.search(bare(name)):
        return len(levels) <= min(MAX_CLASSES, max(len(values) // 2, 2))
    is_run = levels[0] in (0, 1) and len(levels) == levels[-1] - levels[0] + 1 <= 10
    is_even = len(levels) == 2 or counts.min() >= max(5, counts.max() / 2)
    return bool(is_run and is_even) and not _AMOUNT_NAME.search(bare(name))


def _choose_event(
    classes: list[str], counts: Array, event: str | None, *, is_number: bool
) -> tuple[int, Message]:
    if event is not None:
        if (found := find(event, classes)) is None:
            raise InputError(Refuses.no_such_event(event=event, labels=closest(event, classes)))
        return found, Says.as_asked()
    first, second = map(yes_or_no, classes)
    if first != second:
        return int(second > first), Says.affirmative()
    if is_number:
        return 1, Says.larger()
    if counts[0] == counts[1]:
        return 1, Says.alphabetical()
    return int(counts.argmin()), Says.rarer()
