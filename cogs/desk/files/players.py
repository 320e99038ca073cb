"""Finding the members that a roster's `player` column names, with no privileged intent.

It asks by REST. The gateway takes 120 sends a minute for all of a shard's servers together.
"""

import asyncio
import re
from collections.abc import Collection

import discord

from cogs.dispatch import Context
from cogs.dispatch.internals import search_members
from cogs.options.members import explaining_failure, member_with_id
from data.tables.people import User
from rules.engine import Refusal
from rules.records.stored import HIGHEST_ID
from rules.text.names import match_key

MOST_SEARCHES = 100

_PATIENCE = 20
"""Seconds for one answer, in which discord.py waits out a rate limit, or tries again."""
_MOST_MATCHES = 1000
_LONGEST_NAME = 32
_AFTER_A_FAILURE = "Nothing was imported. Upload the file again in a minute."
_ID = re.compile(r"(?:.*<@!?)?([1-9][0-9]{8,18})>?")


async def find_players(ctx: Context, cells: Collection[str]) -> dict[str, User]:
    """Look among those the campaign knows, then ask Discord. Only non-members are left out."""
    known = [*ctx.campaign.people.known(), ctx.caller().user]
    ids = {cell: number for cell in cells if (number := _id_in(cell))}
    names = {cell: match_key(cell.removeprefix("@")) for cell in cells if cell not in ids}
    by_id = {user.id: user for user in known}
    by_name = {match_key(user.name): user for user in known if user.name}
    guild = ctx.interaction.guild
    assert guild is not None
    with explaining_failure("The players", _AFTER_A_FAILURE):
        by_name |= await _members_called(guild, set(names.values()) - by_name.keys() - {""})
        by_id |= await _members_with_ids(guild, set(ids.values()) - by_id.keys())
    found = {cell: by_id[number] for cell, number in ids.items() if number in by_id}
    return found | {cell: by_name[name] for cell, name in names.items() if name in by_name}


def _id_in(cell: str) -> int | None:
    found = _ID.fullmatch(cell[-100:])
    if found and int(found[1]) <= HIGHEST_ID:
        return int(found[1])
    return None


async def _members_with_ids(guild: discord.Guild, ids: set[int]) -> dict[int, User]:
    """Past the most that are looked up, an id is taken at its word."""
    users = {number: User(number) for number in ids}
    for number in sorted(ids)[:MOST_SEARCHES]:
        if member := await asyncio.wait_for(member_with_id(guild, number), _PATIENCE):
            users[number] = User(member.id, member.name)
        else:
            del users[number]
    return users


async def _members_called(guild: discord.Guild, names: set[str]) -> dict[str, User]:
    if len(names) > MOST_SEARCHES:
        raise Refusal(
            f"One file can name {MOST_SEARCHES} players who are new here, and this names "
            f"{len(names):,}. Split it, or give their mentions."
        )
    users = {}
    for name in sorted(names):
        async with asyncio.timeout(_PATIENCE):
            members = await search_members(guild, name[:_LONGEST_NAME], _MOST_MATCHES)
        fits = [each for each in members if match_key(each.name) == name]
        fits = fits or [each for each in members if match_key(each.display_name) == name]
        if len(fits) == 1:
            users[name] = User(fits[0].id, fits[0].name)
    return users
