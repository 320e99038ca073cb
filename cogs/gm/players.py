"""Finding the members that a roster's `player` column names, with no privileged intent."""

import asyncio
import re
from collections.abc import Collection
from contextlib import suppress

import discord

from cogs.plumbing import Visit
from data.people import User
from rules.core.words import plain

MOST_SEARCHES = 100
_PATIENCE = 1.5
_IDS_A_QUERY = 100
_ID = re.compile(r"(?:.*<@!?)?([1-9][0-9]{8,18})>?")


async def find_players(visit: Visit, cells: Collection[str]) -> dict[str, User]:
    """Look among those the campaign knows, then ask Discord about the rest."""
    known = [
        *visit.campaign.people.known(),
        User(visit.interaction.user.id, visit.interaction.user.name),
    ]
    ids = {
        cell: int(found[1])
        for cell in cells
        if (found := _ID.fullmatch(cell)) and int(found[1]) < 2**63
    }
    by_id = {user.id: user for user in known}
    by_id |= await _members(visit.interaction.guild, set(ids.values()) - by_id.keys())
    by_name = {plain(user.name): user for user in known if user.name}
    names = {cell: plain(cell.removeprefix("@")) for cell in cells if cell not in ids}
    sought = sorted(set(names.values()) - by_name.keys())[:MOST_SEARCHES]
    found_by_name = await asyncio.gather(
        *(_search(visit.interaction.guild, name) for name in sought)
    )
    by_name |= {name: user for name, user in zip(sought, found_by_name, strict=True) if user}
    return {
        cell: user
        for cell in cells
        if (user := by_id.get(ids[cell]) if cell in ids else by_name.get(names[cell]))
    }


async def _members(guild: discord.Guild | None, ids: set[int]) -> dict[int, User]:
    """An id is taken at its word unless Discord answers that it is no member's."""
    users = {number: User(number) for number in ids}
    with suppress(TimeoutError):
        for batch in (
            discord.utils.as_chunks(sorted(ids)[: 10 * _IDS_A_QUERY], _IDS_A_QUERY) if guild else ()
        ):
            assert guild is not None
            async with asyncio.timeout(_PATIENCE):
                members = await guild.query_members(user_ids=batch, limit=_IDS_A_QUERY, cache=False)
            users = {n: user for n, user in users.items() if n not in batch}
            users |= {member.id: User(member.id, member.name) for member in members}
    return users


async def _search(guild: discord.Guild | None, name: str) -> User | None:
    members: list[discord.Member] = []
    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE):
            members = (
                await guild.query_members(name[:32], limit=100, cache=False)
                if guild and name
                else []
            )
    fits = [m for m in members if plain(m.name) == name] or [
        m for m in members if plain(m.display_name) == name
    ]
    return User(fits[0].id, fits[0].name) if len(fits) == 1 else None
