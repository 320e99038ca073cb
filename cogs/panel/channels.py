"""What the bot needs in a channel to post there by itself. Replies need none of it."""

import discord

from cogs.panel.places import is_hidden

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    mention_everyone=True,
)
"""What the invite asks for. The last pings GM roles that are not mentionable, and nothing else."""

Channel = discord.abc.GuildChannel | discord.Thread

_TO_POST = discord.Permissions(view_channel=True, send_messages=True)
_TO_POST_IN_A_THREAD = discord.Permissions(view_channel=True, send_messages_in_threads=True)
_NAMES_IN_SETTINGS = {
    "read_messages": "View Channel",
    "manage_guild": "Manage Server",
    "send_messages_in_threads": "Send Messages in Threads",
}


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def permission_names(permissions: discord.Permissions) -> list[str]:
    granted = [flag for flag, is_set in permissions if is_set]
    return [_NAMES_IN_SETTINGS.get(flag, flag.replace("_", " ").title()) for flag in granted]


def missing_permissions(channel: Channel) -> list[str]:
    """Name what the bot lacks to post a message there, as Discord's settings do."""
    needs = _TO_POST_IN_A_THREAD if isinstance(channel, discord.Thread) else _TO_POST
    return permission_names(needs & ~_permissions_in(channel))


def may_attach(channel: Channel) -> bool:
    return _permissions_in(channel).attach_files


def may_ping(channel: Channel, role: discord.Role) -> bool:
    return role.mentionable or _permissions_in(channel).mention_everyone


def _permissions_in(channel: Channel) -> discord.Permissions:
    """Where the cache cannot tell, assume the best, and let Discord say otherwise."""
    if is_hidden(channel):
        return discord.Permissions.none()
    bot = channel.guild.me
    if bot is None or (isinstance(channel, discord.Thread) and channel.parent is None):
        return PERMISSIONS
    return channel.permissions_for(bot)
