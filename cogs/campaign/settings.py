"""Reading and showing settings. Roles and channels are names here, and ids in the books."""

import re
from collections.abc import Iterable, Sequence

import discord

from cogs.plumbing import Context
from cogs.plumbing.context import Scope
from rules.campaign.settings import setting_called
from rules.core import Refusal, Report, Section
from rules.core.fields import NONE
from rules.core.settings import Settings
from rules.core.words import join_words, match_key, read_list, unknown_name
from rules.systems import REGISTRY

_MENTION = re.compile(r"<(?:@&|#)(\d{1,19})>")

RoleOrChannel = discord.Role | discord.TextChannel


def setting_names(_: Scope) -> Iterable[tuple[str, str]]:
    return [(f"{name}: {setting.field.about}", name) for name, setting in REGISTRY.settings.items()]


def setting_values(scope: Scope) -> Iterable[str]:
    field = setting_called(scope.books, scope.interaction.namespace.setting or "").field
    return [*field.examples, *(each.name for each in _candidates(scope, field.name))]


def settings_report(ctx: Context) -> Report:
    settings = ctx.books.get(Settings)
    values = {name: setting.text(ctx.books) for name, setting in REGISTRY.settings.items()}
    values["gm_roles"] = names_of(ctx, settings.gm_roles)
    values["log_channel"] = names_of(ctx, list(filter(None, [settings.log_channel])))
    gms = f"the role {values['gm_roles']}" if settings.gm_roles else "Manage Server"
    sections = [Section("Settings", [f"{name}: {value}" for name, value in values.items()])]
    if len(ctx.server.campaigns) > 1:
        sections.append(Section("Campaigns on this server", _campaign_lines(ctx)))
    return Report(ctx.campaign.name, [f"A GM is anyone with {gms}."], sections)


def _candidates(scope: Scope, setting: str) -> Sequence[RoleOrChannel]:
    guild = scope.interaction.guild
    member = scope.interaction.user
    if guild is None or not isinstance(member, discord.Member):
        return []
    if setting == "gm_roles":
        return [role for role in guild.roles if not role.is_default()]
    if setting != "log_channel":
        return []
    if scope.manages_server:
        return guild.text_channels
    return [each for each in guild.text_channels if each.permissions_for(member).view_channel]


def read_ids(ctx: Context, setting: str, text: str) -> list[int]:
    candidates = _candidates(ctx, setting)
    ids = []
    for part in read_list(_MENTION.sub(r"\1,", text)):
        found = [
            each.id
            for each in candidates
            if match_key(part.lstrip("@#")) in (match_key(each.name), str(each.id))
        ]
        # A role can be newer than the cache. An id that is no role's only makes no one a GM.
        if not found and setting == "gm_roles" and re.fullmatch(r"[1-9][0-9]{8,18}", part):
            found = [int(part)]
        if len(found) != 1:
            what = "single role called" if setting == "gm_roles" else "single channel here called"
            raise unknown_name(
                what, part, [each.name for each in candidates], "Mention it, to be sure."
            )
        ids += found
    if not ids:
        raise Refusal(f"Name what {setting} should be, or write {NONE}.")
    return list(dict.fromkeys(ids))


async def try_posting(ctx: Context, channels: list[int]) -> None:
    if len(channels) > 1:
        raise Refusal("A campaign has one log channel. Name just one.")
    greeting = discord.Embed(description="Ledgerdemain will copy each new entry here.")
    try:
        await ctx.interaction.client.get_partial_messageable(channels[0]).send(embed=greeting)
    except (discord.Forbidden, discord.NotFound):
        needs = "View Channel, Send Messages, Embed Links and Attach Files"
        raise Refusal(f"The bot cannot post there. Give it {needs} in that channel.") from None


def _campaign_lines(ctx: Context) -> list[str]:
    lines = []
    for position, each in enumerate(ctx.server.campaigns.values()):
        bound = [channel for channel, owner in ctx.server.bindings.items() if owner == each.id]
        where = [names_of(ctx, bound)] if bound else []
        if position == 0:
            where.append("wherever no other is bound")
        lines.append(f"{each.name}: {', and '.join(where) or 'not bound yet'}")
    return lines


def names_of(ctx: Context, ids: Sequence[int]) -> str:
    return join_words(_name(ctx.interaction.guild, each) for each in ids)


def _name(guild: discord.Guild | None, number: int) -> str:
    if guild and (role := guild.get_role(number)):
        return f"@{role.name}"
    if guild and (channel := guild.get_channel_or_thread(number)):
        return f"#{channel.name}"
    return f"id {number}"
