"""What some changes came to for their owner: sums and things gained or lost, and steps taken."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.characters.experience import Experience
from rules.engine import Books
from rules.features.system import Fortune, Gauge, System, gauges_of
from rules.records.records import Change, amount_fields
from rules.text.icons import Icon
from rules.text.words import show_number, with_quantity
from rules.values.describing import Advancing, Countable, heading_of


class Gain(NamedTuple):
    """Something that came or, below zero, went."""

    size: int
    what: str
    """It says how much, with no sign."""
    field: str = ""
    """The sheet's field that holds it."""

    @property
    def signed(self) -> str:
        return ("+" if self.size > 0 else "−") + self.what


def sums_in(books: Books, changes: Iterable[Change]) -> list[Gain]:
    """List how far each amount on a sheet moved, with money first and then counters."""
    money: list[Gain] = []
    counted: list[Gain] = []
    others: list[Gain] = []
    campaigns_own = books.declared(Gauge)
    systems = books.declared(System).values()
    sheets: tuple[type, ...] = (Experience, *(each.sheet for each in systems))
    gauges = gauges_of(books, systems)
    for change in changes:
        for gauge in (each for each in gauges if each.reads(change.record)):
            sums = counted if gauge.name in campaigns_own else money
            sums += _money_in(books, gauge.fortune, change)
        if isinstance(change.record, sheets):
            others += _amounts_in(change)
    return money + counted + others


def things_in(books: Books, changes: Iterable[Change]) -> Iterator[Gain]:
    for change in changes:
        record = change.record
        if isinstance(record, Countable) and (size := _rise(change, "quantity")):
            counted = with_quantity(abs(size), heading_of(books, change.record))
            yield Gain(size, counted + record.whereabouts())


def advances_in(changes: Iterable[Change]) -> Iterator[tuple[Icon, str]]:
    """Tell of each level or rank that was reached."""
    for before, after in changes:
        if before and isinstance(after, Advancing):
            yield from after.advances_since(before)


def _money_in(books: Books, fortune: Fortune, change: Change) -> Iterator[Gain]:
    if fortune.purse and (size := fortune.gain(change)):
        yield Gain(size, fortune.moved(change) or fortune.show(books, abs(size)), fortune.purse)


def _amounts_in(change: Change) -> Iterator[Gain]:
    record = change.record
    for name, label in record.labels.items():
        is_a_number = isinstance(getattr(record, name), int)
        if is_a_number and name in amount_fields(type(record)) and (size := _rise(change, name)):
            yield Gain(size, f"{show_number(abs(size))} {label}", name)


def _rise(change: Change, field: str) -> int:
    return getattr(change.after, field, 0) - getattr(change.before, field, 0)
