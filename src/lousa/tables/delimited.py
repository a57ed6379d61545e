"""CSV and TSV: from bytes to the grid of cells under the header."""

import codecs
import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

import charset_normalizer
import numpy as np
import polars as pl

from lousa.arrays import Indices
from lousa.errors import InputError
from lousa.tables.grid import (
    HEAD_RECORDS,
    MAX_CELLS,
    Decimal,
    Grid,
    Record,
    Source,
    require_shape,
    trimmed,
)
from lousa.tables.header import find_header
from lousa.tables.labels import find
from lousa.tables.messages import Says
from lousa.tables.shapes import Shape, filled, shape
from lousa.text import Message

SEPARATORS = (";", "\t", "|", ",")
_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
_SEPARATOR_RECORDS = 60
_MARKS: tuple[Decimal, ...] = (".", ",")


def read_delimited(
    data: bytes,
    separator: str | None,
    header_line: int | None,
    decimal: Decimal | None,
    keep_text: Sequence[str] | None,
) -> tuple[Grid, list[Message]]:
    """In a long file, columns of plain numbers skip the stage of being text, which halves the time.

    `keep_text` names columns that must not, and None means all of them.
    """
    data, encoding = _as_utf8(data)
    separator = separator or _find_separator(data)
    skipped = max((header_line or 1) - HEAD_RECORDS // 2, 0)
    head = list(islice(_records(data, separator, skip=skipped), HEAD_RECORDS))
    lines, records = [line for line, _ in head], [record for _, record in head]
    require_shape(1, max(map(len, records), default=0))
    header = find_header(records, lines, header_line)
    sample = records[header.data :]
    if not sample:
        raise InputError(Says.no_rows())
    body = _Body(data, separator, lines[header.data], max(len(header.names), *map(len, sample)))
    if len(data) > MAX_CELLS:  # A cell takes at least a byte.
        require_shape(data.count(b"\n"), body.width)
    cells = None
    if len(head) == HEAD_RECORDS and keep_text is not None:
        plain, mark = _plain_columns(sample, decimal)
        plain -= {find(name, header.names) for name in keep_text}
        if plain and (cells := body.parse_plain(plain, mark)) is not None:
            decimal = mark
    cells = body.parse() if cells is None else cells
    cells, numbers = body.parse_loosely() if cells is None else (cells, body.line_numbers(cells))
    source = Source(encoding, separator)
    return Grid(source, header.names, trimmed(cells), numbers, decimal=decimal), header.notes


def _as_utf8(data: bytes) -> tuple[bytes, str]:
    """The text with \\n or \\r\\n line ends, and the name of the encoding that it came in."""
    # Ranked by how much it looks like prose, a table of numbers in UTF-8 can lose to Windows-1252.
    matches = charset_normalizer.from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=100)
    match = min(matches, key=lambda match: list(_ENCODINGS).index(match.encoding), default=None)
    if match is None or (not match.bom and b"\0" in data[:8]):
        raise InputError(Says.not_text())
    if match.encoding != "utf_8":
        data = str(match).encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    if b"\r" in data:
        data = re.sub(rb"\r(?!\n)", b"\n", data)
    return data, _ENCODINGS[match.encoding] + (" BOM" if match.bom else "")


def _records(data: bytes, separator: str, skip: int = 0) -> Iterator[tuple[int, Record]]:
    """Records of any length, each with the line that it starts on."""
    text = (line.decode() for line in islice(io.BytesIO(data), skip, None))
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True)
    line = skip + 1
    try:
        for record in reader:
            yield line, record
            line = skip + reader.line_num + 1
    except csv.Error:  # A cell has outgrown the module's limit.
        raise InputError(Says.open_quote(line=line)) from None


def _find_separator(data: bytes) -> str:
    """The separator that cuts the most numbers and dates, whole, out of records of one width."""

    def score(separator: str) -> int:
        by_width: Counter[int] = Counter()
        seen: Counter[int] = Counter()
        try:
            for _, record in islice(_records(data, separator), _SEPARATOR_RECORDS):
                cells = [cell.strip() for cell in record[:50]]
                values = [cell for cell in cells if shape(cell) in (Shape.NUMBER, Shape.DATE)]
                by_width[len(record)] += len(filled(cells)) + sum(map(len, values))
                seen[len(record)] += 1
        except InputError:
            pass  # Quotes that make no sense with this separator may do so with another.
        return max((by_width[n] for n in by_width if n > 1 and seen[n] > 1), default=0)

    top = data[: 1 << 20]
    best = max((s for s in SEPARATORS if s.encode() in top), key=score, default=",")
    first, *rest = top[:4096].decode(errors="ignore").strip().splitlines() or [""]
    # One name over numbers such as 2,5 is one column.
    if best == "," and best not in first and all(shape(n) is not Shape.TEXT for n in rest):
        best = ";" if any(best in line for line in rest) else best
    words = [line.split() for line in rest]
    is_spaced = sum(len(line) > 2 and shape(line[-2]) is Shape.NUMBER for line in words)
    return " " if best.encode() not in top and 2 * is_spaced > len(words) else best


def _plain_columns(
    sample: Sequence[Record], given: Decimal | None
) -> tuple[set[int], Decimal | None]:
    """The columns of only digits and a decimal mark, and that mark if it is given or proved."""
    columns = ["\n".join(column) for column in zip_longest(*sample, fillvalue="")]
    whole = r"-?(?:0|[1-9][0-9]{0,14})"  # Leading zeros and further digits belong to codes.
    plain = {j for j, cells in enumerate(columns) if _all_match(whole, cells)}
    proved: dict[Decimal, set[int]] = {}
    for mark in [given] if given else _MARKS:
        number = rf"(?:-?[0-9]*\{mark}[0-9]+|{whole})(?:[eE][-+]?[0-9]+)?"
        proof = rf"\{mark}" if given else rf"\{mark}(?!\d{{3}}\b)|\b(?:0|\d{{4,}})\{mark}"
        marked = (j for j, cells in enumerate(columns) if mark in cells and re.search(proof, cells))
        if found := {j for j in marked if _all_match(number, columns[j])}:
            proved[mark] = found
    if len(proved) > 1:
        return set(), None
    return plain.union(*proved.values()), next(iter(proved), given)


def _all_match(pattern: str, cells: str) -> bool:
    return bool(cells.strip() and re.fullmatch(rf"(?:(?:{pattern})?\n)*+", cells + "\n"))


@dataclass(frozen=True)
class _Body:
    """The text from line `first` on, in `width` columns."""

    data: bytes
    separator: str
    first: int
    width: int

    def parse(self, floats: Collection[int] = (), **options: Any) -> pl.DataFrame | None:
        """The cells, or None where the text is not regular enough for polars."""
        is_padded = b'"' in self.data and f'{self.separator} "'.encode() in self.data
        if is_padded or self.separator == " ":
            return None
        schema = {str(j): pl.Float64 if j in floats else pl.String for j in range(self.width)}
        try:
            with warnings.catch_warnings(record=True, action="always") as complaints:
                cells = pl.read_csv(
                    self.data,
                    has_header=False,
                    separator=self.separator,
                    skip_lines=self.first - 1,
                    schema=schema,
                    missing_columns="insert",
                    truncate_ragged_lines=False,
                    **options,
                )
        except pl.exceptions.PolarsError:
            return None
        return None if complaints else cells

    def parse_plain(self, plain: Collection[int], mark: Decimal | None) -> pl.DataFrame | None:
        """The cells, with each of the `plain` columns as floats if it is plain to its end."""
        cells = self.parse(plain, decimal_comma=mark == ",", ignore_errors=True)
        if cells is None:
            return None
        # A cell that was no number is now null, like a blank one: the text tells them apart.
        if gappy := sorted(j for j in plain if cells.to_series(j).null_count()):
            if (again := self.parse(columns=gappy)) is None:
                return None
            cells = cells.with_columns(
                c for c in again if c.null_count() < cells[c.name].null_count()
            )
        start = sum(map(len, islice(io.BytesIO(self.data), self.first - 1)))
        if mark == "." or self.data.find(b".", start) < 0:
            return cells
        # Even when told to expect commas, polars reads 1.250 as 1.25: every point must be in text.
        text = (column for column in cells if column.dtype == pl.String)
        points = sum(column.str.count_matches(".", literal=True).sum() for column in text)
        is_point = np.frombuffer(self.data, np.uint8, offset=start) == ord(".")
        return cells if points == np.count_nonzero(is_point) else None

    def parse_loosely(self) -> tuple[pl.DataFrame, Indices]:
        """As a spreadsheet reads a typed file: 5" is text, and a line may be of any length."""
        lines, records = zip(*_records(self.data, self.separator, self.first - 1), strict=True)
        last = records[-1][-1] if records[-1] else ""
        if "\n" in last and not self.data.rstrip().endswith(b'"'):
            raise InputError(Says.open_quote(line=lines[-1]))
        require_shape(len(records), max(map(len, records)))
        padded = zip_longest(*records, [None] * self.width)
        columns = {str(j): column[:-1] for j, column in enumerate(padded)}
        return pl.DataFrame(columns, dict.fromkeys(columns, pl.String)), np.array(lines)

    def line_numbers(self, cells: pl.DataFrame) -> Indices:
        lines = np.arange(self.first, self.first + cells.height)
        if pl.String in cells.dtypes and b'"' in self.data:
            breaks = pl.sum_horizontal(pl.col(pl.String).str.count_matches("\n", literal=True))
            lines[1:] += cells.select(breaks).to_series().to_numpy()[:-1].cumsum(dtype=np.intp)
        return lines
