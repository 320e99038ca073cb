"""Finding something in a catalogue, to give it or to stock it."""

from collections.abc import Callable, Sequence
from itertools import chain, islice

from cogs.ui.forms import Question, Typing
from cogs.ui.menus import with_short_id
from cogs.ui.pages import Choose, Link, Option, Page, Screen, short_id
from cogs.ui.paging import MOST_OPTIONS
from rules.economy.market import Market, Ware, markets_on
from rules.engine import Books
from rules.text.names import quoted

SEARCH = Question("search", "Search by name or category", Typing(example="Such as sword"))


def ware_at(books: Books, market: Market, address: str) -> Ware:
    gone = "That is no longer in the catalogue."
    return with_short_id(address, market.listed_wares(books), lambda ware: ware.name, gone)


def matches_screen(
    books: Books,
    markets: Sequence[Market],
    search: str,
    page_for: Callable[[Market, str], Page],
    links: Sequence[Link],
) -> Screen:
    """Offer what fits a search. `page_for` is given a ware's market and its address."""
    options = [
        Option(ware.name, page_for(market, short_id(ware.name)), _note(books, market, ware))
        for market in markets
        for ware in _matching(books, market, search)
    ]
    line = (
        f"{len(options):,} in the catalogue." if options else "The catalogue has nothing like that."
    )
    if len(options) > MOST_OPTIONS:
        line = f"These are the first {MOST_OPTIONS}. Search again to narrow it."
    menu = Choose("Which one?", options[:MOST_OPTIONS])
    title = f"Items like {quoted(search)}" if search else "Items"
    return Screen(title, lines=[line], menus=[menu], links=links)


def _matching(books: Books, market: Market, search: str) -> list[Ware]:
    """Give enough to tell whether they overflow a menu, even if each is found twice."""
    wares = chain(market.listed_wares(books, search), market.listed_wares_found(books, search))
    found = {ware.name: ware for ware in islice(wares, 2 * MOST_OPTIONS + 1)}
    return sorted(found.values(), key=lambda ware: ware.name.casefold())


def _note(books: Books, market: Market, ware: Ware) -> str:
    price = market.price_tag(books, ware.price)
    return f"{price} · {market.system.title()}" if len(markets_on(books)) > 1 else price
