"""What is for sale, as data. Any stretch of a shop costs the same, however much it lists."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from rules.economy.market import Market, Order, Quote, Ware, markets_of, markets_on
from rules.economy.shops.records import (
    Shop,
    Stock,
    by_category,
    by_fragment,
    by_name,
    in_category,
    market_called,
)
from rules.engine import Books, Character, Refusal
from rules.features.system import systems_of
from rules.text.names import loose_key, match_key, words_of

MOST_MATCHES = 50
"""A search of a shop stops here."""

_EVERYTHING = ""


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

    def price_text(self, books: Books) -> str:
        return self.market.show_price(books, self.ware.price)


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
        listed = at_list_prices(books, buyer, search)
        priced = partial(priced_for, books, buyer)
        return WaresFound(len(listed), lambda start: map(priced, listed[start:]))
    offered = partial(offering_of, books, shop)
    prefix = in_category(shop.id, search) if search else by_name(shop.id)
    total = books.count_saved(Stock, prefix)
    if total or not search:
        stock_from = partial(books.saved_starting, Stock, prefix)
        return WaresFound(total, lambda start: map(offered, stock_from(start)))
    matches = search_shop(books, shop, search)
    cut_short = len(matches) == MOST_MATCHES
    return WaresFound(len(matches), lambda start: map(offered, matches[start:]), cut_short)


def offering_of(books: Books, shop: Shop, stock: Stock) -> Offering:
    market = market_called(books, shop.system)
    try:
        ware = stock.ware(books, market)
    except Refusal:  # Its catalogue has lost it. Buying it says so.
        ware = Ware(stock.name, stock.price, stock.category)
    return Offering(market, ware, shop, stock)


def markets_for(books: Books, buyer: Character | None) -> list[Market]:
    """List the markets of a character's own systems or, if they have none, all those in play."""
    own = markets_of(books, systems_of(books, buyer)) if buyer else []
    return own or markets_on(books)


def at_list_prices(books: Books, buyer: Character | None, search: str = "") -> list[Offering]:
    shelves = _open_market(books, buyer)
    if shelf := shelves.get(match_key(search)):
        return shelf
    words = words_of(search)
    return [each for each in shelves[_EVERYTHING] if _holds(each.ware.name, words)]


def priced_for(books: Books, buyer: Character | None, listed: Offering) -> Offering:
    ware = listed.market.find_ware(books, buyer, listed.ware.name)
    return listed._replace(ware=ware or listed.ware)


def _open_market(books: Books, buyer: Character | None) -> dict[str, list[Offering]]:
    """Give the wares at list prices by their category's `match_key`, and all of them together."""
    markets = markets_for(books, buyer)
    key = ("open market", *(market.system for market in markets))
    return books.cached(key, lambda: _sort_wares(books, markets))


def _sort_wares(books: Books, markets: list[Market]) -> dict[str, list[Offering]]:
    everything = [
        Offering(market, ware) for market in markets for ware in market.wares(books, None)
    ]
    shelves = defaultdict(list)
    for offering in everything:
        shelves[match_key(offering.ware.category)].append(offering)
    return dict(sorted(shelves.items())) | {_EVERYTHING: everything}


def search_shop(books: Books, shop: Shop, search: str) -> list[Stock]:
    """Find wares whose names hold every word, by walking only those that hold the rarest."""
    words = words_of(search)
    prefixes = [by_fragment(shop.id, word) for word in words] or [by_name(shop.id)]
    rarest = min(prefixes, key=lambda prefix: books.count_saved(Stock, prefix))
    found: dict[str, Stock] = {}
    for stock in books.saved_starting(Stock, rarest):
        if len(words) < 2 or _holds(stock.name, words):
            found[stock.key] = stock
        if len(found) == MOST_MATCHES:
            break
    return sorted(found.values(), key=lambda stock: stock.key)


def categories(books: Books, buyer: Character | None, shop: Shop | None) -> Iterator[str]:
    if shop:
        return _shop_categories(books, shop)
    shelves = _open_market(books, buyer)
    return (shelf[-1].ware.category for key, shelf in shelves.items() if key != _EVERYTHING)


def _shop_categories(books: Books, shop: Shop) -> Iterator[str]:
    """Read the first ware of each category, and jump over the rest."""
    passed = 0
    while first := next(books.saved_starting(Stock, by_category(shop.id), skip=passed), None):
        yield first.category
        passed += books.count_saved(Stock, in_category(shop.id, first.category))


def _holds(name: str, words: list[str]) -> bool:
    letters = loose_key(name)
    return all(word in letters for word in words)
