"""The sheets of house rules, through /gm import and /gm export."""

from tests.support.files import workbook
from tests.support.imports import Preview

SHEETS = {
    "Jobs": [["Activity", "Cost", "Gives"], ["Work", "1 downtime", "table Pay"]],
    "Counters": [["Counter"], ["Downtime"]],
    "Tables": [["Table", "From", "Gives"], ["Pay", "1", "2 gp"], ["", "51", "4 gp"]],
}


async def test_a_workbook_of_three_sheets_is_one_import_and_each_goes_out_again(gm):
    preview = await Preview(gm).of(workbook(**SHEETS), "rules.xlsx")
    assert "Work (level 1): 2 gp to 4 gp, 3 gp on average" in preview
    assert "Imported 3 rules" in await preview.accept()
    for name, text in {"counters": "Downtime", "activities": "table Pay", "tables": "51"}.items():
        sheet = await gm.exports(name)
        assert text in sheet.decode()
        assert "Nothing to import" in await gm.imports(sheet)


async def test_beside_a_roster_any_of_the_three_brings_the_others(gm):
    roster = [["name", "level"], ["Mara", "3"]]
    preview = await Preview(gm).of(workbook(Party=roster, **SHEETS), "all.xlsx")
    await preview.choose("Choose the sheet", "Tables")
    assert "Imported 3 rules" in await preview.accept()


async def test_a_mistake_is_named_by_the_workbooks_own_sheet(gm):
    sheets = SHEETS | {"Counters": [["Counter"], ["Down time days"]]}
    assert "Jobs, row 2, column cost" in await gm.imports(workbook(**sheets), "rules.xlsx")
