"""What days, or a cycle's end, would do. It rolls no dice, and changes only a draft."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace

from rules.calendar import kept_time
from rules.calendar.passing import absent, days_left, rest_of_cycle, run_shared_steps
from rules.calendar.schedule import Schedule
from rules.calendar.wording import Happenings, days_to_pass, digest, show_date
from rules.economy.charges.charge import HOW_ARREARS_ARE_PAID, show_arrears
from rules.engine import Books, Character, Report, Section
from rules.features.system import Days, systems_of
from rules.records.settings import Calendar
from rules.text.words import moment, plural


def forecast(books: Books) -> Report:
    """Preview the cycle's end for everyone, NPCs included."""
    days = rest_of_cycle(books)
    effects = list(effects_of(books, books.every(Character), days, ending=True))
    return Report(f"When cycle {books.get(Calendar).cycle} ends", [days_to_pass(days)], effects)


def abridged(preview: Report, most_lines: int) -> Report:
    """Keep a preview's first effects, and count the others."""
    kept = []
    room = most_lines
    for section in preview.sections:
        if room > 0:
            kept.append(replace(section, lines=section.lines[:room]))
        room -= len(section.lines)
    rest = [f"And {-room:,} more, in the whole preview."] if room < 0 else []
    return replace(preview, sections=kept, working=rest)


def status(books: Books, character: Character | None) -> Report:
    left = Days(days_left(books))
    title = f"Cycle {books.get(Calendar).cycle}"
    figure = f"{plural(left.count, 'day')} left"
    lines = [f"It is {show_date(books)}."]
    if due := books.get(Schedule).due:
        lines.append(f"The schedule's next date is {moment(due)}.")
    if character is None:
        return Report(title, lines, figure=figure)
    if owed := show_arrears(books, character):
        lines.append(f"{character.name} owes {owed}. {HOW_ARREARS_ARE_PAID}")
    taking_part = [character] if character.status == "active" else []
    draft = books.scratch()
    shared = run_shared_steps(draft, [character])
    effects = [line for each in shared if each.about == character.id for line in each.lines]
    effects += [line for _, line in _preview(draft, taking_part, left, ending=True)]
    effects += [line for _, line in _preview_absence(draft, [character])]
    outlook = Section(f"At its end, for {character.name}", effects or ["Nothing changes."])
    return Report(title, lines, [outlook], figure=figure)


def effects_of(
    books: Books, characters: list[Character], days: Days, *, ending: bool
) -> Iterator[Section]:
    playing = [each for each in characters if each.status == "active"]
    draft = books.scratch()
    if ending:
        yield from run_shared_steps(draft, characters)
    yield from digest(_preview(draft, playing, days, ending=ending))
    if ending:
        yield from digest(_preview_absence(draft, characters))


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


def _preview_absence(books: Books, characters: list[Character]) -> Happenings:
    for character in absent(books, characters):
        for system in systems_of(books, character):
            yield from ((character, line) for line in system.preview_absence(books, character))
