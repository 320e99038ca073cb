"""The calendar: days that pass within a cycle, and the cycle's end."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import ClassVar

from rules.core import Action, Books, Character, Refusal, Report, Section, Turn, Who
from rules.core.characters import EVERYONE, active_characters, read_group
from rules.core.offers import GMS
from rules.core.settings import MOST_DAYS_AT_ONCE, Calendar, Settings
from rules.core.system import Days
from rules.core.words import plural, read_name
from rules.systems import systems_of, systems_on

MOST_CHARACTER_DAYS = 4_000_000

News = Iterable[tuple[Character, str]]


class EndCycle(Action, frozen=True, tag="cycle.end"):
    bulk: ClassVar[bool] = True
    separable: ClassVar[bool] = True

    cycle: int
    days: int | None = None

    def run(self, turn: Turn) -> Report:
        books, label = turn.books, f"End cycle {self.cycle}"
        if books.get(Calendar).cycle != self.cycle:
            raise Refusal(f"Cycle {self.cycle} has already ended. /cycle status shows the date.")
        days = Days(_days_left(books) if self.days is None else _allowed(self.days, least=0))
        _confirm(turn, label, Report(f"{label}?", [_passing(days)]), days, ending=True)
        news = [*_pass_days(turn, days), *_end_cycle(turn)]
        now = books.put(books.get(Calendar), cycle=self.cycle + 1, days_this_cycle=0)
        line = (
            f"{plural(days.count, 'day')} passed. Cycle {now.cycle} begins on day {now.days + 1:,}."
        )
        return Report(f"Cycle {self.cycle} has ended", [line], _digest(news), "good")


class Advance(Action, frozen=True, tag="cycle.advance"):
    bulk: ClassVar[bool] = True
    separable: ClassVar[bool] = True

    since: int
    """The days on the calendar when this was asked, so that two previews do not both run."""
    days: int
    duty: str = ""
    on_duty: frozenset[int] | None = None

    def run(self, turn: Turn) -> Report:
        if turn.books.get(Calendar).days != self.since:
            raise Refusal("The calendar has moved since this preview. Use /cycle advance again.")
        days = self._days(turn.books)
        duty = (
            [f"Duty for {plural(len(days.on_duty), 'character')}: {days.duty}."]
            if self.duty
            else []
        )
        terms = Report(f"Advance {plural(days.count, 'day')}?", [_passing(days), *duty])
        _confirm(turn, "Advance", terms, days, ending=False)
        news = list(_pass_days(turn, days))
        lines = [f"It is now {_date(turn.books)}.", *duty]
        return Report(f"{plural(days.count, 'day')} passed", lines, _digest(news), "good")

    def _days(self, books: Books) -> Days:
        count = _allowed(self.days, least=1)
        if not self.duty:
            if self.on_duty:
                raise Refusal("Say which duty those characters have, such as travel.")
            return Days(count)
        on_duty = self.on_duty or frozenset(each.id for each in read_group(books, EVERYONE))
        return Days(count, read_name(self.duty, "A duty"), on_duty)


def status(books: Books, character: Character | None) -> Report:
    left = Days(_days_left(books))
    lines = [f"It is {_date(books)}.", f"The cycle has {plural(left.count, 'day')} left."]
    sections = []
    if character:
        news = _preview(
            books, [character] if character.status == "active" else [], left, ending=True
        )
        effects = [line for _, line in news] or ["Nothing changes."]
        sections.append(Section(f"At its end, for {character.name}", effects))
    return Report(f"Cycle {books.get(Calendar).cycle}", lines, sections)


def _confirm(turn: Turn, label: str, terms: Report, days: Days, *, ending: bool) -> None:
    if days.count * len(active_characters(turn.books)) > MOST_CHARACTER_DAYS:
        raise Refusal("That is too many days at once for so many characters. Take smaller steps.")
    anyone = turn.books.get(Settings).cycle_ended_by == "anyone"
    if not (anyone or turn.actor.gm):
        turn.grants = frozenset()  # The setting may have been tightened since the preview.

    def notes() -> Iterator[Section]:
        if requests := turn.history.waiting_requests():
            waiting = f"{plural(requests, 'request')} for a GM: see /gm requests."
            yield Section("Still waiting", [waiting])
        yield from _digest(_preview(turn.books, active_characters(turn.books), days, ending=ending))

    turn.confirm(label, terms, notes(), Who(anyone=True) if anyone else GMS)


def _preview(books: Books, characters: list[Character], days: Days, *, ending: bool) -> News:
    for character in characters:
        for system in systems_of(books, character):
            passing = system.preview_days(books, character, days) if days.count else ()
            closing = system.preview_cycle(books, character) if ending else ()
            yield from ((character, line) for line in [*passing, *closing])


def _pass_days(turn: Turn, days: Days) -> News:
    books, characters = turn.books, active_characters(turn.books)
    for system in systems_on(books) if days.count else ():
        playing = [each for each in characters if books.find(system.sheet, each.id)]
        yield from system.pass_days(turn, playing, days)
    was = books.get(Calendar)
    books.put(was, days=was.days + days.count, days_this_cycle=was.days_this_cycle + days.count)


def _end_cycle(turn: Turn) -> News:
    for character in active_characters(turn.books):
        for system in systems_of(turn.books, character):
            yield from ((character, line) for line in system.end_cycle(turn, character))


def _digest(news: News) -> list[Section]:
    lines: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
    for character, line in news:
        lines[character.name, character.id].append(line)
    return [Section(name, lines[name, about], about) for name, about in sorted(lines)]


def _allowed(days: int, least: int) -> int:
    if not least <= days <= MOST_DAYS_AT_ONCE:
        raise Refusal(f"From {least} to {MOST_DAYS_AT_ONCE:,} days (ten years) can pass at once.")
    return days


def _days_left(books: Books) -> int:
    return max(0, books.get(Settings).cycle_days - books.get(Calendar).days_this_cycle)


def _passing(days: Days) -> str:
    return f"{plural(days.count, 'day')} will pass for every active character."


def _date(books: Books) -> str:
    now = books.get(Calendar)
    return f"day {now.days_this_cycle + 1:,} of cycle {now.cycle} (day {now.days + 1:,} in all)"
