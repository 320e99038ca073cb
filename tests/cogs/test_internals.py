"""Each use of discord.py's internals, on the real library, so that a change there fails here."""

import asyncio

import discord
from discord import app_commands
from discord.ext import commands

from cogs.dispatch import Bot, internals
from tests.support.panels import at_desk


def guild_of(table):
    return table.env.bot.get_guild(table.home.guild.id)


async def test_a_members_role_ids_need_no_role_in_the_cache(table):
    role = table.home.guild.create_role("Tuesday")
    cy = table.home.join("cy", role)
    member = await guild_of(table).fetch_member(cy.member.id)
    member.guild = discord.Object(member.guild.id)
    assert list(internals.role_ids(member)) == [role.id]


async def test_members_are_searched_by_the_start_of_a_name_up_to_a_limit(table):
    table.home.join("anatole")
    found = await internals.search_members(guild_of(table), "an", 10)
    assert {member.name for member in found} == {"ana", "anatole"}
    assert len(await internals.search_members(guild_of(table), "an", 1)) == 1


async def test_a_file_from_a_form_can_be_read(gm, table):
    panel = await at_desk(gm, "Files", "Upload")
    submissions = []

    async def on_interaction(interaction):
        submissions.append(interaction)

    table.env.bot.add_listener(on_interaction)
    await gm.member.submit_modal(panel.form, {"file": ("roster.csv", b"name\nTess\n")})
    table.env.bot.remove_listener(on_interaction)
    (submission,) = submissions
    (attachment_id,) = submission.data["resolved"]["attachments"]
    file = internals.uploaded_file(submission, attachment_id)
    assert (file.filename, file.size, await file.read()) == ("roster.csv", 10, b"name\nTess\n")


async def test_a_dropped_server_leaves_the_cache(table):
    internals.drop_from_cache(guild_of(table))
    assert guild_of(table) is None


async def test_a_hidden_voice_channel_is_cached_without_its_usual_fields(table):
    guild = guild_of(table)
    bare = {"id": "7", "guild_id": str(guild.id), "type": 2, "name": internals.HIDDEN}
    table.env.bot._connection.parsers["CHANNEL_CREATE"](bare)  # noqa: SLF001
    assert guild.get_channel(7) in guild.voice_channels


async def test_an_announcement_reaches_its_listener():
    heard = asyncio.Queue()
    async with Bot() as bot:
        bot.add_listener(heard.put, "on_harvest")
        internals.announce(bot, "harvest", 7)
        assert await asyncio.wait_for(heard.get(), 5) == 7


async def test_the_sync_payload_holds_each_command_with_its_options():
    async with Bot() as bot:

        @bot.tree.command(description="Roll a die")
        async def roll(interaction: discord.Interaction, sides: int): ...

        (payload,) = internals.sync_payload(bot.tree)
    assert (payload["name"], payload["description"]) == ("roll", "Roll a die")
    assert [option["name"] for option in payload["options"]] == ["sides"]


class Loose(commands.Cog):
    @app_commands.command()
    async def roll(self, interaction: discord.Interaction): ...


class Grouped(commands.GroupCog):
    @app_commands.command()
    async def roll(self, interaction: discord.Interaction): ...


async def test_a_cogs_commands_or_its_group_can_be_kept_out_of_the_tree():
    loose, grouped = Loose(), Grouped()
    internals.keep_commands_out_of_tree(loose)
    internals.keep_commands_out_of_tree(grouped)
    internals.keep_group_out_of_tree(grouped)
    async with Bot() as bot:
        await bot.add_cog(loose)
        await bot.add_cog(grouped)
        assert bot.tree.get_commands() == []


async def test_a_command_declared_on_a_cog_runs_as_its_method(gm):
    assert "Widget" in await gm("gm catalogue item", name="Widget", pdc="5")
