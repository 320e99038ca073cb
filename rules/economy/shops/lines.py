"""A line of a purchase: reading one from what was typed, and finding it again later."""

from functools import partial
from typing import Annotated

from msgspec import Meta

from rules.characters.secrets import is_unrevealed
from rules.economy.inventory import Quantity
from rules.economy.lots import listed_name, read_lots
from rules.economy.market import Market, markets_on
from rules.economy.shops.browsing import Offering, markets_for, offering_of, search_shop
from rules.economy.shops.pricing import market_taking
from rules.economy.shops.records import (
    Channels,
    Shop,
    Stock,
    find_stock,
    market_called,
    require_trading,
    shelf_of,
    shop_by_id,
)
from rules.engine import Books, Character, Id, Name, Refusal, Value
from rules.records.stored import Count, NameOrBlank
from rules.text.counts import for_short
from rules.text.names import (
    LONGEST_NAME,
    all_meant,
    match_key,
    name_keys,
    quoted,
    singular_words,
    unknown_name,
)
from rules.text.refusal import require_range
from rules.text.words import join_words, with_quantity

MOST_LINES = 50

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
    way: NameOrBlank = ""
    """The game's next step, for a line that is tried again."""
    currency: NameOrBlank = ""
    """That of its price, if it is not the game's own."""

    def market(self, books: Books) -> Market:
        return market_taking(books, books.declared(Market)[self.system], self.currency)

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
        super().__init__(f"Several games sell that. Which is it: {join_words(ways, 'or')}?")
        self.offerings = offerings


def line_for(offering: Offering, quantity: int = 1) -> Line:
    shop = offering.shop.id if offering.shop else None
    market, ware = offering.market, offering.ware
    return Line(market.system, ware.name, ware.price, quantity, shop, currency=market.paid_in)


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


def offering_in_stock(books: Books, buyer: Character, line: Line, channels: Channels) -> Offering:
    """Like `offering_for`, but refuse too if there are fewer than the line asks for."""
    offering = offering_for(books, buyer, line, channels)
    if offering.shop is None or offering.left is None or line.quantity <= offering.left:
        return offering
    if offering.left:
        raise Refusal(f"{offering.shop.name} has only {offering.left:,} left. Ask for fewer.")
    raise Refusal(f"{offering.shop.name} has sold out.")


def read_lines(books: Books, buyer: Character, shop: Shop | None, text: str) -> tuple[Line, ...]:
    """Read a list such as `Rope; 3 x Torch`. A refusal names every part that is wrong."""
    lots = read_lots(text, partial(_name_on_offer, books, shop))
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


def _name_on_offer(books: Books, shop: Shop | None, text: str) -> str | None:
    if shop:
        stock = _stock_meant(books, shop, text)
        return stock.name if stock else None
    _, name = system_and_name(books, text)
    return listed_name(books, markets_on(books), name)


def offering_called(books: Books, buyer: Character, shop: Shop | None, text: str) -> Offering:
    if shop:
        return offering_of(books, shop, _stock_called(books, shop, text))
    system, name = system_and_name(books, text)
    markets = [market_called(books, system)] if system else markets_on(books)
    return _on_open_market(books, buyer, markets, name)


def system_and_name(books: Books, text: str) -> tuple[str, str]:
    """Read `coins: Rope`, or a name alone."""
    system, _, name = text.partition(":")
    if name and match_key(system) in books.declared(Market):
        return match_key(system), name.strip()
    return "", text


def _stock_called(books: Books, shop: Shop, name: str) -> Stock:
    if stock := _stock_meant(books, shop, name):
        return stock
    if fits := _stock_like(books, shop, name):
        names = join_words((each.name for each in fits[:_CHOICES_NAMED]), "or")
        raise Refusal(f"{quoted(name)} could be {names}. Give the whole name.")
    known = (each.name for each in shelf_of(books, shop).near(name))
    raise unknown_name(f"ware at {shop.name} called", name, known, for_typists="See /shop browse.")


def least_in_shops(books: Books, system: str, name: str) -> int:
    """Give the lowest price that a shop asks for a thing, or 0. No declared price is below it.

    A shop that is closed or elsewhere counts too, so a card must not say whose price it is.
    A secret one does not, even for a GM, whose card the table may read.
    """
    known = (shop for shop in books.owned(Shop) if not is_unrevealed(books, shop.secret_entry))
    shops = (shop for shop in known if shop.system == system)
    wares = (_stock_meant(books, shop, name) for shop in shops)
    return min((stock.price for stock in wares if stock and not stock.currency), default=0)


def _stock_meant(books: Books, shop: Shop, name: str) -> Stock | None:
    if stock := find_stock(books, shop, name):
        return stock
    near = _stock_like(books, shop, name)
    fits = all_meant(name, near, lambda each: name_keys(each.name, for_short(each.name)))
    return fits[0] if len(fits) == 1 else None


def _stock_like(books: Books, shop: Shop, name: str) -> list[Stock]:
    # A word's stem is in both its singular and its plural, even `ruby` and `rubies`.
    stems = " ".join(word.removesuffix("y") for word in singular_words(name[:LONGEST_NAME]))
    return search_shop(books, shop, stems) if stems.strip() else []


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
    known = (each for market in markets for each in market.names_near(books, name))
    advice = "See /shop browse, or name a shop."
    raise unknown_name("ware on the open market called", name, known, for_typists=advice)
