"""The market in Property, through which every purchase of it goes."""

from collections.abc import Sequence

from rules.assets import cards
from rules.assets.catalogues import PropertyRow, listing_called
from rules.assets.currencies import UNSPENT_ASSETS, pay_for_property
from rules.assets.sheet import AssetsSheet
from rules.assets.titles import grant_title, take_title
from rules.economy.cards import bought
from rules.economy.market import Market, Order, Receipt, Ware
from rules.engine import Books, Character, Terms, Turn
from rules.text.words import with_quantity


class PropertyMarket(Market):
    """Property needs a GM, wherever it is bought."""

    system = "assets"
    currency = UNSPENT_ASSETS

    def ware_of(self, books: Books, row: PropertyRow, buyer: Character | None) -> Ware:
        note = cards.benefit(row, AssetsSheet.opened(books, buyer)) if buyer else cards.summary(row)
        return Ware(row.name, row.assets, row.filed_under, note)

    def shop_ware(self, books: Books, name: str, price: int) -> Ware:
        return self.ware_of(books, listing_called(books, name), None)._replace(price=price)

    def allow(self, turn: Turn, buyer: Character, orders: Sequence[Order], terms: Terms) -> None:
        ask_to_change_hands(turn, terms)

    def buy(self, turn: Turn, buyer: Character, order: Order, name: str | None = None) -> Receipt:
        """Give `name` for Property that is to have one of its own."""
        row = listing_called(turn.books, order.ware.name)
        each = order.ware.price
        titles = [take_title(turn, buyer, row, each, name) for _ in range(order.quantity)]
        pay_for_property(turn, buyer, order.total)
        what = titles[0].name if order.quantity == 1 else order.counted
        usual = order.total if order.shop else row.assets * order.quantity
        price = cards.price_beside_usual(order.total, usual)
        benefit = cards.benefit(row, AssetsSheet.of(turn.books, buyer))
        card = bought(buyer.name, what, price, order.shop, [benefit])
        return Receipt(card, order.total)

    def grant(self, turn: Turn, taker: Character, name: str, quantity: int) -> str:
        row = listing_called(turn.books, name)
        for _ in range(quantity):
            grant_title(turn, taker, row)
        return with_quantity(quantity, row.name)


PROPERTY_MARKET = PropertyMarket()


def ask_to_change_hands(turn: Turn, terms: Terms) -> None:
    turn.ask_gm("all Property deals need approval", terms, kind="property")
