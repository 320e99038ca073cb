"""All that the shared commands know of a game system."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from rules.characters.character import Character
from rules.characters.experience import Experience
from rules.characters.sheets import Sheet
from rules.engine import Record
from rules.engine.turn import Turn
from rules.features.feature import Award, Concern, Feature
from rules.records.books import Books
from rules.records.records import Change
from rules.records.registry import Declared
from rules.text.words import show_number
from rules.values.settings import Switchable, is_on


class Unit(NamedTuple):
    """What a chart's axis counts in."""

    name: str
    size: int = 1
    """How many of the fortune's own units make one."""


class Fortune(NamedTuple):
    """What `/ledger chart` draws: one figure from the sheet."""

    unit: str
    of: Callable[..., int]
    """Counts it in the smallest unit that there is, such as cents."""
    purse: str = ""
    """The sheet's field that holds it all, if it is money whose comings and goings are news."""
    written: Callable[[Books, int], str] | None = None
    """Writes an amount, where that takes more than a number and the `unit`."""
    drawn_in: Callable[[Books, int], Unit] | None = None
    """Chooses a larger unit for a chart that reaches this high."""
    without: Callable[..., int] = lambda _record: 0
    """Gives what its owner had before there was this record."""
    moved: Callable[[Change], str] = lambda _change: ""
    """Names the very pieces that came or went, where their sum would read as another amount."""

    def gain(self, change: Change) -> int:
        before = self.of(change.before) if change.before else self.without(change.record)
        after = self.of(change.after) if change.after else self.without(change.record)
        return after - before

    def show(self, books: Books, amount: int) -> str:
        if self.written:
            return self.written(books, amount)
        return f"{show_number(amount)} {self.unit}"

    def chart_unit(self, books: Books, peak: int) -> Unit:
        if self.drawn_in:
            return self.drawn_in(books, peak)
        return Unit(self.unit)


@dataclass(frozen=True)
class Gauge(Declared):
    """A fortune, and the record that holds it. History, the news and charts follow each."""

    name: str
    title: str
    fortune: Fortune
    kind: type[Record]
    key: str = ""
    start: int = 0
    """What someone has who has never had that record."""

    def reads(self, record: Record) -> bool:
        return isinstance(record, self.kind) and record.key == self.key


class CommandOption(NamedTuple):
    """A text option that a system adds to a shared command."""

    name: str
    about: str


class System(Feature, Switchable):
    """A game. Its hooks are called only for characters who have its sheet, while it is on.

    Those that return lines have them put under the character's name. Those that a cycle calls
    must not refuse: one character at a limit never holds up the rest. Their lines are
    `Confidential` where they come of what is held.
    """

    title: ClassVar[str]
    about: ClassVar[str]
    sheet: ClassVar[type[Sheet]]
    fortune: ClassVar[Fortune]
    rulings: ClassVar[Sequence[str]] = ()
    level_options: ClassVar[Sequence[CommandOption]] = ()
    """Added to `/character level`."""

    @property
    def fortune_record(self) -> type[Record]:
        """Name the kind of record from which its `fortune` is read."""
        return self.sheet

    def glance(self, books: Books, character: Character) -> str:
        """Sum up the sheet in a few words, for the GM's roster."""
        raise NotImplementedError

    def has_levels(self, books: Books, character: Character) -> bool:
        """Tell whether gaining a level means anything for them."""
        return True

    def gain_level(
        self, turn: Turn, character: Character, options: Mapping[str, str]
    ) -> Iterable[str]:
        """Pay what the level that the character has just reached is owed. Rolls no dice."""
        return ()

    def comes_with_xp(self, before: Experience, after: Experience) -> Iterable[str]:
        """Name whatever of its own an award of XP has moved."""
        return ()

    def preview_cycle(self, books: Books, character: Character) -> Iterable[str]:
        """Say what `end_cycle` would do. Rolls no dice."""
        return ()

    def end_cycle(self, turn: Turn, character: Character) -> Iterable[str]:
        """It reaches the paused and the retired too, for whatever absence must not dodge."""
        return ()


def systems_on(books: Books) -> list[System]:
    return [system for system in books.declared(System).values() if is_on(books, system.name)]


def gauges_of(books: Books, systems: Iterable[System]) -> list[Gauge]:
    """List those of these games, and then the campaign's own."""
    games = (Gauge(each.name, each.title, each.fortune, each.fortune_record) for each in systems)
    return [*games, *books.declared(Gauge).values()]


def systems_of(books: Books, character: Character) -> list[System]:
    """List the systems that are on and in which the character has a sheet."""
    return [system for system in systems_on(books) if books.find(system.sheet, character.id)]


def systems_played(books: Books, character: Character) -> list[System]:
    """Like `systems_of`, but those who have retired play none."""
    return [] if character.status == "retired" else systems_of(books, character)


def shared_features(books: Books) -> list[Feature]:
    """List what every campaign has, whichever systems it plays."""
    return [each for each in books.declared(Feature).values() if not isinstance(each, System)]


def awards_on(books: Books) -> list[Award]:
    features = [*systems_on(books), *shared_features(books)]
    return [award for each in features for award in each.awards]


def features_on(books: Books) -> list[Feature]:
    """List all that a campaign is offered. What is off is found only by its own name."""
    return [*shared_features(books), *systems_on(books)]


def concerns_about(books: Books, character: Character) -> list[Concern]:
    features = [*shared_features(books), *systems_played(books, character)]
    return [concern for each in features for concern in each.concerns(books, character)]
