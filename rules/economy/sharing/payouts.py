"""Payouts: an evening's money divided among characters, and its items put in their stash."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.characters.character import character_by_id
from rules.characters.naming import EVERYONE
from rules.economy.inventory import Inventory, Item
from rules.economy.lots import (
    MOST_LOTS,
    Lot,
    ask_about_spelling,
    inventories_on,
    likely_meant,
    systems_listing,
)
from rules.economy.money import Currency, Money, currency_in_play
from rules.economy.sharing import cards
from rules.economy.sharing.funds import COMMON_FUND, Fund, fund_by_key, fund_shared_by, stash
from rules.engine import GM_ONLY, Action, Books, Character, Id, Refusal, Report, Turn, Typed
from rules.engine.audience import is_secret_turn
from rules.records.records import Key
from rules.text.names import quoted
from rules.text.words import join_words

THOSE_PAID = ""
"""In place of a party's key: the items go in a stash that only the payees share."""


class Payout(Action, frozen=True, tag="gm.payout"):
    """Pays all of it or none, so that no share is lost. Odd units go to those named first."""

    policy = GM_ONLY
    bulk = True

    characters: tuple[Id, ...]
    money: tuple[Money, ...] = ()
    items: Annotated[tuple[Lot, ...], Meta(max_length=MOST_LOTS)] = ()
    fund: Key = EVERYONE
    """Whose stash gets the items."""
    system: Typed | None = None
    """Whose items they are, where their names do not tell."""
    as_typed: bool = False
    """The GM has said that no item's name is a misspelling."""

    def run(self, turn: Turn) -> Report:
        if not (self.money or self.items):
            raise Refusal("Give an amount to divide, items for the stash, or both.")
        books = turn.books
        named = [character_by_id(books, each) for each in dict.fromkeys(self.characters)]
        payees = [each for each in named if each.status != "retired"]
        if not payees:
            raise Refusal("All of those have retired. Name someone who is in play.")
        divisions = [_divide(books, money, payees) for money in self.money]
        if self.items and not self.as_typed:
            self._check_spelling(turn, payees)
        turn.involved.update(each.id for each in payees)
        fund = self._fund(turn, payees) if self.items else COMMON_FUND
        items = [self._item(books, lot, payees) for lot in self.items]
        for item in items:
            stash(books, fund, item)
        return cards.paid_out(books, payees, len(named) - len(payees), divisions, fund, items)

    def _fund(self, turn: Turn, payees: Sequence[Character]) -> Fund:
        """A secret's items stay out of any stash that others can look into."""
        if self.fund == THOSE_PAID or is_secret_turn(turn):
            return fund_shared_by(turn.books, cards.on_show(payees))
        return fund_by_key(turn.books, self.fund)

    def _check_spelling(self, turn: Turn, payees: Sequence[Character]) -> None:
        books = turn.books
        systems = [each.system for each in _inventories_for(books, self.system, payees)]
        guesses = {}
        for lot in self.items:
            if meant := likely_meant(books, systems, lot.item):
                guesses[lot.item] = meant
        if guesses:
            lots = tuple(Lot(guesses.get(lot.item, lot.item), lot.quantity) for lot in self.items)
            corrected = replace(self, items=lots)
            ask_about_spelling(turn, guesses, corrected, replace(self, as_typed=True))

    def _item(self, books: Books, lot: Lot, payees: Sequence[Character]) -> Item:
        inventory = inventory_for(books, lot.item, self.system, payees)
        return inventory.make(books, lot.item, lot.quantity)


def inventory_for(
    books: Books, name: str, system: str | None, takers: Sequence[Character] = ()
) -> Inventory[Item]:
    """Tell whose item a name is: by the system given, the takers' sheets, then the catalogues."""
    fits = _inventories_for(books, system, takers)
    listing = systems_listing(books, name)
    fits = [each for each in fits if each.system in listing] or fits
    if len(fits) > 1:
        systems = join_words((each.system for each in fits), "or")
        raise Refusal(f"Say which system {quoted(name)} belongs to: {systems}.")
    return fits[0]


def _inventories_for(
    books: Books, system: str | None, takers: Sequence[Character]
) -> list[Inventory[Item]]:
    fits = [each for each in inventories_on(books) if system in (None, each.system)]
    if not fits:
        systems = join_words((each.system for each in inventories_on(books)), "and")
        raise Refusal(f"Items need a system that has them. Those in play are: {systems}.")
    played = [each for each in fits if any(books.find(each.sheet, who.id) for who in takers)]
    return played or fits


def _divide(books: Books, money: Money, payees: Sequence[Character]) -> cards.Division:
    currency = currency_in_play(books, money)
    shares = currency.divide(money.units, len(payees))
    paid = zip(payees, shares, strict=True)
    changes = {payee: _pay(books, currency, payee, share) for payee, share in paid if share}
    return cards.Division(currency, shares, changes)


def _pay(books: Books, currency: Currency, payee: Character, share: int) -> str:
    try:
        return currency.change(books, payee, share)
    except Refusal as refusal:
        problem = f"{payee.name} cannot take {currency.show(books, share)}, so no one was paid"
        raise Refusal(f"{problem}. {refusal} Leave them out, or pay less.") from None
