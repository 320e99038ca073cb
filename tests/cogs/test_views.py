"""Presses and forms are routed by custom id, so discord.py is left holding no view."""

import gc

import discord
import pytest

from tests.support.panels import at_desk, at_home


@pytest.fixture
def views_held(table):
    """Count the views and modals in memory, beyond those that earlier tests left."""

    def count():
        gc.collect()
        return sum(
            isinstance(each, discord.ui.LayoutView | discord.ui.Modal) for each in gc.get_objects()
        )

    before = count()
    return lambda: count() - before


async def test_no_reply_edit_form_or_letter_leaves_a_view_behind(views_held, mara, gm, table):
    log = table.home.guild.create_text_channel("log")
    await gm("campaign set", setting="gm_channel", value=log.mention)
    await mara.click(await mara("wealth check", pdc=31, take=20), "Pay exactly")
    await at_home(mara)
    assert (await at_desk(gm, "Files", "Download")).card.message.attachments
    assert (await at_desk(gm, "Files", "Upload")).form
    request = await mara("character level")
    assert "Approve" in str(log.last_message.components)
    await gm.click(request, "Approve")
    assert "Approve" not in str(log.last_message.components).replace("Approved", "")
    assert not table.env.bot.persistent_views
    assert views_held() == 0


async def test_a_panel_and_its_open_form_work_after_a_restart(mara, gm, table):
    panel = await at_desk(gm, "Pay or charge")
    await table.restart()
    await panel.tap("Award Coins")
    await table.restart()
    await panel.submit(who="Everyone", amount="7 gp")
    assert "7 gp" in await mara("coins show")
