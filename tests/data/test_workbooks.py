"""Each kind of workbook is read as its owner sees it."""

import datetime
import io

import pytest
import xlwt
from openpyxl import Workbook

from data.files.spreadsheets import read_grids
from data.files.workbooks import read_sheets
from rules.engine import Refusal
from tests.support.files import edited, workbook, xlsx, zipped

# A value, its format, and the text that is read.
NUMBERS = [
    (20, '"$"#,##0.00', "$20.00"),
    (0.07, "0%", "7%"),
    (20, '0" gp"', "20 gp"),
    (datetime.date(2024, 1, 2), "d-mmm", "2024-01-02"),
    (123456789012345678, "0", "1.23456789012346e+17"),
    (17, "+0", "17"),
]
SEEN = [text for _, _, text in NUMBERS]

ODS = """<office:document-content {namespaces}><office:automatic-styles>
<style:style style:name="off" style:family="table">
<style:table-properties table:display="false"/></style:style>
<style:style style:name="up" style:family="text">
<style:text-properties style:text-position="super 58%"/></style:style>
</office:automatic-styles><office:body><office:spreadsheet>
<table:table table:name="Sums" table:style-name="off">
<table:table-row><table:table-cell table:formula="of:=1"/></table:table-row></table:table>
<table:table table:name="List">{rows}</table:table>
</office:spreadsheet></office:body></office:document-content>"""


def ods(*rows):
    namespaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "style", "table", "text")
    )
    body = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in rows)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": ODS.format(namespaces=namespaces, rows=body),
        }
    )


def cell(shown, kind="string", more=""):
    opening = f'<table:table-cell office:value-type="{kind}" {more}>'
    return f"{opening}<text:p>{shown}</text:p></table:table-cell>"


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def sheets(content):
    return {each.name: list(each.lines) for each in read_sheets(content)}


@pytest.mark.parametrize("is_strict", [False, True])
def test_xlsx(is_strict):
    book = Workbook()
    book.active.append(["=1+2"])
    book.active.sheet_state = "hidden"
    book.create_sheet("Empty")
    sheet = book.create_sheet("List")
    for column, (value, number_format, _) in enumerate(NUMBERS, start=2):
        sheet.cell(3, column, value).number_format = number_format
    sheet["A4"] = "#N/A"
    book.active = sheet
    content = saved(book)
    if is_strict:
        for part in ("spreadsheetml/{}main", "officeDocument/{}relationships"):
            old = f"schemas.openxmlformats.org/{part.format('2006/')}"
            content = edited(content, old, f"purl.oclc.org/ooxml/{part.format('')}")
    assert sheets(content) == {"List": [(3, ["", *SEEN]), (4, ["#N/A"])]}


def test_xls():
    book = xlwt.Workbook()
    hidden, sheet = book.add_sheet("Sums"), book.add_sheet("List")
    hidden.write(0, 0, "secret")
    hidden.visibility = 1
    for column, (value, number_format, _) in enumerate(NUMBERS, start=1):
        sheet.write(2, column, value, xlwt.easyxf(num_format_str=number_format))
    sheet.row(3).set_cell_error(0, "#DIV/0!")
    sheet.write_merge(3, 4, 1, 1, "both")
    sheet.write_rich_text(4, 0, ["12", ("2", xlwt.easyfont("escapement superscript"))])
    assert sheets(saved(book)) == {
        "List": [(3, ["", *SEEN]), (4, ["#DIV/0!", "both"]), (5, ["12²", "both"])]
    }


def test_ods():
    numbers = [
        cell("20,00 €", "currency", 'office:value="20" table:number-columns-repeated="2"'),
        cell("7%", "percentage", 'office:value="0.07"'),
        cell("1.200 gp", "float", 'office:value="1200"'),
        cell("2 Jan", "date", 'office:date-value="2024-01-02"'),
    ]
    error = cell("#DIV/0!", more='table:formula="of:=1/0" office:string-value=""')
    content = ods(
        ["<table:table-cell/>"],
        ["<table:table-cell/>", *numbers],
        [error, cell("both", more='table:number-rows-spanned="2"')],
        [cell('12<text:span text:style-name="up">2</text:span>'), "<table:covered-table-cell/>"],
    )
    assert sheets(content) == {
        "List": [
            (2, ["", "€20.00", "€20.00", "7%", "1200 gp", "2024-01-02"]),
            (3, ["#DIV/0!", "both"]),
            (4, ["12²", "both"]),
        ]
    }


def test_a_formula_with_no_value_is_named_in_ods_too():
    with pytest.raises(Refusal, match="formula in B1 has no value, on the sheet List"):
        sheets(ods([cell("A"), '<table:table-cell table:formula="of:=1"/>']))


def far_apart_in_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("List")
    sheet.write(0, 0, "name")
    sheet.write(65_535, 255, "x")
    return saved(book)


def repeated_in_ods():
    content = ods([cell("x", more='table:number-columns-repeated="16000"')])
    opening = '<table:table table:name="List"><table:table-row'
    return edited(content, opening, f'{opening} table:number-rows-repeated="5000"')


@pytest.mark.parametrize("content", [far_apart_in_xls, repeated_in_ods])
def test_a_small_file_that_declares_a_huge_grid_is_refused(content):
    with pytest.raises(Refusal, match="far more than a roster"):
        sheets(content())


def test_a_wrong_recorded_size_is_ignored():
    content = edited(xlsx([["name"], ["Ash"]]), 'ref="A1:A2"', 'ref="A1:XFD1048576"')
    assert sheets(content) == {"Sheet": [(1, ["name"]), (2, ["Ash"])]}


def test_every_sheet_with_rows_is_given_in_order():
    content = workbook(Notes=[["Read me"]], Wares=[["Kite", "2 gp"]])
    assert list(sheets(content)) == ["Notes", "Wares"]


@pytest.mark.parametrize(
    ("content", "tool"),
    [
        (b'{"data": {"name": "Ash", "baseHitPoints": 9}}', "D&D Beyond"),
        (b'{"flags": {"readonlyUrl": ""}, "prototypeToken": {}}', "Foundry"),
        (b'{"schema_version": 3, "character": {"attribs": []}}', "Roll20"),
        (b'{"success": true, "build": {"keyability": "dex"}}', "Pathbuilder"),
    ],
)
def test_another_tools_character_is_named(content, tool):
    with pytest.raises(Refusal, match=f"a character exported from {tool}. Put its name"):
        read_grids(content)
