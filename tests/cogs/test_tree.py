"""Every command, walked."""

import pytest
from discord import app_commands

from cogs.dispatch import Bot, Cog, GmCog, route
from cogs.dispatch.commands import commands_under
from cogs.loading import load_cogs
from rules.systems import SYSTEMS
from tests.support.limits import command_faults


async def test_every_command_is_within_discords_limits_and_for_servers_only(table):
    for command in table.env.bot.tree.get_commands():
        payload = command.to_dict(table.env.bot.tree)
        assert list(command_faults(payload)) == []
        assert (payload["contexts"], payload["integration_types"]) == ([0], [0])


async def test_every_description_is_whole(table):
    for command in table.env.bot.tree.walk_commands():
        options = command.parameters if isinstance(command, app_commands.Command) else []
        for described in (command, *options):
            assert 3 < len(described.description) < 100, command.qualified_name
            assert not described.description.endswith("…"), command.qualified_name


async def test_no_privileged_intent_and_no_pings(table):
    bot = table.env.bot
    assert [name for name, on in bot.intents if on] == ["guilds"]
    assert bot.allowed_mentions.to_dict() == {"parse": []}


async def test_the_bot_has_no_prefix_commands_and_starts_without_a_warning(table, caplog):
    assert not table.env.bot.commands
    assert [each for each in caplog.get_records("setup") if "intent" in each.getMessage()] == []


async def test_every_gm_cog_is_under_gm_and_nothing_else_is(table):
    bot = table.env.bot
    gm_cogs = {cog for cog in bot.cogs.values() if isinstance(cog, GmCog) and cog.subcommands}
    assert {each.binding for each in commands_under(bot.tree.get_command("gm"))} == gm_cogs


async def test_two_bots_share_no_commands_and_closing_one_leaves_the_other_whole(mara, gm, table):
    async with Bot() as other:
        await load_cogs(other)
        ours = set(table.env.bot.tree.walk_commands())
        theirs = set(other.tree.walk_commands())
        assert len(ours) == len(theirs)
        assert ours.isdisjoint(theirs)
    await gm("gm region show")
    assert "forgotten" in await mara.click(await mara("privacy forget"), "Forget me")


async def test_a_cog_cannot_take_anothers_route(table):
    class Rival(Cog):
        @route("go")
        async def turn(self, ctx): ...

    with pytest.raises(ValueError, match="Two routes are called go"):
        await table.env.bot.add_cog(Rival(table.env.bot))


async def test_a_cogs_buttons_go_and_come_with_it(mara, table):
    card = await mara("privacy forget")
    cog = await table.env.bot.remove_cog("PrivacyCog")
    assert "no longer works" in await mara.refused_click(card, "Forget me")
    await table.env.bot.add_cog(cog, override=True)
    assert "forgotten" in await mara.click(card, "Forget me")


async def test_help_starts_a_newcomer_off(ana):
    card = await ana("help")
    assert card.private
    assert "/play" in card
    assert "The topics are" in await ana.refused("help", topic="fishing")


async def every_part_of_help(person, topic):
    card = await person("help", topic=topic)
    texts = [card.text]
    for menu in card.controls:
        for option in menu["options"]:
            card = await person.pick(card, menu["placeholder"], option["value"])
            assert card.private
            texts.append(card.text)
    return texts


async def test_help_lists_every_command_in_parts_that_fit_a_phone(ana, table):
    for group in table.env.bot.tree.get_commands():
        if isinstance(group, app_commands.Group):
            parts = await every_part_of_help(ana, group.name)
            whole = "\n".join(parts)
            assert all(
                f"/{each.qualified_name} · {each.description}" in whole
                for each in commands_under(group)
            )
            assert max(part.count("\n/") for part in parts) <= 8


async def test_help_for_a_gm_begins_with_the_desk(gm):
    commands = (await gm("help", topic="gm")).text.splitlines()[4:]
    assert commands[0].startswith("/gm desk ")


async def test_help_puts_the_occupation_before_the_wbs_that_it_raises(ana):
    text = (await ana("help", topic="wealth")).text
    assert text.index("/wealth occupation") < text.index("/wealth setup")


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.name)
async def test_help_gives_each_systems_rulings_and_settings(ana, system):
    whole = "\n".join(await every_part_of_help(ana, system.name))
    assert all(ruling in whole for ruling in system.rulings)
    assert all(f"{each.title}: " in whole for each in system.settings)
