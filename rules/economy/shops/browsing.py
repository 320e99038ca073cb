"""What is for sale, as data. Any stretch of a shop costs the same, however much it lists."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from rules.economy.catalogue import catalogues_of
from rules.economy.market import Market, Order, Quote, Ware, markets_of, markets_on
from rules.economy.particulars import Particulars
from rules.economy.shelves import BY_NAME, in_category
from rules.economy.shops.pricing import market_taking
from rules.economy.shops.records import (
    Shop,
    Stock,
    market_called,
    shelf_of,
)
from rules.engine import Books, Character, Refusal
from rules.features.system import systems_of
from rules.text.names import merge_names

MOST_MATCHES = 50
"""A search stops here."""


class Offering(NamedTuple):
    """A ware, and where it is sold. With no shop, that is the open market."""

    market: Market
    ware: Ware
    shop: Shop | None = None
    stock: Stock | None = None

    @property
    def left(self) -> int | None:
        """Give how many there are, or None for no limit."""
        return self.stock.left if self.stock and self.stock.limited else None

    def order(self, quantity: int = 1, way: str = "") -> Order:
        return Order(self.ware, quantity, self.shop.name if self.shop else "", way)

    def quote(
        self, books: Books, buyer: Character | None, quantity: int = 1, way: str = ""
    ) -> Quote:
        order = self.order(quantity, way)
        if buyer is None:
            return Quote(order.total, Fraction(0), "You need a character to buy.")
        try:
            return self.market.quote(books, buyer, order)
        except Refusal as refusal:
            return Quote(order.total, Fraction(0), str(refusal))

    def show_cost(self, books: Books, quote: Quote) -> str:
        """Give what a buyer would really pay, which can be less than the price."""
        return self.market.price_tag(books, quote.cost)

    def particulars(self, books: Books) -> Particulars:
        listed = self.market.particulars(books, self.ware.name)
        return self.stock.particulars.over(listed) if self.stock else listed

    def price_text(self, books: Books) -> str:
        return self.market.price_tag(books, self.ware.price)


class WaresFound(NamedTuple):
    """What is for sale, counted but not yet priced."""

    total: int
    starting_at: Callable[[int], Iterator[Offering]]
    """Skips that many, and prices each of the rest only as it is taken."""
    cut_short: bool = False
    """More fit the search than are counted."""


def browse(books: Books, buyer: Character | None, shop: Shop | None, search: str) -> WaresFound:
    """Find the wares that fit a search. One that names a category gives that category."""
    if shop is None:
        return _browse_open_market(books, buyer, search)
    offered = partial(offering_of, books, shop)
    shelf = shelf_of(books, shop)
    prefix = in_category(search) if search else BY_NAME
    total = shelf.count(prefix)
    if total or not search:
        return WaresFound(total, lambda start: map(offered, shelf.starting(prefix, start)))
    matches = search_shop(books, shop, search)
    cut_short = len(matches) == MOST_MATCHES
    return WaresFound(len(matches), lambda start: map(offered, matches[start:]), cut_short)


def offering_of(books: Books, shop: Shop, stock: Stock) -> Offering:
    market = market_taking(books, market_called(books, shop.system), stock.currency)
    try:
        ware = stock.ware(books, market)
    except Refusal:  # Its catalogue has lost it. Buying it says so.
        ware = Ware(stock.name, stock.price, stock.category)
    return Offering(market, ware, shop, stock)


def markets_for(books: Books, buyer: Character | None) -> list[Market]:
    """List the markets of a character's own systems or, if they have none, all those in play."""
    own = markets_of(books, systems_of(books, buyer)) if buyer else []
    return own or markets_on(books)


def priced_for(books: Books, buyer: Character | None, listed: Offering) -> Offering:
    ware = listed.market.find_ware(books, buyer, listed.ware.name)
    return listed._replace(ware=ware or listed.ware)


def search_shop(books: Books, shop: Shop, search: str, most_read: int | None = None) -> list[Stock]:
    found: dict[str, Stock] = {}
    for stock in shelf_of(books, shop).search(search, most_read):
        found[stock.key] = stock
        if len(found) == MOST_MATCHES:
            break
    return sorted(found.values(), key=lambda stock: stock.key)


def categories(
    books: Books, buyer: Character | None, shop: Shop | None, start: str = ""
) -> Iterator[str]:
    if shop:
        return shelf_of(books, shop).categories(attrgetter("category"), start)
    systems = [market.system for market in markets_for(books, buyer)]
    catalogues = [each for system in systems for each in catalogues_of(books, system)]
    return merge_names(each.categories_on_sale(books, start) for each in catalogues)


def _browse_open_market(books: Books, buyer: Character | None, search: str) -> WaresFound:
    markets = markets_for(books, buyer)
    priced = partial(priced_for, books, buyer)
    counts = [market.count_wares(books, search) for market in markets]

    def shelved_from(start: int) -> Iterator[Offering]:
        for market, count in zip(markets, counts, strict=True):
            if start < count:
                yield from (Offering(market, ware) for ware in market.wares(books, search, start))
            start = max(0, start - count)

    if any(counts):
        return WaresFound(sum(counts), lambda start: map(priced, shelved_from(start)))
    found = (Offering(each, ware) for each in markets for ware in each.wares_found(books, search))
    matches = list(islice(found, MOST_MATCHES))
    cut_short = len(matches) == MOST_MATCHES
    return WaresFound(len(matches), lambda start: map(priced, matches[start:]), cut_short)
