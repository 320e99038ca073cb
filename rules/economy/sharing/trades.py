"""Trades: money and items both ways at once, or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, NamedTuple

from msgspec import Meta

from rules.characters.character import refuse_same
from rules.economy.inventory import Item
from rules.economy.lots import MOST_LOTS, Lot, address, hand_over, inventory_of, is_plainly
from rules.economy.money import Money, currency_called, passable_currency, pay_out
from rules.economy.sharing import cards
from rules.engine import (
    Action,
    Books,
    Character,
    Id,
    Policy,
    Refusal,
    Report,
    Section,
    Terms,
    Turn,
    Value,
)
from rules.text.icons import Icon


class Bundle(Value, frozen=True, omit_defaults=True):
    """What one side of a trade hands over."""

    money: tuple[Money, ...] = ()
    items: Annotated[tuple[Lot, ...], Meta(max_length=MOST_LOTS)] = ()


class _Side(NamedTuple):
    """A trader, with the money that they owe and the items already taken from them."""

    trader: Character
    money: tuple[Money, ...]
    items: list[Item]

    def section(self, books: Books) -> Section:
        return cards.gives(books, self.trader, self.money, self.items)


class Trade(Action, frozen=True, tag="party.trade"):
    """Swaps two bundles. The other side's sheet is not read until they have accepted."""

    policy = Policy("player", "transfers")
    icon = Icon.DEAL

    character: Id
    other: Id
    gives: Bundle
    gets: Bundle

    def run(self, turn: Turn) -> Report:
        books = turn.books
        proposer = turn.acting(self.character)
        other = turn.character(self.other)
        refuse_same(proposer, other)
        self._require_sense(books)
        with _discreetly(turn, proposer):
            offered = _gather(turn, proposer, self.gives)
        wanted = cards.gives(books, other, self.gets.money, self.gets.items)
        card = cards.offers_a_trade(proposer, other, [offered.section(books), wanted])
        turn.ask_consent([other], Terms(card, _addresses(offered)))
        with _discreetly(turn, other):
            returned = _gather(turn, other, self.gets)
        if not turn.actor.may_act_for(other):
            self._show_what_is_returned(turn, offered, returned)
        return _swap(turn, offered, returned)

    def _show_what_is_returned(self, turn: Turn, offered: _Side, returned: _Side) -> None:
        """The proposer could only type names, so they see any item that is not plainly that."""
        books, proposer, other = turn.books, offered.trader, returned.trader
        sides = [offered.section(books), returned.section(books)]
        terms = Terms(cards.accepts_with(proposer, other, sides), _addresses(offered, returned))
        if terms.agreed(turn.consents, "accept", proposer.id):
            return
        if any(consent.character == proposer.id for consent in turn.consents):
            raise Refusal("The items are no longer what was shown. Try another /trade.")
        asked_for = zip(returned.items, self.gets.items, strict=True)
        if not all(is_plainly(books, item, lot.item) for item, lot in asked_for):
            turn.ask_back(proposer, other, terms)

    def _require_sense(self, books: Books) -> None:
        if Bundle() in (self.gives, self.gets):
            raise Refusal("A trade needs money or items on both sides. Name what goes each way.")
        for money in (*self.gives.money, *self.gets.money):
            passable_currency(books, money)


@contextmanager
def _discreetly(turn: Turn, trader: Character) -> Iterator[None]:
    """Once buttons are pressed, either side may read a refusal, so it must give no figures."""
    try:
        yield
    except Refusal:
        if not turn.consents:
            raise
        problem = f"{trader.name} cannot hand over all of their side, so nothing has changed hands"
        advice = "Check its names and amounts, and any arrears, then try another /trade."
        raise Refusal(f"{problem}. {advice}") from None


def _addresses(*sides: _Side) -> tuple[str, ...]:
    return tuple(address(item) for side in sides for item in side.items)


def _gather(turn: Turn, trader: Character, bundle: Bundle) -> _Side:
    """Take a side's items, and see that its money is there to spare."""
    books = turn.books
    mark = books.mark()
    for money in bundle.money:
        currency = currency_called(books, money.currency)
        currency.guard_arrears(turn, trader, money.units)
        currency.take(books, trader, money.units)
    books.rewind(mark)
    return _Side(trader, bundle.money, [hand_over(turn, trader, lot) for lot in bundle.items])


def _swap(turn: Turn, offered: _Side, returned: _Side) -> Report:
    """Both pay before either receives, so that no one pays with what the trade brings."""
    books = turn.books
    proposer = offered.trader
    other = returned.trader
    sides = [offered.section(books), returned.section(books)]
    card = cards.asks_to_trade(proposer, other, sides)
    terms = Terms(card, _addresses(offered, returned))
    for side in (offered, returned):
        for money in side.money:
            pay_out(turn, side.trader, money, terms)
    turn.allow_transfer(proposer, other, terms)
    _receive(books, proposer, returned)
    _receive(books, other, offered)
    return cards.traded(proposer, other, sides)


def _receive(books: Books, taker: Character, side: _Side) -> None:
    for item in side.items:
        inventory_of(books, item).add(books, taker, item)
    for money in side.money:
        currency_called(books, money.currency).receive(books, taker, money.units)
