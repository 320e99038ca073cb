"""All that the shared commands know of a game system."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from rules.characters.character import Character
from rules.characters.sheets import Sheet
from rules.engine.turn import Turn
from rules.features.feature import Feature
from rules.records.books import Books
from rules.records.records import Change
from rules.records.report import Section
from rules.records.settings import Approval, Switchable, is_on
from rules.text.minus import show_number
from rules.text.refusal import Refusal

MOST_CHARACTER_DAYS = 4_000_000


class CommandOption(NamedTuple):
    """A text option that a system adds to a shared command."""

    name: str
    about: str


@dataclass(frozen=True)
class Days:
    """A stretch of the calendar."""

    count: int
    options: Mapping[str, str] = field(default_factory=dict)
    """What was given for the systems' `day_options`."""
    chosen: frozenset[int] = frozenset()
    """The characters to whom the options apply."""
    lived: frozenset[int] = frozenset()
    """Characters who have had these days already. They are there for others, but gain nothing."""


def require_few_enough_days(days: int, characters: int) -> None:
    if days * characters > MOST_CHARACTER_DAYS:
        raise Refusal("That is too many days at once for so many characters. Take smaller steps.")


class Fortune(NamedTuple):
    """What `/ledger chart` draws: one figure from the sheet."""

    unit: str
    of: Callable[..., int]
    """Counts it in the smallest unit that there is, such as cents."""
    purse: str = ""
    """The sheet's field that holds it all, if it is money whose comings and goings are news."""

    def gain(self, change: Change) -> int:
        before = self.of(change.before) if change.before else 0
        after = self.of(change.after) if change.after else 0
        return after - before


class Unit(NamedTuple):
    """What a chart's axis counts in."""

    name: str
    size: int = 1
    """How many of the fortune's own units make one."""


class Bequest(NamedTuple):
    """One line of an estate: something that passed to the heir, or that could not."""

    line: str
    passes: bool = True
    approval: Approval = "transfers"
    proposed: str = ""
    """Where it depends on the heir's sheet whether it passes, the line to show them beforehand."""


class System(Feature, Switchable):
    """A game. Its hooks are called only for characters who have its sheet, while it is on.

    Those that return lines have them put under the character's name. Those that a cycle calls
    must not refuse: one character at a limit never holds up the rest.
    """

    title: ClassVar[str]
    about: ClassVar[str]
    sheet: ClassVar[type[Sheet]]
    fortune: ClassVar[Fortune]
    rulings: ClassVar[Sequence[str]] = ()
    level_options: ClassVar[Sequence[CommandOption]] = ()
    """Added to `/character level`."""
    day_options: ClassVar[Sequence[CommandOption]] = ()
    """Added to `/cycle advance`."""

    def describe(self, books: Books, character: Character) -> Iterable[Section]:
        """Lay out the sheet."""
        raise NotImplementedError

    def glance(self, books: Books, character: Character) -> str:
        """Sum up the sheet in a few words, for the GM's roster."""
        raise NotImplementedError

    def show_fortune(self, books: Books, amount: int) -> str:
        """Write an amount of the `fortune`, with its unit."""
        return f"{show_number(amount)} {self.fortune.unit}"

    def chart_unit(self, books: Books, peak: int) -> Unit:
        """Choose the unit in which to draw a fortune that reaches this high."""
        return Unit(self.fortune.unit)

    def services(self, books: Books, character: Character) -> Iterable[str]:
        """Say what an NPC offers to anyone, which is all that players learn of their sheet."""
        return ()

    def concerns(self, books: Books, character: Character) -> Iterable[tuple[str, str]]:
        """Yield a heading and a detail for whatever the GM's roster should point out."""
        return ()

    def in_debt(self, books: Books, character: Character) -> bool:
        return False

    def bequeath(self, turn: Turn, giver: Character, heir: Character) -> Iterable[Bequest]:
        """Pass to an heir all but money and items, debts too. It is called even while off."""
        return ()

    def gain_level(
        self, turn: Turn, character: Character, options: Mapping[str, str]
    ) -> Iterable[str]:
        """Pay what the level that the character has just reached is owed. Rolls no dice."""
        return ()

    def describe_days(self, days: Days) -> Iterable[str]:
        """Say what this system's `day_options` mean for these days, or refuse them."""
        return ()

    def preview_days(self, books: Books, character: Character, days: Days) -> Iterable[str]:
        return ()

    def pass_days(
        self, turn: Turn, characters: Sequence[Character], days: Days
    ) -> Iterable[tuple[Character, str]]:
        """Let days pass for all at once, since one character's day may shape another's."""
        return ()

    def preview_cycle(self, books: Books, character: Character) -> Iterable[str]:
        return ()

    def end_cycle(self, turn: Turn, character: Character) -> Iterable[str]:
        return ()

    def preview_absence(self, books: Books, character: Character) -> Iterable[str]:
        return ()

    def end_cycle_in_absence(self, turn: Turn, character: Character) -> Iterable[str]:
        """Do the part of a cycle's end that pausing or retiring must not dodge."""
        return ()


def systems_on(books: Books) -> list[System]:
    return [system for system in books.declared(System).values() if is_on(books, system.name)]


def systems_of(books: Books, character: Character) -> list[System]:
    """List the systems that are on and in which the character has a sheet."""
    return [system for system in systems_on(books) if books.find(system.sheet, character.id)]


def shared_features(books: Books) -> list[Feature]:
    """List what every campaign has, whichever systems it plays."""
    return [each for each in books.declared(Feature).values() if not isinstance(each, System)]
