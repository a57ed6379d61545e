"""What the reader says, in English and Portuguese."""

from collections.abc import Sequence

from lousa.arrays import Array
from lousa.text import Phrase


def listed(items: Sequence[object] | Array, most: int = 6) -> list[object]:
    """The first few of `items`, and a count of the rest."""
    if len(items) <= most + 1:
        return list(items)
    return [*items[:most], f"… (+{len(items) - most})"]


class Says:
    # How the file was read.
    delimited = Phrase(
        "Text in {encoding}, separated by {separator}, with {numbers}.",
        "Texto em {encoding}, separado por {separator}, com {numbers}.",
    )
    workbook = Phrase(
        "Sheet “{sheet}” of a workbook; any numbers stored as text have {numbers}.",
        "Aba “{sheet}” de uma planilha; números guardados como texto, se houver, têm {numbers}.",
    )
    point_style = Phrase("a decimal point (1,234.5)", "ponto decimal (1,234.5)")
    comma_style = Phrase("a decimal comma (1.234,5)", "vírgula decimal (1.234,5)")
    point = Phrase("a decimal point", "ponto decimal")
    comma = Phrase("a decimal comma", "vírgula decimal")
    commas = Phrase("commas", "vírgulas")
    semicolons = Phrase("semicolons", "ponto e vírgula")
    spaces = Phrase("spaces", "espaços")
    tabs = Phrase("tabs", "tabulações")
    other_sheets = Phrase(
        "Not read: {sheets}. --sheet NAME reads another sheet.",
        "Abas não lidas: {sheets}. --sheet NOME lê outra aba.",
    )
    settled = Phrase(
        "No cell proves the decimal mark: “{cell}” (line {line}, column “{column}”) was read as "
        "{value}. If that is wrong, give --decimal {other}.",
        "Nenhuma célula comprova o separador decimal: “{cell}” (linha {line}, coluna “{column}”) "
        "foi lido como {value}. Se não for isso, use --decimal {other}.",
    )
    header_line = Phrase(
        "The column names are on line {line}; what is above them is not data.",
        "Os nomes das colunas estão na linha {line}; o que vem acima não são dados.",
    )
    no_header = Phrase(
        "There are no column names: the data begin on line {line}, in col1, col2, … "
        "If that line holds the names, give --header {line}.",
        "Não há nomes de colunas: os dados começam na linha {line}, em col1, col2, … "
        "Se essa linha contém os nomes, use --header {line}.",
    )
    units_line = Phrase(
        "Line {line} gives units and is not data.", "A linha {line} traz unidades, e não dados."
    )
    renamed = Phrase(
        "The name “{name}” is repeated; a later column is now “{new}”.",
        "O nome “{name}” se repete; uma coluna posterior passou a ser “{new}”.",
    )
    notes_below = Phrase(
        "From line {line} on (“{text}”) there are notes, not data.",
        "Da linha {line} em diante (“{text}”) há notas, e não dados.",
    )
    second_table = Phrase(
        "There are more numbers from line {line} on, and they were not read. "
        "--header LINE reads a table further down.",
        "Há mais números a partir da linha {line}, e eles não foram lidos. "
        "--header LINHA lê uma tabela mais abaixo.",
    )
    repeated_header = Phrase(
        "Left out as a repeat of the header: line {lines}.",
        "Fora da tabela, por repetir o cabeçalho: linha {lines}.",
    )
    total_rows = Phrase(
        "Left out as a summary of other rows: line {lines}.",
        "Fora da tabela, por resumir outras linhas: linha {lines}.",
    )
    aggregate = Phrase(
        "Line {line} is the sum of the other rows. It is counted here, and left out of a fit.",
        "A linha {line} é a soma das demais. Ela é contada aqui, mas fica fora de um ajuste.",
    )
    sentinel = Phrase(
        "{code} looks like a code for “no value” in {columns}. It is counted here, and a fit takes "
        "it as missing. --missing {code} confirms that, and --missing '' keeps it as a number.",
        "{code} parece um código de “sem valor” em {columns}. Ele é contado aqui, mas um ajuste o "
        "trata como ausente. --missing {code} confirma isso, e --missing '' o mantém como número.",
    )
    absent = Phrase("Read as missing: {markers}.", "Lidos como ausentes: {markers}.")
    dash_zero = Phrase(
        "“-” was read as zero, as in Brazilian statistics ({count}× in {columns}). "
        "--dash missing reads it as no value.",
        "“-” foi lido como zero, como nas estatísticas brasileiras ({count}× em {columns}). "
        "--dash missing o lê como ausente.",
    )
    dash_missing = Phrase(
        "“-” was read as missing ({count}× in {columns}).",
        "“-” foi lido como ausente ({count}× em {columns}).",
    )
    percent = Phrase(
        "Percentages were read as fractions, 12% as 0.12: {columns}.",
        "Porcentagens foram lidas como frações, 12% como 0,12: {columns}.",
    )
    unit = Phrase("In {unit}: {columns}.", "Em {unit}: {columns}.")
    merged = Phrase(
        "Spellings of one label in “{column}”: {pairs}. --text keeps them apart.",
        "Grafias de um mesmo rótulo em “{column}”: {pairs}. --text as mantém separadas.",
    )

    # The report.
    size = Phrase("Rows: {rows}. Columns: {columns}.", "Linhas: {rows}. Colunas: {columns}.")
    headings = Phrase("column|kind|missing|sum|contents", "coluna|tipo|ausentes|soma|conteúdo")
    span = Phrase("{low} to {high}", "{low} a {high}")
    number = Phrase("number", "número")
    text = Phrase("text", "texto")
    date = Phrase("date", "data")
    blank = Phrase("empty", "vazia")
    mixed = Phrase("mixed", "mista")

    # Why it could not be read.
    in_file = Phrase("{file}: {reason}", "{file}: {reason}")
    empty = Phrase("the file is empty", "o arquivo está vazio")
    no_rows = Phrase(
        "the file has column names but no rows of data",
        "o arquivo tem nomes de colunas, mas nenhuma linha de dados",
    )
    not_text = Phrase(
        "the file is not a workbook, nor text in UTF-8, UTF-16 or Windows-1252; "
        "save it as “CSV UTF-8” or xlsx",
        "o arquivo não é uma planilha, nem texto em UTF-8, UTF-16 ou Windows-1252; "
        "salve-o como “CSV UTF-8” ou xlsx",
    )
    not_workbook = Phrase(
        "the file is an archive, or a damaged or password-protected workbook; "
        "unpack it, or save it again as xlsx",
        "o arquivo está compactado, ou é uma planilha danificada ou protegida por senha; "
        "descompacte-o, ou salve-o de novo como xlsx",
    )
    no_such_sheet = Phrase(
        "there is no sheet “{sheet}”; the sheets are: {sheets}",
        "não há aba “{sheet}”; as abas são: {sheets}",
    )
    no_such_header = Phrase(
        "line {line} holds no column names", "a linha {line} não contém nomes de colunas"
    )
    no_such_column = Phrase(
        "there is no column “{name}”; try: {names}", "não há coluna “{name}”; tente: {names}"
    )
    bad_separator = Phrase(
        "the separator must be one plain character, not “{separator}”",
        "o separador deve ser um único caractere simples, e não “{separator}”",
    )
    open_quote = Phrase(
        "line {line} opens a quotation mark that is never closed",
        "a linha {line} abre aspas que não se fecham",
    )
    long_line = Phrase(
        "line {line} has a cell, “{cell}”, past the last named column. A cell that contains the "
        "separator needs quotation marks; otherwise name that column, or give --separator or "
        "--header LINE",
        "a linha {line} tem uma célula, “{cell}”, depois da última coluna com nome. Uma célula que "
        "contém o separador precisa de aspas; senão, dê nome a essa coluna, ou use --separator ou "
        "--header LINHA",
    )
    ambiguous = Phrase(
        "line {line}, column “{column}”: the mark in “{cell}” may separate decimals or thousands, "
        "and the table does not settle which. Give --decimal point or --decimal comma",
        "linha {line}, coluna “{column}”: o sinal em “{cell}” pode separar decimais ou milhares, "
        "e a tabela não permite decidir. Use --decimal point (ponto) ou --decimal comma (vírgula)",
    )
    inconsistent = Phrase(
        "line {line}, column “{column}”: inconsistent number format: “{cell}” is not a number in "
        "a table with {mark}{others}. Correct it, give the other --decimal, or read the column as "
        "labels with --text",
        "linha {line}, coluna “{column}”: formato numérico inconsistente: “{cell}” não é um número "
        "em uma tabela com {mark}{others}. Corrija a célula, use o outro --decimal, ou leia a "
        "coluna como rótulos com --text",
    )
    stray = Phrase(
        "line {line}, column “{column}”: “{cell}” is not a number, unlike most of that "
        "column{others}. Correct it, give it to --missing if it means no value, or read the "
        "column as labels with --text",
        "linha {line}, coluna “{column}”: “{cell}” não é um número, ao contrário da maior parte da "
        "coluna{others}. Corrija a célula, passe-a a --missing se ela indica ausência de valor, ou "
        "leia a coluna como rótulos com --text",
    )
    others = Phrase(" (and {count} more like it)", " (e mais {count} como ela)")
    other_unit = Phrase(
        "line {line}, column “{column}”: “{cell}” is not in the unit of the other cells. "
        "Correct it, or read the column as labels with --text",
        "linha {line}, coluna “{column}”: “{cell}” não está na unidade das outras células. "
        "Corrija a célula, ou leia a coluna como rótulos com --text",
    )
    infinite = Phrase(
        "line {line}, column “{column}”: “{cell}” is not a finite number. "
        "Correct it, or give it to --missing if it means no value",
        "linha {line}, coluna “{column}”: “{cell}” não é um número finito. "
        "Corrija a célula, ou passe-a a --missing se ela indica ausência de valor",
    )
    too_large = Phrase(
        "the file holds {size:.1f} GB, and the limit is {limit} GB",
        "o arquivo contém {size:.1f} GB, e o limite é de {limit} GB",
    )
    too_wide = Phrase(
        "the table has {columns} columns, and the limit is {limit}",
        "a tabela tem {columns} colunas, e o limite é de {limit}",
    )
    too_many_cells = Phrase(
        "the table has {rows} rows of {columns} columns, and the limit is {limit} million cells",
        "a tabela tem {rows} linhas de {columns} colunas, e o limite é de {limit} milhões de "
        "células",
    )


SEPARATOR_NAMES = {",": Says.commas, ";": Says.semicolons, "\t": Says.tabs, " ": Says.spaces}
KIND_NAMES = {
    "number": Says.number,
    "text": Says.text,
    "date": Says.date,
    "empty": Says.blank,
    "mixed": Says.mixed,
}
