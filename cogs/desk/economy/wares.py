"""Finding something in a catalogue, to give it or to stock it."""

from collections.abc import Callable, Sequence

from cogs.ui.forms import Question, Typing
from cogs.ui.menus import with_short_id
from cogs.ui.pages import Choose, Link, Option, Page, Screen, short_id
from cogs.ui.paging import MOST_OPTIONS
from rules.economy.market import Market, Ware
from rules.engine import Books
from rules.text.names import match_key, quoted, words_of

SEARCH = Question("search", "Part of its name", Typing(example="sword"), "Or a category")


def ware_at(books: Books, market: Market, address: str) -> Ware:
    gone = "That is no longer in the catalogue."
    return with_short_id(address, market.wares(books, None), lambda ware: ware.name, gone)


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
    line = "Pick one." if options else "The catalogue has nothing like that."
    if len(options) > MOST_OPTIONS:
        line = f"These are the first {MOST_OPTIONS} of {len(options):,}. Search again to narrow it."
    menu = Choose("Which one?", options[:MOST_OPTIONS])
    return Screen(f"Items like {quoted(search)}", lines=[line], menus=[menu], links=links)


def _matching(books: Books, market: Market, search: str) -> list[Ware]:
    words = words_of(search)

    def fits(ware: Ware) -> bool:
        text = match_key(f"{ware.name} {ware.category}")
        return all(word in text for word in words)

    found = {ware.name: ware for ware in market.wares(books, None) if fits(ware)}
    return sorted(found.values(), key=lambda ware: ware.name.casefold())


def _note(books: Books, market: Market, ware: Ware) -> str:
    return f"{market.show_price(books, ware.price)} · {market.system.title()}"
