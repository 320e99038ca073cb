"""Finding the members that a roster's `player` column names, with no privileged intent."""

import asyncio
import re
from collections.abc import Collection
from contextlib import suppress

import discord

from cogs.plumbing import Context
from data.tables.people import User
from rules.core.stored import HIGHEST_ID
from rules.core.words import match_key

MOST_SEARCHES = 100
_PATIENCE = 1.5
_AT_ONCE = 100
_ID = re.compile(r"(?:.*<@!?)?([1-9][0-9]{8,18})>?")


async def find_players(ctx: Context, cells: Collection[str]) -> dict[str, User]:
    """Look among those the campaign knows, then ask Discord about the rest."""
    guild = ctx.interaction.guild
    known = [*ctx.campaign.people.known(), ctx.caller().user]
    assert guild is not None
    ids = {cell: number for cell in cells if (number := _id_in(cell))}
    names = {cell: match_key(cell.removeprefix("@")) for cell in cells if cell not in ids}
    by_id = {user.id: user for user in known}
    by_name = {match_key(user.name): user for user in known if user.name}
    members, namesakes = await asyncio.gather(
        _members(guild, set(ids.values()) - by_id.keys()),
        _namesakes(guild, set(names.values()) - by_name.keys()),
    )
    by_id = by_id | members
    by_name = by_name | namesakes
    found = {cell: by_id[number] for cell, number in ids.items() if number in by_id}
    return found | {cell: by_name[name] for cell, name in names.items() if name in by_name}


def _id_in(cell: str) -> int | None:
    found = _ID.fullmatch(cell[-100:])
    if found and int(found[1]) <= HIGHEST_ID:
        return int(found[1])
    return None


async def _members(guild: discord.Guild, ids: set[int]) -> dict[int, User]:
    """Take an id at its word, unless Discord answers that it is no member's."""
    users = {number: User(number) for number in ids}
    with suppress(TimeoutError):
        for batch in discord.utils.as_chunks(sorted(ids)[: 10 * _AT_ONCE], _AT_ONCE):
            async with asyncio.timeout(_PATIENCE):
                members = await guild.query_members(user_ids=batch, limit=_AT_ONCE, cache=False)
            users = {number: user for number, user in users.items() if number not in batch}
            users |= {member.id: User(member.id, member.name) for member in members}
    return users


async def _namesakes(guild: discord.Guild, names: set[str]) -> dict[str, User]:
    sought = sorted(filter(None, names))[:MOST_SEARCHES]
    found = await asyncio.gather(*(_search(guild, name) for name in sought))
    return {name: user for name, user in zip(sought, found, strict=True) if user}


async def _search(guild: discord.Guild, name: str) -> User | None:
    try:
        async with asyncio.timeout(_PATIENCE):
            members = await guild.query_members(name[:32], limit=_AT_ONCE, cache=False)
    except TimeoutError:
        return None
    fits = [each for each in members if match_key(each.name) == name]
    fits = fits or [each for each in members if match_key(each.display_name) == name]
    if len(fits) != 1:
        return None
    return User(fits[0].id, fits[0].name)
