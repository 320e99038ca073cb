"""What is for sale, as data. A shop's pages cost the same however much it lists."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from math import ceil
from typing import NamedTuple, TypeVar

from rules.campaign.shops.records import (
    Channels,
    Shop,
    Stock,
    by_category,
    by_fragment,
    by_name,
    in_category,
    market_called,
    require_trading,
    search_key,
    words_of,
)
from rules.core import Books, Character, Refusal
from rules.core.market import Market, Order, Ware
from rules.core.registry import markets_on, systems_of
from rules.core.words import loose_key

T = TypeVar("T")

PAGE_SIZE = 10
MOST_MATCHES = 50
"""A search of a shop stops here."""
MOST_CATEGORIES = 100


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

    def order(self, quantity: int = 1) -> Order:
        return Order(self.ware, quantity, in_shop=self.shop is not None)

    def price_text(self, books: Books, quantity: int = 1) -> str:
        return self.market.show_price(books, self.ware.price * quantity)

    def chance(self, books: Books, buyer: Character, quantity: int = 1) -> Fraction:
        try:
            return self.market.chance(books, buyer, self.order(quantity))
        except Refusal:
            return Fraction(0)


class Page(NamedTuple):
    """Some of what is for sale."""

    offerings: list[Offering]
    number: int
    """Counted from 0."""
    total: int
    """How many wares there are on all the pages."""
    cut_short: bool = False
    """More fit the search than are counted."""
    size: int = PAGE_SIZE

    @property
    def pages(self) -> int:
        return max(1, ceil(self.total / self.size))


def browse(
    books: Books,
    buyer: Character | None,
    shop: Shop | None,
    channels: Channels,
    search: str = "",
    page: int = 0,
    size: int = PAGE_SIZE,
) -> Page:
    """Give one page. A search that names a category gives that category."""
    if shop is None:
        found = search_open_market(books, buyer, search)
        number = _within(page, len(found), size)
        return Page(_cut(found, number, size), number, len(found), size=size)
    if not books.viewer.gm:
        require_trading(books, shop, channels)
    prefix = in_category(shop.id, search) if search else by_name(shop.id)
    total = books.count_saved(Stock, prefix)
    if total or not search:
        number = _within(page, total, size)
        rows = books.saved_starting(Stock, prefix, skip=number * size)
        offerings = [offering_of(books, shop, each) for each in islice(rows, size)]
        return Page(offerings, number, total, size=size)
    matches = search_shop(books, shop, search)
    number = _within(page, len(matches), size)
    offerings = [offering_of(books, shop, each) for each in _cut(matches, number, size)]
    return Page(offerings, number, len(matches), cut_short=len(matches) == MOST_MATCHES, size=size)


def offering_of(books: Books, shop: Shop, stock: Stock) -> Offering:
    market = market_called(books, shop.system)
    try:
        ware = stock.ware(books, market)
    except Refusal:  # Its catalogue has lost it. Buying it says so.
        ware = Ware(stock.name, stock.price, stock.category)
    return Offering(market, ware, shop, stock)


def markets_for(books: Books, buyer: Character | None) -> list[Market]:
    """List the markets of a character's own systems or, if they have none, all those in play."""
    own = [each.market for each in systems_of(books, buyer) if each.market] if buyer else []
    return own or markets_on(books)


def search_open_market(books: Books, buyer: Character | None, search: str) -> list[Offering]:
    everything = [
        Offering(market, ware)
        for market in markets_for(books, buyer)
        for ware in sorted(market.wares(books, buyer), key=lambda ware: ware.name.casefold())
    ]
    if not search:
        return everything
    category = search_key(search)
    if shelf := [each for each in everything if search_key(each.ware.category) == category]:
        return shelf
    words = words_of(search)
    return [each for each in everything if _holds(each.ware.name, words)]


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


def categories(books: Books, buyer: Character | None, shop: Shop | None) -> list[str]:
    if shop:
        return list(islice(_shop_categories(books, shop), MOST_CATEGORIES))
    wares = (ware for market in markets_for(books, buyer) for ware in market.wares(books, None))
    names = {search_key(ware.category): ware.category for ware in wares if ware.category}
    return [names[key] for key in sorted(names)][:MOST_CATEGORIES]


def _shop_categories(books: Books, shop: Shop) -> Iterator[str]:
    """Read the first ware of each category, and jump over the rest."""
    passed = 0
    while first := next(books.saved_starting(Stock, by_category(shop.id), skip=passed), None):
        yield first.category
        passed += books.count_saved(Stock, in_category(shop.id, first.category))


def _holds(name: str, words: list[str]) -> bool:
    letters = loose_key(name)
    return all(word in letters for word in words)


def _within(page: int, total: int, size: int) -> int:
    return max(0, min(page, (total - 1) // size))


def _cut(things: list[T], page: int, size: int) -> list[T]:
    return things[page * size : (page + 1) * size]
