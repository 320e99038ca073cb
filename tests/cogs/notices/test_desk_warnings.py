"""The desk says what keeps notices from arriving, until that is mended."""

import discord

from tests.support.panels import at_desk


async def test_the_desk_asks_for_a_gm_channel_and_then_for_a_role(gm, table):
    table.home.guild.create_text_channel("staff")
    assert "Pick a GM channel" in await at_desk(gm, "Mend")
    await gm("campaign set", setting="gm_channel", value="staff")
    assert "No GM role is pinged" in await at_desk(gm)
    await gm("campaign set", setting="gm_roles", value="Staff")
    assert "⚠" not in await at_desk(gm)


async def test_the_desk_says_what_is_lacking_until_it_is_mended(staff, mara, gm, table):
    channel = table.env.bot.get_channel(staff.id)
    everyone = channel.guild.default_role
    await channel.set_permissions(everyone, send_messages=False, mention_everyone=False)
    await table.env.settle()
    await mara("character level")
    assert table.sql("SELECT trouble FROM closed_channels") == [("forbidden",)]
    panel = await at_desk(gm, "Mend")
    assert "cannot post in #staff\nGive the bot Send Messages there" in panel
    await channel.set_permissions(everyone, attach_files=False, mention_everyone=False)
    await table.env.settle()
    await panel.tap("Check again")
    assert "cannot post" not in panel
    assert "Attach Files" in panel
    assert "cannot ping @Staff" in panel
    await channel.set_permissions(everyone, overwrite=discord.PermissionOverwrite())
    await table.env.settle()
    assert "Nothing to mend" in await panel.tap("Check again")


async def test_the_desk_gives_both_ways_to_ping_a_role_even_with_no_gm_channel(gm, table):
    await gm("campaign set", setting="gm_roles", value="Staff")
    channel = table.env.bot.get_channel(gm.channel.id)
    await channel.set_permissions(channel.guild.default_role, mention_everyone=False)
    await table.env.settle()
    panel = await at_desk(gm, "Mend")
    assert "cannot ping @Staff\nIn #table, give the bot “Mention" in panel
    assert "Or allow anyone to mention the role" in panel


async def test_a_deleted_channel_matters_until_another_is_chosen(staff, mara, gm, table):
    await table.env.bot.get_channel(staff.id).delete()
    await table.env.settle()
    await mara("character level")
    assert "The GM channel is gone" in await at_desk(gm)
    await gm("campaign set", setting="gm_channel", value="table")
    await gm("campaign set", setting="table_channel", value="table")
    assert "⚠" not in await at_desk(gm)


async def test_the_desk_looks_at_the_schedules_channel(staff, gm, table):
    closed = {table.home.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    news = table.home.guild.create_text_channel("news", overwrites=closed)
    await gm.at(news)("campaign set", setting="schedule", value="every Sunday 20:00")
    assert "cannot post in #news" in await at_desk(gm)
    await gm("campaign set", setting="schedule", value="none")
    assert "⚠" not in await at_desk(gm)
