"""Showing and changing settings. Roles and channels are names here, and ids in the books."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated

import discord

from cogs.campaign.group import campaign, require_steward
from cogs.plumbing import Visit, suggest
from cogs.plumbing.visit import Place
from rules.campaign.settings import SETTINGS, ChangeSetting, setting_called, value_of
from rules.core import Refusal, Report, Section
from rules.core.fields import NONE, is_none
from rules.core.settings import Settings
from rules.core.words import join_words, match_key, read_list, unknown_name

_MENTION = re.compile(r"<(?:@&|#)(\d{1,19})>")

Named = discord.Role | discord.TextChannel


def _settings(_: Place) -> Iterable[tuple[str, str]]:
    return [(f"{name}: {setting.field.about}", name) for name, setting in SETTINGS.items()]


def _values(place: Place) -> Iterable[str]:
    field = setting_called(place.interaction.namespace.setting or "").field
    return [*field.examples, *(each.name for each in _candidates(place, field.name))]


@campaign.slash()
async def show(visit: Visit) -> None:
    """Show this campaign's settings, and who is a GM."""
    settings = visit.books.get(Settings)
    values = {name: value_of(visit.books, setting) for name, setting in SETTINGS.items()}
    values["gm_roles"] = _names(visit, settings.gm_roles)
    values["log_channel"] = _names(visit, list(filter(None, [settings.log_channel])))
    gms = f"the role {values['gm_roles']}" if settings.gm_roles else "Manage Server"
    sections = [Section("Settings", [f"{name}: {value}" for name, value in values.items()])]
    sections.append(Section("Campaigns on this server", _campaigns(visit)))
    await visit.show(Report(visit.campaign.name, [f"A GM is anyone with {gms}."], sections))


@campaign.slash("set", setting="What to change", value="Its new value")
async def change(
    visit: Visit,
    setting: Annotated[str, suggest(_settings)],
    value: Annotated[str, suggest(_values)],
) -> None:
    """Change a setting."""
    require_steward(visit)
    name, shown = setting_called(setting).field.name, ""
    if name in ("gm_roles", "log_channel"):
        ids = [] if is_none(value) else _read_ids(visit, name, value)
        if name == "log_channel" and ids:
            await _try_posting(visit, ids)
        value, shown = ",".join(map(str, ids)) or NONE, f"Now {_names(visit, ids)}"
    await visit.play_as(visit.call()._replace(gm=True), ChangeSetting(name, value, shown))


def _candidates(place: Place, setting: str) -> Sequence[Named]:
    guild, member = place.interaction.guild, place.interaction.user
    if guild is None or not isinstance(member, discord.Member):
        return []
    if setting == "log_channel":
        seen = (each for each in guild.text_channels if each.permissions_for(member).view_channel)
        return guild.text_channels if place.manages_server else list(seen)
    return [role for role in guild.roles if not role.is_default()] if setting == "gm_roles" else []


def _read_ids(visit: Visit, setting: str, text: str) -> list[int]:
    candidates, ids = _candidates(visit, setting), []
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


async def _try_posting(visit: Visit, channels: list[int]) -> None:
    if len(channels) > 1:
        raise Refusal("A campaign has one log channel. Name just one.")
    greeting = discord.Embed(description="Ledgerdemain will copy each new entry here.")
    try:
        await visit.interaction.client.get_partial_messageable(channels[0]).send(embed=greeting)
    except (discord.Forbidden, discord.NotFound):
        needs = "View Channel, Send Messages, Embed Links and Attach Files"
        raise Refusal(f"The bot cannot post there. Give it {needs} in that channel.") from None


def _campaigns(visit: Visit) -> list[str]:
    lines = []
    for position, each in enumerate(visit.server.campaigns.values()):
        bound = [place for place, to in visit.server.bindings.items() if to == each.id]
        where = [_names(visit, bound)] if bound else []
        if position == 0:
            where.append("wherever no other is bound")
        lines.append(f"{each.name}: {', and '.join(where) or 'not bound yet'}")
    return lines if len(lines) > 1 else []


def _names(visit: Visit, ids: Sequence[int]) -> str:
    return join_words(_name(visit.interaction.guild, each) for each in ids)


def _name(guild: discord.Guild | None, number: int) -> str:
    if guild and (role := guild.get_role(number)):
        return f"@{role.name}"
    channel = guild.get_channel_or_thread(number) if guild else None
    return f"#{channel.name}" if channel else f"id {number}"
