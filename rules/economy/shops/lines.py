"""A line of a purchase: reading one from what was typed, and finding it again later."""

from typing import Annotated

from msgspec import Meta

from rules.economy.inventory import MOST_ALIKE, Quantity
from rules.economy.lots import read_lots
from rules.economy.market import Market, markets_on
from rules.economy.shops.browsing import Offering, markets_for, offering_of, search_shop
from rules.economy.shops.records import (
    Channels,
    Shop,
    Stock,
    by_name,
    find_stock,
    market_called,
    require_trading,
    shop_by_id,
)
from rules.engine import Books, Character, Id, Name, Refusal, Value
from rules.records.stored import Count
from rules.text.refusal import require_range
from rules.text.words import (
    LONGEST_NAME,
    join_words,
    match_key,
    quoted,
    unknown_name,
    with_quantity,
)

MOST_LINES = 50
BEFORE_PRICE = " · "
"""Parts a suggestion's name from its price."""

_CHOICES_NAMED = 5


class Line(Value, frozen=True, omit_defaults=True):
    """Some of one ware, at the price that its buyer was shown."""

    system: Name
    name: Name
    price: Count
    """For one. No more than this is ever charged."""
    quantity: Quantity = 1
    shop: Id | None = None
    """With none, it is from the open market."""

    @property
    def identity(self) -> tuple[str, int | None, str]:
        return self.system, self.shop, match_key(self.name)

    @property
    def counted(self) -> str:
        return with_quantity(self.quantity, self.name)

    @property
    def total(self) -> int:
        """Give the price of them all, before any saving."""
        return self.price * self.quantity


Lines = Annotated[tuple[Line, ...], Meta(max_length=MOST_LINES)]


class SoldBySeveral(Refusal):
    """A name that more than one of the buyer's systems sells."""

    def __init__(self, offerings: list[Offering]) -> None:
        ways = (quoted(f"{each.market.system}: {each.ware.name}") for each in offerings)
        super().__init__(f"Several systems sell that. Which is it: {join_words(ways, 'or')}?")
        self.offerings = offerings


def line_for(offering: Offering, quantity: int = 1) -> Line:
    require_range(quantity, 1, MOST_ALIKE, "The quantity")
    shop = offering.shop.id if offering.shop else None
    return Line(offering.market.system, offering.ware.name, offering.ware.price, quantity, shop)


def offering_for(books: Books, buyer: Character, line: Line, channels: Channels) -> Offering:
    """Find a line's ware as it is today, or refuse if it cannot be had from here."""
    if line.shop is None:
        market = market_called(books, line.system)
        if ware := market.find_ware(books, buyer, line.name):
            return Offering(market, ware)
        raise Refusal("The open market no longer has it.")
    shop = shop_by_id(books, line.shop)
    require_trading(books, shop, channels)
    stock = find_stock(books, shop, line.name)
    if stock is None or shop.system != line.system:
        raise Refusal(f"{shop.name} no longer sells it.")
    return offering_of(books, shop, stock)


def require_in_stock(offering: Offering, quantity: int) -> None:
    if offering.shop is None or offering.left is None or quantity <= offering.left:
        return
    if offering.left:
        raise Refusal(f"{offering.shop.name} has only {offering.left:,} left. Ask for fewer.")
    raise Refusal(f"{offering.shop.name} has sold out. /shop browse shows what is left.")


def read_lines(books: Books, buyer: Character, shop: Shop | None, text: str) -> tuple[Line, ...]:
    """Read a list such as `Rope; 3 x Torch`. A refusal names every part that is wrong."""
    lots = read_lots(text, lambda name: _is_on_offer(books, buyer, shop, name))
    require_range(len(lots), 1, MOST_LINES, "The number of things in a list")
    lines = []
    problems = []
    for lot in lots:
        try:
            lines.append(line_for(offering_called(books, buyer, shop, lot.item), lot.quantity))
        except Refusal as refusal:
            problems.append(str(refusal))
        if len(problems) == _CHOICES_NAMED:
            break
    if problems:
        raise Refusal(" ".join(problems))
    return tuple(lines)


def _is_on_offer(books: Books, buyer: Character, shop: Shop | None, name: str) -> bool:
    try:
        offering_called(books, buyer, shop, name)
    except Refusal as refusal:
        return isinstance(refusal, SoldBySeveral)
    return True


def offering_called(books: Books, buyer: Character, shop: Shop | None, text: str) -> Offering:
    """Find a ware by its name, or by a suggestion's label that was sent as text."""
    name, _, price = text.rpartition(BEFORE_PRICE)
    try:
        return _offering_named(books, buyer, shop, text)
    except Refusal:
        if not (name and price):
            raise
        return _offering_named(books, buyer, shop, name)


def _offering_named(books: Books, buyer: Character, shop: Shop | None, name: str) -> Offering:
    if shop:
        return offering_of(books, shop, _stock_called(books, shop, name))
    system, _, rest = name.partition(":")
    if match_key(system) in books.declared(Market) and rest:
        return _on_open_market(
            books, buyer, [market_called(books, match_key(system))], rest.strip()
        )
    return _on_open_market(books, buyer, markets_on(books), name)


def _stock_called(books: Books, shop: Shop, name: str) -> Stock:
    if stock := find_stock(books, shop, name):
        return stock
    fits = search_shop(books, shop, name[:LONGEST_NAME]) if match_key(name) else []
    whole_words = [each for each in fits if _starts_with_words(each.name, name)]
    if len(whole_words) == 1:
        return whole_words[0]
    if fits:
        names = join_words((each.name for each in fits[:_CHOICES_NAMED]), "or")
        raise Refusal(f"{quoted(name)} could be {names}. Give the whole name.")
    known = (each.name for each in books.starting(Stock, by_name(shop.id)))
    raise unknown_name(f"ware at {shop.name} called", name, known, "See /shop browse.")


def _starts_with_words(name: str, typed: str) -> bool:
    """People say "Rope" for "Rope, silk", and "Glock 17" without its description."""
    starts = (f"{match_key(typed)}{mark}" for mark in (",", " (", " +"))
    return match_key(name).startswith(tuple(starts))


def _on_open_market(books: Books, buyer: Character, markets: list[Market], name: str) -> Offering:
    found = [
        Offering(each, ware) for each in markets if (ware := each.find_ware(books, buyer, name))
    ]
    own = markets_for(books, buyer)
    found = [each for each in found if each.market in own] or found
    if len(found) > 1:
        raise SoldBySeveral(found)
    if found:
        return found[0]
    known = (ware.name for market in markets for ware in market.wares(books, None))
    advice = "See /shop browse, or name a shop."
    raise unknown_name("ware on the open market called", name, known, advice)
