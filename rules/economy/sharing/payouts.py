"""Payouts: an evening's money divided among characters, and its items put in their stash."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.characters.character import character_by_id
from rules.characters.naming import EVERYONE
from rules.economy.inventory import Inventory, Item
from rules.economy.lots import MOST_LOTS, Lot
from rules.economy.money import Currency, Money, currency_in_play
from rules.economy.placing import Placing
from rules.economy.sharing import cards
from rules.economy.sharing.funds import COMMON_FUND, Fund, fund_by_key, fund_shared_by, stash
from rules.engine import GM_ONLY, Action, Books, Character, Id, Refusal, Report, Turn, Typed
from rules.engine.audience import is_secret_turn
from rules.records.records import Key
from rules.text.icons import Icon

THOSE_PAID = ""
"""In place of a party's key: the items go in a stash that only the payees share."""


class Payout(Action, frozen=True, tag="gm.payout"):
    """Pays all of it or none, so that no share is lost. Odd units go to those named first."""

    policy = GM_ONLY
    icon = Icon.MONEY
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
            raise Refusal("Give money to split, items to claim, or both.")
        books = turn.books
        payees, retired = payees_among(books, self.characters)
        divisions = [_divide(books, money, payees) for money in self.money]
        items = self._items(turn, payees) if self.items else []
        turn.involved.update(each.id for each in payees)
        fund = self._fund(turn, payees) if self.items else COMMON_FUND
        for item in items:
            stash(books, fund, item)
        return cards.paid_out(books, payees, retired, divisions, fund, items)

    def _items(self, turn: Turn, payees: Sequence[Character]) -> list[Item]:
        books = turn.books
        placing = Placing.of(books, self.system, [each.id for each in payees], stashed=True)
        if not self.as_typed:
            placing.check_spelling(turn, self, [lot.item for lot in self.items], self._respelt)
        return make_items(turn, self, placing, self.items)

    def _respelt(self, guesses: Mapping[str, str]) -> Action:
        lots = (Lot(guesses.get(lot.item, lot.item), lot.quantity) for lot in self.items)
        return replace(self, items=tuple(lots))

    def _fund(self, turn: Turn, payees: Sequence[Character]) -> Fund:
        """A secret's items stay out of any stash that others can look into."""
        if self.fund == THOSE_PAID or is_secret_turn(turn):
            return fund_shared_by(turn.books, cards.on_show(payees))
        return fund_by_key(turn.books, self.fund)


def payees_among(books: Books, characters: Sequence[int]) -> tuple[list[Character], int]:
    """Give those who can be paid, and count those who have retired."""
    named = [character_by_id(books, each) for each in dict.fromkeys(characters)]
    payees = [each for each in named if each.status != "retired"]
    if not payees:
        raise Refusal("All of those have retired. Name someone who is in play.")
    return payees, len(named) - len(payees)


def make_items(turn: Turn, action: Action, placing: Placing, lots: Sequence[Lot]) -> list[Item]:
    items = []
    for lot in lots:
        inventory = turn.books.declared(Inventory)[placing.ask_system(turn, action, lot.item)]
        items.append(inventory.make(turn.books, lot.item, lot.quantity))
    return items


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
