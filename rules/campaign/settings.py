"""The settings that all systems share, and changing any setting."""

import re
from collections.abc import Sequence

from rules.campaign.approvals import APPROVAL_SETTINGS
from rules.core import GM_ONLY, Action, Books, Id, Refusal, Report, Terms, Turn, Typed
from rules.core.amounts import read_choice, read_whole
from rules.core.fields import (
    NONE,
    Field,
    Setting,
    choice,
    is_none,
    limit,
    number,
    optional,
    settings_of,
)
from rules.core.settings import MOST_DAYS_AT_ONCE, TOP_LEVEL, Calendar, Settings
from rules.core.stored import HIGHEST_ID
from rules.core.words import find_named, match_key, unknown_name


def shared_settings(systems: Sequence[str]) -> tuple[Setting, ...]:
    chosen = settings_of(
        Settings,
        _systems_field(tuple(systems)),
        Field("gm_roles", "Roles that make a member a GM", _read_ids, _show_ids, (NONE,)),
        optional(Field("log_channel", "A channel that gets a copy of every entry", _read_id)),
        limit("starting_level", "The highest level set up without a GM", 1, TOP_LEVEL),
        number("cycle_days", "Days in a cycle", 1, MOST_DAYS_AT_ONCE),
        choice("cycle_ended_by", "Who may confirm a cycle's end", "gm", "anyone"),
    )
    calendar = settings_of(
        Calendar,
        number("cycle", "The current cycle's number", 1, 10**6),
        number("days", "Days passed in all", 0, 10**9),
        number("days_this_cycle", "Days passed in this cycle", 0, 10**9),
    )
    return (*APPROVAL_SETTINGS, *chosen, *calendar)


class ChangeSetting(Action, frozen=True, tag="campaign.set"):
    """Gives one setting a new value, as typed."""

    policy = GM_ONLY

    setting: Typed
    value: Typed
    shown: Typed = ""
    """The value in words, where it is Discord's ids."""

    def run(self, turn: Turn) -> Report:
        setting = setting_called(turn.books, self.setting)
        old = setting.text(turn.books)
        effects = setting.effects(turn.books, self.value)
        setting.write(turn.books, self.value)
        change = self.shown or f"{old} → {setting.text(turn.books)}"
        lines = [change, *effects]
        if effects and setting.asks_first(turn.books):
            turn.confirm("Change", Terms(Report(f"Change {setting.name}?", lines), (old,)))
        return Report(f"Setting changed: {setting.name}", lines)


class Rehouse(Action, frozen=True, tag="campaign.rehouse"):
    """Gives a campaign roles and a channel that exist on its server."""

    policy = GM_ONLY
    irreversible = "That would bring back another server's roles and channel. Use /campaign set."

    gm_roles: tuple[Id, ...]
    log_channel: Id | None = None

    def run(self, turn: Turn) -> Report:
        settings = turn.books.get(Settings)
        turn.books.put(settings, gm_roles=self.gm_roles, log_channel=self.log_channel)
        return Report("Settings carried over", ["gm_roles and log_channel are this server's."])


def setting_called(books: Books, name: str) -> Setting:
    settings = books.registry.settings
    if found := find_named(name, settings):
        return settings[found]
    raise unknown_name("setting called", name, settings, "/campaign show lists them.")


def _systems_field(names: tuple[str, ...]) -> Field:
    """People name the systems that are on, and the books keep those that are off."""

    def read_off(text: str) -> tuple[str, ...]:
        words = [word for word in re.split(r"[\s,;]+", match_key(text)) if word not in ("", "and")]
        if not words:
            raise Refusal("Name the systems to keep on, or write all.")
        on = names if words == ["all"] else [read_choice(word, names) for word in words]
        return tuple(name for name in names if name not in on)

    def show_on(off: tuple[str, ...]) -> str:
        return ", ".join(name for name in names if name not in off)

    examples = ("all", *names)
    return Field("systems", "The systems in play", read_off, show_on, examples, "systems_off")


def _read_id(text: str) -> int:
    """Read an id that the Discord side has made of a name."""
    return read_whole(text, 1, HIGHEST_ID, "An id")


def _read_ids(text: str) -> tuple[int, ...]:
    if is_none(text):
        return ()
    return tuple(map(_read_id, text.split(",")))


def _show_ids(ids: tuple[int, ...]) -> str:
    return ", ".join(map(str, ids)) or NONE
