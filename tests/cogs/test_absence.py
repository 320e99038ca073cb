"""Pausing or retiring dodges nothing that a cycle's end would take."""

import pytest

from rules.campaign.characters import SetStatus
from rules.campaign.cycle import EndCycle
from rules.resources.sheet import ResourcesSheet


async def test_credits_lapse_and_the_pot_is_rolled_while_paused(dex, gm, dice):
    await gm.click(await dex("resources invest", amount="10"), "Approve")
    await dex("character pause")
    preview = await gm("cycle end")
    assert "The pot of 10 is rolled\n60,000 starting credits lapse" in preview
    dice.load(1)
    assert "Pot 10 → lost" in await gm.click(preview, "End cycle")
    await dex("character resume")
    assert "has 0 starting credits" in await dex.refused("resources outfit", item="Hat", cost="10")
    assert "Balance −10" in await dex("resources show")


@pytest.mark.parametrize("command", ["resources check", "resources outfit"])
async def test_a_paused_character_cannot_shop(dex, command):
    await dex("character pause")
    assert "/character resume" in await dex.refused(command, item="Hat", cost="10")
    assert "take 10 succeeds" in await dex("resources odds", cost="10")


@pytest.mark.parametrize("status", ["paused", "retired"])
def test_absence_does_not_stop_decay(desk, status):
    dex = desk.character("Dex", balance="20")
    desk.set("balance_decay", "on")
    desk.gm(SetStatus(dex, status))
    desk.press(desk.gm(EndCycle(1)), "End cycle")
    assert desk.books.find(ResourcesSheet, dex).balance == 15
