"""/session log, its form on the desk, and awards of any amounts."""

import pytest

from rules.campaign.characters import Create
from tests.support.panels import at_desk


@pytest.fixture(autouse=True)
async def _pair(gm, ana, ben):
    await gm("campaign set", setting="systems", value="coins")
    await ana("character create", name="Mara")
    await ben("character create", name="Dex")


async def test_a_gm_logs_a_session_which_is_found_by_its_name(gm, ana, ben):
    assert "GM" in await ana.refused("session log", name="Mine", to="Mara", each="5 gp")
    card = await gm("session log", name="The salt mine", to="Mara", each="5 gp", loot="Lamp")
    assert "Mara · +5 gp" in card
    assert "Lamp" in await ana("party show")
    assert "Lamp" not in await ben("party show")
    history = await (await at_desk(gm, "History", "Search")).submit(search="salt")
    assert "The salt mine" in history


async def test_a_secret_session_is_hidden_from_those_who_did_not_come(gm, ben):
    card = await gm("session log", name="The heist", to="Mara", shared="5 gp", secret=True)
    assert card.private
    assert "heist" not in await ben("ledger show")


async def test_the_form_keeps_what_was_typed_after_a_mistake(gm, ana):
    panel = await at_desk(gm, "Log a session")
    await panel.submit(name="Mine", who=["Mara", "Dex"], each="levle * 2 gp", shared="10 gp")
    assert "Each gets" in panel
    assert "Did you mean level?" in panel
    await (await panel.tap("Try again")).submit(each="level * 2 gp")
    assert panel.card.title == "Session: Mine"
    assert "7 gp" in await ana("coins show")


async def test_more_names_than_a_menu_holds_are_typed(gm, table):
    for number in range(30):
        await table.home.seed(Create(f"Zed {number:02}", 1, None))
    panel = await at_desk(gm, "Log a session")
    await panel.submit(name="Mine", names="Dex, Zed 29", shared="10 gp")
    assert "Zed 29 · +5 gp" in panel.card


async def test_a_list_is_awarded_by_command_and_from_the_desk(gm, ana):
    await gm("gm award", to="Mara", amount="3 gp; 2 x Torch")
    panel = await at_desk(gm, "Pay or charge", "Award a mix")
    await panel.submit(who="Mara", amount="4 gp; 1 x Torch")
    sheet = await ana("coins show")
    assert "7 gp" in sheet
    assert "3 × Torch" in sheet
