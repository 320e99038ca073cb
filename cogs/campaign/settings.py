"""Reading and showing settings. Roles and channels are names here, and ids in the books."""

import re
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import discord

from cogs.dispatch import Context
from cogs.dispatch.scope import Scope
from cogs.options.suggestions import Suggestion, value_meant
from cogs.panel.places import is_hidden, place_name, try_channel
from rules.calendar.passing import show_date
from rules.calendar.planning import SetSchedule
from rules.calendar.schedule import TIMEZONE, WORDS, table_channel
from rules.calendar.zones import suggested_names
from rules.campaign.approvals import APPROVAL_SETTINGS, MIXED, PRESET
from rules.campaign.settings import ChangeSetting, change_of_ids, setting_called, settings_on
from rules.engine import Refusal, Report, Section
from rules.text.lists import NONE, is_none, longest_runs
from rules.text.names import loose_key, match_key, unknown_name
from rules.text.words import join_words
from rules.values.fields import Setting
from rules.values.settings import CHANNEL_SETTINGS, Calendar, Settings

_MENTION = re.compile(r"<(?:@&|#)(\d{1,19})>")
_PIECE = re.compile(r"[^,;]+[,;]*")
_MOST_PIECES_IN_A_NAME = 10

RoleOrChannel = discord.Role | discord.TextChannel


class _Directory:
    """Roles or channels by name. Their names may hold anything, commas and `#` included."""

    def __init__(self, candidates: Sequence[RoleOrChannel]) -> None:
        self.names = [each.name for each in candidates]
        self._exact: defaultdict[str, list[int]] = defaultdict(list)
        self._loose: defaultdict[str, list[int]] = defaultdict(list)
        for each in candidates:
            self._exact[str(each.id)].append(each.id)
            self._exact[match_key(each.name)].append(each.id)
            self._loose[loose_key(each.name)].append(each.id)

    def ids_for(self, text: str) -> list[int]:
        return self._exactly(text) or self._loose.get(loose_key(text.lstrip("@#")), [])

    def split(self, text: str) -> Iterator[str]:
        """Split at commas and semicolons, where the longest run that is a name stays whole."""
        pieces = _PIECE.findall(text)
        runs = longest_runs(pieces, lambda run: self._exactly(_joined(run)), _MOST_PIECES_IN_A_NAME)
        return filter(None, map(_joined, runs))

    def _exactly(self, text: str) -> list[int]:
        key = match_key(text)
        if key not in self._exact and key.startswith(("@", "#")):
            key = key[1:]
        return self._exact.get(key, [])


def _joined(pieces: list[str]) -> str:
    return "".join(pieces).strip(",; ")


def setting_names(scope: Scope) -> Iterable[tuple[str, str]]:
    return [(f"{each.name}: {each.field.about}", each.name) for each in settings_on(scope.books)]


def setting_values(scope: Scope) -> Iterator[Suggestion]:
    setting = value_meant(scope, scope.interaction.namespace.setting or "", setting_names)
    field = setting_called(scope.books, setting).field
    examples = field.reader.examples(scope.books)
    yield from examples
    if field is TIMEZONE:
        yield from (name for name in suggested_names() if name not in examples)
    candidates = _candidates(scope, field.name)
    directory = _Directory(candidates)
    for each in candidates:
        read_as = [directory.ids_for(part) for part in directory.split(each.name)]
        if read_as == [[each.id]] and not is_none(each.name):
            yield each.name
        else:
            yield f"{each.name[:60]} (id {each.id})", str(each.id)


def settings_report(ctx: Context) -> Report:
    """List each setting by its title, which `/campaign set` takes as well as its name."""
    settings = ctx.books.get(Settings)
    gms = "Manage Server"
    if settings.gm_roles:
        gms = f"the role {_place_names(ctx, settings.gm_roles)}"
    lines = [f"A GM is anyone with {gms}."]
    if table := table_channel(ctx.books):
        lines.append(f"The table plays in {_place_names(ctx, [table])}.")
    lines.append(f"It is {show_date(ctx.books)}.")
    sections = []
    if len(ctx.server.campaigns) > 1:
        sections.append(Section("Campaigns on this server", _campaign_lines(ctx)))
    working = _setting_lines(ctx)
    if ctx.actor.gm:
        working.append("Press Change for what these mean.")
    return Report(ctx.campaign.name, lines, sections, working=working)


def _candidates(scope: Scope, setting: str) -> Sequence[RoleOrChannel]:
    guild = scope.interaction.guild
    member = scope.interaction.user
    if guild is None or not isinstance(member, discord.Member):
        return []
    if setting == "gm_roles":
        return [role for role in guild.roles if not role.is_default()]
    if setting not in CHANNEL_SETTINGS:
        return []
    channels = [each for each in guild.text_channels if not is_hidden(each)]
    if scope.manages_server:
        return channels
    return [each for each in channels if each.permissions_for(member).view_channel]


def _read_ids(ctx: Context, setting: str, text: str) -> list[int]:
    directory = _Directory(_candidates(ctx, setting))
    ids = []
    for part in directory.split(_MENTION.sub(r",\1,", text)):
        found = directory.ids_for(part)
        # A role can be newer than the cache. An id that is no role's only makes no one a GM.
        if not found and setting == "gm_roles" and re.fullmatch(r"[1-9][0-9]{8,18}", part):
            found = [int(part)]
        if len(found) != 1:
            raise _not_found(setting, part, directory.names)
        ids += found
    if not ids:
        raise Refusal(f"Name a role or a channel, or write {NONE}.")
    return list(dict.fromkeys(ids))


def _not_found(setting: str, typed: str, names: Sequence[str]) -> Refusal:
    if setting == "gm_roles":
        return unknown_name("single role called", typed, names, "Mention it, to be sure.")
    advice = "Mention it, to be sure. The bot must have View Channel there."
    return unknown_name("single channel here called", typed, names, advice)


async def read_change(ctx: Context, setting: str, text: str) -> ChangeSetting | SetSchedule:
    """Build the change that was typed, with ids in place of the names of roles and channels."""
    if setting == WORDS.name:
        return SetSchedule(int(time.time()), words=text)
    if setting == TIMEZONE.name:
        return SetSchedule(int(time.time()), timezone=text)
    if setting not in ("gm_roles", *CHANNEL_SETTINGS):
        return ChangeSetting(setting, text)
    ids = [] if is_none(text) else _read_ids(ctx, setting, text)
    if setting in CHANNEL_SETTINGS and ids:
        if len(ids) > 1:
            raise Refusal("That takes a single channel. Name just one.")
        await try_channel(ctx.interaction, setting, ids[0])
    name = partial(place_name, ctx.interaction.guild)
    return change_of_ids(ctx.books, ctx.member, setting, ids, name)


def _campaign_lines(ctx: Context) -> list[str]:
    lines = []
    for position, each in enumerate(ctx.server.campaigns.values()):
        bound = [channel for channel, owner in ctx.server.bindings.items() if owner == each.id]
        where = [_place_names(ctx, bound)] if bound else []
        if position == 0:
            where.append("wherever no other is played")
        lines.append(f"{each.name}: {', and '.join(where) or 'not bound yet'}")
    return lines


def _place_names(ctx: Context, ids: Sequence[int]) -> str:
    return join_words(place_name(ctx.interaction.guild, each) for each in ids)


def _setting_lines(ctx: Context) -> list[str]:
    """Leave out what is said elsewhere. The preset speaks for its kinds unless they differ."""
    books = ctx.books
    shown = [each for each in settings_on(books) if each.name not in ("gm_roles", "table_channel")]
    if PRESET.text(books) != MIXED:
        shown = [each for each in shown if each not in APPROVAL_SETTINGS]
    return [
        f"{each.title}: {_in_words(ctx, each)}" for each in shown if each.record is not Calendar
    ]


def _in_words(ctx: Context, setting: Setting) -> str:
    if setting.name in CHANNEL_SETTINGS:
        return _place_names(ctx, ctx.books.get(Settings).channel(setting.name))
    return setting.in_words(setting.text(ctx.books))
