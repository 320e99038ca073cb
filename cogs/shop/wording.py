"""What a shop's pages say of the wares, and of the buyer."""

from cogs.ui.pages import View
from cogs.ui.paging import Paging
from rules.economy.charges.charge import show_arrears
from rules.economy.market import Market, Quote
from rules.economy.shops.browsing import Offering, WaresFound
from rules.economy.shops.cards import show_chance, show_saving
from rules.economy.shops.records import Shop
from rules.engine import Books
from rules.features.system import systems_of
from rules.text.names import quoted
from rules.text.words import plural


def show_count(found: WaresFound, paging: Paging, search: str) -> str:
    if not paging.total and search:
        return f"Nothing here fits {quoted(search)}. Try a shorter word, or a category."
    if not paging.total:
        return "Nothing is for sale here yet."
    count = plural(paging.total, "ware")
    if search:
        count += f" for {quoted(search)}"
    if found.cut_short:
        count = f"The first {count}"
    if paging.pages == 1:
        return count
    return f"{count} · page {paging.number + 1:,} of {paging.pages:,}"


def show_cost(books: Books, offering: Offering, quote: Quote) -> str:
    """Give what this buyer would really pay for one, which can be less than its price."""
    is_waived = offering.ware.price and not quote.cost
    return "free" if is_waived else offering.market.show_price(books, quote.cost)


def show_outlook(books: Books, offering: Offering, quote: Quote | None = None) -> str:
    """Say what a buyer should know besides the price."""
    parts = [offering.ware.note]
    if offering.left == 0:
        parts.append("sold out")
    elif offering.left:
        parts.append(f"{offering.left:,} left")
    if quote and offering.left != 0:
        parts.append("cannot afford" if quote.obstacle else show_chance(quote.chance))
        parts.append(show_saving(books, offering.market, offering.ware.price, quote.cost))
    return " · ".join(filter(None, parts))


def show_means(view: View, shop: Shop | None = None) -> list[str]:
    """Say what the character has to pay with, and what has first call on it."""
    if view.played is None:
        return [] if view.books.viewer.gm else ["You need a character to buy. Start with /play."]
    systems = [
        system
        for system in systems_of(view.books, view.played)
        if system.name in view.books.declared(Market)
    ]
    if shop:
        systems = [system for system in systems if system.name == shop.system]
    means = " · ".join(system.glance(view.books, view.played) for system in systems)
    lines = [f"You have: {means}" if means else "You have nothing to pay with here yet."]
    if owed := show_arrears(view.books, view.played):
        lines.append(f"You owe {owed} in arrears, which come first.")
    return lines
