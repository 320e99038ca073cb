"""A shop's prices, which are in its game's money or in a currency of the campaign's own."""

from dataclasses import dataclass, field
from typing import Any

from rules.economy.catalogue import Listing
from rules.economy.market import Market, Order, Ware
from rules.economy.money import Currency, Money, currencies_on, currency_called, is_free
from rules.engine import Books, Character, Turn


@dataclass(unsafe_hash=True)
class ForOtherMoney(Market):
    """Sells a game's wares for a currency that is no game's, such as a counter.

    To the game they are free. So nothing was paid for them, and selling one needs a GM.
    """

    system: str
    game: Market = field(compare=False)
    currency: Currency = field(compare=False)
    paid_in: str

    def ware_of(self, books: Books, row: Any, buyer: Character | None) -> Ware:
        return self.game.ware_of(books, row, buyer)

    def look_up(
        self, books: Books, buyer: Character | None, name: str
    ) -> tuple[Listing, Ware] | None:
        return self.game.look_up(books, buyer, name)

    def shop_ware(self, books: Books, name: str, price: int) -> Ware:
        return self.game.shop_ware(books, name, 0)._replace(price=price)

    def deliver(self, turn: Turn, buyer: Character, order: Order) -> None:
        self.game.buy(turn, buyer, order._replace(ware=order.ware._replace(price=0)))


class _Gone(Currency):
    """Stands in for a currency that was removed, so that its wares wait for a new price."""

    system = ""

    def __init__(self, name: str) -> None:
        self.name = name

    def example(self, books: Books) -> str:
        return self.show(books, 1)

    def is_marked(self, books: Books, text: str) -> bool:
        return False

    def read(self, books: Books, text: str) -> int:
        return currency_called(books, self.name).read(books, text)

    def show(self, books: Books, units: int) -> str:
        return Money(self.name, units).text(books)

    def held(self, books: Books, character: Character) -> int:
        return 0

    def adjust(self, books: Books, character: Character, by: int) -> None:
        currency_called(books, self.name).adjust(books, character, by)


def market_taking(books: Books, game: Market, currency: str) -> Market:
    """Give the market that sells a game's wares for a currency. With none, it is the game's."""
    if currency in ("", game.currency.name):
        return game
    taken = books.declared(Currency).get(currency) or _Gone(currency)
    return ForOtherMoney(game.system, game, taken, currency)


def other_money(books: Books) -> list[Currency]:
    """List what any shop can ask besides its game's money."""
    return [each for each in currencies_on(books) if each.secondary]


def read_asking_price(books: Books, game: Market, text: str) -> tuple[int, str]:
    """Give a price and its currency, which is blank for the game's own."""
    marked = [each for each in other_money(books) if each.is_marked(books, text)]
    if marked and is_free(text):
        return 0, ""
    market = market_taking(books, game, marked[0].name if marked else "")
    return market.read_price(books, text), market.paid_in
