"""The settings and the calendar that all systems share."""

from collections.abc import Collection
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta

from rules.records.books import Books
from rules.records.records import Record
from rules.records.registry import Declared
from rules.records.stored import Id, Name
from rules.text.facts import Facts, Unsaid
from rules.text.refusal import Moot
from rules.values.describing import plain_facts
from rules.values.fields import Setting
from rules.values.readers import Whole

SECONDS_IN_A_DAY = 24 * 60 * 60
DAYS_IN_A_YEAR = 360
MOST_DAYS_AT_ONCE = 10 * DAYS_IN_A_YEAR
TOP_LEVEL = 100
BY_HAND = "by hand"
END_OF_TIME = 10**12
"""The most days, and the most cycles, that a calendar holds."""

LEVEL = Whole("The level", 1, TOP_LEVEL)
DAYS_TO_PASS = Whole("The number of days", 1, MOST_DAYS_AT_ONCE)

Level = Annotated[int, LEVEL.bounds]
Day = Annotated[int, Meta(ge=0, le=END_OF_TIME)]
"""A count of the campaign's days."""
Cycle = Annotated[int, Meta(ge=1, le=END_OF_TIME)]

CHANNEL_SETTINGS = ("table_channel", "gm_channel", "log_channel")


Approval = Literal[
    "setups", "levels", "sales", "transfers", "withdrawals", "investments", "property", "purchases"
]  # fmt: skip

APPROVALS: tuple[Approval, ...] = get_args(Approval)

Hold = Literal["all", "gains", "none"]
"""Which actions of a kind wait for a GM. `gains` are those that could make value from nothing."""


def hold_setting(kind: Approval) -> str:
    return f"hold_{kind}"


class Settings(Record, frozen=True, tag="campaign.settings"):
    """What a GM has chosen with `/campaign set`. Each system keeps its own beside this."""

    called = "Settings"

    hold_setups: Hold = "gains"
    hold_levels: Hold = "gains"
    hold_sales: Hold = "gains"
    hold_transfers: Hold = "gains"
    hold_withdrawals: Hold = "gains"
    hold_investments: Hold = "gains"
    hold_property: Hold = "gains"
    hold_purchases: Hold = "gains"
    systems_on: tuple[Name, ...] = ()
    """With none chosen, all are on."""
    gm_roles: tuple[Id, ...] = ()
    """With none, whoever has Manage Server is a GM."""
    table_channel: Id | None = None
    """With none chosen, the schedule's stands in."""
    gm_channel: Id | None = None
    log_channel: Id | None = None
    starting_level: Level = 1
    levels: Name = BY_HAND
    """Or what they follow from XP: a rulebook's name, or a table's."""
    cycle_days: Annotated[int, Meta(ge=1, le=MOST_DAYS_AT_ONCE)] = 30
    cycle_ended_by: Literal["gm", "anyone"] = "gm"

    def hold(self, kind: Approval) -> Hold:
        held: Hold = getattr(self, hold_setting(kind))
        return held

    def channel(self, setting: str) -> list[int]:
        """List the channel that one of `CHANNEL_SETTINGS` holds, if it holds one."""
        return list(filter(None, [getattr(self, setting)]))

    def facts_in(self, books: Books) -> Facts:
        facts = plain_facts(books, self)
        for name in ("gm_roles", *CHANNEL_SETTINGS):
            facts[books.declared(Setting)[name].label] = Unsaid(getattr(self, name), "chosen")
        return facts


class Switchable(Declared):
    """A feature that a campaign may turn off."""


def is_on(books: Books, system: str) -> bool:
    """Only a game can be off. Any other name is a shared feature's."""
    chosen = books.get(Settings).systems_on
    return system in chosen or not chosen or system not in books.registry.all(Switchable)


class Member(NamedTuple):
    """Someone's standing on the server, from which the settings tell whether they are a GM."""

    roles: Collection[int] = ()
    manages_server: bool = False

    def is_gm_under(self, gm_roles: Collection[int]) -> bool:
        if not gm_roles:
            return self.manages_server
        return any(role in self.roles for role in gm_roles)


class Calendar(Record, frozen=True, tag="campaign.calendar"):
    """The campaign's date. `days` have passed in all."""

    called = "Calendar"
    undone = "in order"

    cycle: Cycle = 1
    days: Day = 0
    days_this_cycle: Day = 0

    def facts_in(self, books: Books) -> Facts:
        return {
            "cycle": self.cycle,
            "day of the cycle": self.days_this_cycle + 1,
            "days passed": self.days,
        }


def require_system(books: Books, name: str) -> None:
    if not is_on(books, name):
        advice = "A GM can turn it on with /campaign systems."
        raise Moot(f"{name.title()} is off here.", f"{name.title()} is off", for_typists=advice)
