"""Time that a character keeps when its undo leaves them out, so that they never get it twice."""

from collections.abc import Iterator
from itertools import pairwise

from rules.engine import Books, Record, Refusal
from rules.text.facts import Facts
from rules.values.settings import Calendar, Cycle, Day


class TimeKept(Record, frozen=True, tag="campaign.time_kept"):
    """What its owner has lived through, ahead of the calendar. The key is the entry it was in."""

    called = "Time already lived"
    undone = "if untouched"

    since: Day
    until: Day
    cycle: Cycle | None
    """The cycle whose end they have had, if any."""

    def validate(self) -> None:
        if not (self.key.isascii() and self.key.isdecimal() and len(self.key) < 19):
            raise Refusal("Time that is kept must name an entry's number.")

    def facts_in(self, books: Books) -> Facts:
        return {"days": self.until - self.since, "the end of cycle": self.cycle}


def stretches(books: Books, days: int) -> Iterator[tuple[int, frozenset[int]]]:
    """Cut the coming days where anyone's kept time starts or stops.

    Yield each stretch's length, with the characters who have lived through it already.
    """
    today = books.get(Calendar).days
    kept = books.every(TimeKept)
    edges = {day for each in kept for day in (each.since, each.until) if 0 < day - today < days}
    for start, stop in pairwise(sorted({today, *edges, today + days})):
        lived = frozenset(each.owner for each in kept if each.since <= start < each.until)
        yield stop - start, lived


def still_to_come(books: Books, time: TimeKept, character: int) -> tuple[int, bool]:
    """Count the days of some time that a character has yet to live, and tell if its end is too."""
    now = books.get(Calendar)
    kept = books.owned(TimeKept, character)
    ahead = range(max(now.days, time.since), time.until)
    lived = {day for each in kept for day in _overlap(each, ahead)}
    days = len(ahead) - len(lived)
    if time.cycle is None or time.cycle < now.cycle:
        return days, False
    return days, all(each.cycle != time.cycle for each in kept)


def have_had_cycle_end(books: Books) -> set[int]:
    cycle = books.get(Calendar).cycle
    return {each.owner for each in books.every(TimeKept) if each.cycle == cycle}


def drop_caught_up(books: Books) -> None:
    """Forget the kept time that the calendar has now reached."""
    now = books.get(Calendar)
    for kept in books.every(TimeKept):
        if kept.until <= now.days and (kept.cycle or 0) < now.cycle:
            books.drop(kept)


def _overlap(time: TimeKept, days: range) -> range:
    return range(max(time.since, days.start), min(time.until, days.stop))
