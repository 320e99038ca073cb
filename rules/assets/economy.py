"""Assets, Valuables and the price of Property, as the shared commands use them."""

from collections.abc import Iterable, Sequence

from rules.assets.catalogues import (
    MOST_ASSETS,
    Holding,
    Model,
    for_sale,
    listing_called,
    listing_summary,
)
from rules.assets.property import GrantProperty, require_room, take_title
from rules.assets.sheet import MOST_VALUABLES, AssetsSheet, adjust_unspent, adjust_valuables
from rules.economy.cards import bought
from rules.economy.market import Market, Order, Receipt, Ware
from rules.economy.money import Currency
from rules.engine import Books, Character, Terms, Turn
from rules.text.amounts import read_whole
from rules.text.names import match_key
from rules.text.words import plural, with_quantity


class _Counted(Currency):
    """A currency that is one number on the sheet, written with its noun."""

    system = "assets"
    spendable = False
    noun: str
    most: int

    def example(self, books: Books) -> str:
        return self.show(books, 3)

    def is_marked(self, books: Books, text: str) -> bool:
        return self.noun.lower() in match_key(text)

    def read(self, books: Books, text: str) -> int:
        figure = match_key(text).removesuffix("s").removesuffix(self.noun.lower())
        return read_whole(figure, 1, self.most, f"{self.noun}s")

    def show(self, books: Books, units: int) -> str:
        return plural(units, self.noun)


class UnspentAssets(_Counted):
    """They stay within a level's cap, and with whoever gained them."""

    name = "assets"
    noun = "Asset"
    most = MOST_ASSETS
    transferable = False

    def held(self, books: Books, character: Character) -> int:
        return AssetsSheet.opened(books, character).unspent

    def change(self, books: Books, character: Character, by: int) -> str:
        require_room(books, character, by)
        sheet = AssetsSheet.opened(books, character)
        books.put(sheet, forfeited=sheet.forfeited + max(0, -by))  # Or a level would refill it.
        return adjust_unspent(books, character, by)

    def refund(self, books: Books, character: Character, units: int) -> None:
        sheet = AssetsSheet.opened(books, character)
        books.put(sheet, forfeited=max(0, sheet.forfeited - units))
        adjust_unspent(books, character, units)


class Valuables(_Counted):
    """What pays for repairs."""

    name = "valuables"
    noun = "Valuable"
    most = MOST_VALUABLES

    def held(self, books: Books, character: Character) -> int:
        return AssetsSheet.opened(books, character).valuables

    def change(self, books: Books, character: Character, by: int) -> str:
        return adjust_valuables(books, character, by)


UNSPENT_ASSETS = UnspentAssets()
VALUABLES = Valuables()


class PropertyMarket(Market):
    """Property needs a GM, wherever it is bought."""

    system = "assets"
    currency = UNSPENT_ASSETS
    inventory = None
    buys_back = False

    def ware_of(self, books: Books, row: Holding | Model, buyer: Character | None) -> Ware:
        return _ware(row)

    def wares(self, books: Books, buyer: Character | None) -> Iterable[Ware]:
        return map(_ware, for_sale(books))

    def shelf_order(self, ware: Ware) -> tuple[int, str]:
        """Put the cheapest first, since a new character can afford only a few."""
        return ware.price, ware.name.casefold()

    def shop_ware(self, books: Books, name: str, price: int) -> Ware:
        return _ware(listing_called(books, name))._replace(price=price)

    def allow(self, turn: Turn, buyer: Character, orders: Sequence[Order], terms: Terms) -> None:
        turn.ask_gm("Property changes hands", terms, kind="property")

    def buy(self, turn: Turn, buyer: Character, order: Order) -> Receipt:
        row = listing_called(turn.books, order.ware.name)
        adjust_unspent(turn.books, buyer, -order.total)
        for _ in range(order.quantity):
            take_title(turn, buyer, row, order.ware.price)
        price = self.show_price(turn.books, order.total)
        return Receipt(bought(buyer.name, order.counted, price, order.shop), order.total)

    def grant(self, turn: Turn, taker: Character, name: str, quantity: int) -> str:
        for _ in range(quantity):
            GrantProperty(taker.id, name).run(turn)
        return with_quantity(quantity, listing_called(turn.books, name).name)


def _ware(row: Holding | Model) -> Ware:
    category = "vehicle" if isinstance(row, Model) else "holding"
    return Ware(row.name, row.assets, category, listing_summary(row))
