"""Buying: one interface over how every system prices a thing and pays for it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.characters.character import Character
from rules.economy.arrears import owed_by
from rules.economy.inventory import Inventory, Item
from rules.economy.money import Currency, read_money
from rules.engine.action import Action
from rules.engine.terms import Terms
from rules.engine.turn import Turn
from rules.features.system import System, systems_on
from rules.records.books import Books
from rules.records.registry import Declared
from rules.text.refusal import Refusal
from rules.text.words import with_quantity


class Ware(NamedTuple):
    """One thing for sale. Its price is a whole number, which its market reads and shows."""

    name: str
    price: int
    category: str = ""
    note: str = ""
    """What else a buyer should know, in a few words."""


class Order(NamedTuple):
    """Some of one ware, on the open market or in a GM's shop."""

    ware: Ware
    quantity: int = 1
    in_shop: bool = False

    @property
    def total(self) -> int:
        return self.ware.price * self.quantity

    @property
    def counted(self) -> str:
        return with_quantity(self.quantity, self.ware.name)


class Receipt(NamedTuple):
    """What came of an order. One that is not `bought` may still have cost a roll, or hours."""

    bought: bool
    paid: int = 0
    """In the market's prices. It can differ from the order's total."""
    working: str = ""
    saving: str = ""
    """Why less than the order's total was paid."""


class Market(Declared):
    """How a system sells things. By default: a fixed price in its currency, with no roll."""

    system: str
    currency: Currency
    inventory: Inventory[Item] | None
    """Where what is bought goes. With none, it cannot be traded, stashed or sold to a shop."""
    buys_back = True
    """Whether its prices are money that a shop could pay out."""
    grants_any_name = False
    """Whether a name is all that a GM need give, for something that no catalogue lists."""

    @property
    def name(self) -> str:
        return self.system

    def wares(self, books: Books, buyer: Character | None) -> Iterable[Ware]:
        """List the open market, at the prices that this buyer would pay."""
        raise NotImplementedError

    def shelf_order(self, ware: Ware) -> tuple[int, str]:
        """Give the key by which the open market lists its wares."""
        return 0, ware.name.casefold()

    def find_ware(self, books: Books, buyer: Character | None, name: str) -> Ware | None:
        raise NotImplementedError

    def listed_ware(self, books: Books, name: str) -> Ware | None:
        """Find what the catalogue has, for a GM's use, even if it is off the market."""
        raise NotImplementedError

    def recognises(self, books: Books, name: str) -> bool:
        """Tell whether a name that a GM typed is plainly this system's."""
        return self.listed_ware(books, name) is not None

    def shop_ware(self, books: Books, name: str, price: int) -> Ware:
        """Describe what a GM stocks, or refuse what this game cannot sell."""
        listed = self.listed_ware(books, name)
        return listed._replace(price=price) if listed else Ware(name, price)

    def read_price(self, books: Books, text: str) -> int:
        return read_money(books, text, [self.currency]).units

    def show_price(self, books: Books, price: int) -> str:
        return self.currency.show(books, price)

    def chance(self, books: Books, buyer: Character, order: Order) -> Fraction:
        """Give the chance that `buy` gets it: 0 if it is beyond the buyer's means."""
        return Fraction(self.currency.held(books, buyer) >= order.total)

    def cost(self, books: Books, buyer: Character, order: Order) -> int:
        """Give what `buy` would really take, which is never more than the order's total."""
        return order.total

    def guard_arrears(self, turn: Turn, buyer: Character, order: Order) -> None:
        """Refuse an order that would take money which the buyer owes."""
        if owed_by(turn.books, buyer, self.currency.name):
            self.currency.guard_arrears(turn, buyer, self.cost(turn.books, buyer, order))

    def allow(self, turn: Turn, buyer: Character, orders: Sequence[Order], terms: Terms) -> None:
        """Ask a GM if the game wants one. It is called before any `buy`, so before any die."""
        turn.ask_gm_if_strict(terms)

    def buy(self, turn: Turn, buyer: Character, order: Order) -> Receipt:
        """Pay for an order and deliver it. A refusal comes before any die is rolled."""
        self.currency.take(turn.books, buyer, order.total)
        self.deliver(turn, buyer, order)
        return Receipt(True, order.total)

    def deliver(self, turn: Turn, buyer: Character, order: Order) -> None:
        if self.inventory is None:
            raise NotImplementedError
        item = self.inventory.make(turn.books, order.ware.name, order.quantity)
        self.inventory.add(turn.books, buyer, item)

    def is_profit(self, goods: Item, proceeds: int, lowest_price: int) -> bool:
        """Tell whether selling these makes money, given the least that one is sold for anywhere."""
        return proceeds > lowest_price * goods.quantity

    def open_sale(self, seller: Character, stack: Item, quantity: int) -> Action | None:
        """Give the action that sells on the open market, if this game has one."""
        return None

    def grant(self, turn: Turn, taker: Character, name: str, quantity: int) -> str:
        """Hand something over for nothing, as a GM, and say what it was."""
        if self.inventory is None:
            raise Refusal(f"Use /{self.system}'s own commands to grant that.")
        item = self.inventory.make(turn.books, name, quantity)
        self.inventory.add(turn.books, taker, item)
        return str(item)


def markets_on(books: Books) -> list[Market]:
    return markets_of(books, systems_on(books))


def markets_of(books: Books, systems: Iterable[System]) -> list[Market]:
    markets = books.declared(Market)
    return [markets[system.name] for system in systems if system.name in markets]
