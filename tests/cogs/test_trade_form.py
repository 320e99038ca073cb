"""What is wanted in a trade is picked where the other sheet may be seen, and typed elsewhere."""

import json

import pytest

from tests.support.panels import Tapper

FITS_A_PHONE = 32
"""The characters that a box shows at 390 px, before it cuts its example off."""


@pytest.fixture(autouse=True)
async def cast(gm, ana, ben):
    """Ana plays Mara and Tess, and Ben plays Dex. Each has something."""
    await ben("character create", name="Dex")
    await ana("character create", name="Tess")
    await ana("character create", name="Mara")
    await gm("gm award", to="Mara", coins="9 gp", wealth="$9", balance="10", points="1xR3")
    await gm("gm grant", to="Mara", item="Torch", quantity=4, system="coins")
    await gm("gm grant", to="Tess, Dex", item="Moonstone", quantity=5, system="coins", secret=True)


async def trade_form(person, other):
    panel = await Tapper(person).open()
    await panel.tap("Money")
    await panel.tap("Trade")
    return await panel.choose("Choose a character", other)


async def test_what_ones_own_other_character_has_is_picked(ana, gm):
    panel = await trade_form(ana, "Tess")
    await panel.submit(items="4 × Torch", for_stacks="5 × Moonstone", quantity="2 for 3")
    traded = await gm.click(panel.card, "Approve")
    assert "Mara gives 2 × Torch\nTess gives 3 × Moonstone" in traded


async def test_a_quantity_that_is_not_one_for_another_is_asked_again(ana):
    panel = await trade_form(ana, "Tess")
    await panel.submit(items="4 × Torch", for_stacks="5 × Moonstone", quantity="2")
    assert "such as 2 for 3" in panel
    assert panel.card is None


async def test_another_players_belongings_are_never_listed(ana, ben):
    panel = await trade_form(ana, "Dex")
    assert "Moonstone" not in json.dumps(panel.form.modal)
    await panel.submit(money="1 gp", for_items="2 x Moonstone")
    assert "Dex gives 2 × Moonstone" in await ben.click(panel.card, "Accept")


async def test_the_form_is_the_same_whatever_another_player_has(ana, gm):
    before = (await trade_form(ana, "Dex")).fields
    await gm("gm set", character="Dex", field="inventory", value="none")
    assert (await trade_form(ana, "Dex")).fields == before


async def test_every_example_fits_its_box_on_a_phone(ana):
    fields = (await trade_form(ana, "Dex")).fields.values()
    assert max(len(each.get("placeholder", "")) for each in fields) <= FITS_A_PHONE


async def test_the_command_suggests_only_what_may_be_seen(ana, gm):
    assert await ana.suggestions("trade", "get_items", **{"with": "Dex"}) == []
    (stone,) = await ana.suggestions("trade", "get_items", **{"with": "Tess"})
    assert await gm.suggestions("trade", "get_items", **{"with": "Dex"}) == [stone]
    asked = await ana("trade", **{"with": "Tess"}, give_money="1 gp", get_items=stone)
    assert "Tess gives\nMoonstone" in asked
