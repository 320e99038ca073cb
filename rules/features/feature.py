"""A feature: one game, or one part of the rules that all games share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from rules.engine import Books, Character, Section, Turn
from rules.features.columns import Column
from rules.records.registry import Declared
from rules.text.amounts import Reading, never_in_doubt
from rules.values.fields import Setting
from rules.values.settings import Approval

GiveTogether = Callable[[Turn, Sequence[Character], str], Iterable[tuple[Character, str]]]


@dataclass(frozen=True)
class Award(Declared):
    """An option of `/gm award`. `give` makes a missing sheet; its refusal skips that character."""

    name: str
    about: str
    give: Callable[[Turn, Character, str], str | list[str]]
    doubts: Callable[[str], Sequence[Reading]] = never_in_doubt
    """Gives the readings to ask about first, or none for text that is clear."""
    together: GiveTogether | None = None
    """Then runs once for all who were not skipped, where one's award shapes another's."""
    check: Callable[[Books, str], None] | None = None
    """Runs once beforehand, to refuse text that is wrong whoever it is for."""
    is_unit: bool = True
    """Whether a list of amounts can count it, as in `300 xp`."""

    def lines(self, turn: Turn, character: Character, text: str) -> list[str]:
        """Give it, and say what moved."""
        told = self.give(turn, turn.character(character.id), text)
        return [told] if isinstance(told, str) else told


def item_titles(column: str) -> tuple[tuple[str, str], ...]:
    """Give the synonyms of a column that lists what a character carries."""
    titles = ("inventory", "inv", "items", "equipment", "gear", "belongings", "possessions")
    return tuple((title, column) for title in titles)


class TitleSet(NamedTuple):
    """Synonyms that go together. Beside another of its set, one outranks a column of its name."""

    columns: dict[str, str]
    """The column that each title means."""
    suits: Callable[[Sequence[str]], bool]
    """Tells whether the first values under such a title bear that out."""


class Concern(NamedTuple):
    """Something about a character that the GM's roster points out."""

    heading: str
    detail: str
    is_debt: bool = False
    """Retiring would leave it unpaid, so that needs a GM."""


class Bequest(NamedTuple):
    """One line of an estate: something that passed to the heir, or that could not."""

    line: str
    passed: object = None
    """What changed hands, as values, which is what is consented to. None if it stays behind."""
    approval: Approval = "transfers"
    proposed: str = ""
    """Where it depends on the heir's sheet whether it passes, the line to show them beforehand."""

    @property
    def passes(self) -> bool:
        return self.passed is not None


class Feature(Declared):
    """All that one part of the rules puts in the registry, and what it knows of a character."""

    name: ClassVar[str]
    settings: Sequence[Setting] = ()
    awards: ClassVar[Sequence[Award]] = ()
    columns: ClassVar[Sequence[Column]] = ()
    """In the order in which they are written: a later column may build on an earlier one."""
    parts: ClassVar[Sequence[Declared]] = ()
    """Whatever else it brings: currencies, a market, catalogues, steps of a cycle or an undo."""
    leading_columns: ClassVar[Sequence[str]] = ()
    """The columns that most GMs keep, which come first in an export."""
    purse_columns: ClassVar[Sequence[str]] = ()
    """Those that tell what is held or owed, besides any that is named for a currency."""
    synonyms: ClassVar[Sequence[tuple[str, str]]] = ()
    """Other headings that people's spreadsheets have, each with the column that it means."""
    title_sets: ClassVar[Sequence[TitleSet]] = ()

    def describe(self, books: Books, character: Character) -> Iterable[Section]:
        """Lay out its part of a character's sheet."""
        return ()

    def concerns(self, books: Books, character: Character) -> Iterable[Concern]:
        return ()

    def bequeath(self, turn: Turn, giver: Character, heir: Character) -> Iterable[Bequest]:
        """Pass to an heir all but money and items, debts too. A system does so even while off."""
        return ()
