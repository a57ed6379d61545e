"""A formula is set as a row of boxes, and broken into lines at its weakest joints first."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum


class Joint(IntEnum):
    """How readily a line breaks before a box."""

    STATEMENT = 0
    RELATION = 1
    SUM = 2
    FACTOR = 3
    NONE = 4


@dataclass(slots=True)
class Box:
    """`lines` of terminal text, or one line of LaTeX. Sizes are in digits and in rows."""

    lines: list[str]
    width: float
    height: float = 1
    joint: Joint = Joint.NONE
    rounded: bool = False
    symbol: str = ""


@dataclass(slots=True)
class Line:
    boxes: list[Box]
    continues: bool


def total_width(boxes: list[Box]) -> float:
    return sum([box.width for box in boxes])


def broken(boxes: list[Box], room: float, indent: float) -> list[Line]:
    """Statements share a line only if both are whole. A continuation is indented."""
    if total_width(boxes) <= room:
        return [Line(boxes, False)]
    lines: list[Line] = []
    for statement in _split(boxes, Joint.STATEMENT):
        if lines and not lines[-1].continues and total_width(lines[-1].boxes + statement) <= room:
            lines[-1].boxes += statement
            continue
        lines.append(Line([], False))
        for piece in _pieces(statement[len(lines) > 1 :], Joint.RELATION, room - indent):
            if lines[-1].boxes and total_width(lines[-1].boxes + piece) > room - indent:
                lines.append(Line([], True))
            lines[-1].boxes += piece
    return lines


def _pieces(boxes: list[Box], joint: Joint, room: float) -> Iterator[list[Box]]:
    if joint is Joint.NONE or total_width(boxes) <= room:
        yield boxes
    else:
        for group in _split(boxes, joint):
            yield from _pieces(group, Joint(joint + 1), room)


def _split(boxes: list[Box], joint: Joint) -> list[list[Box]]:
    """A relation or a sign is never left alone: it keeps the box that follows it."""
    groups: list[list[Box]] = [[]]
    for box in boxes:
        if box.joint is joint and not all(earlier.symbol for earlier in groups[-1]):
            groups.append([])
        groups[-1].append(box)
    return groups
