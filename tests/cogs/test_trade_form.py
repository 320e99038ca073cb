"""Each side of a trade is picked by someone who may see it."""

import json

import pytest

from tests.support.notices import cards, pings
from tests.support.panels import Tapper, at_home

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


async def test_the_command_suggests_only_what_may_be_seen(ana, gm):
    assert await ana.suggestions("trade", "get_items", **{"with": "Dex"}) == []
    (stone,) = await ana.suggestions("trade", "get_items", **{"with": "Tess"})
    assert await gm.suggestions("trade", "get_items", **{"with": "Dex"}) == [stone]
    asked = await ana("trade", **{"with": "Tess"}, give_money="1 gp", get_items=stone)
    assert "Tess gives\nMoonstone" in asked


async def trade_with(person, other):
    panel = await at_home(person, "Money", "Trade")
    return await panel.choose("Choose a character", other)


async def add(panel, whose, item, quantity):
    return await (await panel.choose(f"Add an item of {whose}", item)).submit(quantity=quantity)


async def invitation(ana):
    panel = await add(await trade_with(ana, "Dex"), "yours", "4 × Torch", "3")
    return (await panel.tap("Offer it")).card


async def reply_to(card, ben):
    panel = await Tapper(ben).tap("Choose what to give", on=card)
    await add(panel, "yours", "5 × Moonstone", "2")
    return (await panel.tap("Offer it")).card


async def test_each_item_has_its_own_quantity(ana, gm):
    await gm("gm grant", to="Mara", item="Candle", quantity=9, system="coins")
    panel = await add(await trade_with(ana, "Tess"), "yours", "4 × Torch", "4")
    await add(panel, "yours", "9 × Candle", "7")
    await add(panel, "yours", "4 × Torch", "2")
    assert "Offer it" not in panel.screen.buttons
    await (await add(panel, "theirs", "5 × Moonstone", "3")).tap("Offer it")
    traded = await gm.click(panel.card, "Approve")
    assert "Mara gave 7 × Candle and 2 × Torch\nTess gave 3 × Moonstone" in traded


async def test_the_other_side_picks_and_the_proposer_accepts_just_that(ana, ben):
    offer = await invitation(ana)
    assert "Moonstone" not in offer
    reply = await reply_to(offer, ben)
    assert "Dex gives\n2 × Moonstone" in reply
    assert "Mara gives\n3 × Torch" in reply
    assert not offer.buttons
    assert "Mara's player" in await ben.refused_click(reply, "Accept")
    await ana.click(reply, "Accept")
    assert "2 × Moonstone\nTorch" in await ana("coins show")
    assert "3 × Moonstone\n3 × Torch" in await ben("coins show")


async def test_an_invitation_is_answered_from_home_and_by_no_one_else(ana, ben):
    offer = await ana("trade", **{"with": "Dex"}, give_money="1 gp")
    assert "not waiting for your answer" in await Tapper(ana).tap("Choose what", on=offer)
    assert "You get\n1 gp" in await at_home(ben, "Answer", "Choose what to give")


async def test_a_reply_is_for_the_very_items_that_were_offered(ana, ben, gm):
    await gm("gm grant", to="Mara", item="Holocron", pdc=24)
    reply = await reply_to(await ana("trade", **{"with": "Dex"}, give_items="Holocron"), ben)
    assert "Holocron · price $2,511.89" in reply
    await ana.confirms("wealth discard", "Discard", item="Holocron")
    await gm("gm grant", to="Mara", item="Holocron", pdc=1)
    assert "cannot hand over" in await ana.click(reply, "Accept")


async def test_whoever_waits_hears_that_it_fell_through(ana, ben, table):
    offer = await ana("trade", **{"with": "Dex"}, give_money="1 gp", get_items="Mudstone")
    assert "Fell through" in await ben.click(offer, "Accept")
    assert pings(table, ana.channel)[-1] == ana.member.id
    assert "Fell through" in cards(ana.channel)[-1]


async def test_whoever_waits_hears_that_it_was_declined(ana, ben, table):
    await ana.click(await reply_to(await invitation(ana), ben), "Decline")
    assert pings(table, ben.channel)[-1] == ben.member.id
    assert "Declined" in cards(ben.channel)[-1]


async def test_another_players_belongings_are_never_listed(ana, ben):
    panel = await trade_with(ana, "Dex")
    assert "Moonstone" not in json.dumps(panel.screen.controls)
    await (await panel.tap("Add money")).submit(money="1 gp")
    await (await panel.tap("Name a price")).submit(for_items="2 x Moonstone")
    await panel.tap("Offer it")
    assert "Dex gave 2 × Moonstone" in await ben.click(panel.card, "Accept")


async def test_the_draft_is_the_same_whatever_another_player_has(ana, gm):
    before = (await trade_with(ana, "Dex")).screen
    await gm("gm set", character="Dex", field="inventory", value="none")
    after = (await trade_with(ana, "Dex")).screen
    assert (after.text, after.controls) == (before.text, before.controls)


async def test_every_example_fits_its_box_on_a_phone(ana):
    fields = (await (await trade_with(ana, "Dex")).tap("Name a price")).fields.values()
    assert max(len(each.get("placeholder", "")) for each in fields) <= FITS_A_PHONE


async def test_a_stale_panel_offers_nothing_unseen(ana):
    stale = await add(await trade_with(ana, "Dex"), "yours", "4 × Torch", "1")
    await add(await trade_with(ana, "Dex"), "yours", "4 × Torch", "4")
    assert "You give\n4 × Torch" in await stale.tap("Offer it")
    assert stale.card is None
