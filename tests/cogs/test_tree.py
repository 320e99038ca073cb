"""Every command, walked."""

import pytest
from discord import app_commands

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


async def test_help_starts_a_newcomer_off(ana):
    card = await ana("help")
    assert card.private
    assert "/character create" in card
    assert "The topics are" in await ana.refused("help", topic="fishing")


async def test_help_lists_every_command_on_one_card(ana, table):
    for group in table.env.bot.tree.get_commands():
        if isinstance(group, app_commands.Group):
            card = await ana("help", topic=group.name)
            assert all(f"/{each.qualified_name}" in card for each in group.walk_commands())
            assert not card.message.attachments


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.name)
async def test_help_gives_each_systems_rulings(ana, system):
    assert system.rulings[0] in await ana("help", topic=system.name)
