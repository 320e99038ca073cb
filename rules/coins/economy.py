"""Coins, what they buy and its prices, as the shared commands use them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Self

from rules.coins.coinage import STANDARD, Coinage, example_sum, names_a_coin, read_sum, show_sum
from rules.coins.sheet import Carried, CoinsSettings, CoinsSheet, Priced
from rules.economy.catalogue import Catalogue, is_on_sale
from rules.economy.inventory import Inventory
from rules.economy.market import Market, Order, Ware
from rules.economy.money import MOST_UNITS, Currency, read_money
from rules.engine import Books, Character, Refusal, Turn
from rules.text.fields import Field
from rules.text.words import match_key, read_name

SERVICE = "service"
"""The category of what is paid for but not carried, such as a night at an inn."""


def coinage_of(books: Books) -> Coinage:
    return books.get(CoinsSettings).coins


class CoinsCurrency(Currency):
    """One number for each purse, so that change never has to be made."""

    name = system = "coins"

    def example(self, books: Books) -> str:
        return example_sum(coinage_of(books))

    def is_marked(self, books: Books, text: str) -> bool:
        return names_a_coin(coinage_of(books), text)

    def read(self, books: Books, text: str) -> int:
        return read_sum(coinage_of(books), text)

    def show(self, books: Books, units: int) -> str:
        return show_sum(coinage_of(books), units)

    def held(self, books: Books, character: Character) -> int:
        return CoinsSheet.opened(books, character).purse

    def change(self, books: Books, character: Character, by: int) -> str:
        sheet = CoinsSheet.opened(books, character)
        purse = sheet.purse + by
        if purse > MOST_UNITS:
            raise Refusal(f"A purse holds {self.show(books, MOST_UNITS)} at most.")
        books.put(sheet, purse=purse)
        return f"{self.show(books, sheet.purse)} → {self.show(books, purse)}"


class PriceList(Catalogue[Priced]):
    """Its prices are written in the campaign's coins, over whichever bundled list was chosen."""

    def edition(self, books: Books) -> str:
        return books.get(CoinsSettings).price_list

    def as_written_in(self, books: Books) -> Self:
        coinage = coinage_of(books)
        return replace(self, fields=_fields(coinage), price_unit=coinage[0].name)


def _fields(coinage: Coinage) -> tuple[Field, ...]:
    def read_price(text: str) -> int:
        if price := read_sum(coinage, text):
            return price
        raise Refusal("A price must be more than nothing.")

    return (
        Field("price", "Such as 2 gp 5 sp", read_price, partial(show_sum, coinage)),
        Field("category", "Such as weapon", read_name),
    )


COINS = CoinsCurrency()
PRICES = PriceList(
    "ware", "something sold for Coins", Priced, _fields(STANDARD), ("5e", "3.5"), priced_by="price"
)


def read_units(books: Books, text: str) -> int:
    return read_money(books, text, [COINS]).units


class CoinsInventory(Inventory[Carried]):
    """Anything with a name can be carried. What the price list has takes its spelling."""

    system = "coins"
    kind = Carried
    sheet = CoinsSheet

    def make(self, books: Books, name: str, quantity: int) -> Carried:
        listed = PRICES.find(books, name)
        return Carried(listed.name if listed else read_name(name), quantity)


INVENTORY = CoinsInventory()


class CoinsMarket(Market):
    """Everything on the price list, at its price."""

    system = "coins"
    currency = COINS
    inventory = INVENTORY
    grants_any_name = True

    def wares(self, books: Books, buyer: Character | None) -> Iterable[Ware]:
        return map(_ware, PRICES.on_sale(books))

    def find_ware(self, books: Books, buyer: Character | None, name: str) -> Ware | None:
        listed = PRICES.find(books, name)
        return _ware(listed) if listed and is_on_sale(books, listed) else None

    def listed_ware(self, books: Books, name: str) -> Ware | None:
        listed = PRICES.find(books, name)
        return _ware(listed) if listed else None

    def deliver(self, turn: Turn, buyer: Character, order: Order) -> None:
        if match_key(order.ware.category) != SERVICE:
            super().deliver(turn, buyer, order)


def _ware(row: Priced) -> Ware:
    return Ware(row.name, row.price, row.category)
