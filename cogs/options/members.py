"""Asking Discord about a server's members by REST, where a failure is never an absence."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from rules.engine import Refusal

_UNKNOWN_MEMBER_OR_USER = (10007, 10013)
_UNKNOWN_SERVER_OR_NO_ACCESS = (10004, 50001)


async def member_with_id(guild: discord.Guild, user: int) -> discord.Member | None:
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
