"""The channels in a file of shops' stock, which only the server can put names to."""

from operator import attrgetter

import discord

from rules.economy.shops.register import CHANNEL, channel_in, show_channel
from rules.engine import Section
from rules.imports.table import Table
from rules.text.names import find_named
from rules.text.words import join_words

_ADVICE = "No player can use such a shop until you change its channel, under Shops."


def with_channel_ids(guild: discord.Guild | None, table: Table) -> Table:
    """Rewrite each cell such as `#market` that names just one channel or category."""
    channels = guild.channels if guild else []

    def with_id(cell: str) -> str:
        if cell.startswith("#") and (found := find_named(cell[1:], channels, attrgetter("name"))):
            return show_channel(found.id)
        return cell

    return table.rewriting(CHANNEL, with_id)


def foreign_channels(guild: discord.Guild | None, table: Table) -> Section:
    """Warn of the shops that a file keeps to a channel which this server lacks."""
    shops = []
    for row in table.rows:
        channel = channel_in(row.cells.get(CHANNEL, ""))
        if channel and "shop" in row.cells and not (guild and guild.get_channel_or_thread(channel)):
            shops.append(row.cells["shop"])
    lines = [join_words(dict.fromkeys(shops)), _ADVICE] if shops else []
    return Section("Kept to a channel that is not on this server", lines)
