import csv
import io
import json
import subprocess
import sys
from datetime import date

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from lousa import InputError, tables
from lousa.errors import LimitError
from lousa.tables import grid

NAN = float("nan")


@pytest.fixture
def read(tmp_path):
    def call(text, encoding="utf-8", /, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(text.encode(encoding))
        return tables.read(path, **options)

    return call


def said(table):
    return [note.key for note in table.notes[1:]]


FLATS = (
    "área;condomínio;preço\n62,5;1.250;310.000,50\n80,0;980;1.020.000,00\n47,25;2.100;255.900,75\n"
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_decimal_commas_and_thousands_points(read, encoding, end):
    table = read(FLATS.replace("\n", end), encoding)
    assert table.names == ["área", "condomínio", "preço"]
    assert table["área"].tolist() == [62.5, 80, 47.25]
    assert table[" CONDOMINIO"].tolist() == [1250, 980, 2100]
    assert table["preço"].tolist() == [310000.5, 1020000, 255900.75]
    assert "decimal comma" in str(table.notes[0])


def test_a_cell_in_the_other_convention_is_pointed_to(read):
    with pytest.raises(InputError, match=r"line 3, column “medida”: inconsistent .* “3\.5”"):
        read("id;medida\n1;2,5\n2;3.5\n3;1.200,0\n")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("k;x\na;811\nb;1.180\nc;1.203\n", [811, 1180, 1203]),
        ("município;x\na;2.811\nb;1.181\n", [2811, 1181]),
        ("mes;x\na;2.811\nb;1.181\n", [2811, 1181]),
        ("k;x\na;0.811\nb;1.180\n", [0.811, 1.18]),
        ("k;x\na;2,811\nb;1,180\n", [2.811, 1.18]),
        ("k,x\na,2.811\nb,1.180\n", [2.811, 1.18]),
        ('k,x\na,"2,5"\nb,"1,180"\n', [2.5, 1.18]),
        ('k,x\na,980\nb,"1,180"\n', [980, 1180]),
        ("k\tx\na\tR$ 2.811\nb\tR$ 1.180\n", [2811, 1180]),
        ("k;x\na;1\xa0234,5\nb;2 000\n", [1234.5, 2000]),
        ("k;x\na;(3,5)\nb;−2\nc;4,5-\nd;-R$ 1,5\ne;,5\n", [-3.5, -2, -4.5, -1.5, 0.5]),
        ("k;x\na;12,5%\nb;0\nc;3 %\n", [0.125, 0, 0.03]),
        ("k;x\na;62,5 m²\nb;80 m²\n", [62.5, 80]),
        ("k;x\na;1,5E+03\nb;2e-1\n", [1500, 0.2]),
        ("k;x\na;...\nb;-\nc;2\nd;X\ne;#DIV/0!\nf;\ng;NA\n", [NAN, 0, 2, NAN, NAN, NAN, NAN]),
        ("x\n1,5\n2,25\n", [1.5, 2.25]),
        ("x,y\n1,5\n2,25\n", [1, 2]),
        ("k,tags,x\na,p;q,1.5\nb,r;s,2.5\n", [1.5, 2.5]),
        ("mês, ano;x\n01/2003;100,49\n02/2003;102,06\n", [100.49, 102.06]),
        ('k, x\n"a, b", 1.5\nc, "2.5"\n', [1.5, 2.5]),
        ('k,x\n5" disk,1\nb,2\n3" disk,3\n', [1, 2, 3]),
        ("x  y z\n 1.5  2 3\n 2.5  4 7\n", [1.5, 2.5]),
    ],
)
def test_numbers_as_people_write_them(read, text, values):
    assert_array_equal(read(text)["x"], values)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("k\tx\na\t2.811\nb\t1.180\n", "line 2, column “x”.*--decimal point"),
        ("k;x\na;2.811\nb;1.180\n", "--decimal point"),
        ("Date;x\na;2,811\nb;1,180\n", "--decimal point"),
        ('k,x\na,"2,811"\nb,"1,180"\n', "--decimal point"),
        ("k,x\na,811\nb,1.180\nc,1.203\n", "line 3.*--decimal point"),
        ("v;x\n1.1;811\n1.2;1.180\n1.3;1.203\n", "line 3, column “x”.*--decimal point"),
        ("k;x\na;1\nb;dois\nc;3\n", "line 3, column “x”: “dois” is not a number"),
        ("k;x\na;um\nb;2\nc;3\n", "line 2, column “x”: “um”"),
        ("k;x\na;1\nb;2\nc;três\n", "line 4, column “x”: “três”"),
        ('k,x\n"a\nb",1\n\nc,2\nd,1O\n', "line 6, column “x”: “1O”"),
        ("k;x\na;1\nb;5 mil\nc;3\n", "“5 mil” is not in the unit"),
        ("k;x\na;1 kg\nb;500 g\nc;3 kg\n", "“500 g” is not in the unit"),
        ("k;x\na;10%\nb;15\nc;3%\n", "“15” is not in the unit"),
        ("k;x\na;R$ 10\nb;US$ 15\nc;R$ 3\n", "is not in the unit"),
        ("k,x\na,1\nb,inf\n", "line 3.*not a finite number"),
        ("k,x\na,1\nb,2,5\nc,3\n", "line 3 has a cell, “5”, past the last"),
        ("k,x\na,1,5\nb,2,5\nc,3,5\n", "line 2 has a cell, “5”"),
        ('k,x\na,1\n"b,2\nc,3\n', "line 3 opens a quotation mark"),
        ("", "is empty"),
        ("a,b\n", "no rows"),
        ("a,b\n,\n\n", "no rows"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_options_settle_it(read):
    text = "k\tx\ty\na\t2.811\t-\nb\t1.180\ts/i\nc\t3\t7\n"
    table = read(text, decimal=",", dash="missing", missing=["S/I"])
    assert_array_equal([table["x"], table["y"]], [[2811, 1180, 3], [NAN, NAN, 7]])
    assert read(text, decimal=".", text=["y"])["y"].tolist() == ["-", "s/i", "7"]
    assert read("1,2\n3,4\n5,6\n", header=1).names == ["1", "2"]
    assert len(read("a,b\nc,d\n", header=0)) == 2
    faulty = read(text, decimal=",", strict=False).column("y")
    assert (faulty.kind, faulty.fault.values["cell"]) == ("mixed", "s/i")


BODY = "Acre;1,5;10\nBahia;2,5;20\nCeará;4;35\n"
NAMES = "uf;x;y\n"


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("Tabela 1 - Produção, por UF\n\n" + NAMES + BODY, ["header_line"]),
        ("sep=;\n" + NAMES + BODY, ["header_line"]),
        ("REGIAO:;SE\nALTITUDE:;785,64\n" + NAMES + BODY, ["header_line"]),
        ("Autor;Equipe\nAno;2020\n\n" + NAMES + BODY, ["header_line"]),
        (";Medidas;\n" + NAMES + BODY, ["header_line"]),
        ("uf;Ano\n" + NAMES + BODY, ["header_line"]),
        (NAMES + ";(m²);R$\n" + BODY, ["units_line"]),
        (NAMES + ";-;\n" + BODY, ["units_line"]),
        (NAMES + BODY + "Total;8;65\n", ["total_rows"]),
        (NAMES + "TOTAL GERAL;8;65\n" + BODY, ["total_rows"]),
        (NAMES + BODY + "Total;8;65\nMédia;2,7;21,7\n", ["total_rows"]),
        (NAMES + BODY + "Fonte;BCB\n", ["notes_below"]),
        (NAMES + BODY + 'Fonte: IBGE\n\n"Notas\nlongas"\n"-";"Zero; absoluto"\n', ["notes_below"]),
        (NAMES + BODY + '\nDados de "2020", sujeitos a 5" revisão\n', ["notes_below"]),
        (NAMES + BODY + "Fonte: A\n" + NAMES + BODY, ["notes_below", "second_table"]),
        (NAMES + BODY.replace("\nB", "\n" + NAMES + "B"), ["repeated_header"]),
        ((NAMES + BODY).replace("\n", ";;\n;;;\n"), []),
        (";" + (NAMES + BODY).replace("\n", "\n;"), []),
    ],
)
def test_what_surrounds_the_data(read, text, notes):
    table = read(text)
    assert table.names == ["uf", "x", "y"]
    assert table["uf"].tolist() == ["Acre", "Bahia", "Ceará"]
    assert table["x"].tolist() == [1.5, 2.5, 4]
    assert said(table) == notes


@pytest.mark.parametrize(
    "text",
    [
        "sexo;n\nTotal;9\nHomens;4\nTotal;8\n",
        "perda;n\nParcial;9\nParcial;4\nTotal;80\n",
        "porte;n\nPequena;9\nGrande;40\nMédia;20\n",
        "cidade;n\nItu;9\nFonte Nova;4\nFonte Boa;\n",
        "nome;n\nAna;\nBia;...\nCai;3\n",
        "ano;n\n<1975;3\n2013;20\n2014;31\n",
        "nome;n\n-;-\nBia;2\nCai;3\n",
    ],
)
def test_rows_that_only_look_like_margins_are_kept(read, text):
    assert len(read(text)) == 3


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("UF,Ano\nUF,2020\nAcre,7\nBahia,9\n", ["UF", "2020"]),
        ("UF;2019;2020\nAcre;7;8\nBahia;9;1\n", ["UF", "2019", "2020"]),
        ("UF;Ano;\n;2019;2020\nAcre;7;8\nBahia;9;1\n", ["UF", "2019", "2020"]),
        (
            "UF;2019;;2020;\nUF;H;M;H;M\nAcre;7;8;1;2\nBahia;9;1;3;4\n",
            ["UF", "2019 H", "2019 M", "2020 H", "2020 M"],
        ),
        ("BR,Mês\nBR,jan 2020,fev 2020\nBR,0.2,0.5\nBR,1,2\n", ["BR", "jan 2020", "fev 2020"]),
        ("Filhos\nUF;0;1;2\nAcre;3;1;4\nBahia;9;5;1\n", ["UF", "0", "1", "2"]),
        ("# a, b, c\n# d\nx,y\n1,2\n3,4\n", ["x", "y"]),
        ("# x,y\n1.5,2\n3,4\n", ["# x", "y"]),
        ("ano;a;b;c\n2019;1;2;3\n2020;4;5;6\nFonte;BCB;FGV;IBGE\n", ["ano", "a", "b", "c"]),
        (",x\n0,7.5\n1,9.5\n", ["col1", "x"]),
        ("x,x,y\n1,7,1\n5,9,2\n", ["x", "x (2)", "y"]),
        ("5.1,3.5,setosa\n4.9,3.0,setosa\n", ["col1", "col2", "col3"]),
    ],
)
def test_column_names(read, text, names):
    table = read(text)
    assert (table.names, len(table)) == (names, 2)


def test_spellings_of_a_label_are_one_label(read):
    labels = ["Não", "não ", "NAO", "Não", "sim.", "Sim", "Sim", "avó", "avô", "None", "NA"]
    table = read("k;x\n" + "".join(f"{label};1\n" for label in labels))
    assert table["k"].tolist() == ["Não"] * 4 + ["Sim"] * 3 + ["avó", "avô", "None", None]
    assert "merged" in said(table)


@pytest.mark.parametrize(
    "cell", ["2026/01/01", "01/2003", "3/10/04", "2008/Jan", "31 jan 2024", "0100 UTC", "18.00.00"]
)
def test_dates_are_not_numbers(read, cell):
    assert read(f"when;x\n{cell};1\n{cell};2\n").column("when").kind == "date"


def test_doubtful_numbers_are_kept_and_noted(read):
    table = read("uf;n\nBrasil;1000\nA;100\nB;200\nC;300\nD;400\n")
    assert (table.aggregate, table.column("n").sum) == (0, 2000)
    text = "a,b,c\n1,-200,-250\n-200,5,-200\n3,6,7\n"
    assert (read(text).sentinel, read(text).coded) == (-200, ["a", "b"])
    assert read(text, missing=[""]).sentinel is None
    assert read(text, missing=["-200"]).column("c").missing == 1


@pytest.mark.parametrize(
    ("separator", "mark", "late", "value"),
    [
        (",", ".", "7.25", 7.25),
        (",", ".", "NA", NAN),
        (";", ",", "7,25", 7.25),
        (";", ",", "1.250", 1250),
        (";", ",", "-", 0),
    ],
)
def test_a_long_file_reads_as_a_short_one_does(read, separator, mark, late, value):
    rows = [["k", "x", "n"], *([f"St. {i % 3}", f"{i}{mark}5", str(i)] for i in range(400))]
    text = "".join(separator.join(row) + "\n" for row in [*rows, ["b", late, late]])
    table = read(text)
    assert_array_equal(table["x"], [*np.arange(400) + 0.5, value])
    assert_array_equal(table["n"], [*range(400), value])
    with pytest.raises(InputError, match="line 403, column “x”"):
        read(text + separator.join(["c", "3.5" if mark == "," else "3x", "1"]))


def test_thousands_first_seen_late_are_not_decimals(read):
    text = "k;n\n" + "a;811\n" * 400 + "b;1.180\n"
    assert read(text)["n"][-1] == 1180


def test_limits_refuse_at_once(read, monkeypatch):
    with pytest.raises(LimitError, match="20001 columns"):
        read(",".join(["1"] * 20_001) + "\n" + ",".join(["2"] * 20_001))
    monkeypatch.setattr(grid, "MAX_BYTES", 10)
    with pytest.raises(LimitError, match="the limit is"):
        read(FLATS)


amounts = st.integers(-(10**11), 10**11)
words = st.text('abçã ,;"\n', min_size=1).map(lambda text: f"a{text}b")


@given(st.lists(st.tuples(words, amounts), min_size=2), st.sampled_from(";,\t"), st.booleans())
def test_what_a_spreadsheet_saves_comes_back(tmp_path_factory, rows, separator, brazilian):
    marks = str.maketrans(".,", ",." if brazilian else ".,")
    file = io.StringIO()
    cells = [(word, f"{cents / 100:,.2f}".translate(marks)) for word, cents in rows]
    csv.writer(file, delimiter=separator).writerows([("item", "valor"), *cells])
    path = tmp_path_factory.getbasetemp() / "saved.csv"
    path.write_bytes(file.getvalue().encode())
    assert tables.read(path)["valor"].tolist() == [cents / 100 for _, cents in rows]


def test_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = "Capa"
    sheet = book.create_sheet("Dados")
    for row in [
        ["Vendas de 2020"],
        [],
        ["dia", "x", "typed", 2020, "ok"],
        [date(2020, 1, 2), 1 / 3, 1.234, 5, True],
        [date(2020, 1, 3), 1e-12, "1.234", 6, False],
        [date(2020, 1, 4), "...", "2,5", 8, True],
        ["Total", 0.33, None, 19],
    ]:
        sheet.append(row)
    book.save(path := tmp_path / "book.xlsx")
    table = tables.read(path)
    assert table.names == ["dia", "x", "typed", "2020", "ok"]
    assert [column.kind for column in table.columns] == ["date", *["number"] * 3, "text"]
    assert_allclose(table["x"], [1 / 3, 1e-12, NAN], rtol=1e-15)
    assert table["typed"].tolist() == [1.234, 1234, 2.5]
    assert table.lines.tolist() == [4, 5, 6]
    with pytest.raises(InputError, match="the sheets are: Sheet, Dados"):
        tables.read(path, sheet="Resumo")
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(InputError, match="damaged"):
        tables.read(path)


def test_writing_follows_the_input_and_keeps_text_inert(read, tmp_path):
    table = read('=k;cep;x\n=1+1;01310;-1.250,5\n"a;b";02000;2\n')
    out = tmp_path / "out.csv"
    tables.write_beside(table, {"y": np.array([-0.5, NAN]), "x": np.array(["@a", None])}, out)
    lines = ["'=k;cep;x;y;x (2)", "'=1+1;01310;-1.250,5;-0,5;'@a", '"a;b";02000;2;;']
    assert out.read_text("utf-8-sig").splitlines() == lines


def test_a_failed_write_leaves_the_old_file(read, tmp_path, monkeypatch):
    table, out = read(FLATS), tmp_path / "out.csv"
    out.write_text("old")

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match=r"out\.csv"):
        tables.write_beside(table, {}, out)
    assert out.read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.csv", "table.csv"]


def test_the_command(lousa_cli, tmp_path):
    (path := tmp_path / "flats.csv").write_text(FLATS + "-;...;1\n", "utf-8")
    status, out, _ = lousa_cli("table", path, "--format", "json")
    answer = json.loads(out)
    assert (status, answer["rows"]) == (0, 4)
    assert answer["columns"][1] == {
        "name": "condomínio",
        "kind": "number",
        "missing": 1,
        "sum": 4330,
    }
    assert any("--dash missing" in note for note in answer["notes"])
    assert "189,75  0 a 80" in lousa_cli("table", path, "--lang", "pt")[1]


def test_without_the_extra_one_line_says_what_to_install():
    script = "import sys; sys.modules['polars'] = None; from lousa.cli import main; exit(main())"
    done = subprocess.run([sys.executable, "-c", script, "table", "x.csv"], capture_output=True)
    assert done.returncode == 2
    assert done.stderr.count(b"\n") == 1
    assert b"[tables]" in done.stderr


def test_the_accounting_format_writes_zero_as_a_dash(read):
    table = read("item;custo\na; R$ -   \nb; R$ 1.200,50 \nc;-R$ 3,00 \nd; R$ -   \n")
    assert table["custo"].tolist() == [0, 1200.5, -3, 0]


def test_a_workbooks_own_numbers_show_that_typed_ones_are_thousands(tmp_path):
    book = openpyxl.Workbook()
    for row in [["rooms", "area"], [2, 980], [3, "1,677"], [4, 2400]]:
        book.active.append(row)
    book.save(path := tmp_path / "book.xlsx")
    assert tables.read(path)["area"].tolist() == [980, 1677, 2400]
