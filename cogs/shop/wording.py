"""What a shop's pages say of the wares, and of the buyer."""

from collections.abc import Collection, Sequence

from cogs.render.markup import shortened
from cogs.ui.pages import Row, View
from cogs.ui.paging import Paging
from rules.economy.charges.charge import show_arrears
from rules.economy.market import Market, Quote, markets_of
from rules.economy.shops.browsing import Offering, WaresFound
from rules.economy.shops.cards import show_chance
from rules.economy.shops.records import Shop
from rules.features.system import systems_of
from rules.text.icons import Icon
from rules.text.names import quoted
from rules.text.words import dotted, join_first, join_words, plural

OPEN_MARKET = "The open market"
_LONGEST_NAMED = 30


def show_count(found: WaresFound, paging: Paging, search: str) -> str:
    if not paging.total and search:
        return f"Nothing here fits {quoted(search)}. Try a shorter word."
    if not paging.total:
        return "Nothing is listed here yet."
    count = plural(paging.total, "ware")
    if search:
        count += f" for {quoted(search)}"
    if found.cut_short:
        count = f"The first {count}"
    if paging.pages == 1:
        return count
    return f"{count} · page {paging.number + 1:,} of {paging.pages:,}"


def name_a_few(names: Sequence[str], most: int) -> str:
    return join_first([shortened(name, _LONGEST_NAMED) for name in names], most)


def show_unusual(view: View, offering: Offering, quote: Quote) -> str:
    """Give whatever most stands between a buyer and a ware."""
    if offering.left == 0:
        return "sold out"
    if view.played and quote.obstacle:
        is_short = offering.market.shortfall(view.books, view.played, quote.cost)
        return "too expensive" if is_short else "out of reach"
    if view.played and quote.chance < 1:
        return show_chance(quote.chance)
    left = f"{offering.left:,} left" if offering.left else ""
    return dotted(left, "free: your skill is enough" if quote.by_check else "")


def means_rows(view: View, priced: Collection[Market] = ()) -> list[Row]:
    """Say what the character can really spend, in these markets or else in all their games."""
    books, buyer = view.books, view.played
    if buyer is None:
        return [] if books.viewer.gm else [Row("", "You need a character to buy.")]
    markets = markets_of(books, systems_of(books, buyer))
    if priced:
        markets = [each for each in priced if each in markets or each.paid_in]
    means = [each.show_means(books, buyer) for each in markets]
    text = f"You have {join_words(means)}" if means else "You have no money to spend here."
    owed = show_arrears(books, buyer)
    notes = [f"After the {owed} that you owe, which comes first."] if owed else []
    notes += filter(None, (each.explain_means(books, buyer) for each in priced or markets))
    return [Row("", text, " ".join(notes), icon=Icon.MONEY)]


def closed_notice(shop: Shop | None) -> list[str]:
    return ["It is closed, so only GMs see this."] if shop and shop.closed else []
