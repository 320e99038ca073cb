"""All that the shared commands know of a game system."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from rules.core.action import Action
from rules.core.amounts import Reading, never_in_doubt
from rules.core.books import Books
from rules.core.catalogue import Catalogue, Listing
from rules.core.characters import Character
from rules.core.dealings import Dealings
from rules.core.fields import Column, Setting
from rules.core.forms import Question
from rules.core.market import Market
from rules.core.minus import show_number
from rules.core.money import Currency
from rules.core.policy import Approval
from rules.core.records import Change, Record
from rules.core.refusal import Refusal
from rules.core.registers import Register
from rules.core.report import Section
from rules.core.screens import Link, Page, Row, View
from rules.core.sheets import Sheet
from rules.core.turn import Turn

MOST_CHARACTER_DAYS = 4_000_000

GiveTogether = Callable[[Turn, Sequence[Character], str], Iterable[tuple[Character, str]]]


@dataclass(frozen=True)
class Award:
    """An option of `/gm award`. `give` makes a missing sheet; its refusal skips that character."""

    name: str
    about: str
    give: Callable[[Turn, Character, str], str]
    doubts: Callable[[str], Sequence[Reading]] = never_in_doubt
    """Gives the readings to ask about first, or none for text that is clear."""
    together: GiveTogether | None = None
    """Then runs once for all who were not skipped, where one's award shapes another's."""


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


CycleStep = Callable[[Books, Sequence[Character]], Iterable[Section]]
"""A shared rule's part of a cycle's end, such as paying wages.

It is given the characters, of any status, whom this end has yet to reach. It rolls no dice and
never refuses. A preview runs it on a draft that is thrown away, so its lines must suit both.
"""


class Bequest(NamedTuple):
    """One line of an estate: something that passed to the heir, or that could not."""

    line: str
    passes: bool = True
    approval: Approval = "transfers"
    proposed: str = ""
    """Where it depends on the heir's sheet whether it passes, the line to show them beforehand."""


class TitleSet(NamedTuple):
    """Synonyms that go together. Beside another of its set, one outranks a column of its name."""

    columns: dict[str, str]
    """The column that each title means."""
    suits: Callable[[Sequence[str]], bool]
    """Tells whether the first values under such a title bear that out."""


class Declarations:
    """What one part of the rules puts in the registry."""

    name: ClassVar[str]
    records: ClassVar[Sequence[type[Record]]]
    actions: ClassVar[Sequence[type[Action]]]
    settings: Sequence[Setting] = ()
    awards: ClassVar[Sequence[Award]] = ()
    columns: ClassVar[Sequence[Column]] = ()
    """In the order in which they are written: a later column may build on an earlier one."""
    leading_columns: ClassVar[Sequence[str]] = ()
    """The columns that most GMs keep, which come first in an export."""
    synonyms: ClassVar[Sequence[tuple[str, str]]] = ()
    """Other headings that people's spreadsheets have, each with the column that it means."""
    title_sets: ClassVar[Sequence[TitleSet]] = ()
    cycle_steps: ClassVar[Sequence[CycleStep]] = ()
    """Run in this order at a cycle's end, before any system's `end_cycle`."""
    pages: Sequence[type[Page]] = ()
    registers: ClassVar[Sequence[Register]] = ()
    catalogues: ClassVar[Sequence[Catalogue[Listing]]] = ()


class System(Declarations):
    """A game. Its hooks are called only for characters who have its sheet, while it is on.

    Those that return lines have them put under the character's name. Those that a cycle calls
    must not refuse: one character at a limit never holds up the rest.
    """

    title: ClassVar[str]
    about: ClassVar[str]
    sheet: ClassVar[type[Sheet]]
    fortune: ClassVar[Fortune]
    rulings: ClassVar[Sequence[str]] = ()
    currencies: ClassVar[Sequence[Currency]] = ()
    market: ClassVar[Market | None] = None
    """With these two, it has shops, payouts, charges, funds, trades and estates."""
    dealings: ClassVar[Dealings | None] = None
    """With these, its money and items can be given and dropped from `/play`."""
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

    def home_rows(self, view: View) -> Iterable[Row]:
        """Give this system's lines on the first page of `/play`."""
        return [Row(self.title, self.glance(view.books, view.character))]

    def set_up_page(self, view: View) -> Page | None:
        """Give the next thing that a character has to fill in. They may have no sheet yet."""
        return None

    def market_links(self, view: View) -> Iterable[Link]:
        """Lead from the open market to this system's own ways of buying."""
        return ()

    def desk_links(self, view: View) -> Iterable[Link]:
        """Lead from the GM's desk to this system's own pages. There may be no character."""
        return ()

    def stands_for(self, books: Books, character: Character) -> str | None:
        """Name what a character is, if this system has made it something other than a person."""
        return None

    def concerns(self, books: Books, character: Character) -> Iterable[tuple[str, str]]:
        """Yield a heading and a detail for whatever the GM's roster should point out."""
        return ()

    def in_debt(self, books: Books, character: Character) -> bool:
        return False

    def bequeath(self, turn: Turn, giver: Character, heir: Character) -> Iterable[Bequest]:
        """Pass to an heir all but money and items, debts too. It is called even while off."""
        return ()

    def level_questions(self, view: View) -> Iterable[Question]:
        """Ask for this system's `level_options`, each by its name, in the form for a level."""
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
