"""Splitting a typed matrix or vector into its entries. What an entry is worth is left to `exact`.

A comma either separates entries, as in `1, 2` and `1,2,3`, or is a decimal mark, as in `3,8 4,2`.
Where both readings fit the shape that is wanted, the text is refused.
"""

import re
from collections.abc import Callable

from lousa.errors import InputError, ShapeError
from lousa.text.messages import Phrase

type Cells = list[list[str]]


class Says:
    empty = Phrase("{name} is empty", "{name} não tem entradas")
    ragged = Phrase(
        "row {row} of {name} has length {found}, but row 1 has length {expected}",
        "a linha {row} de {name} tem comprimento {found}, mas a linha 1 tem comprimento {expected}",
    )
    gap = Phrase(
        "row {row} of {name} has a comma with no entry beside it",
        "a linha {row} de {name} tem uma vírgula sem entrada ao lado",
    )
    comma = Phrase(
        'row {row} of {name} is ambiguous: in "{text}" a comma may separate entries or mark '
        "decimals. Put spaces between the entries, or write decimals with a point",
        'a linha {row} de {name} é ambígua: em "{text}" a vírgula pode separar entradas ou marcar '
        "decimais. Separe as entradas com espaços ou escreva os decimais com ponto",
    )
    sign = Phrase(
        'row {row} of {name} is ambiguous: in "{text}" a sign may start an entry or join two. '
        "Write -2 or 1-2, without the space",
        'a linha {row} de {name} é ambígua: em "{text}" um sinal pode iniciar uma entrada ou unir '
        "duas. Escreva -2 ou 1-2, sem o espaço",
    )
    outside = Phrase(
        '{name} has "{text}" outside its brackets. Type the entries alone, with any factor or '
        "transpose already applied",
        '{name} tem "{text}" fora dos colchetes. Digite só as entradas, com qualquer fator ou '
        "transposição já aplicados",
    )


_SPELLINGS = str.maketrans("−–—×·{}|│⎡⎢⎣⎤⎥⎦", "---**[]        ")
_QUOTED = re.compile(r"""["'“‘](.*)["'”’]""", re.DOTALL)
_NAMED = re.compile(r"[^\W\d]\w*\s*=")
# In order. Each rewrites LaTeX as it would be typed here.
_FROM_LATEX = {
    r"\$|\\(?:left|right)[()\[\]|.]": " ",
    r"\\begin\{array\}\{[^}]*\}|\\begin\{\w+\}": "[",
    r"\\end\{\w+\}": "]",
    r"\\\\": ";",
    r"\{,\}": ".",
    r"\\sqrt\{([^{}]*)\}": r"√(\1)",
    r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}": r"(\1)/(\2)",
    r" ?([-+]) ": r"\1",
    "&": " ",
}
_AFTER_BRACKET = re.compile(r"\]([^\[\]]*)")
_WRAPPER = re.compile(r"(?:\w+\.)?(?:array|matrix)\((.*)\)", re.DOTALL | re.IGNORECASE)
_NEXT_LIST = re.compile(r"\]\s*(?:[,;]\s*)?\[|\)\s*[,;]\s*\((?=[^()]*,)")
_TIGHT_COMMA = re.compile(r"(?<=\d),(?=\d)")
_LOOSE_COMMA = re.compile(r"(?<!\d),|,(?!\d)")
_BETWEEN_ENTRIES = re.compile(r"(?<![-+])\s+(?![-+]\s)")


def read_cells(text: str, name: str, fits: Callable[[int, int], bool] | None = None) -> Cells:
    """The entries of each row, with decimal points. `fits(rows, columns)` is the shape wanted."""
    rows, is_list = _rows(_plain(text), name)
    if not rows:
        raise ShapeError(Says.empty(name=name))
    doubtful = [i for i, row in enumerate(rows) if _TIGHT_COMMA.search(row)]
    if not doubtful:
        return _rectangular(_split(rows, name), name)
    ambiguous = InputError(Says.comma(row=doubtful[0] + 1, name=name, text=rows[doubtful[0]]))
    decimal = _split([_TIGHT_COMMA.sub(".", row) for row in rows], name)
    can_be_decimal = not any(re.search(r"\.\d*\.", cell) for row in decimal for cell in row)
    if any(_spaces_separate(row) for row in rows):
        if not can_be_decimal:
            raise ambiguous
        return _rectangular(decimal, name)
    separated = _split(rows, name)
    has_points = "." in text and not any(", " in rows[i] for i in doubtful)
    if is_list or has_points or not can_be_decimal:
        return _rectangular(separated, name)
    readings = [cells for cells in (separated, decimal) if len(set(map(len, cells))) == 1]
    fitting = [cells for cells in readings if fits and fits(len(cells), len(cells[0]))]
    if len(fitting) == 1:
        return fitting[0]
    if readings == [decimal] and len(decimal[0]) > 1:
        return decimal
    if decimal in readings:
        raise ambiguous
    return _rectangular(separated, name)


def _plain(text: str) -> str:
    """`text` without what came along when it was pasted: quotes, `A =`, LaTeX, `np.array`."""
    text = re.sub(r"(?<!\\)\\n", "\n", text.strip())  # A shell leaves \n as two characters.
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[1]
    if "\\" in text or "&" in text:
        text = re.sub(r"\s+", " ", text)  # A line break means nothing in LaTeX.
        for pattern, typed in _FROM_LATEX.items():
            text = re.sub(pattern, typed, text)
    text = text.translate(_SPELLINGS).strip()
    if named := _NAMED.match(text):
        text = text[named.end() :].strip()
    return wrapped[1] if (wrapped := _WRAPPER.fullmatch(text)) else text


def _rows(text: str, name: str) -> tuple[list[str], bool]:
    """The rows without their brackets, and whether they came as a list of lists."""
    if "[" in text:
        _require_nothing_outside(text, name)
    elif _is_a_sheet(text):
        text = text.replace(";", " ")
    is_list = bool(re.match(r"[\[(]\s*\[", text))
    if is_list:  # numpy breaks a long row over lines.
        text = re.sub(r"\s+", " ", text)
    text = re.sub(r"[\[\]]", " ", _NEXT_LIST.sub(_next_row, _unwrapped(text)))
    rows = (_unwrapped(row.strip()).strip().removesuffix(",") for row in re.split(r"[;\r\n]", text))
    return _at_commas([_tightened(row).strip() for row in rows if row]), is_list


def _require_nothing_outside(text: str, name: str) -> None:
    """In `[1 2; 3 4]/2`, the divisor would otherwise fall on the last entry alone."""
    for outside in (text.partition("[")[0], *_AFTER_BRACKET.findall(text)):
        if stray := outside.strip(" \t\r\n(),;"):
            raise InputError(Says.outside(name=name, text=stray[:40]))


def _is_a_sheet(text: str) -> bool:
    """Whether lines are rows and semicolons part their entries, as in a Brazilian CSV."""
    lines = [line.strip("; \t").split(";") for line in text.splitlines() if line.strip()]
    cells = [cell for line in lines for cell in line]
    is_table = len(lines) > 1 and all(len(line) > 1 for line in lines)
    return is_table and all(len(cell.split()) == 1 for cell in cells)


def _at_commas(rows: list[str]) -> list[str]:
    """In `1 2, 3 4` spaces part the entries, so the comma parts the rows."""
    pieces = [piece.strip() for piece in _LOOSE_COMMA.split(rows[0])] if len(rows) == 1 else []
    return pieces if len(pieces) > 1 and all(map(_spaces_separate, pieces)) else rows


def _next_row(between: re.Match[str]) -> str:
    return ");(" if between[0][0] == ")" else ";"


def _unwrapped(text: str) -> str:
    """`text` without parentheses that enclose all of it and more than one entry."""
    if not (text.startswith("(") and text.endswith(")") and re.search(r"[,;]|\d\s+-?\d", text)):
        return text
    depth = 0
    for character in text[:-1]:
        depth += (character == "(") - (character == ")")
        if depth == 0:
            return text
    return text[1:-1]


def _tightened(row: str) -> str:
    """Drop the spaces that cannot separate entries: around / and *, and within parentheses."""
    row = re.sub(r" ?([*/]) ?", r"\1", re.sub(r"\s+", " ", row))
    row = re.sub(r"(?<=[(√]) | (?=\))|(?<=sqrt) ", "", row)
    return re.sub(r"\([^()]*(?:\([^()]*\)[^()]*)*\)", _without_spaced_signs, row)


def _without_spaced_signs(group: re.Match[str]) -> str:
    return re.sub(r" ?([-+]) ?", r"\1", group[0])


def _spaces_separate(row: str) -> bool:
    return any(_BETWEEN_ENTRIES.search(piece.strip()) for piece in _LOOSE_COMMA.split(row))


def _split(rows: list[str], name: str) -> Cells:
    """Entries end at commas and at spaces; between commas, `1 + √2` is one entry."""
    cells = []
    for number, row in enumerate(rows, 1):
        pieces = [piece.strip() for piece in row.split(",")]
        if "" in pieces:
            raise InputError(Says.gap(row=number, name=name))
        entries = [entry for piece in pieces for entry in _BETWEEN_ENTRIES.split(piece)]
        is_one_surd = len(rows) == 1 and re.search("sqrt|√", row)
        only_commas = len(entries) == len(pieces) and (len(pieces) > 1 or is_one_surd)
        if not only_commas and any(" " in entry for entry in entries):
            raise InputError(Says.sign(row=number, name=name, text=row))
        cells.append(entries)
    return cells


def _rectangular(cells: Cells, name: str) -> Cells:
    require_rectangular([len(row) for row in cells], name)
    return cells


def require_rectangular(lengths: list[int], name: str) -> None:
    for row, found in enumerate(lengths, 1):
        if found != lengths[0]:
            raise ShapeError(Says.ragged(row=row, name=name, found=found, expected=lengths[0]))
