"""What a derivation is made of."""

from typing import Any, NamedTuple

from lousa.arrays import Matrix
from lousa.exact import Formula
from lousa.linalg.elimination import RowOp
from lousa.text import Message


class RowWork(NamedTuple):
    """The `operations`, applied in turn to `before`, give `after`."""

    before: Matrix
    operations: list[RowOp]
    after: Matrix


class Step(NamedTuple):
    """A sentence and the formulas under it. `rows` are the row operations that they show."""

    part: str
    message: Message
    formulas: tuple[Any, ...]
    rows: tuple[RowWork, ...] = ()


class Check(NamedTuple):
    """`residual` is relative, and None where the claim was decided in exact arithmetic."""

    claim: Formula
    ok: bool
    residual: float | None = None
