import pytest


@pytest.fixture
async def west(table, gm):
    """A second campaign, bound to a category, and a channel in it."""
    category = table.home.guild.create_category("West")
    channel = table.home.guild.create_text_channel("marches", category=category)
    await gm("campaign create", name="Westmarch")
    await gm("campaign bind", name="westmarch", channel=category)
    return channel


async def test_each_campaign_has_its_own_books_settings_and_character_in_use(mara, gm, west, table):
    assert "/character create" in await mara.at(west).refused("character sheet")
    card = await mara.at(west)("character create", name="Wren")
    assert card.footer == "Entry 1 · Westmarch"
    await gm.at(west)("campaign set", setting="systems", value="points")
    await gm.at(west).click(await gm.at(west)("cycle end"), "End cycle 1")
    await table.restart()
    assert "Mara Voss" in await mara("wealth show")
    assert "Cycle 1" in await mara("cycle status")
    assert "Cycle 2" in await mara.at(west)("cycle status")
    assert await gm.at(west).suggestions("gm award", "to", "") == ["everyone", "Wren"]


async def test_threads_follow_their_parent(mara, west, table):
    await mara.at(west)("character create", name="Wren")
    assert "Wren" in await mara.at(await table.home.thread(west))("character sheet")
    assert "Mara" in await mara.at(await table.home.thread(table.home.channel))("character sheet")


async def test_an_old_button_stays_with_its_campaign(mara, gm, west):
    card = await mara("wealth check", pdc=31, take=20)
    await gm("campaign bind", name="Westmarch")
    assert "$12,589.25 · paid exactly" in await mara.click(card, "Pay exactly")
    assert "now use the campaign Main campaign" in await gm("campaign unbind")
    assert "$37,529.47" in await mara("wealth show")


async def test_one_campaigns_gm_has_no_say_in_another(gm, west, table):
    warden = table.home.join("warden", table.home.guild.create_role("Warden"))
    await gm.at(west).hands_over_to("Warden")
    await warden.at(west)("gm roster")
    await warden.refused("gm roster")
    await warden.refused("campaign bind", name="Westmarch")
    await warden.at(west).refused("campaign bind", name="Main campaign")
    await warden.at(west)("campaign create", name="Eastmarch")
    await warden.at(west)("campaign bind", name="Eastmarch")
    assert "Eastmarch" in await warden.at(west)("gm roster")


async def test_names_are_distinct_and_can_change(gm, west):
    await gm.refused("campaign create", name="WESTMARCH")
    await gm("campaign rename", name="Home game")
    assert "Home game: wherever no other is played\nWestmarch: #West" in await gm("campaign show")


async def test_deleting_the_first_campaign_does_not_hand_its_channels_to_another(mara, gm, west):
    await mara.at(west)("character create", name="Wren")
    await gm.click(await gm("campaign delete"), "Delete")
    assert "0 characters" in await gm("character list")
    await gm.at(west).click(await gm.at(west)("campaign delete"), "Delete")
    assert "Westmarch" not in await gm.at(west)("campaign show")


async def test_binding_in_a_thread_binds_only_the_thread(mara, gm, west, table):
    await mara.at(west)("character create", name="Wren")
    thread = await table.home.thread(table.home.channel)
    assert "this thread now" in await gm.at(thread)("campaign bind", name="West-march")
    assert "Wren" in await mara.at(thread)("character sheet")
    assert "Mara" in await mara("character sheet")
    await gm("campaign bind", name="Westmarch")
    await gm.at(thread)("campaign unbind")
    assert "this thread itself" in await gm.at(thread).refused("campaign unbind")
    assert "Wren" in await mara("character sheet")
