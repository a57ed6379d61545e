"""A formula is set as a row of boxes, and broken into lines at its weakest joints first."""

from collections.abc import Iterator
from dataclasses import dataclass

# How readily a line breaks before a box.
STATEMENT, RELATION, SUM, FACTOR, NEVER = range(5)


@dataclass(slots=True)
class Box:
    """`lines` of terminal text, or one line of LaTeX. Sizes are in digits and in rows.

    `sign` is the relation, sign or separator that the box is, if it is one. Boxes are shared
    between formulas, so one is never changed once it has been handed on.
    """

    lines: list[str]
    width: float
    height: float = 1
    rounded: bool = False
    joint: int = NEVER
    sign: str = ""

    def breaking(self, joint: int, sign: str = "") -> "Box":
        return Box(self.lines, self.width, self.height, self.rounded, joint, sign)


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
    for statement in _split(boxes, STATEMENT):
        if lines and not lines[-1].continues and total_width(lines[-1].boxes + statement) <= room:
            lines[-1].boxes += statement
            continue
        statement = statement[1:] if lines else statement  # Its separator stays behind.
        lines.append(Line([], False))
        space = room if total_width(statement) <= room else room - indent
        for piece in _pieces(statement, RELATION, space):
            if lines[-1].boxes and total_width(lines[-1].boxes + piece) > space:
                lines.append(Line([], True))
            lines[-1].boxes += piece
    return lines


def _pieces(boxes: list[Box], joint: int, room: float) -> Iterator[list[Box]]:
    if joint == NEVER or total_width(boxes) <= room:
        yield boxes
    else:
        for group in _split(boxes, joint):
            yield from _pieces(group, joint + 1, room)


def _split(boxes: list[Box], joint: int) -> list[list[Box]]:
    """A relation or a sign is never left alone: it keeps the box that follows it."""
    groups: list[list[Box]] = [[]]
    for box in boxes:
        if box.joint == joint and not all(earlier.sign for earlier in groups[-1]):
            groups.append([])
        groups[-1].append(box)
    return groups
