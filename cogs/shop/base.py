"""What a shop's pages are built on: which shop, which search, and which page of its wares."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import TypeVar, cast

from cogs.ui.lists import fit_search
from cogs.ui.pages import SHELF, Option, Page, View, page_tagged, short_id
from cogs.ui.paging import Paging
from rules.economy.market import Quote
from rules.economy.shops import browsing
from rules.economy.shops.browsing import Offering, WaresFound
from rules.economy.shops.records import Shop, shops_at
from rules.engine import Books, Character, Refusal
from rules.text.names import match_key
from rules.text.words import capitalised

A = TypeVar("A", bound="AtShelf")
Quoted = tuple[Offering, Quote]
"""A ware, and how buying one would go."""

MARKET = "shops"
"""The tag of the way into the market."""
WARES_ON_A_PAGE = 6
LONGEST_SEARCH = 24
"""What is left of an address beside a shop, a page and a ware."""

_MOST_CATEGORIES = 100
_CATEGORY_ID = re.compile(r"#[0-9a-f]{10}")
_STALE = "The list or a price has just changed, so nothing was done. Look again."


class AtShelf(Page, frozen=True):
    """Somewhere in a shop. It remembers the page of wares to go back to."""

    shop: int = 0
    """0 is the open market."""
    search: str = ""
    """Part of a name, or a category's name or id."""
    page: int = 0

    def here(self, kind: type[A], *fields: str) -> A:
        """Address another page at the same shelf."""
        return kind(self.shop, self.search, self.page, *fields)

    def shelf(self) -> "AtShelf":
        """Address the page of wares that this was reached from."""
        return self.here(_shelf_class())

    def shelf_of(self, search: str, page: int = 0) -> "AtShelf":
        """Address other wares in the same shop."""
        return _shelf_class()(self.shop, search, page)

    def fallback(self) -> Page | None:
        return self.shelf()

    def place(self, view: View) -> Shop | None:
        """Find the shop. A GM can look round one that is closed, or kept to another channel."""
        if not self.shop:
            return None
        shop = view.books.find(Shop, key=str(self.shop))
        if shop not in shops_at(view.books, view.places):
            raise Refusal("That shop is not open here now.")
        return shop

    def categories(self, view: View) -> list[str]:
        return categories_listed(view.books, view.played, self.place(view))

    def wanted(self, view: View) -> str:
        """Give the search, or the category's name."""
        if not _CATEGORY_ID.fullmatch(self.search):
            return self.search
        named = (name for name in self.categories(view) if _category_id(name) == self.search)
        return next(named, "")

    def found(self, view: View) -> WaresFound:
        return browsing.browse(view.books, view.played, self.place(view), self.wanted(view))

    def paging(self, found: WaresFound) -> Paging:
        return Paging(found.total, WARES_ON_A_PAGE, self.page)

    def quoted(self, view: View, found: WaresFound) -> list[Quoted]:
        """Give this page's wares, each with how buying one would go. That is slow to work out."""
        offerings = islice(found.starting_at(self.paging(found).start), WARES_ON_A_PAGE)
        return [(each, _quote(view, each)) for each in offerings]

    def offerings(self, view: View, ids: Sequence[str]) -> list[Quoted]:
        """Find wares on this page, if they are still there at the prices that were shown."""
        quoted = self.quoted(view, self.found(view))
        shown = {ware_id(offering, quote): (offering, quote) for offering, quote in quoted}
        if not all(each in shown for each in ids):
            raise Refusal(_STALE)
        return [shown[each] for each in ids]

    def category_option(self, name: str) -> Option:
        return Option(capitalised(name), self.shelf_of(_category_id(name)))


def ware_id(offering: Offering, quote: Quote) -> str:
    """The cost is part of it, so that a stale button never pays one that was not shown."""
    market = offering.market
    return short_id(f"{market.system}{market.paid_in} {quote.cost} {offering.ware.name}")


def categories_listed(books: Books, buyer: Character | None, shop: Shop | None) -> list[str]:
    return list(islice(browsing.categories(books, buyer, shop), _MOST_CATEGORIES))


def addressed_search(books: Books, buyer: Character | None, shop: Shop | None, typed: str) -> str:
    """Fit a search in an address. A category's name must stay whole, so a long one goes by id."""
    search = fit_search(typed, LONGEST_SEARCH)
    if search == typed:
        return search
    categories = map(match_key, categories_listed(books, buyer, shop))
    return _category_id(typed) if match_key(typed) in categories else search


def _quote(view: View, offering: Offering) -> Quote:
    """Arrears come first, so what they would leave unpaid is out of reach too."""
    books, buyer = view.books, view.played
    quote = offering.quote(books, buyer)
    if buyer and not quote.obstacle and offering.market.shortfall(books, buyer, quote.cost):
        return quote._replace(obstacle="Your arrears come first.")
    return quote


def _category_id(name: str) -> str:
    return f"#{short_id(match_key(name))}"


def _shelf_class() -> type[AtShelf]:
    return cast("type[AtShelf]", page_tagged(SHELF))
