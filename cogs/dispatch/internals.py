"""All that the bot needs of discord.py, and for which that has no public interface.

`tests/cogs/test_internals.py` fails if a release changes any of it.
"""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands
from discord.http import Route

Method = Callable[..., Awaitable[None]]
Command = app_commands.Command[Any, ..., None]
Payload = dict[str, Any]

HIDDEN = "___hidden___"
"""The name that Discord gives to every channel that the bot may not view."""
_REQUIRED_OF_A_CHANNEL = {"name": HIDDEN, "position": 0, "bitrate": 0, "user_limit": 0}


def role_ids(member: discord.Member) -> Sequence[int]:
    """`Member.roles` needs the roles in the cache, which is empty for a while after a start."""
    return member._roles


async def search_members(guild: discord.Guild, start: str, limit: int) -> list[discord.Member]:
    """Ask by REST whose name or nickname starts so. `Guild.query_members` uses the gateway."""
    route = Route("GET", "/guilds/{guild_id}/members/search", guild_id=guild.id)
    found = await guild._state.http.request(route, params={"query": start, "limit": limit})
    return [discord.Member(data=each, guild=guild, state=guild._state) for each in found]


def uploaded_file(submission: discord.Interaction, attachment_id: str) -> discord.Attachment:
    """discord.py makes attachments only for the modals that it stores, and ours are routed."""
    data: Any = submission.data
    uploaded = data["resolved"]["attachments"][attachment_id]
    return discord.Attachment(data=uploaded, state=submission._state)


def drop_from_cache(guild: discord.Guild) -> None:
    guild._state._remove_guild(guild)


def accept_hidden_channels(client: discord.Client) -> None:
    """A hidden channel may lack fields that discord.py requires, which would end the connection."""

    parsers = client._connection.parsers

    def mend(event: str, whole: Callable[[Payload], Payload]) -> None:
        parse = parsers[event]
        parsers[event] = lambda payload: parse(whole(payload))

    mend("GUILD_CREATE", _whole_server)
    mend("CHANNEL_CREATE", _whole_channel)
    mend("CHANNEL_UPDATE", _whole_channel)


def _whole_server(server: Payload) -> Payload:
    return server | {"channels": [_whole_channel(each) for each in server.get("channels", ())]}


def _whole_channel(channel: Payload) -> Payload:
    given = {field: value for field, value in channel.items() if value is not None}
    return _REQUIRED_OF_A_CHANNEL | given


def announce(client: discord.Client, event: str, *details: object) -> None:
    """Start each listener called `on_` and the event's name, as discord.py does for its own."""
    client.dispatch(event, *details)


def sync_payload(tree: app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    """Give the JSON that syncing this tree would send."""
    return [command.to_dict(tree) for command in tree.get_commands()]


def keep_commands_out_of_tree(cog: commands.Cog) -> None:
    """`add_cog` would put them at the top of the command tree."""
    cog.__cog_app_commands__ = []


def keep_group_out_of_tree(cog: commands.GroupCog) -> None:
    cog.__cog_app_commands_group__ = None


def declare_on(cog: commands.Cog, method: Method, declare: Callable[[Method], Command]) -> Command:
    """Make a command of a function from outside a cog's class, as if it were the cog's method."""
    method.__qualname__ = f"{type(cog).__name__}.{method.__name__}"  # How discord.py tells one.
    command = declare(method)
    command.binding = cog
    return command
