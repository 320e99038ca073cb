"""What days, and a cycle's end, do to the books."""

import dataclasses

from rules.calendar import kept_time
from rules.calendar.wording import Happenings, digest
from rules.characters.character import active_characters
from rules.engine import Books, Character, Report, Section, Turn
from rules.features.feature import CycleStep
from rules.features.system import Days, require_few_enough_days, systems_of, systems_on
from rules.records.settings import Calendar, Settings
from rules.text.words import plural


def days_left(books: Books) -> int:
    return max(0, books.get(Settings).cycle_days - books.get(Calendar).days_this_cycle)


def rest_of_cycle(books: Books) -> Days:
    """Give the days that are left, unless they are too many to pass at once."""
    days = Days(days_left(books))
    require_few_enough_days(days.count, len(active_characters(books)))
    return days


def end_cycle(turn: Turn, days: Days) -> Report:
    books = turn.books
    cycle = books.get(Calendar).cycle
    news = list(pass_days(turn, days))
    shared = run_shared_steps(books, books.every(Character))
    news += _end_in_systems(turn)
    now = books.put(books.get(Calendar), cycle=cycle + 1, days_this_cycle=0)
    kept_time.drop_caught_up(books)
    passed = f"{plural(days.count, 'day')} passed."
    begins = f"Cycle {now.cycle} begins on day {now.days + 1:,}."
    title = f"Cycle {cycle} has ended"
    return Report(title, [f"{passed} {begins}"], [*shared, *digest(news)], "good")


def pass_days(turn: Turn, days: Days) -> Happenings:
    books = turn.books
    characters = active_characters(books)
    for count, lived in list(kept_time.stretches(books, days.count)):
        stretch = dataclasses.replace(days, count=count, lived=lived)
        for system in systems_on(books):
            playing = [each for each in characters if books.find(system.sheet, each.id)]
            yield from system.pass_days(turn, playing, stretch)
    was = books.get(Calendar)
    books.put(was, days=was.days + days.count, days_this_cycle=was.days_this_cycle + days.count)


def run_shared_steps(books: Books, characters: list[Character]) -> list[Section]:
    """They come before the systems' dice, which is what lets a preview give exact figures."""
    had_it = kept_time.have_had_cycle_end(books)
    due = [each for each in characters if each.id not in had_it]
    steps = books.declared(CycleStep).values()
    return [section for step in steps for section in step.run(books, due)]


def absent(books: Books, characters: list[Character]) -> list[Character]:
    """List those who sit this cycle out, and whom its end has yet to reach."""
    had_it = kept_time.have_had_cycle_end(books)
    return [each for each in characters if each.status != "active" and each.id not in had_it]


def _end_in_systems(turn: Turn) -> Happenings:
    had_it = kept_time.have_had_cycle_end(turn.books)
    for character in active_characters(turn.books):
        if character.id in had_it:
            yield character, "Had this cycle's end already"
            continue
        for system in systems_of(turn.books, character):
            yield from ((character, line) for line in system.end_cycle(turn, character))
    for character in absent(turn.books, turn.books.every(Character)):
        for system in systems_of(turn.books, character):
            yield from ((character, line) for line in system.end_cycle_in_absence(turn, character))
