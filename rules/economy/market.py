"""Buying: one interface over how every system prices a thing and pays for it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from heapq import merge
from itertools import groupby, islice
from operator import attrgetter
from typing import Any, NamedTuple

from rules.economy.arrears import owed_by
from rules.economy.cards import bought
from rules.economy.catalogue import ItemListing, Listing, catalogues_of, is_on_sale
from rules.economy.inventory import Inventory, Item, Outlay
from rules.economy.money import FREE, Currency, is_free, read_money
from rules.economy.particulars import Particulars
from rules.engine import Action, Books, Character, Refusal, Report, Terms, Turn
from rules.features.system import System, systems_on
from rules.records.registry import Declared
from rules.text.counts import bundle_size
from rules.text.names import all_named, holds_all, match_key, search_words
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
    shop: str = ""
    """The name of the GM's shop that sells it. With none, it is on the open market."""
    way: str = ""
    """The `NextStep` by which the buyer goes on, after a first try that failed."""

    @property
    def total(self) -> int:
        return self.ware.price * self.quantity

    @property
    def outlay(self) -> Outlay:
        return Outlay(self.quantity, self.total)

    @property
    def counted(self) -> str:
        return with_quantity(self.quantity, self.ware.name)


class Quote(NamedTuple):
    """How an order would go for one buyer."""

    cost: int
    """What they would really pay, which a game's rules can make other than the order's total."""
    chance: Fraction = Fraction(1)
    obstacle: str = ""
    """Why it is not worth a try, if it is not."""
    by_check: bool = False
    """A check buys it, and the cost is only what sets the check."""


class NextStep(NamedTuple):
    """A button after an order that failed, which makes that order again in another `way`."""

    label: str
    way: str


class Receipt(NamedTuple):
    """What came of an order. One that is not `bought` may still have cost a roll, or hours."""

    card: Report
    """The same that the game's own command would give. A basket lists only its working."""
    paid: int | None = None
    """In the market's prices, or None if nothing was bought."""
    saving: str = ""
    """Why less than the order's total was paid."""
    next_steps: Sequence[NextStep] = ()
    gist: str = ""
    """What a basket says of it, where the card's working would not tell what it cost."""
    by_check: bool = False
    """A check bought it, so its price never changed hands."""

    @property
    def bought(self) -> bool:
        return self.paid is not None


class Market(Declared, ABC):
    """How a system sells things. By default: a fixed price in its currency, with no roll."""

    system: str
    currency: Currency
    priced_in_currency = True
    """Whether a price is an amount of its currency, and not of something that no one holds."""
    paid_in = ""
    """Names its currency, where that is not the game's own."""
    fine_print = ""
    """Explains the terms in its wares' notes."""

    @property
    def name(self) -> str:
        return self.system

    @property
    def buys_back(self) -> bool:
        """Tell whether its prices are money that a shop could pay out."""
        return self.priced_in_currency and self.currency.transferable

    @abstractmethod
    def ware_of(self, books: Books, row: Any, buyer: Character | None) -> Ware:
        """Describe a row of one of its catalogues, at the price that this buyer would pay."""

    def explain_means(self, books: Books, buyer: Character) -> str:
        """Say how what a buyer has bears on its prices, if a newcomer could not guess."""
        return self.currency.exchange

    def wares(self, books: Books, category: str = "", start: int = 0) -> Iterator[Ware]:
        """Yield the open market at list prices. The first `start` wares are passed unpriced."""
        shelves = [each.shelved(books, category) for each in catalogues_of(books, self.system)]
        rows = groupby(merge(*shelves, key=attrgetter("shelf_place")))
        places = (place for _, repeats in rows for place in enumerate(repeats))
        return (self.wares_of(books, row)[ware] for ware, row in islice(places, start, None))

    def count_wares(self, books: Books, category: str = "") -> int:
        return sum(
            each.count_shelved(books, category) for each in catalogues_of(books, self.system)
        )

    def wares_of(self, books: Books, row: Any) -> list[Ware]:
        """List what a row puts on the open market, at list prices."""
        return [self.ware_of(books, row, None)]

    def search(self, books: Books, typed: str, most_read: int | None = None) -> Iterator[Listing]:
        """Yield the rows on sale that fit a search."""
        catalogues = catalogues_of(books, self.system)
        found = [each.search_on_sale(books, typed, most_read) for each in catalogues]
        return merge(*found, key=attrgetter("key"))

    def wares_found(self, books: Books, typed: str, most_read: int | None = None) -> Iterator[Ware]:
        return self._wares_named(books, self.search(books, typed, most_read), typed)

    def listed_wares(self, books: Books, category: str = "") -> Iterator[Ware]:
        """Yield what a GM can give or stock, which includes what is off the market."""
        for catalogue in catalogues_of(books, self.system):
            for row in catalogue.filed_under(books, category):
                yield from self.wares_of(books, row)

    def listed_wares_found(
        self, books: Books, typed: str, most_read: int | None = None
    ) -> Iterator[Ware]:
        return self._wares_named(books, self.search_listed(books, typed, most_read), typed)

    def search_listed(
        self, books: Books, typed: str, most_read: int | None = None
    ) -> Iterator[Listing]:
        found = [each.search(books, typed, most_read) for each in catalogues_of(books, self.system)]
        return merge(*found, key=attrgetter("key"))

    def _wares_named(self, books: Books, rows: Iterable[Listing], typed: str) -> Iterator[Ware]:
        words = search_words(typed)
        for row in rows:
            wares = self.wares_of(books, row)
            named = [ware for ware in wares if holds_all(match_key(ware.name), words)]
            yield from named or wares

    def names_near(self, books: Books, typed: str) -> list[str]:
        """Name the wares that a misspelt name is most likely to mean."""
        rows = (
            row for each in catalogues_of(books, self.system) for row in each.near(books, typed)
        )
        return [ware.name for row in rows for ware in self.wares_of(books, row)]

    def look_up(
        self, books: Books, buyer: Character | None, name: str
    ) -> tuple[Listing, Ware] | None:
        """Find the ware that a name means, with its row, whether or not that is on sale."""
        catalogues = catalogues_of(books, self.system)
        meant = [row for each in catalogues if (row := each.meant_by(books, name))]
        if len(meant) > 1:  # A row's own name outranks what another is called for short.
            meant = all_named(name, meant, attrgetter("name")) or meant
        return (meant[0], self.ware_of(books, meant[0], buyer)) if meant else None

    def find_ware(self, books: Books, buyer: Character | None, name: str) -> Ware | None:
        row, ware = self.look_up(books, buyer, name) or (None, None)
        return ware if row and is_on_sale(books, row) else None

    def listed_ware(self, books: Books, name: str) -> Ware | None:
        """Find what the catalogue has, for a GM's use, even if it is off the market."""
        _, ware = self.look_up(books, None, name) or (None, None)
        return ware

    def particulars(self, books: Books, name: str) -> Particulars:
        """Give what the catalogue tells of a ware."""
        try:
            row, _ = self.look_up(books, None, name) or (None, None)
        except Refusal:  # The game does not sell that version of it.
            return Particulars()
        return row.particulars if isinstance(row, ItemListing) else Particulars()

    def listed_as(self, books: Books, name: str) -> Ware | None:
        """Find the ware that someone's item is, or else the bundle that it comes in."""
        bundles = (each.bundle_of(books, name) for each in catalogues_of(books, self.system))
        wares = (self.ware_of(books, row, None) for row in bundles if row)
        return self.listed_ware(books, name) or next(wares, None)

    def pieces_in(self, books: Books, ware: str) -> int:
        """Count what one purchase brings. A shop may leave the count out, where the game does."""
        listed = self.listed_ware(books, ware)
        return bundle_size(listed.name if listed else ware)

    def recognises(self, books: Books, name: str) -> bool:
        """Tell whether a name that a GM typed is plainly this system's."""
        inventory = books.declared(Inventory).get(self.system)
        is_treasure = inventory and inventory.worth_in(books, name)
        return bool(is_treasure or self.listed_as(books, name))

    def shop_ware(self, books: Books, name: str, price: int) -> Ware:
        """Describe what a GM stocks, or refuse what this game cannot sell."""
        listed = self.listed_ware(books, name)
        return listed._replace(price=price) if listed else Ware(name, price)

    def read_price(self, books: Books, text: str) -> int:
        return 0 if is_free(text) else read_money(books, text, [self.currency]).units

    def price_tag(self, books: Books, price: int) -> str:
        """Write what is asked for a ware, so that `read_price` takes it back."""
        return self.show_price(books, price) if price else FREE

    def price_cell(self, books: Books, price: int) -> str:
        """Write a price for a spreadsheet."""
        if price and self.priced_in_currency:
            return self.currency.write(books, price)
        return self.price_tag(books, price)

    def show_price(self, books: Books, price: int) -> str:
        return self.currency.show(books, price)

    def largest_coin(self, books: Books) -> int:
        """Give the worth of the unit in which a formula counts its prices, such as 1 gp."""
        return 1

    def spendable(self, books: Books, buyer: Character) -> int:
        """Give what a buyer holds, less the arrears that have first call on it."""
        owed = owed_by(books, buyer, self.currency.name)
        return max(0, self.currency.held(books, buyer) - owed)

    def show_means(self, books: Books, buyer: Character) -> str:
        """Say what a buyer can really spend."""
        if owed_by(books, buyer, self.currency.name):
            return self.show_price(books, self.spendable(books, buyer))
        return self.currency.show_held(books, buyer)

    def shortfall(self, books: Books, buyer: Character, cost: int) -> int:
        """Give how much a buyer lacks. It tells of their purse, so it is for no public card."""
        if not self.priced_in_currency:
            return 0
        if books.viewer.gm:  # A GM may spend what is owed.
            return max(0, cost - self.currency.held(books, buyer))
        return max(0, cost - self.spendable(books, buyer))

    def quote(self, books: Books, buyer: Character, order: Order) -> Quote:
        """Say how `buy` would go. It changes nothing."""
        if self.currency.held(books, buyer) >= order.total:
            return Quote(order.total)
        return self.out_of_reach(books, buyer, order)

    def out_of_reach(self, books: Books, buyer: Character, order: Order) -> Quote:
        price = self.show_price(books, order.total)
        return Quote(
            order.total, Fraction(0), f"At {price}, it is more than {buyer.name} can afford."
        )

    def allow(self, turn: Turn, buyer: Character, orders: Sequence[Order], terms: Terms) -> None:
        """Ask a GM if the game wants one. It is called before any `buy`, so before any die."""
        turn.ask_gm_if_strict(terms)

    def buy(self, turn: Turn, buyer: Character, order: Order) -> Receipt:
        """Attempt an order, pay for it and deliver it. A refusal comes before any die is rolled."""
        if order.total:
            self.currency.take(turn.books, buyer, order.total)
        self.deliver(turn, buyer, order)
        price = self.price_tag(turn.books, order.total)
        return Receipt(bought(buyer.name, order.counted, price, order.shop), order.total)

    def deliver(self, turn: Turn, buyer: Character, order: Order) -> None:
        """Put it in the game's inventory. A market whose game has none says where it goes."""
        inventory = turn.books.declared(Inventory)[self.system]
        item = inventory.make(turn.books, order.ware.name, order.quantity)
        inventory.add(turn.books, buyer, item.with_outlay(Outlay(item.quantity, order.total)))

    def open_sale(self, seller: Character, stack: Item, quantity: int) -> Action | None:
        """Give the action that sells on the open market, if this game has one."""
        return None

    def grant(self, turn: Turn, taker: Character, name: str, quantity: int) -> str:
        """Hand over for nothing a ware that goes in no inventory, and say what it was."""
        raise NotImplementedError


def markets_on(books: Books) -> list[Market]:
    return markets_of(books, systems_on(books))


def markets_of(books: Books, systems: Iterable[System]) -> list[Market]:
    markets = books.declared(Market)
    return [markets[system.name] for system in systems if system.name in markets]
