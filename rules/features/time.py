"""Declaring a part in time: in the days that pass, or in a cycle's end."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules.engine import Books, Character, Refusal, Section, Turn
from rules.features.system import CommandOption, System
from rules.records.registry import Declared
from rules.values.settings import is_on

MOST_CHARACTER_DAYS = 4_000_000

Happenings = Iterable[tuple[Character, str]]
"""Lines for a digest, each with the character that it is about."""


@dataclass(frozen=True)
class Days:
    """A stretch of the calendar."""

    count: int
    options: Mapping[str, str] = field(default_factory=dict)
    """What was given for the `options` of each `DayStep`."""
    chosen: frozenset[int] = frozenset()
    """The characters to whom the options apply."""
    lived: frozenset[int] = frozenset()
    """Characters who have had these days already. They are there for others, but gain nothing."""


def require_few_enough_days(days: int, characters: int) -> None:
    if days * characters > MOST_CHARACTER_DAYS:
        raise Refusal("That is too many days at once for so many characters. Take smaller steps.")


@dataclass(frozen=True)
class DayStep(Declared):
    """A system's part in passing days, for the active characters who have its sheet."""

    name: str
    """The system's."""
    run: Callable[[Turn, Sequence[Character], Days], Happenings]
    """Lets them pass for all at once, since one character's day may shape another's."""
    preview: Callable[[Books, Character, Days], Iterable[str]]
    options: Sequence[CommandOption]
    """Added to `/cycle advance`."""
    describe_options: Callable[[Days], Iterable[str]]
    """Says what they mean for these days, or refuses them."""

    def applies_to(self, books: Books, character: Character) -> bool:
        sheet = books.declared(System)[self.name].sheet
        return books.find(sheet, character.id) is not None


@dataclass(frozen=True)
class CycleStep(Declared):
    """A feature's part in a cycle's end, such as paying wages. It comes before any system's.

    It is given the characters, of any status, whom this end has yet to reach. It rolls no dice and
    never refuses. A preview runs it on a draft that is thrown away, so its lines must suit both.
    """

    name: str
    run: Callable[[Books, Sequence[Character]], Iterable[Section]]
    outlook: Callable[[Books, Sequence[Character]], Happenings] = lambda _books, _characters: ()
    """Says what every cycle's end brings them, whatever they hold by then."""
    reminders: Callable[[Books, Character], Iterable[str]] = lambda _books, _character: ()
    """Gives the sentences that `/cycle status` puts beside the date."""
    personal: bool = True
    """If not, it has no bearing on any character, and one's own preview leaves it out."""


@dataclass(frozen=True)
class RollingStep(Declared):
    """A feature's part in a cycle's end that may roll dice, and so comes after all the rest.

    It is given the characters, of any status, whom this end has yet to reach. It never refuses.
    """

    name: str
    run: Callable[[Turn, Sequence[Character]], Iterable[Section]]
    preview: Callable[[Books, Sequence[Character]], Happenings] = lambda _books, _characters: ()
    shared_preview: Callable[[Books], Iterable[Section]] = lambda _books: ()
    """Says what it will do that bears on no character. One's own preview leaves that out."""


def day_steps_on(books: Books) -> list[DayStep]:
    return [each for each in books.declared(DayStep).values() if is_on(books, each.name)]


def cycle_outlook(books: Books, characters: Sequence[Character]) -> Happenings:
    for step in books.declared(CycleStep).values():
        yield from step.outlook(books, characters)
