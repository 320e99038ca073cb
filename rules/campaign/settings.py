"""The settings that all systems share, and changing any setting."""

import re
from collections.abc import Callable, Sequence
from operator import attrgetter

from msgspec.structs import asdict

from rules.calendar.schedule import SCHEDULE_SETTINGS
from rules.campaign.approvals import APPROVAL_SETTINGS, PRESET
from rules.engine import GM_ONLY, Action, Books, Id, Name, Refusal, Report, Terms, Turn, Typed
from rules.features.system import System, features_on, systems_on
from rules.records.stored import HIGHEST_ID
from rules.text.amounts import read_choice, read_whole
from rules.text.icons import Icon
from rules.text.lists import NONE, is_none
from rules.text.names import find_named, match_key, unknown_name
from rules.text.words import join_words
from rules.values.fields import Field, Setting, limit
from rules.values.readers import OneOf, OrNone, Plain, Whole
from rules.values.settings import MOST_DAYS_AT_ONCE, TOP_LEVEL, Calendar, Member, Settings, is_on

_WITH_NONE = {
    "gm_roles": "From now on, a GM is anyone with Manage Server",
    "table_channel": "The players' news now goes where the schedule was set",
    "gm_channel": "GMs are now pinged wherever a request is made",
    "log_channel": "Public results are no longer copied to a log",
}


class _Games(Setting):
    """Its value is typed as a list of the games' names."""

    def in_words(self, value: str) -> str:
        return join_words(value.title().split(", "))


def shared_settings(systems: Sequence[str]) -> tuple[Setting, ...]:
    games = _Games(Settings, _systems_field(tuple(systems)), "Games", "The campaign now plays {}")
    return (
        PRESET,
        *APPROVAL_SETTINGS,
        games,
        *_access_settings(),
        *_play_settings(),
        *SCHEDULE_SETTINGS,
        *_calendar_settings(),
    )


def _access_settings() -> tuple[Setting, ...]:
    roles = Plain(_read_ids, ids_as_text, (NONE,))
    channel = OrNone(Plain(read_id))
    return (
        Setting(
            Settings,
            Field("gm_roles", "Roles that make a member a GM", roles),
            "GM roles",
            "From now on, a GM is anyone with {}",
        ),
        Setting(
            Settings,
            Field("table_channel", "Where the players get the campaign's news", channel),
            "Table's channel",
            "The players' news now goes to {}",
        ),
        Setting(
            Settings,
            Field("gm_channel", "A channel where requests are posted for GMs", channel),
            "GM channel",
            "Players' requests now go to {}",
        ),
        Setting(
            Settings,
            Field("log_channel", "A channel that gets a copy of every entry", channel),
            "Log channel",
            "Public results are now copied to {}",
        ),
    )


def _play_settings() -> tuple[Setting, ...]:
    enders = OneOf({"gm": "Only a GM", "anyone": "Anyone"})
    return (
        Setting(
            Settings,
            limit(
                "starting_level",
                "A new character above this level needs a GM's approval",
                1,
                TOP_LEVEL,
            ),
            "Starting level",
            "The starting level is now {}",
        ),
        Setting(
            Settings,
            Field(
                "cycle_days",
                "How many days of game time pass from one payday to the next",
                Whole("Days in a cycle", 1, MOST_DAYS_AT_ONCE),
            ),
            "Days in a cycle",
            "A cycle now ends after day {}, when wages and rent fall due",
        ),
        Setting(
            Settings,
            Field("cycle_ended_by", "Who may move the game's calendar forward", enders),
            "Who passes time",
            {"gm": "Only a GM can now pass time", "anyone": "Anyone can now pass time"},
        ),
    )


def _calendar_settings() -> tuple[Setting, ...]:
    about = "Changing this only corrects the calendar: no time passes, and no one is paid"
    count = Whole("The count of days", 0, 10**9)
    cycle = Field("cycle", about, Whole("The cycle's number", 1, 10**6))
    days = Field("days", about, count)
    lately = Field("days_this_cycle", about, count)
    return (
        Setting(Calendar, cycle, "This cycle's number", "It is now cycle {}"),
        Setting(Calendar, days, "Days passed in all", "The campaign's count of days is now {}"),
        Setting(Calendar, lately, "Days passed this cycle", "This cycle's count of days is now {}"),
    )


class ChangeSetting(Action, frozen=True, tag="campaign.set"):
    """Gives one setting a new value, as typed."""

    policy = GM_ONLY
    icon = Icon.SETTINGS

    setting: Typed
    value: Typed
    shown: Typed = ""
    """The change in words, where its value is Discord's ids."""
    locks_out: bool = False
    """Whoever asked would no longer be a GM."""

    def run(self, turn: Turn) -> Report:
        setting = setting_called(turn.books, self.setting)
        old = setting.text(turn.books)
        effects = setting.effects(turn.books, self.value)
        if not _write_if_new(turn.books, setting, self.value):
            return Report("", [f"“{setting.title}” was already set that way."])
        if self.locks_out:
            _warn_of_lockout(turn, self.shown)
        new = setting.text(turn.books)
        if effects and setting.asks_first(turn.books):
            question = Report(f"Change {setting.label} to {new}?", effects)
            turn.confirm("Change", Terms(question, (old,)))
        return Report(self.shown or setting.told(new), effects)


class SwitchSystem(Action, frozen=True, tag="campaign.switch_system"):
    """Turns one system on or off, and leaves the others as they are."""

    policy = GM_ONLY
    icon = Icon.SETTINGS

    system: Name
    on: bool

    def run(self, turn: Turn) -> Report:
        books = turn.books
        system = books.declared(System).get(self.system)
        if system is None:
            raise Refusal("There is no such game.")
        playing = [each.name for each in systems_on(books) if each is not system]
        if self.on:
            playing.append(system.name)
        if not playing:
            raise Refusal(f"{system.title} is the only game in play. Turn on another first.")
        if is_on(books, system.name) != self.on:
            setting_called(books, "systems").write(books, ",".join(playing))
        if self.on:
            return Report(f"The {system.title} rules are on", [games_in_play(books)], tone="good")
        kept = "Nothing is lost, and they can be turned back on."
        return Report(f"The {system.title} rules are off", [kept, games_in_play(books)])


class SetUpCampaign(Action, frozen=True, tag="campaign.set_up"):
    """Makes a new campaign's first choices, as one entry."""

    policy = GM_ONLY
    icon = Icon.SETTINGS

    values: dict[Name, Typed]
    """By setting, as typed."""
    shown: tuple[Typed, ...]
    """Who the GMs are, and what goes to which channel, in words."""
    locks_out: bool = False

    def run(self, turn: Turn) -> Report:
        books = turn.books
        books.put(books.get(Settings))  # Even the defaults have now been chosen.
        for name, value in self.values.items():
            _write_if_new(books, setting_called(books, name), value)
        if self.locks_out:
            _warn_of_lockout(turn, *self.shown)
        return Report(
            "The campaign is set up", [games_in_play(books)], tone="good", working=self.shown
        )


class Rehouse(Action, frozen=True, tag="campaign.rehouse"):
    """Gives a campaign roles and channels that exist on its server."""

    policy = GM_ONLY
    irreversible = (
        "That would bring back another server's roles and channels. Change them in Settings."
    )

    gm_roles: tuple[Id, ...]
    log_channel: Id | None = None
    gm_channel: Id | None = None
    table_channel: Id | None = None

    def run(self, turn: Turn) -> Report:
        turn.books.put(turn.books.get(Settings), **asdict(self))
        return Report("Settings carried over", ["The GM roles and the channels are this server's."])


def setting_called(books: Books, name: str) -> Setting:
    for called in ("name", "title"):
        if setting := find_named(name, books.declared(Setting).values(), attrgetter(called)):
            return setting
    offered = [each.name for each in settings_on(books)]
    raise unknown_name("setting called", name, offered, for_typists="/campaign show lists them.")


def settings_on(books: Books) -> list[Setting]:
    declared = (setting for each in features_on(books) for setting in each.settings)
    return [setting for setting in declared if setting.is_in_play(books)]


def would_lock_out(books: Books, member: Member, gm_roles: Sequence[int]) -> bool:
    return member.is_gm_under(books.get(Settings).gm_roles) and not member.is_gm_under(gm_roles)


def ids_as_text(ids: Sequence[int]) -> str:
    return ", ".join(map(str, ids)) or NONE


def change_of_ids(
    books: Books, member: Member, setting: str, ids: Sequence[int], name: Callable[[int], str]
) -> ChangeSetting:
    """Build the change to a setting that holds roles or a channel."""
    locks_out = setting == "gm_roles" and would_lock_out(books, member, ids)
    news = _WITH_NONE[setting]
    if ids:
        news = setting_called(books, setting).told(join_words(map(name, ids), "or"))
    return ChangeSetting(setting, ids_as_text(ids), news, locks_out)


def _write_if_new(books: Books, setting: Setting, text: str) -> bool:
    """Saving a default for the first time would count as a change, so take that back."""
    before = books.get(setting.record)
    mark = books.mark()
    setting.write(books, text)
    if books.get(setting.record) != before:
        return True
    books.rewind(mark)
    return False


def _warn_of_lockout(turn: Turn, *change: str) -> None:
    """The first line of `change` says who would be a GM."""
    lines = [
        *change[:1],
        "That leaves you out. Give yourself a GM's role first, in Server Settings.",
        "If you go on, only a GM or someone with Manage Server can change it back.",
    ]
    turn.confirm("Change anyway", Terms(Report("You would no longer be a GM", lines), change))


def games_in_play(books: Books) -> str:
    return f"This campaign uses the {join_words(each.title for each in systems_on(books))} rules."


def _systems_field(names: tuple[str, ...]) -> Field:
    def read(text: str) -> tuple[str, ...]:
        words = [word for word in re.split(r"[\s,;]+", match_key(text)) if word not in ("", "and")]
        if not words:
            raise Refusal("Name the games to keep on, or write all.")
        if words == ["all"]:
            return ()
        chosen = [read_choice(word, names) for word in words]
        return tuple(name for name in names if name in chosen)

    def show(chosen: tuple[str, ...]) -> str:
        return ", ".join(chosen or names)

    return Field(
        "systems", "The games in play", Plain(read, show, ("all", *names)), stored_as="systems_on"
    )


def read_id(text: str) -> int:
    """Read an id that the Discord side has made of a name."""
    return read_whole(text, 1, HIGHEST_ID, "An id")


def _read_ids(text: str) -> tuple[int, ...]:
    if is_none(text):
        return ()
    return tuple(read_id(each.strip()) for each in text.split(","))
