"""All that the shared commands know of a game system."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from rules.core.books import Books
from rules.core.catalogue import Catalogue, Listing
from rules.core.characters import Character
from rules.core.fields import Column, Setting
from rules.core.report import Section
from rules.core.sheets import Sheet
from rules.core.turn import Turn


@dataclass(frozen=True)
class Award:
    """An option of `/gm award`. `give` makes a missing sheet; its refusal skips that character."""

    name: str
    about: str
    give: Callable[[Turn, Character, str], str]


@dataclass(frozen=True)
class Days:
    """A stretch of the calendar, and the duty that takes the first block of those `on_duty`."""

    count: int
    duty: str = ""
    on_duty: frozenset[int] = frozenset()


class Fortune(NamedTuple):
    """What `/ledger chart` draws: one figure from the sheet."""

    unit: str
    of: Callable[..., float]


class System:
    """The hooks are called only for characters who have this system's sheet, while it is on.

    Those that return lines have them put under the character's name. Those that a cycle calls
    must not refuse: one character at a limit never holds up the rest.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    about: ClassVar[str]
    sheet: ClassVar[type[Sheet]]
    fortune: ClassVar[Fortune]
    rulings: ClassVar[Sequence[str]] = ()
    settings: ClassVar[Sequence[Setting]] = ()
    awards: ClassVar[Sequence[Award]] = ()
    columns: ClassVar[Sequence[Column]] = ()
    catalogues: ClassVar[Sequence[Catalogue[Listing]]] = ()
    level_options: ClassVar[Mapping[str, str]] = {}
    """Options that this system adds to `/character level`, with their descriptions."""

    def describe(self, books: Books, character: Character) -> Iterable[Section]:
        """Lay out the sheet."""
        raise NotImplementedError

    def glance(self, books: Books, character: Character) -> str:
        """Sum up the sheet in a few words, for the GM's roster."""
        raise NotImplementedError

    def concerns(self, books: Books, character: Character) -> Iterable[tuple[str, str]]:
        """Yield a heading and a detail for whatever the GM's roster should point out."""
        return ()

    def in_debt(self, books: Books, character: Character) -> bool:
        return False

    def gain_level(
        self, turn: Turn, character: Character, options: Mapping[str, str]
    ) -> Iterable[str]:
        """Pay what the level that the character has just reached is owed. Rolls no dice."""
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
