import csv
import io
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from data.files.spreadsheets import write_csv
from rules.engine import Refusal
from tests.support.files import edited, workbook, xlsx
from tests.support.imports import read_table

SAMPLES = Path(__file__).parents[1] / "samples"
CLEAN = (SAMPLES / "roster.csv").read_bytes()
ROWS = list(csv.reader(CLEAN.decode().splitlines()))


def cells(content):
    table = read_table(content)
    assert table.problems == []
    return [row.cells for row in table.rows]


def saved(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


@pytest.mark.parametrize(
    "content",
    [
        (SAMPLES / "roster_saved_by_a_spreadsheet.csv").read_bytes(),
        saved(ROWS, "utf-16", delimiter="\t"),
        saved(ROWS, "cp1252", delimiter=";"),
        saved(ROWS, delimiter="|", lineterminator="\r"),
        saved(ROWS, quoting=csv.QUOTE_ALL),
        saved([["Name", "The Long Road"], [], [each.upper() + " " for each in ROWS[0]], *ROWS[1:]]),
        saved([["", *row, ""] for row in ROWS]),
        saved([*ROWS[:3], ROWS[0], *ROWS[3:]]),
        b"sep=;\n" + saved(ROWS, delimiter=";"),
        workbook(Notes=[["Session 3"]], Roster=[["Our campaign"], [], *ROWS]),
    ],
    ids=range(10),
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(content):
    assert cells(content) == cells(CLEAN)
    assert cells(content)[1] == {
        "name": "Dex Órlan",
        "level": "8",
        "resources_skill": "14",
        "balance": "-10",
    }


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_a_short_western_file_keeps_its_letters(encoding):
    assert cells("name\nSøren D’Arcy\n".encode(encoding)) == [{"name": "Søren D’Arcy"}]


def test_a_true_minus_sign_does_not_change_how_a_file_is_decoded():
    assert cells(CLEAN.replace(b"-10", "−10".encode()))[1]["name"] == "Dex Órlan"


def test_unknown_columns_are_reported_and_rows_keep_their_numbers():
    table = read_table(b"Title\n\nName,Notes,,Level\nMara,brave,x,3\n")
    assert (table.ignored, table.rows) == (
        ["Notes", "column 3"],
        [(4, {"name": "Mara", "level": "3"})],
    )


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"name,wealth\nMara,+17, +4\n", "Row 2: it has more cells"),
        (b'level,name\n1,"Mara\n2,Dex\n', "Row 2: a quotation mark"),
    ],
)
def test_a_row_that_could_be_misread_is_a_problem(content, problem):
    assert read_table(content).problems[0].startswith(problem)


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 51_000_000)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (lambda: b"", "No header row"),
        (lambda: b"level\n3\n", "No header row"),
        (lambda: bytes(range(256)) * 9, "No header row"),
        (lambda: b"name,level\n", "no rows"),
        (lambda: b"name\n" + b"x\n" * 10_001, "10,000 rows"),
        (lambda: b"name\n" + b"x" * 5_000_000, "5 MB"),
        (lambda: b"name" + b",x" * 600 + b"\nA", "500 columns"),
        (bomb, "unpacks to over 50 MB"),
        (lambda: workbook(A=ROWS)[:-200], "damaged"),
    ],
    ids=range(9),
)
def test_what_cannot_be_read_is_refused_with_the_cause(content, why):
    with pytest.raises(Refusal, match=why):
        read_table(content())


def test_a_cell_in_the_far_corner_of_a_workbook_costs_no_memory():
    book, file = Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = "name", "x"
    book.save(file)
    with pytest.raises(Refusal, match="a stray cell far from the rest"):
        read_table(file.getvalue())


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-A1", "@SUM(A1)", "'=A1", "＝A1"])
def test_no_cell_becomes_a_formula_and_each_comes_back_as_it_was(name):
    content = write_csv([["name", "balance"], [name, -10]])
    assert content.decode("utf-8-sig").splitlines()[1] == f"'{name},-10"
    assert cells(content) == [{"name": name, "balance": "-10"}]


def with_cell(value, number_format="General"):
    book, file = Workbook(), io.BytesIO()
    book.active.append(["name", "wealth"])
    book.active.append(["Mara", value])
    book.active["B2"].number_format = number_format
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("shown", "text"),
    [('"$"#,##0.00', "$20.00"), ("[$$-409]0", "$20.00"), ("[$-409]0", "20"), ("General", "20")],
)
def test_a_cell_shown_as_dollars_is_dollars(shown, text):
    assert cells(with_cell(20, shown))[0]["wealth"] == text


def test_a_formula_that_was_never_calculated_is_not_an_empty_cell():
    with pytest.raises(Refusal, match="formula in B2 has no value"):
        read_table(with_cell("=1+2"))


def test_a_small_workbook_with_millions_of_cells_is_refused():
    row = "<row>" + "<c><v>1</v></c>" * 3 * 10**6 + "</row>"
    content = edited(xlsx([]), "<sheetData>", f"<sheetData>{row}")
    with pytest.raises(Refusal, match="far more than a roster"):
        read_table(content)


@pytest.mark.parametrize(("other", "harps"), [("0,5", ["1250 gp"]), ("0.5", []), ("5", [])])
def test_a_decimal_comma_shows_that_a_point_marks_thousands(other, harps):
    rows = cells(f"Item;Price (gp)\nKite;{other}\nUrn;3\nHarp;1.250\n".encode())
    assert [row["price"] for row in rows if row["name"] == "Harp"] == harps
