"""A campaign's schedule, and the dates that follow from it."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice
from typing import Annotated

from msgspec import Meta

from rules.calendar import recurrence, zones
from rules.calendar.recurrence import Recurrence, read_recurrence
from rules.calendar.zones import read_zone
from rules.engine import Books, Id, Record, Refusal, Typed
from rules.text.lists import NONE
from rules.values.fields import Field, Setting
from rules.values.readers import Plain
from rules.values.settings import SECONDS_IN_A_DAY, Calendar, Cycle, Settings

WHAT_A_CYCLE_IS = "A cycle is a stretch of game time. Wages and rent fall due at its end."
NOTICE = SECONDS_IN_A_DAY
"""How many seconds ahead the table is told."""
REST = 12 * 60 * 60
"""The schedule ends no cycle within this many seconds of the last."""

_YEAR_2200 = 7_258_118_400

Instant = Annotated[int, Meta(ge=0, le=_YEAR_2200)]
"""Seconds since 1970."""


class Schedule(Record, frozen=True, tag="campaign.schedule"):
    """When cycles end. `due` moves in the same entry as the cycle, so each date runs once."""

    called = "Schedule"
    undone = "never"

    words: Typed = NONE
    timezone: Typed = zones.UTC
    channel: Id | None = None
    """Where it was set. It posts there until the table's channel is chosen."""
    first: Instant = 0
    """Its first date, from which "every other" is counted."""
    due: Instant | None = None
    """None while there is no schedule, or it is paused."""
    announced: bool = False
    """The table has been told of `due`."""
    ended_at: Instant = 0
    """When it last ended a cycle."""
    ended_by_hand: Cycle | None = None
    """A cycle ended since the last notice or date. That end takes the place of `due`."""

    @property
    def is_paused(self) -> bool:
        return self.words != NONE and self.due is None

    def dates_after(self, instant: int) -> Iterator[int]:
        return _dates(read_recurrence(self.words), self.timezone, self.first, instant)

    def date_following(self, instant: int) -> int:
        """Give the first date that leaves a rest after this time."""
        return next(self.dates_after(instant + REST))

    def coming_dates(self, count: int) -> list[int]:
        if self.due is None:
            return []
        return [self.due, *islice(self.dates_after(self.due + REST), count - 1)]

    def first_date(self, after: int) -> int:
        """Give the date on which it would start, if it were set then."""
        every_time = read_recurrence(self.words)._replace(interval=1)
        return next(_dates(every_time, self.timezone, after, after))

    def a_day_after(self, instant: int) -> int:
        local = datetime.fromtimestamp(instant, read_zone(self.timezone))
        return int((local + timedelta(days=1)).timestamp())

    def is_forestalled(self, books: Books) -> bool:
        """Tell whether an end by hand, not since undone, has taken the place of `due`."""
        return self.ended_by_hand is not None and books.get(Calendar).cycle > self.ended_by_hand


class ScheduleSetting(Setting):
    """Only `SetSchedule` changes it, since that takes the time and the place as well."""

    def write(self, books: Books, text: str) -> None:
        raise Refusal(f"Change that with /campaign set {self.name}, or on the desk's time page.")


WORDS = Field(
    "schedule",
    "When cycles end by themselves",
    Plain(lambda text: str(read_recurrence(text)), suggested=(*recurrence.EXAMPLES, NONE)),
    stored_as="words",
)
TIMEZONE = Field(
    "timezone",
    "The time zone of the schedule",
    Plain(zones.zone_name, suggested=zones.EXAMPLES),
)
SCHEDULE_SETTINGS = (
    ScheduleSetting(Schedule, WORDS, "Schedule", "Cycles now end {}"),
    ScheduleSetting(Schedule, TIMEZONE, "Time zone", "The schedule now keeps {} time"),
)


def table_channel(books: Books) -> int | None:
    """Give the channel in which the players are told things, if any is known."""
    return books.get(Settings).table_channel or books.get(Schedule).channel


def scheduled_end(books: Books) -> int | None:
    """Give the time at which this cycle will end by itself, if it will."""
    schedule = books.get(Schedule)
    # An end by hand before the notice is well clear of the date, and does not take its place.
    if schedule.due and schedule.announced and schedule.is_forestalled(books):
        return schedule.date_following(schedule.due)
    return schedule.due


def note_end_by_hand(books: Books, cycle: int) -> None:
    schedule = books.get(Schedule)
    if schedule.due:
        books.put(schedule, ended_by_hand=cycle)


def _dates(rule: Recurrence, timezone: str, start: int, after: int) -> Iterator[int]:
    """A time that the clocks skip comes an hour on, and one that they repeat counts at first."""
    zone = read_zone(timezone)
    for local in rule.local_times(datetime.fromtimestamp(start, zone)):
        instant = int(local.replace(tzinfo=zone).timestamp())
        if instant > after:
            yield instant
