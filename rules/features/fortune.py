"""Declaring a fortune: the one figure by which charts and news follow a game's sheet."""

from collections.abc import Callable
from typing import NamedTuple

from rules.records.books import Books
from rules.records.records import Change
from rules.text.words import show_number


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

    def gain(self, change: Change) -> int:
        before = self.of(change.before) if change.before else 0
        after = self.of(change.after) if change.after else 0
        return after - before

    def show(self, books: Books, amount: int) -> str:
        if self.written:
            return self.written(books, amount)
        return f"{show_number(amount)} {self.unit}"

    def chart_unit(self, books: Books, peak: int) -> Unit:
        if self.drawn_in:
            return self.drawn_in(books, peak)
        return Unit(self.unit)
