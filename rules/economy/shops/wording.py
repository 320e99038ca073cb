"""A page of wares, as a card."""

from fractions import Fraction

from rules.economy.market import Market
from rules.economy.shops.browsing import Offering, WaresFound
from rules.economy.shops.keeping import terms_of
from rules.economy.shops.records import Channels, Shop, shops_at
from rules.engine import Books, Character, Report, Section
from rules.text.words import percent, plural, quoted

_SHOPS_NAMED = 15


def show_chance(chance: Fraction) -> str:
    if chance == 1:
        return "can buy"
    return f"{percent(chance)} chance" if chance else "cannot afford"


def page_report(
    books: Books, buyer: Character | None, shop: Shop | None, search: str, page: WaresFound
) -> Report:
    lines = [show_count(page, search)]
    if shop and shop.closed:
        lines.append("It is closed, so only GMs see this.")
    if shop:
        lines += terms_of(shop)
    if page.offerings:
        lines.append("/shop buy gets one thing, and /shop basket several.")
    heading = f"For {buyer.name}" if buyer else "For sale"
    wares = Section(heading, [_describe(books, buyer, each) for each in page.offerings])
    return Report(shop.name if shop else "The open market", lines, [wares])


def shops_section(books: Books, channels: Channels) -> Section:
    shops = shops_at(books, channels)
    lines = [_describe_shop(shop) for shop in shops[:_SHOPS_NAMED]]
    if more := shops[_SHOPS_NAMED:]:
        lines.append(f"The shop option suggests {len(more)} more.")
    return Section("Shops: name one in /shop browse", lines)


def _describe_shop(shop: Shop) -> str:
    closed = " · closed" if shop.closed else ""
    return f"{shop.name} · {plural(shop.wares, 'ware')}{closed}"


def show_count(page: WaresFound, search: str) -> str:
    if not page.paging.total and search:
        return f"Nothing here fits {quoted(search)}. Try a shorter word, or a category."
    if not page.paging.total:
        return "Nothing is for sale here yet."
    count = plural(page.paging.total, "ware")
    if search:
        count += f" for {quoted(search)}"
    if page.cut_short:
        count = f"The first {count}"
    if page.paging.pages == 1:
        return count
    return f"{count} · page {page.paging.number + 1:,} of {page.paging.pages:,}"


def _describe(books: Books, buyer: Character | None, offering: Offering) -> str:
    parts = [offering.ware.name, offering.price_text(books), show_outlook(books, buyer, offering)]
    return " · ".join(filter(None, parts))


def show_outlook(books: Books, buyer: Character | None, offering: Offering) -> str:
    """Say what a buyer should know besides the price."""
    parts = [offering.ware.note]
    if offering.left == 0:
        parts.append("sold out")
    elif offering.left:
        parts.append(f"{offering.left:,} left")
    if buyer and offering.left != 0:
        cost = offering.cost(books, buyer)
        parts.append(show_chance(offering.chance(books, buyer)))
        parts.append(show_saving(books, offering.market, offering.ware.price, cost))
    return " · ".join(filter(None, parts))


def show_saving(books: Books, market: Market, price: int, cost: int) -> str:
    """Say what a buyer really pays, where that is less than the price."""
    if cost >= price:
        return ""
    return f"you pay {market.show_price(books, cost)}" if cost else "free for you"
