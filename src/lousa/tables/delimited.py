"""CSV and TSV: from bytes to the grid of cells under the header."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest

import charset_normalizer
import numpy as np
import polars as pl

from lousa.arrays import Indices
from lousa.errors import InputError
from lousa.tables.grid import HEAD_RECORDS, Decimal, Grid, Record, Source, require_shape, trimmed
from lousa.tables.header import find_header
from lousa.tables.messages import Says
from lousa.tables.shapes import Shape, filled, shape
from lousa.text import Message

SEPARATORS = (";", "\t", "|", ",")
_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
_SEPARATOR_RECORDS = 60


def read_delimited(
    data: bytes, separator: str | None, header_line: int | None, *, as_text: bool
) -> tuple[Grid, list[Message]]:
    """Unless `as_text`, columns of plain numbers in a long file skip the stage of being text."""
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
    width = max(len(header.names), *map(len, sample))
    if len(data) > 10**8:  # Below this, the cells cannot be too many.
        require_shape(data.count(b"\n"), width)
    first = lines[header.data]
    is_long = len(head) == HEAD_RECORDS
    plain, decimal = _plain_columns(sample, width) if is_long and not as_text else ([], None)
    cells = _parse_plain(data, separator, first, width, plain, decimal) if plain else None
    if cells is None:
        cells, decimal = _parse(data, separator, first, width), None
    if cells is None:
        cells, numbers = _parse_loosely(data, separator, first)
    else:
        numbers = _line_numbers(cells, first, quoted=b'"' in data)
    source = Source(encoding, separator)
    return Grid(source, header.names, trimmed(cells), numbers, decimal=decimal), header.notes


def _as_utf8(data: bytes) -> tuple[bytes, str]:
    """The text with \\n or \\r\\n line ends, and the name of the encoding that it came in."""
    match = charset_normalizer.from_bytes(data, cp_isolation=list(_ENCODINGS)).best()
    if match is None:
        raise InputError(Says.not_text())
    if match.encoding != "utf_8":
        data = str(match).encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    if b"\r" in data:
        data = re.sub(rb"\r(?!\n)", b"\n", data)
    return data, _ENCODINGS.get(match.encoding, match.encoding) + (" BOM" if match.bom else "")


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
        return ";" if any(best in line for line in rest) else best
    return best


def _plain_columns(sample: Sequence[Record], width: int) -> tuple[list[int], Decimal | None]:
    """The columns that hold only digits and one decimal mark, if the sample proves which it is."""
    columns = ["\n".join(column) for column in zip_longest(*sample, fillvalue="")][:width]
    marks: tuple[Decimal, ...] = (".", ",")
    for mark in marks:
        number = rf"(?:-?(?:\d+\{mark}\d+|\{mark}\d+|0|[1-9]\d{{0,14}})(?:[eE][-+]?\d+)?)?"
        is_plain = re.compile(rf"{number}(?:\n{number})*+").fullmatch
        is_proof = re.compile(rf"\{mark}(?!\d{{3}}\b)|\b(?:0|\d{{4,}})\{mark}").search
        plain = [j for j, cells in enumerate(columns) if cells.strip() and is_plain(cells)]
        if any(is_proof(columns[j]) for j in plain):
            # A column of 1.250 and 980 must still be checked against the mark.
            return [j for j in plain if mark not in columns[j] or is_proof(columns[j])], mark
    return [], None


def _parse_plain(
    data: bytes, separator: str, first: int, width: int, plain: list[int], decimal: Decimal | None
) -> pl.DataFrame | None:
    """The cells with the `plain` columns as floats, or None if one of them is not plain."""
    cells = _parse(data, separator, first, width, plain, decimal_comma=decimal == ",")
    if cells is None or decimal == ".":
        return cells
    # Told to expect commas, polars still reads 1.250 as 1.25: every point must be in the text.
    start = sum(map(len, islice(io.BytesIO(data), first - 1)))
    if data.find(b".", start) < 0:
        return cells
    in_text = (c.str.count_matches(".", literal=True).sum() for c in cells if c.dtype == pl.String)
    return cells if data.count(b".", start) == sum(in_text) else None


def _parse(
    data: bytes,
    separator: str,
    first: int,
    width: int,
    plain: Sequence[int] = (),
    *,
    decimal_comma: bool = False,
) -> pl.DataFrame | None:
    """The cells from line `first` on, or None where the file is not regular enough for polars."""
    if b'"' in data and f'{separator} "'.encode() in data:
        return None
    floats = set(plain)
    try:
        return pl.read_csv(
            data,
            has_header=False,
            separator=separator,
            skip_lines=first - 1,
            schema={str(j): pl.Float64 if j in floats else pl.String for j in range(width)},
            decimal_comma=decimal_comma,
            missing_columns="insert",
        )
    except pl.exceptions.PolarsError:
        return None


def _parse_loosely(data: bytes, separator: str, first: int) -> tuple[pl.DataFrame, Indices]:
    """As a spreadsheet would read a typed file: 5" is text, and a line may be of any length."""
    lines, records = zip(*_records(data, separator, skip=first - 1), strict=True)
    last = records[-1][-1] if records[-1] else ""
    if "\n" in last and not data.rstrip().endswith(b'"'):
        raise InputError(Says.open_quote(line=lines[-1]))
    require_shape(len(records), max(map(len, records)))
    columns = {str(j): column for j, column in enumerate(zip_longest(*records))}
    return pl.DataFrame(columns, dict.fromkeys(columns, pl.String)), np.array(lines)


def _line_numbers(cells: pl.DataFrame, first: int, *, quoted: bool) -> Indices:
    lines = np.arange(first, first + cells.height)
    if quoted and pl.String in cells.dtypes:
        breaks = pl.sum_horizontal(pl.col(pl.String).str.count_matches("\n", literal=True))
        lines[1:] += cells.select(breaks).to_series().to_numpy()[:-1].cumsum(dtype=np.intp)
    return lines
