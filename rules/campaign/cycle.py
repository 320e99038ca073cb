"""The calendar: days that pass within a cycle, and the cycle's end."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta, field

from rules.campaign import kept_time
from rules.campaign.charges.charge import HOW_ARREARS_ARE_PAID, show_arrears
from rules.campaign.schedule.record import Schedule, note_end_by_hand
from rules.core import (
    Action,
    Books,
    Character,
    Id,
    Name,
    Policy,
    Refusal,
    Report,
    Section,
    Terms,
    Turn,
    Typed,
    Who,
)
from rules.core.characters import active_characters, everyone
from rules.core.registry import systems_of, systems_on
from rules.core.settings import MOST_DAYS_AT_ONCE, Calendar, Cycle, Day, Settings
from rules.core.system import Days, require_few_enough_days
from rules.core.words import moment, plural

SCHEDULED_END = "cycle.end_on_schedule"
ENDINGS = ("cycle.end", SCHEDULED_END)
"""The kinds of entry that end a cycle."""

Happenings = Iterable[tuple[Character, str]]
"""Lines for a digest, each with the character that it is about."""


class PassTime(Action, frozen=True):
    """Moves the calendar. Anyone may ask for the preview; `cycle_ended_by` says who confirms."""

    policy = Policy("anyone", seen_by="everyone")
    bulk = True
    separable = True


class EndCycle(PassTime, frozen=True, tag="cycle.end"):
    """Passes some days, by default the rest of the cycle's, and then ends it."""

    cycle: Cycle
    days: Annotated[int, Meta(ge=0, le=MOST_DAYS_AT_ONCE)] | None = None

    def run(self, turn: Turn) -> Report:
        books = turn.books
        if books.get(Calendar).cycle != self.cycle:
            raise Refusal(f"Cycle {self.cycle} has already ended. /cycle status shows the date.")
        days = Days(days_left(books) if self.days is None else self.days)
        label = f"End cycle {self.cycle}"
        _confirm(turn, label, Report(f"{label}?", [_passing(days)]), days, ending=True)
        note_end_by_hand(books, self.cycle)
        return end_cycle(turn, days)


class Advance(PassTime, frozen=True, tag="cycle.advance"):
    """Passes days within the cycle."""

    since: Day
    """The days on the calendar when this was asked, so that two previews do not both run."""
    days: Annotated[int, Meta(ge=1, le=MOST_DAYS_AT_ONCE)]
    options: dict[Name, Typed] = field(default_factory=dict)
    """What was given for the systems' `day_options`."""
    chosen: frozenset[Id] | None = None
    """Those to whom the options apply, if not everyone."""

    def run(self, turn: Turn) -> Report:
        books = turn.books
        if books.get(Calendar).days != self.since:
            raise Refusal("The calendar has moved since this preview. Use /cycle advance again.")
        days = Days(self.days, self.options, self._chosen(books))
        details = [line for system in books.registry.systems for line in system.describe_days(days)]
        span = plural(days.count, "day")
        card = Report(f"Advance {span}?", [_passing(days), *details])
        _confirm(turn, "Advance", card, days, ending=False)
        news = list(_pass_days(turn, days))
        kept_time.drop_caught_up(books)
        lines = [f"It is now {_date(books)}.", *details]
        return Report(f"{span} passed", lines, _digest(news), "good")

    def _chosen(self, books: Books) -> frozenset[int]:
        if self.options and not self.chosen:
            return frozenset(each.id for each in everyone(books))
        return self.chosen or frozenset()


def end_cycle(turn: Turn, days: Days) -> Report:
    books = turn.books
    cycle = books.get(Calendar).cycle
    news = list(_pass_days(turn, days))
    shared = _run_shared_steps(books, books.every(Character))
    news += _end_in_systems(turn)
    now = books.put(books.get(Calendar), cycle=cycle + 1, days_this_cycle=0)
    kept_time.drop_caught_up(books)
    passed = f"{plural(days.count, 'day')} passed."
    begins = f"Cycle {now.cycle} begins on day {now.days + 1:,}."
    title = f"Cycle {cycle} has ended"
    return Report(title, [f"{passed} {begins}"], [*shared, *_digest(news)], "good")


def rest_of_cycle(books: Books) -> Days:
    """Give the days that are left, unless they are too many to pass at once."""
    days = Days(days_left(books))
    require_few_enough_days(days.count, len(active_characters(books)))
    return days


def forecast(books: Books) -> Report:
    """Preview the cycle's end for everyone, NPCs included."""
    days = rest_of_cycle(books)
    effects = list(_effects(books, books.every(Character), days, ending=True))
    return Report(f"When cycle {books.get(Calendar).cycle} ends", [_passing(days)], effects)


def status(books: Books, character: Character | None) -> Report:
    left = Days(days_left(books))
    title = f"Cycle {books.get(Calendar).cycle}"
    figure = f"{plural(left.count, 'day')} left"
    lines = [f"It is {_date(books)}."]
    if due := books.get(Schedule).due:
        lines.append(f"The schedule's next date is {moment(due)}.")
    if character is None:
        return Report(title, lines, figure=figure)
    if owed := show_arrears(books, character):
        lines.append(f"{character.name} owes {owed}. {HOW_ARREARS_ARE_PAID}")
    taking_part = [character] if character.status == "active" else []
    draft = books.scratch()
    shared = _run_shared_steps(draft, [character])
    effects = [line for each in shared if each.about == character.id for line in each.lines]
    effects += [line for _, line in _preview(draft, taking_part, left, ending=True)]
    effects += [line for _, line in _preview_absence(draft, [character])]
    outlook = Section(f"At its end, for {character.name}", effects or ["Nothing changes."])
    return Report(title, lines, [outlook], figure=figure)


def _confirm(turn: Turn, label: str, card: Report, days: Days, *, ending: bool) -> None:
    books = turn.books
    require_few_enough_days(days.count, len(active_characters(books)))
    anyone = books.get(Settings).cycle_ended_by == "anyone"
    terms = Terms(card, (days.count, days.chosen))
    notes = _preview_notes(turn, days, ending=ending)
    if not (anyone or turn.actor.gm):
        turn.leave_to_gm("only a GM moves the calendar", terms, notes)
    elif not turn.is_approved(terms):
        turn.confirm(label, terms, notes, Who(anyone=anyone))


def _preview_notes(turn: Turn, days: Days, *, ending: bool) -> Iterator[Section]:
    """Lazy, so that a confirmed run does not work out its preview again."""
    characters = [each for each in turn.books.every(Character) if turn.actor.may_act_for(each)]
    if turn.actor.gm and (requests := turn.history.waiting_requests()):
        waiting = f"{plural(requests, 'request')} for a GM: see /gm requests."
        yield Section("Still waiting", [waiting])
    yield from _effects(turn.books, characters, days, ending=ending)


def _effects(
    books: Books, characters: list[Character], days: Days, *, ending: bool
) -> Iterator[Section]:
    playing = [each for each in characters if each.status == "active"]
    draft = books.scratch()
    if ending:
        yield from _run_shared_steps(draft, characters)
    yield from _digest(_preview(draft, playing, days, ending=ending))
    if ending:
        yield from _digest(_preview_absence(draft, characters))


def _run_shared_steps(books: Books, characters: list[Character]) -> list[Section]:
    """They come before the systems' dice, which is what lets a preview give exact figures."""
    had_it = kept_time.have_had_cycle_end(books)
    due = [each for each in characters if each.id not in had_it]
    return [section for step in books.registry.cycle_steps for section in step(books, due)]


def _preview(books: Books, characters: list[Character], days: Days, *, ending: bool) -> Happenings:
    stretches = list(kept_time.stretches(books, days.count))
    had_the_end = kept_time.have_had_cycle_end(books) if ending else set()
    for character in characters:
        lived = sum(count for count, who in stretches if character.id in who)
        if lived:
            yield character, f"Has had {lived:,} of these days already"
        if character.id in had_the_end:
            yield character, "Has had this cycle's end already"
        for system in systems_of(books, character):
            lines: list[str] = []
            if lived < days.count:
                to_come = dataclasses.replace(days, count=days.count - lived)
                lines += system.preview_days(books, character, to_come)
            if ending and character.id not in had_the_end:
                lines += system.preview_cycle(books, character)
            yield from ((character, line) for line in lines)


def _absent(books: Books, characters: list[Character]) -> list[Character]:
    """List those who sit this cycle out, and whom its end has yet to reach."""
    had_it = kept_time.have_had_cycle_end(books)
    return [each for each in characters if each.status != "active" and each.id not in had_it]


def _preview_absence(books: Books, characters: list[Character]) -> Happenings:
    for character in _absent(books, characters):
        for system in systems_of(books, character):
            yield from ((character, line) for line in system.preview_absence(books, character))


def _pass_days(turn: Turn, days: Days) -> Happenings:
    books = turn.books
    characters = active_characters(books)
    for count, lived in list(kept_time.stretches(books, days.count)):
        stretch = dataclasses.replace(days, count=count, lived=lived)
        for system in systems_on(books):
            playing = [each for each in characters if books.find(system.sheet, each.id)]
            yield from system.pass_days(turn, playing, stretch)
    was = books.get(Calendar)
    books.put(was, days=was.days + days.count, days_this_cycle=was.days_this_cycle + days.count)


def _end_in_systems(turn: Turn) -> Happenings:
    had_it = kept_time.have_had_cycle_end(turn.books)
    for character in active_characters(turn.books):
        if character.id in had_it:
            yield character, "Had this cycle's end already"
            continue
        for system in systems_of(turn.books, character):
            yield from ((character, line) for line in system.end_cycle(turn, character))
    for character in _absent(turn.books, turn.books.every(Character)):
        for system in systems_of(turn.books, character):
            yield from ((character, line) for line in system.end_cycle_in_absence(turn, character))


def _digest(news: Happenings) -> list[Section]:
    lines: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
    for character, line in news:
        lines[character.name, character.id].append(line)
    return [Section(name, lines[name, about], about) for name, about in sorted(lines)]


def days_left(books: Books) -> int:
    return max(0, books.get(Settings).cycle_days - books.get(Calendar).days_this_cycle)


def _passing(days: Days) -> str:
    return f"{plural(days.count, 'day')} will pass for every active character."


def _date(books: Books) -> str:
    now = books.get(Calendar)
    date = f"day {now.days_this_cycle + 1:,} of cycle {now.cycle}"
    if now.days == now.days_this_cycle:
        return date
    return f"{date} (day {now.days + 1:,} in all)"
