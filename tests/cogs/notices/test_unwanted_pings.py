"""No one is pinged who has opted out, been forgotten, or only been named."""

import pytest

from tests.support.notices import cards, pings
from tests.support.panels import Tapper


async def test_pings_are_turned_off_and_on_in_the_panel(dealers, staff, mara, dex, gm, table):
    panel = await Tapper(mara).open()
    for label in ("Character", "Pings", "Turn off"):
        await panel.tap(label)
    await dex("resources lend", to="Mara", amount="5")
    await mara("character level")
    await gm.at(staff).click(cards(staff)[-1], "Approve")
    assert not pings(table, mara.channel)
    await panel.tap("Turn on")
    await dex("resources lend", to="Mara", amount="10")
    assert pings(table, mara.channel) == [mara.member.id]


@pytest.mark.parametrize("name", ["@everyone", "<@{}>"])
async def test_a_name_pings_no_one(staff, mara, dex, gm, table, name):
    await gm("character rename", name=name.format(dex.member.id), character="Mara")
    await mara("character level")
    await gm.at(staff).click(cards(staff)[-1], "Approve")
    assert pings(table, staff) == [table.home.guild.roles["Staff"].id]
    assert pings(table, mara.channel) == [mara.member.id]
    for card in (*cards(staff), *cards(mara.channel)):
        assert not card.message.mention_everyone
        assert dex.member.id not in [each.id for each in card.message.mentions]


async def test_someone_forgotten_is_not_pinged(dealers, mara, dex, table):
    await mara.click(await mara("privacy forget"), "Forget me")
    await table.home.gm("character resume", character="Mara")
    await dex.click(await dex("resources lend", to="Mara", amount="5"), "Withdraw")
    assert not pings(table, mara.channel)
