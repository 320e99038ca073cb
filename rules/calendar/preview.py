"""What days, or a cycle's end, would do. It rolls no dice, and changes only a draft."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace

from rules.calendar import kept_time
from rules.calendar.passing import (
    days_left,
    days_to_pass,
    digest,
    rest_of_cycle,
    run_shared_steps,
    show_date,
    yet_to_reach,
)
from rules.calendar.schedule import WHAT_A_CYCLE_IS, scheduled_end
from rules.engine import Books, Character, Report, Section
from rules.features.system import systems_of
from rules.features.time import CycleStep, Days, Happenings, RollingStep, day_steps_on
from rules.records.report import under_one_heading
from rules.text.icons import Icon
from rules.text.words import moment, plural
from rules.values.settings import Calendar


def forecast(books: Books) -> Report:
    """Preview the cycle's end for everyone, NPCs included."""
    days = rest_of_cycle(books)
    effects = list(effects_of(books, books.every(Character), days, ending=True))
    return Report(f"When cycle {books.get(Calendar).cycle} ends", [days_to_pass(days)], effects)


def status(books: Books, character: Character | None) -> Report:
    left = Days(days_left(books))
    title = f"Cycle {books.get(Calendar).cycle}"
    figure = f"{plural(left.count, 'game day')} left"
    lines = [f"It is now {show_date(books)}."]
    if end := scheduled_end(books):
        lines.append(f"In real time, it ends on {moment(end)}.")
    card = Report(title, lines, figure=figure, working=[WHAT_A_CYCLE_IS], icon=Icon.TIME)
    if character is None:
        return card
    steps = books.declared(CycleStep).values()
    reminders = [line for step in steps for line in step.reminders(books, character)]
    sections = effects_of(books, [character], left, ending=True, personal=True)
    effects = [line for each in sections if each.about == character.id for line in each.lines]
    outlook = Section(f"At its end, for {character.name}", effects or ["Nothing changes."])
    return replace(card, lines=[*lines, *reminders], sections=[outlook])


def effects_of(
    books: Books, characters: list[Character], days: Days, *, ending: bool, personal: bool = False
) -> Iterator[Section]:
    """With `personal`, leave out the steps that bear on no character."""
    draft = books.scratch()
    shared = run_shared_steps(draft, characters, personal=personal) if ending else []
    news = list(_for_each(draft, characters, days, ending=ending))
    for step in books.declared(RollingStep).values() if ending else ():
        news += step.preview(draft, yet_to_reach(books, characters))
        if not personal:
            shared = [*shared, *step.shared_preview(draft)]
    yield from under_one_heading([*shared, *digest(news)])


def end_in_systems(books: Books, character: Character) -> list[str]:
    """Say what a character's games will do to them at a cycle's end."""
    systems = systems_of(books, character)
    return [line for system in systems for line in system.preview_cycle(books, character)]


def _for_each(books: Books, characters: list[Character], days: Days, *, ending: bool) -> Happenings:
    """A cycle's end reaches everyone, and the days only those who are active."""
    stretches = list(kept_time.stretches(books, days.count))
    had_the_end = kept_time.have_had_cycle_end(books)
    for character in characters:
        is_active = character.status == "active"
        lines = []
        lived = sum(count for count, who in stretches if character.id in who)
        if is_active and lived:
            lines.append(f"Has had {lived:,} of these days already")
        if ending and character.id not in had_the_end:
            lines += end_in_systems(books, character)
        elif ending and is_active:
            lines.append("Has had this cycle's end already")
        if is_active and lived < days.count:
            to_come = dataclasses.replace(days, count=days.count - lived)
            lines += _days_in_systems(books, character, to_come)
        yield from ((character, line) for line in lines)


def _days_in_systems(books: Books, character: Character, days: Days) -> Iterator[str]:
    for step in day_steps_on(books):
        if step.applies_to(books, character):
            yield from step.preview(books, character, days)
