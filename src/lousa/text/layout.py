"""Columns of text for a terminal."""

import unicodedata
from collections.abc import Sequence
from itertools import zip_longest


def width(text: str) -> int:
    """The columns that `text` takes up: an accent such as the hat of ŵ takes none."""
    return sum(not unicodedata.combining(character) for character in text)


def aligned(rows: Sequence[Sequence[str]], align: str = "<>", gap: str = "  ") -> list[str]:
    """One line a row. `align` has a `<` or `>` for each column, and its last one repeats."""
    widths = [max(map(width, column)) for column in zip_longest(*rows, fillvalue="")]

    def padded(cell: str, column: int) -> str:
        space = " " * (widths[column] - width(cell))
        return cell + space if align[min(column, len(align) - 1)] == "<" else space + cell

    return [gap.join(padded(cell, j) for j, cell in enumerate(row)).rstrip() for row in rows]
