"""Asking Discord about members and their roles, with no privileged intent."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from cogs.dispatch.internals import role_ids
from cogs.dispatch.scope import Scope
from rules.characters.players import in_play
from rules.engine import Refusal

MOST_PLAYERS = 1000

_ROLE = re.compile(r"<@&([0-9]{1,19})>")
_MOST_BY_REST = 20
"""REST takes a request for each player. The gateway takes a hundred players at once, but only
120 sends a minute for all of a shard's servers, so it is kept for crowds."""
_UNKNOWN_MEMBER_OR_USER = (10007, 10013)
_UNKNOWN_SERVER_OR_NO_ACCESS = (10004, 50001)
_PATIENCE = 20
_AT_ONCE = 100
_ADVICE = "Name the characters, or a party."
_AFTER_A_FAILURE = "Nothing was changed. Try again in a minute, or name the characters."


async def with_roles_as_players(scope: Scope, text: str) -> str:
    """Put the mentions of a role's players in place of the role's."""
    if not _ROLE.search(text):
        return text
    members = await _members_in_play(scope)

    def mentions(role: re.Match[str]) -> str:
        holders = [each for each in members if int(role[1]) in role_ids(each)]
        if not holders:
            raise Refusal(f"No one with that role has a character in play here. {_ADVICE}")
        return "".join(each.mention for each in holders)

    return _ROLE.sub(mentions, text)


async def _members_in_play(scope: Scope) -> list[discord.Member]:
    """Discord will not list a role's members, but tells the roles of users asked for by id."""
    guild = scope.interaction.guild
    assert guild is not None
    people = scope.campaign.people
    ids = [user.id for user in people.known() if in_play(scope.books, people.number(user.id))]
    if len(ids) > MOST_PLAYERS:
        raise Refusal(f"A role works only with up to {MOST_PLAYERS:,} players. {_ADVICE}")
    look_up = _by_rest if len(ids) <= _MOST_BY_REST else _by_gateway
    with explaining_failure("Who has that role", _AFTER_A_FAILURE):
        async with asyncio.timeout(_PATIENCE):
            members = await look_up(guild, ids)
    return sorted(members, key=lambda member: member.name)


async def _by_rest(guild: discord.Guild, ids: list[int]) -> list[discord.Member]:
    return [member for user in ids if (member := await member_with_id(guild, user))]


async def _by_gateway(guild: discord.Guild, ids: list[int]) -> list[discord.Member]:
    members = []
    for batch in discord.utils.as_chunks(ids, _AT_ONCE):
        members += await guild.query_members(user_ids=batch, limit=_AT_ONCE, cache=False)
    return members


async def member_with_id(guild: discord.Guild, user: int) -> discord.Member | None:
    """None means that they are not there. A failure to find out is never an absence."""
    try:
        return await guild.fetch_member(user)
    except discord.NotFound as error:
        if error.code not in _UNKNOWN_MEMBER_OR_USER:
            raise
        return None


@contextmanager
def explaining_failure(what: str, advice: str) -> Iterator[None]:
    try:
        yield
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        raise Refusal(f"{what} could not be looked up: {_cause(error)}. {advice}") from error


def _cause(error: Exception) -> str:
    if not isinstance(error, discord.HTTPException):
        return "Discord is busy, or did not answer"
    if error.status == 429:
        return "Discord asked the bot to slow down"
    if error.code in _UNKNOWN_SERVER_OR_NO_ACCESS:
        return "this server has the bot's commands, but not the bot as a member"
    return f"Discord answered with error {error.status}"
