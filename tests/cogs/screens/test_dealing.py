"""A GM's answer to an invitation, a basket's cards, and points' notation."""

import pytest

from tests.support.panels import Tapper


@pytest.mark.parametrize("other", ["Smith", "Dex"])
async def test_a_gm_with_no_character_answers_an_invitation_for_anyone(ana, ben, gm, other):
    await gm("campaign set", setting="systems", value="coins")
    await ana("character create", name="Mara")
    await ben("character create", name="Dex")
    await gm("character create", name="Smith", npc=True)
    await gm("gm award", to="Mara, Dex, Smith", coins="10 gp")
    offer = await ana("trade", **{"with": other}, give_money="1 gp")
    panel = await Tapper(gm).tap("Choose what", on=offer)
    await (await panel.tap("Add money")).submit(money="3 gp")
    await panel.tap("Offer it")
    assert f"{other} answers Mara's offer" in panel.card
    await ana.click(panel.card, "Accept")
    assert "12 gp" in await ana("coins show")


async def test_a_baskets_request_totals_only_what_can_be_paid_for(ana, gm):
    await gm("campaign set", setting="systems", value="assets")
    await ana("character create", name="Mara")
    await gm("gm set", character="Mara", field="level", value="10")
    await gm("gm award", to="Mara", assets="2")
    panel = await Tapper(ana).open("shop basket", add="Raft; Galley; Scout Tank")
    await panel.tap("Buy")
    assert "asks to buy 2 things\n2 Assets in all" in panel.card
    assert "out of reach\nScout Tank" in panel.card


async def test_a_long_basket_leaves_out_the_working_of_what_was_sure(ana, gm):
    await gm("campaign set", setting="systems", value="wealth")
    await ana("character create", name="Mara")
    await gm("gm award", to="Mara", wealth="$100,000")
    panel = await Tapper(ana).open("shop basket", add="Katana; Backpack; Longsword; Sword cane")
    await panel.tap("Buy")
    assert "Free\nKatana\nBackpack" in panel.card
    assert "needed" not in panel.card


async def test_cards_that_move_points_say_how_they_are_written(ana, ben, gm):
    await gm("campaign set", setting="systems", value="points")
    await ana("character create", name="Mara")
    await ben("character create", name="Dex")
    await ana("points setup", points="2xR5")
    shown = [
        await ana("points spend", cost="2xR2"),
        await ana("points give", to="Dex", amount="2xR2"),
        await ana("party deposit", amount="2xR2"),
        await ana("party show"),
        await ana("party withdraw", amount="2xR2"),
    ]
    assert all("2 points of size 2" in each for each in shown)
