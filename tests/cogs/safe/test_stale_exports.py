"""An export's untouched cell writes nothing, whatever has happened since."""

import csv
import io

import pytest

from tests.support.files import xlsx
from tests.support.sheets import cell, exported


def saved(rows, separator=","):
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0], delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def without(rows, *columns):
    return [{name: row[name] for name in row if name not in columns} for row in rows]


async def take(gm, content, name="table.csv"):
    return await gm.click(await gm.imports(content, name), "Import")


@pytest.fixture
async def stale(mara, dex, gm):
    """The roster, from before Mara bought two swords and her Balance rose."""
    await gm("gm award", to="Mara", coins="100 gp", balance="1500")
    await gm("gm set", character="Mara", field="inventory", value="Torch")
    await gm("shop open", name="Forge", system="coins")
    await gm("shop stock", shop="Forge", item="Longsword", price="15 gp", stock="3")
    rows = await exported(gm, "roster")
    await mara.confirms("shop buy", "Buy", shop="Forge", item="Longsword", quantity=2)
    await gm("gm award", to="Mara", balance="5")
    return rows


async def belongings(gm):
    return [await cell(gm, "Mara Voss", each) for each in ("coins", "inventory", "balance")]


AFTER_SHOPPING = ["70 gp", "2 × Longsword; Torch", "1505"]


def with_numbers_as(rows, spelling):
    return [
        {name: spelling(int(text)) if text.isdecimal() else text for name, text in row.items()}
        for row in rows
    ]


def as_workbook(rows):
    return xlsx([list(rows[0]), *(list(row.values()) for row in with_numbers_as(rows, float))])


RESAVES = {
    "as it is": saved,
    "sorted": lambda rows: saved(rows[::-1]),
    "columns moved": lambda rows: saved([dict(sorted(row.items())) for row in rows]),
    "columns deleted": lambda rows: saved(without(rows, "player", "inventory", "charisma")),
    "tabs": lambda rows: saved(rows, "\t"),
    "two places": lambda rows: saved(with_numbers_as(rows, "{:,.2f}".format)),
    "decimal commas": lambda rows: saved(with_numbers_as(rows, "{},00".format)[:1] + rows[1:], ";"),
    "a workbook": as_workbook,
}


@pytest.mark.parametrize("resave", RESAVES)
async def test_changing_anothers_level_leaves_what_was_bought(stale, gm, resave):
    stale[1]["level"] = "14"
    done = await take(gm, RESAVES[resave](stale))
    assert "0 new, 1 changed, 1 unchanged" in done
    assert await belongings(gm) == AFTER_SHOPPING
    assert await cell(gm, "Dex Órlan", "level") == "14"


@pytest.mark.parametrize(("answer", "coins"), [("Keep", "70 gp"), ("Use the file", "500 gp")])
async def test_a_cell_that_changed_in_both_places_is_asked_about(stale, gm, answer, coins):
    stale[0] |= {"coins": "500 gp", "level": "4"}
    asked = await gm.imports(saved(stale))
    assert asked.private
    assert "Row 2, Mara Voss: coins is now “70 gp”, and the file has “500 gp”" in asked
    assert "Import" not in asked.buttons
    assert len(asked.text) < 400  # The question and its buttons fit on one phone's screen.
    await gm.click(await gm.click(asked, answer), "Import")
    assert await belongings(gm) == [coins, *AFTER_SHOPPING[1:]]
    assert await cell(gm, "Mara Voss", "level") == "4"


async def test_play_under_a_waiting_preview_is_asked_about_too(stale, gm):
    stale[1]["level"] = "14"
    preview = await gm.imports(saved(stale))
    await gm("gm set", character="Dex", field="level", value="13")
    assert "level is now “13”, and the file has “14”" in await gm.click(preview, "Import")


async def test_a_player_is_a_cell_like_any_other(stale, gm, ben, table):
    cy = table.home.join("cy")
    await gm("gm assign", character="Mara", player=cy.member)
    assert "Nothing to import" in await gm.imports(saved(stale))
    stale[1]["player"] = "none"
    assert "Import" in (await gm.imports(saved(stale))).buttons
    stale[0]["player"] = ben.member.mention
    assert "Mara Voss: player" in await gm.imports(saved(stale))


async def test_someone_renamed_since_is_not_made_again(stale, gm):
    await gm("gm set", character="Mara", field="name", value="Mara Vane")
    assert "Nothing to import" in await gm.imports(saved(stale))
    stale[0]["level"] = "4"
    assert "Row 2, column name: It has been removed or renamed" in await gm.imports(saved(stale))


async def test_without_its_last_column_a_file_sets_every_cell(stale, gm):
    await take(gm, saved(without(stale, "as_exported")))
    assert await belongings(gm) == ["100 gp", "Torch", "1500"]


async def test_a_note_that_find_and_replace_has_reached_is_a_problem(stale, gm):
    card = await gm.imports(saved(stale).replace("trained=no", "trained=yes"))
    assert "Row 2, column as_exported: It changed after the download" in card


async def test_an_export_of_version_0_2_sets_its_cells_and_the_skill_follows(gm):
    await take(gm, "name,level,resources_skill,balance\nAsh,8,30,5\n")
    note = "level=6 charisma=0 trained=no focus=no resources_skill=14"
    preview = await gm.imports(
        f"name,level,resources_skill,balance,as_exported\nAsh,10,14,0,{note}"
    )
    assert "Every cell is set in 1 row" in preview
    await gm.click(preview, "Import")
    assert [await cell(gm, "Ash", each) for each in ("resources_skill", "balance")] == ["16", "0"]


async def test_a_new_price_leaves_the_stock_and_what_was_dropped(stale, mara, gm):
    await gm("shop stock", shop="Forge", item="Rope", price="1 gp")
    sword, rope = await exported(gm, "stock")
    await mara("shop buy", shop="Forge", item="Longsword")
    await gm("shop stock", shop="Forge", item="Rope", price="none")
    await gm("shop close", shop="Forge")
    await take(gm, saved([rope, sword | {"price": "20 gp"}]))
    (now,) = await exported(gm, "stock")
    assert (now["price"], now["stock"], now["closed"]) == ("20 gp", "0", "yes")
    asked = await gm.imports(saved([sword | {"stock": "9"}]))
    assert "Forge, Longsword: stock is now “0”, and the file has “9”" in asked
    assert "Nothing to import" in await gm.click(asked, "Keep")
    assert "removed or renamed" in await gm.imports(saved([rope | {"price": "2 gp"}]))


@pytest.mark.parametrize("deleted", ["", "party", "system"])
async def test_a_fund_that_was_emptied_stays_empty(stale, mara, gm, deleted):
    await mara("party deposit", amount="50 gp")
    await mara("party deposit", item="Torch")
    money, torch = await exported(gm, "funds")
    await mara("party withdraw", amount="50 gp")
    await take(gm, saved(without([money, torch | {"quantity": "4"}], deleted)))
    assert [(row["name"], row["quantity"]) for row in await exported(gm, "funds")] == [
        ("Torch", "4")
    ]


async def test_a_standing_order_keeps_what_was_changed_since(mara, dex, gm):
    await gm("gm standing add", name="Job", to="Mara", pay="$1,100", charge="$5")
    (job,) = await exported(gm, "standing orders")
    await gm("gm standing add", name="Job", to="Dex", pay="$90", charge="$5")
    await take(gm, saved([job | {"pay": "1100", "charge": "$7"}]))
    (now,) = await exported(gm, "standing orders")
    assert (now["to"], now["pay"], now["charge"]) == ("Dex Órlan", "$90.00", "$7.00")
