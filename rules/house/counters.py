"""Each of a campaign's counters as a currency, so that it goes wherever money does."""

import re
from typing import Annotated

from rules.economy.money import Currency
from rules.engine import Books, Character, Record
from rules.formulas.parsing import as_name
from rules.house.records import HOUSE, MOST_COUNTED, Counter, Figure
from rules.records.books import Defined
from rules.records.reversal import Amount
from rules.text.amounts import read_whole
from rules.text.names import words_key
from rules.text.words import show_number

_COUNT_AND_UNIT = re.compile(r"(?P<count>\S+) ?(?P<unit>.*)", re.DOTALL)


class Count(Record, frozen=True, tag="house.count"):
    """How many of a counter, whose key it shares, its owner has. With none, they have its start."""

    held: Annotated[Figure, Amount()] = 0


class CounterCurrency(Currency):
    """A whole number, written with the counter's name, as in `2 downtime`."""

    system = HOUSE

    def __init__(self, counter: Counter) -> None:
        self.counter = counter
        self.name = f"counter {counter.key}"
        self.transferable = counter.tradeable

    def example(self, books: Books) -> str:
        return self.show(books, 3)

    def is_marked(self, books: Books, text: str) -> bool:
        found = _COUNT_AND_UNIT.fullmatch(text.strip())
        return found is not None and words_key(found["unit"]) == words_key(self.counter.name)

    def read(self, books: Books, text: str) -> int:
        count = text.split(maxsplit=1)[0] if self.is_marked(books, text) else text
        return read_whole(count, 1, MOST_COUNTED, self.counter.name)

    def show(self, books: Books, units: int) -> str:
        return f"{show_number(units)} {self.counter.name}"

    def held(self, books: Books, character: Character) -> int:
        count = books.find(Count, character.id, self.counter.key)
        return count.held if count else self.counter.start

    def adjust(self, books: Books, character: Character, by: int) -> None:
        """It stops at the counter's own bounds."""
        held = min(self.counter.most, max(self.counter.least, self.held(books, character) + by))
        books.put(Count(held, owner=character.id, key=self.counter.key))


def counter_currencies(books: Books) -> dict[str, CounterCurrency]:
    return {each.name: each for each in map(CounterCurrency, books.owned(Counter))}


def counter_called(books: Books, name: str) -> CounterCurrency | None:
    """Find one by its name in a formula."""
    counters = (each for each in books.owned(Counter) if as_name(each.name) == name)
    return next(map(CounterCurrency, counters), None)


COUNTERS = Defined("counters", Currency, counter_currencies)
