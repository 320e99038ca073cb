"""A shop and its stock, and finding them."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import Annotated

from msgspec import Meta

from rules.characters.secrets import is_unrevealed
from rules.economy.market import Market, Ware
from rules.economy.money import Units
from rules.economy.particulars import Description, Particulars, Weight
from rules.economy.shelves import BY_NAME, Shelf, fragment_lookups, in_category, saved_shelf
from rules.economy.shops.pricing import market_taking
from rules.engine import Books, Id, Name, Record, Refusal, Typed, Value
from rules.records.reversal import Amount, Tally
from rules.records.stored import Count, NameOrBlank
from rules.text.counts import bundle_size, holding, is_bundle, piece_of
from rules.text.facts import Facts, Labels, Unsaid
from rules.text.lists import is_none
from rules.text.names import find_named, loose_key, match_key, quoted, unknown_name
from rules.values.describing import plain_facts
from rules.values.readers import Percentage, Whole
from rules.values.settings import is_on, require_system

MOST_SHOPS = 100
MOST_WARES = 10_000
"""In all of a campaign's shops together."""
MOST_DRAWS_IN_A_SHOP = 10
RUNNING_LOW = "running low"
ROLLED_PRICE = "rolled price"


@dataclass(frozen=True)
class StockCount(Whole):
    """How many of a ware, where `none` is 0."""

    low: int = 0
    high: int = 1_000_000

    def read(self, books: Books, text: str) -> int:
        return 0 if is_none(text) else super().read(books, text)


IN_STOCK = StockCount("Stock")
RESTOCK = StockCount("Restock")
BUYS_BACK = Percentage("The share that a shop pays")
PICKS = Whole("The number of wares to draw", 1, 25)
Share = Annotated[int, BUYS_BACK.bounds]
Channels = Collection[int] | None
"""Where someone is: a thread, its channel and its category. None is anywhere."""


class Draw(Value, frozen=True, omit_defaults=True):
    """A shop's order for wares at random, as the GM typed it. `rules/house` fills it."""

    source: Name
    """A rarity, a category, both, or a table."""
    picks: Annotated[int, PICKS.bounds]
    price: Typed = ""
    stock: Typed = ""
    category: Typed = ""

    @property
    def key(self) -> str:
        return match_key(self.source)

    @property
    def is_from_a_table(self) -> bool:
        return self.key.startswith("table ")

    def __str__(self) -> str:
        price = f", priced at {self.price}" if self.price else ""
        return f"{self.picks} at random from “{self.source}”{price}"


class Shop(Record, frozen=True, tag="shop.shop"):
    """A GM's shop, which deals in one system. Its key is its id."""

    called = "Shop {0.name}"
    labels = Labels(name="name", closed="closed", wares="wares listed")

    name: Name
    system: Name
    buys_back: Share = 0
    """The percentage of a thing's price that it pays for one. At 0 it buys nothing."""
    closed: bool = False
    channel: Id | None = None
    """The one channel or category in which players can use it."""
    wares: Annotated[Count, Tally()] = 0
    """How many different things it lists."""
    secret_entry: Id | None = None
    """The entry that opened it in secret. Only GMs know of it until that is revealed."""
    draws: Annotated[tuple[Draw, ...], Meta(max_length=MOST_DRAWS_IN_A_SHOP)] = ()

    @property
    def id(self) -> int:
        return int(self.key)

    @property
    def is_for_all(self) -> bool:
        """Tell whether it is open, in every channel, so that the table can be told of its stock."""
        return not (self.closed or self.channel)

    def validate(self) -> None:
        if not re.fullmatch(r"[1-9][0-9]{0,17}", self.key):
            raise Refusal(f"{self.name} has no id of its own.")

    def lookups(self) -> Iterator[str]:
        yield loose_key(self.name)

    def rival(self, books: Books) -> str | None:
        return self.name if len(books.having(Shop, loose_key(self.name))) > 1 else None

    def facts_in(self, books: Books) -> Facts:
        channel = Unsaid(self.channel, "chosen")
        terms: Facts = {"buys back at": f"{self.buys_back}%", "channel": channel}
        return plain_facts(books, self) | terms | {"draws": list(map(str, self.draws))}

    def is_within(self, channels: Channels) -> bool:
        return self.channel is None or channels is None or self.channel in channels


class Stock(Record, frozen=True, tag="shop.stock"):
    """One ware in one shop. `stock_key` gives its key."""

    labels = Labels(category="category", restock="restocked to", formula="price rolled as")

    shop: Id
    name: Name
    price: Units
    category: NameOrBlank = ""
    limited: bool = False
    left: Annotated[Count, Amount(things=True)] = 0
    """How many there are, if it is limited."""
    restock: Annotated[int, RESTOCK.bounds] = 0
    """A cycle's end brings `left` back up to this."""
    loose: Annotated[Count, Amount(things=True)] = 0
    """Pieces that it has bought, which go on the shelf once they fill a bundle."""
    description: Description = ""
    rarity: NameOrBlank = ""
    weight: Weight | None = None
    currency: NameOrBlank = ""
    """That of its price, if it is not the game's own."""
    formula: Typed = ""
    """Rolls its price again at each cycle's end."""
    drawn_by: Typed = ""
    """The key of the `Draw` that brought it, and will take it away."""

    @property
    def particulars(self) -> Particulars:
        """Give what the shop itself tells of it. The catalogue has the rest."""
        return Particulars(self.description, self.rarity, self.weight)

    def lookups(self) -> Iterator[str]:
        name = loose_key(self.name)
        yield by_name(self.shop, name)
        if is_bundle(self.name):
            yield f"{self.shop} {holding(piece_of(self.name))}"
        if self.category:
            yield f"{self.shop} {in_category(self.category)}{name}"
        if self.limited and self.left < self.restock:
            yield RUNNING_LOW
        if any(self.particulars):
            yield described_as(self.name)
        if self.formula:
            yield ROLLED_PRICE
        if self.drawn_by:
            yield drawn_for(self.shop, self.drawn_by)

    def search_lookups(self) -> Iterable[str]:
        return [f"{self.shop} {lookup}" for lookup in fragment_lookups(self.name)]

    def is_passing(self) -> bool:
        return bool(self.drawn_by)

    def heading(self, books: Books) -> str:
        shop = books.find(Shop, key=str(self.shop))
        return f"{self.name} at {shop.name if shop else 'a shop'}"

    def facts_in(self, books: Books) -> Facts:
        facts = plain_facts(books, self) | {"in stock": self.left if self.limited else "no limit"}
        if shop := books.find(Shop, key=str(self.shop)):
            facts["price"] = self.price_tag(books, books.declared(Market)[shop.system])
        return facts

    def price_tag(self, books: Books, game: Market) -> str:
        return market_taking(books, game, self.currency).price_tag(books, self.price)

    def price_cell(self, books: Books, game: Market) -> str:
        return market_taking(books, game, self.currency).price_cell(books, self.price)

    def ware(self, books: Books, market: Market) -> Ware:
        ware = market.shop_ware(books, self.name, self.price)
        return ware._replace(name=self.name, category=self.category)


def stock_key(shop: int, name: str) -> str:
    return f"{shop} {match_key(name)}"


def drawn_for(shop: int, draw: str) -> str:
    return f"drawn {shop} {draw}"


def described_as(name: str) -> str:
    return f"described {loose_key(piece_of(name))}"


def by_name(shop: int, start: str = "") -> str:
    return f"{shop} {BY_NAME}{start}"


def shelf_of(books: Books, shop: Shop) -> Shelf[Stock]:
    every_shop = saved_shelf(books, Stock, lambda stock: stock.key.partition(" ")[2])
    return every_shop.within(f"{shop.id} ")


def market_called(books: Books, system: str) -> Market:
    if system not in books.declared(Market):
        raise Refusal(f"There is no game with a market called {quoted(system)}.")
    require_system(books, system)
    return books.declared(Market)[system]


def shops_known(books: Books) -> list[Shop]:
    """List every shop, open or closed, that the viewer may know of."""
    return [each for each in books.owned(Shop) if _is_known(books, each)]


def _is_known(books: Books, shop: Shop) -> bool:
    return books.viewer.gm or not is_unrevealed(books, shop.secret_entry)


def find_shop(books: Books, name: str) -> Shop | None:
    named = books.having(Shop, loose_key(name))
    return next((each for each in named if _is_known(books, each)), None)


def shop_called(books: Books, name: str, channels: Channels = None) -> Shop:
    if shop := find_shop(books, name):
        return shop
    known = [each.name for each in shops_at(books, channels)]
    raise unknown_name("shop called", name, known, for_typists="/shop browse lists the shops.")


def shop_by_id(books: Books, shop: int) -> Shop:
    found = books.find(Shop, key=str(shop))
    if found and _is_known(books, found):
        return found
    raise Refusal("That shop no longer exists.")


def shops_trading(books: Books, channels: Channels) -> list[Shop]:
    """List the open shops that the viewer can use from here. A GM can use one from anywhere."""
    trading = (each for each in shops_known(books) if not each.closed and is_on(books, each.system))
    return [each for each in trading if books.viewer.gm or each.is_within(channels)]


def shops_at(books: Books, channels: Channels) -> list[Shop]:
    """List the shops that the viewer can look round. A GM is shown them all."""
    return books.owned(Shop) if books.viewer.gm else shops_trading(books, channels)


def require_trading(books: Books, shop: Shop, channels: Channels) -> None:
    """Refuse a shop that is closed, or that a player is not at."""
    if shop.closed:
        raise Refusal(f"{shop.name} is closed.")
    if not (books.viewer.gm or shop.is_within(channels)):
        raise Refusal(f"{shop.name} is kept to another channel. Use it there, or ask a GM where.")


def take_from_shelf(books: Books, stock: Stock | None, quantity: int) -> None:
    """Count what a shop has sold, if it keeps count of that."""
    if stock and stock.limited:
        books.put(stock, left=stock.left - quantity)


def take_in(books: Books, stock: Stock | None, pieces: int, per_bundle: int) -> None:
    """Shelve what a shop has bought, in whole bundles."""
    if stock and stock.limited:
        bundles, loose = divmod(stock.loose + pieces, per_bundle)
        books.put(stock, left=stock.left + bundles, loose=loose)


def find_bundle_of(books: Books, shop: Shop, piece: str) -> Stock | None:
    """Find the bundle in which a shop sells a thing cheapest, for its game's money."""
    bundles = sorted(books.having(Stock, f"{shop.id} {holding(piece)}"), key=attrgetter("key"))
    bundles = [each for each in bundles if not each.currency]
    return min(bundles, key=lambda each: each.price / bundle_size(each.name), default=None)


def find_stock(books: Books, shop: Shop, name: str) -> Stock | None:
    """Find a ware by its name, however that is punctuated."""
    if exact := books.find(Stock, key=stock_key(shop.id, name)):
        return exact
    alike = books.having(Stock, by_name(shop.id, loose_key(name)))
    return find_named(name, alike, lambda stock: stock.name)


def find_stock_of(books: Books, market: Market, shop: Shop, name: str) -> Stock | None:
    """Look under this name, and then under the one that the game's catalogue gives it."""
    if stock := find_stock(books, shop, name):
        return stock
    listed = market.listed_ware(books, name)
    return find_stock(books, shop, listed.name) if listed else None
