"""Each of a campaign's counters as a currency, so that it goes wherever money does."""

import re
from fractions import Fraction
from operator import attrgetter
from typing import Annotated, Self

from msgspec.structs import replace

from rules.campaign.admission import require_approved
from rules.economy.money import MOST_COUNTED, Currency
from rules.engine import Books, Character, Record, Refusal, Turn
from rules.features.columns import Column
from rules.features.system import Fortune, Gauge
from rules.formulas.parsing import as_name
from rules.house.records import HOUSE, Counter, Figure
from rules.records.books import Defined
from rules.records.reversal import Amount, Taken, Versions
from rules.text.amounts import read_whole
from rules.text.facts import BOOKKEEPING, Facts
from rules.text.names import words_key
from rules.text.words import show_number

_COUNT_AND_UNIT = re.compile(r"(?P<count>\S+) ?(?P<unit>.*)", re.DOTALL)


class CounterHeld(Record, frozen=True, tag="house.count"):
    """How many of a counter, whose key it shares, its owner has. With none, they have its start.

    It outlives the counter, unseen, so that undoing a removal brings everything back.
    """

    held: Annotated[Figure, Amount()]
    start: Figure = 0
    """What they had before there was this record."""
    least: Figure = 0
    """The counter's, as of the last move. An undo takes back only what is above it."""

    def heading(self, books: Books) -> str:
        counter = books.find(Counter, key=self.key)
        return counter.name if counter else BOOKKEEPING

    def facts_in(self, books: Books) -> Facts:
        return {"count": self.held}

    def blank(self) -> Self:
        return replace(self, held=self.start)

    def take_back(self, before: Self, after: Self, share: Fraction) -> Taken:
        versions = Versions(before.held, after.held, self.held)
        held, snags = Amount(least=self.least).take_back(versions, share)
        within = (snag.within("held", attrgetter("held")) for snag in snags)
        return Taken(replace(self, held=held), tuple(within))


class CounterCurrency(Currency):
    """A whole number, written with the counter's name, as in `2 downtime`."""

    system = HOUSE
    can_be_owed = False
    secondary = True

    def __init__(self, counter: Counter) -> None:
        self.counter = counter
        self.name = f"counter {counter.key}"
        self.transferable = counter.tradeable

    @property
    def title(self) -> str:
        return self.counter.name

    def example(self, books: Books) -> str:
        return self.show(books, 1)

    def is_marked(self, books: Books, text: str) -> bool:
        found = _COUNT_AND_UNIT.fullmatch(text.strip())
        return found is not None and words_key(found["unit"]) == words_key(self.counter.name)

    def show(self, books: Books, units: int) -> str:
        return f"{show_number(units)} {self.counter.name}"

    def read(self, books: Books, text: str) -> int:
        return self.read_between(books, text, 1, MOST_COUNTED)

    def read_between(self, books: Books, text: str, low: int, high: int) -> int:
        count = text.split(maxsplit=1)[0] if self.is_marked(books, text) else text
        return read_whole(count, low, high, self.title)

    def count(self, books: Books, character: Character) -> int:
        """Give the figure on their sheet, which can be below zero."""
        count = books.find(CounterHeld, character.id, self.counter.key)
        return count.held if count else self.counter.start

    def set_count(self, books: Books, character: Character, held: int) -> None:
        counter = self.counter
        old = books.find(CounterHeld, character.id, counter.key)
        start = old.start if old else counter.start
        if held != self.count(books, character):
            books.put(CounterHeld(held, start, counter.least, owner=character.id, key=counter.key))

    def held(self, books: Books, character: Character) -> int:
        """Only a charge or a loss takes anyone below zero."""
        return max(0, self.count(books, character) - max(0, self.counter.least))

    def chargeable(self, books: Books, character: Character) -> int:
        return max(0, self.count(books, character) - self.counter.least)

    def show_held(self, books: Books, character: Character) -> str:
        if self.counter.least > 0:
            return f"{self.show(books, self.held(books, character))} to spare"
        return self.show(books, self.count(books, character))

    def within_bounds(self, books: Books, character: Character, by: int) -> int:
        """Someone whom an edit or an undo has left beyond a bound can still move back."""
        room = max(0, self.counter.most - self.count(books, character))
        return max(-self.chargeable(books, character), min(room, by))

    def adjust(self, books: Books, character: Character, by: int) -> None:
        if self.within_bounds(books, character, by) != by:
            way, bound = ("above", self.counter.most) if by > 0 else ("below", self.counter.least)
            raise Refusal(f"{character.public_name} cannot go {way} {self.show(books, bound)}.")
        self.set_count(books, character, self.count(books, character) + by)

    def require_cover(self, turn: Turn, payer: Character, spent: int = 0) -> None:
        """Or each spare character that a player made would bring another start to spend."""
        if self.counter.start > 0:
            require_approved(turn.actor, payer)


def counter_currencies(books: Books) -> dict[str, CounterCurrency]:
    return {each.name: each for each in map(CounterCurrency, books.owned(Counter))}


def counter_called(books: Books, name: str) -> CounterCurrency | None:
    """Find one by its name in a formula."""
    counters = (each for each in books.owned(Counter) if as_name(each.name) == name)
    return next(map(CounterCurrency, counters), None)


def counts_of(books: Books, character: Character) -> list[str]:
    """Word how many they have of each counter."""
    currencies = counter_currencies(books).values()
    return [each.show(books, each.count(books, character)) for each in currencies]


def column_name(books: Books, counter: str) -> str:
    """A game keeps its own column, whether it is on or off, so a roster reads the same in both."""
    name = as_name(counter)
    return f"{name}_counter" if name in books.registry.all(Column) else name


def _column(books: Books, currency: CounterCurrency) -> Column:
    counter = currency.counter

    def text(books: Books, character: Character) -> str:
        return str(currency.count(books, character))

    def write(turn: Turn, character: Character, text: str) -> None:
        held = currency.read_between(turn.books, text, counter.least, counter.most)
        currency.set_count(turn.books, character, held)

    name = column_name(books, counter.name)
    about = "A counter of your own"
    return Column(name, about, text, write, also_called=as_name(counter.name), is_purse=True)


def _gauge(currency: CounterCurrency) -> Gauge:
    counter = currency.counter
    fortune = Fortune(counter.name, attrgetter("held"), "held", without=attrgetter("start"))
    return Gauge(
        f"counter-{counter.key}", "Counter", fortune, CounterHeld, counter.key, counter.start
    )


def _columns(books: Books) -> dict[str, Column]:
    columns = (_column(books, each) for each in counter_currencies(books).values())
    return {each.name: each for each in columns}


def _gauges(books: Books) -> dict[str, Gauge]:
    return {each.name: each for each in map(_gauge, counter_currencies(books).values())}


COUNTERS = Defined("counters", Currency, Counter, counter_currencies)
COUNTER_COLUMNS = Defined("counters' columns", Column, Counter, _columns)
COUNTER_GAUGES = Defined("counters' gauges", Gauge, Counter, _gauges)
