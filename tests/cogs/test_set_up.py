"""From a new server to a Play button, and settings that do no more than was meant."""

import discord
import pytest

from tests.support.panels import Tapper


async def test_a_server_is_ready_in_eight_taps_at_most(table, gm, ana, ben):
    role = table.home.guild.create_role("Referee")
    panel = await Tapper(gm).open("campaign setup")
    answers = {"systems": "Coins", "gms": [role]}
    await (await panel.tap("Start")).submit(**answers)
    assert "You would no longer be a GM" in panel
    await panel.tap("Change anyway")
    await panel.tap("Post the Play button")
    assert panel.taps + len(answers) <= 8
    settings = await ana("campaign show")
    for line in ("Games: Coins\n", "@Referee"):
        assert line in settings

    invitation = panel.card
    assert not invitation.private
    await ana("character create", name="Mara")
    await table.restart()
    hers = await Tapper(ana).tap("Play", on=invitation)
    his = await Tapper(ben).tap("Play", on=invitation)
    assert hers.screen.private
    assert "Mara" in hers
    assert "Mara" not in his


async def test_all_three_questions_are_answered_within_the_eight_taps(table, gm):
    guild = table.home.guild
    role = guild.create_role("Referee", permissions=discord.Permissions(manage_guild=True))
    staff = guild.create_text_channel("staff")
    panel = await Tapper(table.home.join("referee", role)).open("campaign setup")
    answers = {"systems": "Coins", "gms": [role], "requests": [staff]}
    await (await panel.tap("Start")).submit(**answers)
    await panel.tap("Post the Play button")
    assert panel.taps + len(answers) <= 8
    assert "GM channel: #staff" in await gm("campaign show")
    assert "each request" in staff.last_message.content


async def test_the_gm_channel_is_named_mentioned_or_picked_and_is_tried_first(table, gm):
    one, two, three, four = map(table.home.guild.create_text_channel, ["a", "b", "c", "d"])
    assert "a" in await gm.suggestions("campaign set", "value", setting="gm_channel")
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert "Attach Files in #a" in await gm.refused("campaign set", setting="gm_channel", value="a")
    for channel, typed in [(one, "a"), (two, two.mention), (three, str(three.id))]:
        assert f"go to #{channel.name}" in await gm(
            "campaign set", setting="gm_channel", value=typed
        )
        assert "each request" in channel.last_message.content
    panel = await Tapper(gm).open("gm desk")
    await (await (await panel.tap("Settings")).tap("GMs")).choose("GM channel", four)
    assert "#d tells the GMs" in panel
    assert "each request" in four.last_message.content


async def test_help_leads_to_what_its_reader_may_open(gm, ana):
    assert (await ana("help")).buttons == ["Play"]
    assert "The GM's desk" in await (await Tapper(gm).open("help")).tap("GM's desk")
    assert "Set up your campaign" in await (await Tapper(gm).open("help")).tap("Set up")


async def test_the_hint_for_a_system_that_is_off_leads_to_a_switch(mara, gm):
    await gm("campaign set", setting="systems", value="resources, coins")
    assert "/campaign systems" in await mara.refused("wealth show")
    panel = await Tapper(gm).open("campaign systems")
    await panel.tap("Turn on")
    assert "Games: Wealth, Resources and Coins\n" in await gm("campaign show")
    await (await panel.tap("Turn off")).tap("Turn off")
    assert "Games: Coins\n" in await gm("campaign show")
    assert not any(each.get("placeholder") == "Turn off a game…" for each in panel.screen.controls)


async def test_a_gm_role_that_you_lack_is_warned_of_first(table, gm):
    role = table.home.guild.create_role("Referee")
    warning = await gm("campaign set", setting="gm_roles", value="Referee")
    assert warning.title == "You would no longer be a GM"
    panel = await Tapper(gm).open("gm desk")
    await (await panel.tap("Settings")).tap("GMs")
    await panel.choose("GM roles", role)
    assert "You would no longer be a GM" in panel
    await panel.tap("Cancel")
    assert "anyone with Manage Server" in panel
    assert (await gm("campaign set", setting="gm_roles", value="Referee, Staff")).entry == 1


async def test_clearing_the_gm_roles_warns_a_gm_who_cannot_manage_the_server(table, gm):
    referee = table.home.join("referee", table.home.guild.create_role("Referee"))
    await gm("campaign set", setting="gm_roles", value="Referee, Staff")
    assert "no longer be a GM" in await referee("campaign set", setting="gm_roles", value="none")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("campaign set", {"setting": "cycle_days", "value": "30"}),
        ("campaign set", {"setting": "approvals", "value": "income"}),
        ("campaign set", {"setting": "gm_roles", "value": "none"}),
        ("campaign set", {"setting": "price_list", "value": "5e"}),
        ("gm party save", {"name": "Scouts", "members": "Mara"}),
        ("shop open", {"name": "Forge"}),
    ],
)
async def test_what_changes_nothing_makes_no_entry(mara, gm, table, command, options):
    await gm("gm party save", name="Scouts", members="Mara")
    await gm("shop open", name="Forge", system="coins")
    before = table.dump()
    card = await gm(command, **options)
    assert card.title == "Nothing needed changing"
    assert card.private
    assert table.dump() == before


async def test_setting_up_again_unchanged_still_leads_to_the_play_button_and_ready_made_rules(gm):
    for _ in range(2):
        panel = await Tapper(gm).open("campaign setup")
        await (await panel.tap("Start")).submit(systems="Coins")
    assert "Nothing needed changing" in panel
    assert "Post the Play button" in panel.screen.buttons
    await panel.choose("Add ready-made rules", "For 5e")
    assert "Add the 5e house rules?" in panel
