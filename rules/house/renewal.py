"""Giving each counter its new value at a cycle's end."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import floor

from rules.characters.standing import counts_in_everyone
from rules.engine import Books, Character, Refusal, Section, Turn
from rules.features.time import RollingStep
from rules.house.amounts.situation import Situation
from rules.house.counters import CounterCurrency, counter_currencies
from rules.records.report import Confidential, sections_about
from rules.text.words import join_words


def _renew_for_all(turn: Turn, characters: Sequence[Character]) -> Iterator[Section]:
    """One line tells the table. Each player finds their own figures in their news and History."""
    renewed = _renewed(turn.books)
    if not renewed or not (due := _due(turn.books, characters)):
        return
    yield Section("Renewed for each character", [_names(renewed)])
    for character in due:
        yield from sections_about(character.name, _renew(turn, character, renewed), character.id)


def _renew(turn: Turn, character: Character, renewed: Sequence[CounterCurrency]) -> list[str]:
    """Work all out before any is written, and tell only of those that fail."""
    books = turn.books
    situation = Situation(books, character)
    dice = partial(turn.roll, character=character)
    values = {}
    failures = []
    for currency in renewed:
        try:
            values[currency] = floor(situation.afresh().work_out(currency.counter.each_cycle, dice))
        except Refusal as refusal:
            turn.involved.add(character.id)
            failures += _not_renewed(currency, refusal)
    for currency, value in values.items():
        currency.grant(books, character, value - currency.count(books, character))
    return failures


def _not_renewed(currency: CounterCurrency, refusal: Refusal) -> list[str]:
    """The reason can tell what is held."""
    name = currency.title
    return [f"{name} was not renewed", Confidential(f"Why {name} was not renewed: {refusal}")]


def _preview(books: Books) -> Iterator[Section]:
    if renewed := _renewed(books):
        yield Section("To be renewed for each character", [_names(renewed)])


def _renewed(books: Books) -> list[CounterCurrency]:
    return [each for each in counter_currencies(books).values() if each.counter.each_cycle]


def _due(books: Books, characters: Sequence[Character]) -> list[Character]:
    """It reaches those whom a wage for everyone would."""
    active = (each for each in characters if each.status == "active")
    return [each for each in active if counts_in_everyone(books, each)]


def _names(currencies: Sequence[CounterCurrency]) -> str:
    return join_words(each.title for each in currencies)


RENEWING = RollingStep("counters", _renew_for_all, shared_preview=_preview)
