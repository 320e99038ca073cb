from pathlib import Path

import pytest

from bot.demo_campaign import ANA, BACKSTORY, BEN, GM
from data.files.spreadsheets import write_csv
from tests.support.files import csv_rows, values_in

SAMPLES = Path(__file__).parents[1] / "samples"


def sample(name):
    return (SAMPLES / name).read_bytes()


@pytest.mark.parametrize("name", ["roster.csv", "roster_saved_by_a_spreadsheet.csv"])
async def test_the_samples_import_once_and_only_after_the_click(gm, table, name):
    preview = await gm.imports(sample(name))
    assert preview.private
    assert "5 new, 0 changed, 0 unchanged" in preview
    assert table.dump()["records"] == []
    assert (await gm.click(preview, "Import")).entry == 1
    expected = {
        "Mara": ["Level 3", "$50,118.72 (bonus +17)", "$2,511.89 (bonus +4)"],
        "Dex": ["Buying skill +14", "Balance −10"],
        "Ione": ["Buying skill +22", "Balance +5", "10 Balance invested"],
        "Tuck": ["1 point of size 4", "2 points of size 2"],
        "Brannoch": ["1 unspent", "Smithy", "Covered Wagon"],
    }
    for character, facts in expected.items():
        sheet = await gm("character sheet", character=character)
        text = sheet.text
        if "Next" in sheet.buttons:
            text += (await gm.click(sheet, "Next")).text
        assert [fact for fact in facts if fact not in text] == []
    again = await gm.imports(sample("roster.csv"))
    assert (again.title, again.buttons) == ("Nothing to import", [])
    await gm.click(await gm("gm undo"), "Undo")
    assert table.dump()["records"] == []


async def test_each_problem_is_named_by_row_and_column_and_nothing_is_written(gm, table):
    before = table.dump()
    card = await gm.imports(sample("roster_with_problems.csv"))
    assert "3 problems" in card
    for place in ("Row 2, column level", "Row 3, column balance", "Row 4, column wealth"):
        assert place in card
    assert (card.buttons, table.dump()) == ([], before)
    card = await gm.imports("name,level,notes\nA,1,\n,2,\na,3,\nTotal,6,\n")
    assert "Row 5, column name: “Total” looks like a total" in card
    assert "Row 3, column name" in card
    assert "Row 4, column name: a is in row 2 too" in card
    assert "ignored\n“notes”" in card


async def test_an_empty_cell_leaves_a_value_and_play_since_the_preview_is_shown(dex, gm):
    preview = await gm.imports("name,level,balance,property\ndex orlan,,20,smithy\n")
    assert "0 new, 1 changed" in preview
    await gm("gm award", to="Dex", balance="5")
    assert "balance: 5 → 20" in await gm.click(preview, "Import")
    await gm.click(preview, "Import")
    assert "Level 12" in await dex("character sheet")
    assert "Nothing to import" in await gm.imports("name,balance,property\nDex Órlan,+20,SMITHY\n")


async def test_players_are_found_by_id_mention_or_name(gm, ana, ben, table):
    cy = table.home.join("cy")
    lines = [
        f"A,{ana.member.id}",
        f"B,{ben.member.mention}",
        "C,@Cy",
        "D,nobody",
        "E,123456789012345678",
        "F,1.23457E+17",
    ]
    preview = await gm.imports("\n".join(["name,player", *lines]))
    assert "Players\nA: ana\nB: ben\nC: cy" in preview
    assert "not assigned\nRow 5: D\nRow 6: E\nRow 7: F" in preview
    await gm.click(preview, "Import")
    assert [(await each("character sheet")).title for each in (ana, ben, cy)] == list("ABC")
    assert "A · Level 1 · played by ana" in await gm("character list")


async def test_a_preview_that_is_shown_again_still_names_its_players(mara, gm, ben):
    preview = await gm.imports(f"name,player,wealth\nMara Voss,{ben.member.id},+3\n")
    await gm("gm award", to="Mara", wealth="+5")
    again = await gm.click(preview, "Import")
    assert not again.entry
    assert "Mara Voss: ana → ben" in again
    done = await gm.click(again, "Import")
    assert "ben" not in done


async def test_a_catalogue_is_told_by_its_columns(mara, gm):
    content = "Name;Purchase DC;Category\nJetpack;28;vehicle\nKatana;13;\nRapier;10;\n"
    preview = await gm.imports(content)
    assert "1 new, 1 changed, 1 unchanged" in preview
    await gm.click(preview, "Import")
    assert "needed 13" in await mara("wealth check", item="Katana", take=10)
    assert "Nothing to import" in await gm.imports(content)
    problems = await gm.imports("name,pdc,restriction\nA,x,\nB,,none\n")
    assert "Row 2, column pdc" in problems
    assert "1 row with no price to pay: row 3, “B”" in problems
    assert "A new item needs pdc" in await gm.imports("name,restriction\nB,none\n")
    as_race = await gm.imports("name,str\nOgre,10\n", holds="race")
    assert "1 catalogue row" in as_race
    assert "Read as the race catalogue" in as_race


async def test_an_oversized_file_is_refused(gm):
    assert "5 MB" in await gm.refused("gm import", file=("big.csv", b"x" * 5_000_001))


async def test_an_empty_campaigns_export_is_the_template(gm):
    header = (await gm.exports()).decode("utf-8-sig").strip().split(",")
    assert ",".join(header[:7]) == "name,player,level,xp,wealth,resources_skill,balance"
    assert ",".join(header[7:11]) == "investment,points,assets,property"
    assert len(header) == len(set(header))


@pytest.fixture
async def full_sheets(gm, ana, ben, dice):
    for name, command, options in BACKSTORY:
        if options.get("setting") not in ("gm_roles", "gm_channel"):  # Those are the demo's own.
            await {GM: gm, ANA: ana, BEN: ben}[name](command, **options)
    dice.otherwise = lambda sides: 2
    await gm("gm organisation create", name="=Guild, Inc", skill=60)
    await gm("gm organisation authority", name="=Guild, Inc", to="Dex")
    await gm("resources lend", to="Mara", amount="5", character="Dex")
    await ben("resources outfit", item="Blaster, heavy", cost="500")
    await gm("gm grant", to="Mara", item="Uzi", quantity=2, stolen=True)
    await gm("gm property grant", character="Mara", property="Cog", name="Salt / Pepper")
    await gm("gm property lose", character="Dex", property="Smithy", per_cycle=1)
    await gm("training plan", task="Climb", mentor="Teague", until=5, character="Mara")
    await gm.click(await gm("cycle advance", days=8), "Advance")


async def test_whichever_cell_is_edited_a_second_import_changes_nothing(full_sheets, gm):
    cast = csv_rows(await gm.exports())
    mara = cast[0]
    imported = set()
    for column in list(mara)[2:-1]:
        others = [row[column] for row in cast if row[column] not in ("", mara[column])]
        if mara[column].isdigit():
            others.append(str(int(mara[column]) + 1000 if column == "xp" else 5))
        if not others:
            continue
        edited = write_csv([list(mara), list((mara | {column: others[-1]}).values())])
        preview = await gm.imports(edited)
        if "Use the file's" in preview.buttons:  # An earlier edit has moved it.
            preview = await gm.click(preview, "Use the file's")
        if "Import" in preview.buttons:
            await gm.click(preview, "Import")
            assert "Nothing to import" in await gm.imports(edited), column
            imported.add(column)
    assert imported >= {"level", "charisma", "xp", "generic_imp", "age", "property", "class"}


async def test_the_roster_imports_again_unchanged_and_rebuilds_a_campaign(full_sheets, table, gm):
    roster = await gm.exports()
    assert "Nothing to import" in await gm.imports(roster)
    assert csv_rows(roster)[0]["wealth"].startswith("WB +17 ($50,118.72); WB +8 ($6,309.57)")

    other = await table.another_server()
    await other.gm.click(await other.gm.imports(roster), "Import")
    rebuilt = values_in(await other.gm.exports())
    assert [row | {"player": ""} for row in values_in(roster)] == rebuilt


async def test_the_ledger_export_has_a_row_for_each_character_and_no_formula(mara, dex, gm, dice):
    await gm("gm award", to="Mara, Dex", balance="5", reason="=HYPERLINK(1);=2")
    dice.load(14)
    await mara("wealth check", pdc=31)
    *_, first, second, check = csv_rows(await gm.exports("ledger"))
    assert [row["character"] for row in (first, second)] == ["Mara Voss", "Dex Órlan"]
    assert first["reason"] == "'=HYPERLINK(1); =2"
    assert (check["by"], check["dice"]) == ("ana", "d20 (14)")
