"""Moving the calendar by hand, and who must agree to it."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, field

from rules.calendar import kept_time
from rules.calendar.passing import days_left, days_to_pass, digest, end_cycle, pass_days, show_date
from rules.calendar.preview import effects_of
from rules.calendar.schedule import note_end_by_hand
from rules.characters.character import active_characters
from rules.characters.standing import everyone
from rules.engine import (
    Action,
    Books,
    Character,
    Id,
    Name,
    Policy,
    Report,
    Section,
    Terms,
    Turn,
    Typed,
    Who,
)
from rules.features.time import Days, DayStep, require_few_enough_days
from rules.text.icons import Icon
from rules.text.refusal import Moot
from rules.text.words import plural
from rules.values.settings import MOST_DAYS_AT_ONCE, Calendar, Cycle, Day, Settings

SCHEDULED_END = "cycle.end_on_schedule"
ENDINGS = ("cycle.end", SCHEDULED_END)
"""The kinds of entry that end a cycle."""

_MOVED = "the calendar has moved"


class PassTime(Action, frozen=True):
    """Moves the calendar. Anyone may ask for the preview; `cycle_ended_by` says who confirms."""

    policy = Policy("anyone", seen_by="everyone")
    icon = Icon.TIME
    bulk = True
    separable = True


class EndCycle(PassTime, frozen=True, tag="cycle.end"):
    """Passes some days, by default the rest of the cycle's, and then ends it."""

    cycle: Cycle
    days: Annotated[int, Meta(ge=0, le=MOST_DAYS_AT_ONCE)] | None = None

    def run(self, turn: Turn) -> Report:
        books = turn.books
        if books.get(Calendar).cycle != self.cycle:
            problem = f"Cycle {self.cycle} has already ended."
            raise Moot(problem, _MOVED)
        days = Days(days_left(books) if self.days is None else self.days)
        label = f"End cycle {self.cycle}"
        card = Report(f"{label}?", [days_to_pass(days)], icon=Icon.TIME)
        _confirm(turn, label, card, days, ending=True)
        note_end_by_hand(books, self.cycle)
        return end_cycle(turn, days)


class Advance(PassTime, frozen=True, tag="cycle.advance"):
    """Passes days within the cycle."""

    since: Day
    """The days on the calendar when this was asked, so that two previews do not both run."""
    days: Annotated[int, Meta(ge=1, le=MOST_DAYS_AT_ONCE)]
    options: dict[Name, Typed] = field(default_factory=dict)
    """What was given for the `options` of each `DayStep`."""
    chosen: frozenset[Id] | None = None
    """Those to whom the options apply, if not everyone."""

    def run(self, turn: Turn) -> Report:
        books = turn.books
        if books.get(Calendar).days != self.since:
            problem = "The calendar has moved since this preview. Start it afresh."
            raise Moot(problem, _MOVED)
        days = Days(self.days, self.options, self._chosen(books))
        steps = books.declared(DayStep).values()
        details = [line for step in steps for line in step.describe_options(days)]
        span = plural(days.count, "day")
        card = Report(f"Advance {span}?", [days_to_pass(days), *details], icon=Icon.TIME)
        _confirm(turn, "Advance", card, days, ending=False)
        news = list(pass_days(turn, days))
        kept_time.drop_caught_up(books)
        lines = [f"It is now {show_date(books)}.", *details]
        return Report(f"{span} passed", lines, digest(news), "good")

    def _chosen(self, books: Books) -> frozenset[int]:
        if self.options and not self.chosen:
            return frozenset(each.id for each in everyone(books))
        return self.chosen or frozenset()


def _confirm(turn: Turn, label: str, card: Report, days: Days, *, ending: bool) -> None:
    books = turn.books
    require_few_enough_days(days.count, len(active_characters(books)))
    anyone = books.get(Settings).cycle_ended_by == "anyone"
    terms = Terms(card, (days.count, days.chosen))
    notes = _preview_notes(turn, days, ending=ending)
    if not (anyone or turn.actor.gm):
        turn.leave_to_gm("only a GM can make time pass", terms, notes)
    elif not turn.is_approved(terms):
        turn.confirm(label, terms, notes, Who(anyone=anyone))


def _preview_notes(turn: Turn, days: Days, *, ending: bool) -> Iterator[Section]:
    """Lazy, so that a confirmed run does not work out its preview again."""
    characters = [each for each in turn.books.every(Character) if turn.actor.may_act_for(each)]
    if turn.actor.gm and (requests := turn.history.waiting_requests()):
        waiting = f"{plural(requests, 'request')} for you to answer."
        yield Section("Still waiting", [waiting])
    yield from effects_of(turn.books, characters, days, ending=ending)
