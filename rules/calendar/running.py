"""What the schedule does when its time comes. Each action names the date that it is for."""

from contextlib import suppress

from msgspec.structs import replace

from rules.calendar.actions import SCHEDULED_END, PassTime
from rules.calendar.passing import end_cycle, rest_of_cycle
from rules.calendar.planning import ScheduleAction, date_and_wait, next_end, schedule_due
from rules.calendar.schedule import NOTICE, REST, Instant, Schedule
from rules.engine import Books, Policy, Refusal, Report, Section, Turn, Typed
from rules.text.icons import Icon
from rules.values.settings import Calendar


class Announce(ScheduleAction, frozen=True, tag="campaign.announce"):
    """Tells the table of a date, a day ahead."""

    icon = Icon.TIME

    due: Instant
    now: Instant

    def run(self, turn: Turn) -> Report:
        books = turn.books
        schedule = schedule_due(books, self.due)
        if self.due - self.now >= REST:  # Any end by hand so far is well clear of this date.
            schedule = replace(schedule, ended_by_hand=None)
        if schedule.is_forestalled(books):
            return _pass_over(books, schedule, self.due)
        books.put(schedule, announced=True)
        lines = [
            f"It ends on {date_and_wait(self.due)}.",
            "Game time then moves on for every character, so make your plans now.",
        ]
        return Report(f"Cycle {books.get(Calendar).cycle} ends soon", lines, tone="waiting")


class EndOnSchedule(PassTime, frozen=True, tag=SCHEDULED_END):
    """Ends the cycle, once, however many dates have gone by."""

    policy = Policy("gm", seen_by="everyone")

    due: Instant
    now: Instant

    def run(self, turn: Turn) -> Report:
        books = turn.books
        schedule = schedule_due(books, self.due)
        if schedule.is_forestalled(books):
            raise Refusal("That cycle has been ended by hand.")
        digest = end_cycle(turn, rest_of_cycle(books))
        _move_on(books, replace(schedule, ended_at=self.now), self.now)
        return replace(digest, lines=[*digest.lines, next_end(books)])


class PassOver(ScheduleAction, frozen=True, tag="campaign.pass_over"):
    """Lets a date go by, because its cycle was ended by hand."""

    icon = Icon.TIME

    due: Instant
    now: Instant

    def run(self, turn: Turn) -> Report:
        schedule = schedule_due(turn.books, self.due)
        if not schedule.is_forestalled(turn.books):
            raise Refusal("That cycle's end has been undone.")
        return _pass_over(turn.books, schedule, self.now)


class GiveUp(ScheduleAction, frozen=True, tag="campaign.give_up"):
    """Lets a date go by, because its cycle would not end."""

    due: Instant
    now: Instant
    why: Typed

    def run(self, turn: Turn) -> Report:
        books = turn.books
        schedule = schedule_due(books, self.due)
        books.put(schedule, due=None)
        with suppress(Refusal):  # If its own words are what cannot be read, it stays paused.
            _move_on(books, schedule, max(self.due, self.now))
        lines = [
            f"Nothing has changed. A GM can read why in History, at entry {turn.entry}.",
            "Pass time, on the GM's desk, tries it by hand.",
            next_end(books),
        ]
        title = f"The schedule could not end cycle {books.get(Calendar).cycle}"
        return Report(title, lines, [Section("Why", [self.why], private=True)], "bad")


def work_due(books: Books, now: int) -> Announce | EndOnSchedule | PassOver | None:
    schedule = books.get(Schedule)
    if schedule.due is None:
        return None
    if now < schedule.due - NOTICE:
        return None
    if now < schedule.due:
        return None if schedule.announced else Announce(schedule.due, now)
    if schedule.is_forestalled(books):
        return PassOver(schedule.due, now)
    return EndOnSchedule(schedule.due, now)


def _pass_over(books: Books, schedule: Schedule, instant: int) -> Report:
    _move_on(books, schedule, instant)
    lines = [f"Cycle {schedule.ended_by_hand} was ended by hand, in its place.", next_end(books)]
    return Report("The schedule passes over one date", lines)


def _move_on(books: Books, schedule: Schedule, instant: int) -> None:
    due = schedule.date_following(instant)
    books.put(schedule, due=due, announced=False, ended_by_hand=None)
