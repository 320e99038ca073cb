"""Every setting of a campaign, by name, and changing one."""

import re
from typing import ClassVar

from rules.core import Action, Books, Refusal, Report, Turn
from rules.core.amounts import HIGHEST_ID, read_choice, read_whole
from rules.core.characters import TOP_LEVEL
from rules.core.fields import NONE, Field, Setting, choice, is_none, number, optional, settings_of
from rules.core.settings import MOST_DAYS_AT_ONCE, Calendar, Settings
from rules.core.words import match_key, unknown_name
from rules.systems import SYSTEMS

_NAMES = tuple(system.name for system in SYSTEMS)


def _read_systems_off(text: str) -> tuple[str, ...]:
    words = [word for word in re.split(r"[\s,;]+", match_key(text)) if word not in ("", "and")]
    on = _NAMES if words == ["all"] else [read_choice(word, _NAMES) for word in words]
    if not on:
        raise Refusal("Name the systems to keep on, or write all.")
    return tuple(name for name in _NAMES if name not in on)


def _show_systems_on(off: tuple[str, ...]) -> str:
    return ", ".join(name for name in _NAMES if name not in off)


def _read_id(text: str) -> int:
    """Read an id that the Discord side has made of a name."""
    return read_whole(text, 1, HIGHEST_ID, "An id")


def _read_ids(text: str) -> tuple[int, ...]:
    return () if is_none(text) else tuple(map(_read_id, text.split(",")))


def _show_ids(ids: tuple[int, ...]) -> str:
    return ", ".join(map(str, ids)) or NONE


_SHARED = settings_of(
    Settings,
    choice("approvals", "What waits for a GM", "income", "everything", "nothing"),
    Field(
        "systems",
        "The systems in play",
        _read_systems_off,
        _show_systems_on,
        ("all", *_NAMES),
        "systems_off",
    ),
    Field("gm_roles", "Roles that make a member a GM", _read_ids, _show_ids, (NONE,)),
    optional(Field("log_channel", "A channel that gets a copy of every entry", _read_id)),
    optional(number("starting_level", "The highest level set up without a GM", 1, TOP_LEVEL)),
    number("cycle_days", "Days in a cycle", 1, MOST_DAYS_AT_ONCE),
    choice("cycle_ended_by", "Who may confirm a cycle's end", "gm", "anyone"),
)
_CALENDAR = settings_of(
    Calendar,
    number("cycle", "The current cycle's number", 1, 10**6),
    number("days", "Days passed in all", 0, 10**9),
    number("days_this_cycle", "Days passed in this cycle", 0, 10**9),
)
SETTINGS = {
    each.field.name: each
    for each in [*_SHARED, *_CALENDAR, *(s for y in SYSTEMS for s in y.settings)]
}


class ChangeSetting(Action, frozen=True, tag="campaign.set"):
    gm_only: ClassVar[bool] = True

    setting: str
    value: str
    shown: str = ""
    """The value in words, where it is Discord's ids."""

    def run(self, turn: Turn) -> Report:
        setting = setting_called(self.setting)
        field, old = setting.field, turn.books.get(setting.record)
        new = turn.books.put(old, **{field.attribute: field.read(self.value)})
        change = self.shown or f"{field.text(old)} → {field.text(new)}"
        return Report(f"Setting changed: {field.name}", [change])


class Rehouse(Action, frozen=True, tag="campaign.rehouse"):
    """Gives a campaign roles and a channel that exist on its server."""

    gm_only: ClassVar[bool] = True

    gm_roles: tuple[int, ...]
    log_channel: int | None = None

    def run(self, turn: Turn) -> Report:
        turn.books.put(
            turn.books.get(Settings), gm_roles=self.gm_roles, log_channel=self.log_channel
        )
        return Report("Settings carried over", ["gm_roles and log_channel are this server's."])


def setting_called(name: str) -> Setting:
    if found := SETTINGS.get(match_key(name).replace(" ", "_")):
        return found
    raise unknown_name("setting called", name, list(SETTINGS), "/campaign show lists them.")


def value_of(books: Books, setting: Setting) -> str:
    return setting.field.text(books.get(setting.record))
