"""What a GM does with the schedule: set it, and postpone or skip a date."""

from msgspec.structs import replace

from rules.calendar.actions import EndCycle
from rules.calendar.doubts import settle_time, settle_zone
from rules.calendar.recurrence import recurrences_meant
from rules.calendar.schedule import REST, Instant, Schedule, table_channel
from rules.calendar.zones import UTC, is_a_place, local_time, split_off_zone
from rules.engine import Action, Books, Policy, Refusal, Report, Section, Turn, Typed
from rules.engine.terms import Terms
from rules.records.records import CAMPAIGN
from rules.text.icons import Icon
from rules.text.lists import NONE, is_none
from rules.text.words import moment
from rules.values.settings import Calendar, Settings

PAUSED = "The schedule is paused until a GM resumes it."

_DATES_SHOWN = 3
_TOO_SOON = f"A date within {REST // 3600} hours of the last cycle's end is left out."


class ScheduleAction(Action, frozen=True):
    """Concerns real dates, which no undo brings back."""

    policy = Policy("gm", seen_by="everyone")
    irreversible = "Dates are not undone. Set the schedule again instead."


class SetSchedule(ScheduleAction, frozen=True, tag="campaign.set_schedule"):
    """Sets the schedule, its zone, or both, as typed. The dates start afresh."""

    icon = Icon.TIME

    bulk = True

    now: Instant | None
    """None behind a question, whose answer counts from when it is given."""
    words: Typed | None = None
    timezone: Typed | None = None
    picked: tuple[Typed, ...] = ()
    """A menu's answer, which takes the place of `timezone`."""

    def run(self, turn: Turn) -> Report:
        books = turn.books
        now = turn.now if self.now is None else self.now
        schedule = self._as_chosen(turn, now)
        if schedule.words == NONE:
            books.put(schedule, channel=None, due=None, announced=False, ended_by_hand=None)
            lines = [f"The time zone is {schedule.timezone}.", time_there(schedule, now)]
            title = "No schedule" if self.words else "Time zone set"
            return Report(title, [*lines, *describe(schedule)])
        if schedule.channel:
            first = schedule.first_date(_end_of_rest(turn, now))
            schedule = books.put(schedule, first=first, due=first, announced=False)
        lines = describe(books.put(schedule))
        if schedule.channel and schedule.first != schedule.first_date(now):
            lines.append(_TOO_SOON)
        lines.append(time_there(schedule, now))
        if self.words:
            is_here = table_channel(books) in (turn.channels or ())[:1]
            where = "here" if is_here else "in the table's channel"
            lines.append(f"Each summary, and a notice the day before, will be posted {where}.")
        return Report("Schedule set", lines, [next_dates(books)], "good")

    def _as_chosen(self, turn: Turn, now: int) -> Schedule:
        """Refuse what cannot be read before asking about what is in doubt."""
        schedule = turn.books.get(Schedule)
        words, zone_in_words = split_off_zone(self.words or "")
        is_new = self.words is not None and not is_none(words) and words != schedule.words
        readings = recurrences_meant(words) if is_new else []
        zones = self.picked or [each for each in (zone_in_words, self.timezone) if each]
        rest = SetSchedule(None, self.words and words)
        if zones or self.timezone is not None:
            zone = settle_zone(turn, zones, now, rest)
            schedule = replace(schedule, timezone=zone)
            rest = replace(rest, timezone=zone)
        if self.words is None:
            return schedule
        if readings:
            words = str(settle_time(turn, readings, lambda text: replace(rest, words=text)))
        words = NONE if is_none(words) else words
        return replace(schedule, words=words, channel=_where_to_post(turn))


class Postpone(ScheduleAction, frozen=True, tag="campaign.postpone"):
    """Puts one date off by a day. Later ones stay."""

    icon = Icon.TIME

    due: Instant

    def run(self, turn: Turn) -> Report:
        schedule = schedule_due(turn.books, self.due)
        turn.books.put(schedule, due=schedule.a_day_after(self.due), announced=False)
        return Report("The cycle's end is postponed", [next_end(turn.books)])


class Skip(ScheduleAction, frozen=True, tag="campaign.skip"):
    """Lets one date go by, so that the cycle runs on to the next."""

    icon = Icon.TIME

    due: Instant

    def run(self, turn: Turn) -> Report:
        schedule = schedule_due(turn.books, self.due)
        following = schedule.date_following(self.due)
        cost = [
            f"The cycle would end on {date_and_wait(following)} instead of {moment(self.due)}.",
            "A skip cannot be undone.",
        ]
        turn.confirm("Skip it", Terms(Report("Skip this date?", cost), (following,)))
        turn.books.put(schedule, due=following, announced=False)
        lines = [f"No cycle will end on {moment(self.due)}.", next_end(turn.books)]
        return Report("One date is skipped", lines)


class PauseSchedule(ScheduleAction, frozen=True, tag="campaign.pause_schedule"):
    """Keeps a restored schedule's words, and lets go of its channel and its date."""

    icon = Icon.TIME

    def run(self, turn: Turn) -> Report:
        turn.books.put(turn.books.get(Schedule), channel=None, due=None, announced=False)
        return Report("The schedule came with a backup", [PAUSED])


class KeepSchedule(ScheduleAction, frozen=True, tag="campaign.keep_schedule"):
    """Gives restored books the schedule that was running in those they replace."""

    schedule: Schedule

    def run(self, turn: Turn) -> Report:
        kept = turn.books.put(replace(self.schedule, ended_by_hand=None))
        return Report("The schedule carries on", describe(kept))


def schedule_due(books: Books, due: int) -> Schedule:
    """Give the schedule, unless its next date is no longer this one."""
    schedule = books.get(Schedule)
    if schedule.due != due:
        raise Refusal("That date has passed, or been moved.")
    return schedule


def describe(schedule: Schedule) -> list[str]:
    if schedule.words == NONE:
        return ["Cycles end only when someone ends them."]
    lines = [f"Cycles end {schedule.words}, {schedule.timezone} time."]
    return lines if schedule.due else [*lines, PAUSED]


def time_there(schedule: Schedule, now: int) -> str:
    told = f"It is {local_time(schedule.timezone, now)} there now"
    is_an_offset = not is_a_place(schedule.timezone) and schedule.timezone != UTC
    return f"{told}, with no summer time." if is_an_offset else f"{told}."


def next_dates(books: Books) -> Section:
    schedule = books.get(Schedule)
    lines = [date_and_wait(each) for each in schedule.coming_dates(_DATES_SHOWN)]
    if lines and schedule.announced and schedule.is_forestalled(books):
        lines[0] += ": passed over, since that cycle was ended by hand"
    return Section("Next dates, in your own time", lines)


def next_end(books: Books) -> str:
    due = books.get(Schedule).due
    return f"The next cycle's end is {date_and_wait(due)}." if due else PAUSED


def _where_to_post(turn: Turn) -> int | None:
    """The GM channel is a last resort, since the players may not see it."""
    places = turn.channels or ()
    here = next(iter(places), None)
    if turn.books.get(Settings).gm_channel in places:
        return table_channel(turn.books) or here
    return here


def _end_of_rest(turn: Turn, now: int) -> int:
    """Give the time from which a cycle may end: now, unless one has only just ended."""
    ends = (turn.books.get(Schedule).ended_at, _last_end_by_hand(turn, now - REST))
    return max([now, *(end + REST for end in ends if end <= now)])


def _last_end_by_hand(turn: Turn, since: int) -> int:
    """Give its time, or 0 if none since then still stands."""
    for entry in turn.history.entries_beyond(turn.entry, CAMPAIGN, older=True):
        if entry.time < since:
            break
        if entry.kind == EndCycle.tag() and not _is_undone(turn, entry.number):
            return entry.time
    return 0


def _is_undone(turn: Turn, ending: int) -> bool:
    action = turn.history.action(ending)
    return isinstance(action, EndCycle) and action.cycle >= turn.books.get(Calendar).cycle


def date_and_wait(instant: int) -> str:
    return f"{moment(instant)} ({moment(instant, 'R')})"
