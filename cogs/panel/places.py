"""A server's roles and channels, which the books know only by id."""

from contextlib import suppress
from typing import Any

import discord

from cogs.dispatch.context import Context
from cogs.dispatch.internals import HIDDEN
from cogs.render.cards import Card
from rules.calendar.schedule import table_channel
from rules.engine import Refusal, Report
from rules.values.settings import Settings

Named = discord.abc.GuildChannel | discord.Thread | discord.app_commands.AppCommandChannel

_GREETINGS = {
    "table_channel": "Ledgerdemain will post each cycle's digest here, and news from the GMs.",
    "gm_channel": "Ledgerdemain will post each request here, for a GM to answer.",
    "log_channel": "Ledgerdemain will copy each new entry here.",
}


def is_hidden(channel: Named) -> bool:
    return channel.name == HIDDEN


def channel_name(channel: Named) -> str:
    if is_hidden(channel):
        return f"a channel that the bot cannot see (id {channel.id})"
    return f"#{channel.name}"


def place_name(guild: discord.Guild | None, number: int) -> str:
    if guild and (role := guild.get_role(number)):
        return f"@{role.name}"
    if guild and (channel := guild.get_channel_or_thread(number)):
        return channel_name(channel)
    return f"id {number}"


async def try_channel(interaction: discord.Interaction, setting: str, channel: int) -> None:
    """Post in a channel now, so that a missing permission is found while a GM is looking."""
    await post_in(interaction, channel, content=_GREETINGS[setting])


async def post_in(interaction: discord.Interaction, channel: int, **message: Any) -> None:
    """Post at once, or refuse and say what the bot lacks."""
    cached = interaction.guild.get_channel_or_thread(channel) if interaction.guild else None
    if cached is None or is_hidden(cached):
        raise Refusal("The bot cannot see that channel. Give it View Channel there.")
    try:
        await interaction.client.get_partial_messageable(channel).send(**message)
    except (discord.Forbidden, discord.NotFound):
        needs = "View Channel, Send Messages and Attach Files"
        name = place_name(interaction.guild, channel)
        raise Refusal(f"The bot cannot post there. Give it {needs} in {name}.") from None


def table_left_out(ctx: Context) -> int | None:
    """Give the table's channel, if this is the GM channel, where no player would see a card."""
    table = table_channel(ctx.books)
    is_among_gms = ctx.books.get(Settings).gm_channel in ctx.channels
    return table if is_among_gms and table not in ctx.channels else None


async def copy_to_table(ctx: Context, report: Report) -> None:
    """Tell the players of a change to the whole campaign, which makes no entry to be copied."""
    if table := table_left_out(ctx):
        view = Card(report).render(ctx.campaign.id, {}).view
        with suppress(Refusal):  # The change is made, and the desk warns of a shut channel.
            await post_in(ctx.interaction, table, view=view)
