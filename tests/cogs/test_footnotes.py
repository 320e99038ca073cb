"""Footnotes' marks, which must never become part of a figure."""

import io
import zipfile

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from tests.support.files import xlsx, zipped
from tests.support.imports import Preview, read_table

SHARED_STRINGS = """<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><si>
<r><t>12</t></r>
<r><rPr><vertAlign val="superscript"/><sz val="11"/><color theme="1"/><rFont val="Calibri"/></rPr>
<t xml:space="preserve">2</t></r></si></sst>"""
ITS_TYPE = """<Override PartName="/xl/sharedStrings.xml" ContentType=
"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/></Types>"""


def marked(text, mark, rest=""):
    raised = TextBlock(InlineFont(vertAlign="superscript", sz=11), mark)
    return CellRichText(*filter(None, [text, raised, rest]))


def wares(content):
    return [tuple(row.cells.values()) for row in read_table(content).rows]


def test_a_superscript_in_a_workbook_is_a_mark_even_with_no_footnote():
    rows = [
        ["Item", marked("Cost", "a")],
        [marked("Rope", "1"), marked("12", "2", " gp")],
        [marked("Laser M2", "1,2"), marked("5 gp", "3")],
        [marked("Silk, 1 m", "2"), marked("7", "b", " gp")],
        [marked("1", "st", " aid kit"), "3 gp"],
    ]
    assert wares(xlsx(rows)) == [
        ("Rope", "12 gp"),
        ("Laser M2", "5 gp"),
        ("Silk, 1 m²", "7 gp"),
        ("1st aid kit", "3 gp"),
    ]


def test_a_superscript_is_found_among_shared_strings_too():
    with zipfile.ZipFile(io.BytesIO(xlsx([["name", "pdc"], ["Zapper", 777]]))) as book:
        members = {name: book.read(name).decode() for name in book.namelist()}
    sheet = members["xl/worksheets/sheet1.xml"]
    members["xl/worksheets/sheet1.xml"] = sheet.replace('t="n"><v>777', 't="s"><v>0')
    members["xl/sharedStrings.xml"] = SHARED_STRINGS
    members["[Content_Types].xml"] = members["[Content_Types].xml"].replace("</Types>", ITS_TYPE)
    assert wares(zipped(members)) == [("Zapper", "12")]


@pytest.mark.parametrize(
    "footnotes",
    [
        "1 Heavy. 2 Stuns.",
        "1 needs both hands\n2 stuns",
        "(1) Heavy\n(2) Stuns",
        "1: Heavy\n2: Stuns",
        "¹ Heavy\n² Stuns",
        "1,Heavy\n2,Stuns",
    ],
)
def test_a_plain_digit_is_a_mark_where_a_footnote_has_it(footnotes):
    table = f'name,pdc\nRope1,12 2\n"Zapper1,2","9 1, 2"\nRope3,7\nMark 2,8\n{footnotes}'
    assert wares(table.encode()) == [
        ("Rope", "12"),
        ("Zapper", "9"),
        ("Rope3", "7"),
        ("Mark 2", "8"),
    ]


def test_a_superscript_in_text_is_no_digit_of_a_price():
    table = "name,price\nZapper¹ (red),$20²\nE=mc² poster,$3"
    assert wares(table.encode()) == [("Zapper (red)", "$20"), ("E=mc² poster", "$3")]


async def test_a_digit_that_no_footnote_has_is_a_problem(gm):
    preview = await gm.imports("name,pdc\nZapper,12 2\n1 Heavy.")
    assert "Row 2, column pdc: A PDC must be a number" in preview


async def test_a_price_that_could_end_in_a_mark_is_pointed_out(gm):
    preview = await Preview(gm).of("name,pdc\nZapper,51\nWhistle,1\nGong,21 1\nHorn,12\n1 Heavy.")
    assert "end in a footnote's number, and are read whole: row 2, “51”." in preview


@pytest.mark.parametrize(
    "content",
    [
        xlsx([["name", "level"], ["Ash", marked("1", "2")]]),
        'name,wealth\nAsh,"+4, +1²"',
        "name,coins\nAsh,2² gp 5 sp",
        "name,assets,hp\nRaft,1,2²",
        "shop,system,name,price\nForge,coins,Zapper,12² gp",
    ],
    ids=range(5),
)
async def test_outside_a_printed_price_list_a_marked_figure_is_a_problem(gm, content):
    assert "has a superscript. Write the figure alone." in await gm.imports(content)
