"""What keeps notices from arriving, and where. It is looked up afresh, so a mended one is gone."""

from collections.abc import Iterator, Sequence

import discord

from cogs.dispatch.scope import Scope
from cogs.panel.channels import Channel, may_attach, may_ping, missing_permissions
from cogs.panel.places import channel_name
from cogs.ui.pages import Gap
from data.mail.outbox import Trouble
from rules.calendar.schedule import table_channel
from rules.text.words import join_words
from rules.values.settings import Settings

_CHOOSE = "under GMs and channels"
_MENTION = "“Mention @everyone, @here, and All Roles”"
_UNFORESEEN = (
    "Give the bot View Channel and Send Messages there, and Connect in a voice channel. "
    "This goes when the channel's permissions change, or a post gets through."
)
_ABSENT = Gap(
    "The bot is not a member of this server",
    "Its commands work, but it cannot post by itself. Add it again with its host's invite link.",
)
_NO_GM_CHANNEL = Gap(
    "Requests have no GM channel",
    f"GMs are pinged wherever one is made. Pick a GM channel {_CHOOSE}.",
)
_NO_GM_ROLE = Gap(
    "No GM role is pinged for requests",
    f"Only the last GM to act can be. Pick the GM roles {_CHOOSE}.",
)
_NO_TABLE = Gap(
    "Players are not told what you do here",
    f"This is the GM channel. Pick the table's channel {_CHOOSE}.",
)
_LOST_TABLE = Gap(
    "The table's channel is gone or shut",
    f"Cycles still end, but no digest arrives. Pick another {_CHOOSE}.",
)
_SHUT_THREAD: dict[Trouble, Gap] = {
    "archived": Gap(
        "A request waits in a thread that is locked",
        "Unlock the thread, or its player will find your answer only in /play.",
    ),
    "refused": Gap(
        "A request waits in a thread that is closed to the bot",
        "Add the bot to the thread, or its player will find your answer only in /play.",
    ),
}


async def find_gaps(scope: Scope) -> list[Gap]:
    """Look at the campaign's three channels, this one, and any that refused a letter."""
    guild = scope.interaction.client.get_guild(scope.server.id)
    if guild is None:
        return [_ABSENT]
    settings = scope.books.get(Settings)
    troubles = await scope.campaign.database.outbox.troubles(scope.campaign.id)
    unseen = {each: why for each, why in troubles.items() if not guild.get_channel_or_thread(each)}
    gaps = list(_lost_channels(guild, settings))
    table = table_channel(scope.books)
    # It may be a thread, which leaves the cache whenever it is archived.
    if table in unseen:
        gaps.append(_LOST_TABLE)
    is_untold = not settings.table_channel and table in (None, settings.gm_channel)
    if is_untold and settings.gm_channel in scope.channels:
        gaps.append(_NO_TABLE)
    here = scope.interaction.channel_id
    in_use = [settings.gm_channel, settings.log_channel, table, here, *troubles]
    for number in dict.fromkeys(filter(None, in_use)):
        if channel := guild.get_channel_or_thread(number):
            gaps += _lacking_permissions(channel, troubles.get(number))
    if unseen:
        gaps += await _shut_threads(scope, unseen)
    if settings.gm_channel is None:
        gaps.append(_NO_GM_CHANNEL)
    if channel := guild.get_channel_or_thread(settings.gm_channel or here or 0):
        gaps += _unpinged_roles(channel, settings.gm_roles)
    return gaps


def _lost_channels(guild: discord.Guild, settings: Settings) -> Iterator[Gap]:
    for name, channel in (("GM", settings.gm_channel), ("log", settings.log_channel)):
        if channel and not guild.get_channel_or_thread(channel):
            yield Gap(f"The {name} channel is gone", f"Pick another, or none, {_CHOOSE}.")


def _lacking_permissions(channel: Channel, trouble: Trouble | None) -> Iterator[Gap]:
    name = channel_name(channel)
    remedy = "Give the bot {} there, under Edit Channel, Permissions."
    if lacking := missing_permissions(channel):
        yield Gap(f"The bot cannot post in {name}", remedy.format(join_words(lacking)))
    elif trouble == "refused":
        yield Gap(f"Discord refused the bot's last post in {name}", _UNFORESEEN)
    elif not may_attach(channel):
        yield Gap(f"Long notices are cut short in {name}", remedy.format("Attach Files"))


async def _shut_threads(scope: Scope, troubles: dict[int, Trouble]) -> list[Gap]:
    """A thread that the bot cannot see matters only while an answer is due there."""
    waiting = await scope.campaign.offers.requests()
    found = {troubles[each.channel] for each in waiting if each.channel in troubles}
    return [gap for trouble, gap in _SHUT_THREAD.items() if trouble in found]


def _unpinged_roles(channel: Channel, gm_roles: Sequence[int]) -> Iterator[Gap]:
    roles = list(filter(None, map(channel.guild.get_role, gm_roles)))
    if not roles:
        yield _NO_GM_ROLE
    if missing_permissions(channel):
        return  # Until it can post, Discord denies it mentions too, whatever they are set to.
    if silent := [f"@{role.name}" for role in roles if not may_ping(channel, role)]:
        yield Gap(
            f"The bot cannot ping {join_words(silent)}",
            f"In {channel_name(channel)}, give the bot {_MENTION}. "
            "Or allow anyone to mention the role, under Server Settings, Roles.",
        )
