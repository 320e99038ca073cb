"""What the bot needs in a channel to post there by itself. Replies need none of it."""

import discord

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    mention_everyone=True,
)
"""What the invite asks for. The last pings GM roles that are not mentionable, and nothing else."""

Channel = discord.abc.GuildChannel | discord.Thread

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
    has = _permissions_in(channel)
    needs = {"View Channel": has.view_channel}
    if isinstance(channel, discord.Thread):
        needs["Send Messages in Threads"] = has.send_messages_in_threads
    else:
        needs["Send Messages"] = has.send_messages
    return [name for name, granted in needs.items() if not granted]


def may_attach(channel: Channel) -> bool:
    return _permissions_in(channel).attach_files


def may_ping(channel: Channel, role: discord.Role) -> bool:
    return role.mentionable or _permissions_in(channel).mention_everyone


def _permissions_in(channel: Channel) -> discord.Permissions:
    """Where the cache cannot tell, assume the best, and let Discord say otherwise."""
    bot = channel.guild.me
    if bot is None or (isinstance(channel, discord.Thread) and channel.parent is None):
        return PERMISSIONS
    return channel.permissions_for(bot)
