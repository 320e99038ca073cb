"""What days, and a cycle's end, do to the books, and the words that a digest has for it."""

import dataclasses
from collections import defaultdict

from rules.calendar import kept_time
from rules.characters.character import active_characters
from rules.engine import Books, Character, Report, Section, Turn
from rules.features.system import systems_of
from rules.features.time import (
    CycleStep,
    Days,
    Happenings,
    RollingStep,
    day_steps_on,
    require_few_enough_days,
)
from rules.records.report import WHERE_FIGURES_ARE, sections_about, under_one_heading
from rules.text.words import plural
from rules.values.settings import Calendar, Settings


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
    due = yet_to_reach(books, books.every(Character))
    rolled = [each for step in books.declared(RollingStep).values() for each in step.run(turn, due)]
    now = books.put(books.get(Calendar), cycle=cycle + 1, days_this_cycle=0)
    kept_time.drop_caught_up(books)
    passed = f"{plural(days.count, 'day')} passed."
    begins = f"Cycle {now.cycle} begins on day {now.days + 1:,} of the campaign."
    title = f"Cycle {cycle} has ended"
    sections = under_one_heading([*shared, *digest(news), *rolled])
    return Report(title, [f"{passed} {begins}"], sections, "good", working=[WHERE_FIGURES_ARE])


def pass_days(turn: Turn, days: Days) -> Happenings:
    books = turn.books
    characters = active_characters(books)
    for count, lived in list(kept_time.stretches(books, days.count)):
        stretch = dataclasses.replace(days, count=count, lived=lived)
        for step in day_steps_on(books):
            playing = [each for each in characters if step.applies_to(books, each)]
            yield from step.run(turn, playing, stretch)
    was = books.get(Calendar)
    books.put(was, days=was.days + days.count, days_this_cycle=was.days_this_cycle + days.count)


def run_shared_steps(
    books: Books, characters: list[Character], *, personal: bool = False
) -> list[Section]:
    """They come before the systems' dice, which is what lets a preview give exact figures."""
    due = yet_to_reach(books, characters)
    steps = [each for each in books.declared(CycleStep).values() if each.personal or not personal]
    return [section for step in steps for section in step.run(books, due)]


def yet_to_reach(books: Books, characters: list[Character]) -> list[Character]:
    """Leave out whoever kept this cycle's end when it was undone."""
    had_it = kept_time.have_had_cycle_end(books)
    return [each for each in characters if each.id not in had_it]


def _end_in_systems(turn: Turn) -> Happenings:
    had_it = kept_time.have_had_cycle_end(turn.books)
    for character in sorted(turn.books.every(Character), key=lambda each: each.status != "active"):
        if character.id not in had_it:
            for system in systems_of(turn.books, character):
                yield from ((character, line) for line in system.end_cycle(turn, character))
        elif character.status == "active":
            yield character, "Had this cycle's end already"


def digest(news: Happenings) -> list[Section]:
    lines: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
    for character, line in news:
        lines[character.name, character.id].append(line)
    return [
        section
        for name, about in sorted(lines)
        for section in sections_about(name, lines[name, about], about)
    ]


def days_to_pass(days: Days) -> str:
    return f"{plural(days.count, 'day')} will pass for every active character."


def show_date(books: Books) -> str:
    now = books.get(Calendar)
    date = f"day {now.days_this_cycle + 1:,} of cycle {now.cycle}"
    if now.days == now.days_this_cycle:
        return date
    return f"{date} (day {now.days + 1:,} of the campaign)"
