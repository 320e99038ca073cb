"""Pausing or retiring dodges nothing that a cycle's end would take."""

import pytest

from rules.calendar.actions import EndCycle
from rules.campaign.characters import SetStatus
from rules.resources.sheet import ResourcesSheet


async def test_credits_lapse_and_the_pot_is_rolled_while_paused(dex, gm, dice):
    await gm.click(await dex("resources invest", amount="10"), "Approve")
    await dex("character pause")
    preview = await gm("cycle end")
    assert "The 10 Balance invested is gambled\n60,000 starting credits lapse" in preview
    dice.load(1)
    assert "The 10 Balance invested was lost" in await gm.click(preview, "End cycle")
    await dex("character resume")
    assert "has 0 starting credits" in await dex.refused("resources outfit", item="Hat", cost="10")
    assert "Balance −10" in await dex("resources show")


@pytest.mark.parametrize("command", ["resources check", "resources outfit"])
async def test_a_paused_character_cannot_shop(dex, command):
    await dex("character pause")
    assert "Resume them first" in await dex.refused(command, item="Hat", cost="10")
    assert "Sure to succeed" in await dex("resources odds", cost="10")


async def test_a_paused_character_cannot_pay_from_a_pool(mara, ben, gm):
    await ben("character create", name="Dex")
    await gm("gm award", to="Dex", wealth="+14")
    proposal = await mara("wealth pool", partners="Dex", item="Rapier", take=10)
    found = await ben.click(proposal, "Accept")
    await mara("character pause")
    assert "Resume them first" in await mara.refused_click(found, "Pay exactly")
    await mara("character resume")
    assert "bought Rapier with pooled money" in await mara.click(found, "Pay exactly")


@pytest.mark.parametrize("status", ["paused", "retired"])
def test_absence_does_not_stop_decay(desk, status):
    dex = desk.character("Dex", balance="20")
    desk.set("balance_decay", "on")
    desk.gm(SetStatus(dex, status))
    desk.press(desk.gm(EndCycle(1)), "End cycle")
    assert desk.books.find(ResourcesSheet, dex).balance == 15


@pytest.mark.parametrize("status", ["paused", "retired"])
def test_a_debt_does_not_recover_in_absence(desk, status):
    dex = desk.character("Dex", balance="-20")
    desk.gm(SetStatus(dex, status))
    desk.end_cycle()
    assert desk.books.find(ResourcesSheet, dex).balance == -20


async def credits_left(table):
    books = (await table.home.campaign()).books
    return books.get(ResourcesSheet, await table.home.id_of("Kit")).credits


@pytest.fixture
async def kit(ana):
    """Ana, playing Kit, who has 5,000 starting credits."""
    await ana("character create", name="Kit")
    await ana("resources setup", charisma=0, trained=True)
    return ana


@pytest.mark.parametrize("cost", ["500", "5000"])
@pytest.mark.parametrize("paused", [False, True])
async def test_an_undo_hands_back_what_was_spent_but_no_lapsed_credits(
    kit, gm, table, cost, paused
):
    bought = await kit("resources outfit", item="Pistol", cost=cost)
    if paused:
        await kit("character pause")
    await gm.confirms("cycle end", "End cycle")
    preview = await gm("gm undo", entry=bought.entry)
    await gm.click(preview, "Undo")
    assert await credits_left(table) == int(cost)
    assert "Pistol" not in await kit("resources show")


async def test_credits_come_back_once_the_cycles_end_is_undone(kit, gm, table):
    bought = await kit("resources outfit", item="Pistol", cost="500")
    for undone in (await gm.confirms("cycle end", "End cycle"), bought):
        await gm.click(await gm("gm undo", entry=undone.entry), "Undo")
    assert await credits_left(table) == 5000


async def test_a_paused_character_gets_an_undone_cycles_end_just_once(kit, dex, gm, dice):
    await gm("gm set", character="Kit", field="investment", value="10")
    await gm("gm award", to="Dex", balance="-15")
    await kit("character pause")
    dice.load(20)
    ended = await gm.confirms("cycle end", "End cycle")
    await kit("resources withdraw", amount="5")
    preview = await gm("gm undo", entry=ended.entry)
    assert "will still reach Kit: 5,000 starting credits lapse" in preview
    await gm.click(preview, "Undo, leaving out Kit")
    again = await gm.confirms("cycle end", "End cycle")
    assert "Balance recovers by 5, to −10" in await gm.in_full(again)
    assert "Kit" not in again
    assert (await gm.in_full(again)).text.count("credits lapsed") == 1  # Only Dex's.
