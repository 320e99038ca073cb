"""Keeping a shop: opening, stocking and closing it, and restocking it at a cycle's end."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from rules.characters.secrets import is_unrevealed
from rules.economy.lots import ask_about_spelling, slip_for
from rules.economy.market import Market, markets_on
from rules.economy.particulars import PARTICULARS
from rules.economy.shops import cards
from rules.economy.shops.pricing import read_asking_price
from rules.economy.shops.records import (
    IN_STOCK,
    MOST_SHOPS,
    MOST_WARES,
    RESTOCK,
    RUNNING_LOW,
    Share,
    Shop,
    Stock,
    find_shop,
    find_stock,
    find_stock_of,
    market_called,
    shelf_of,
    shop_by_id,
    stock_key,
)
from rules.engine import (
    GM_ONLY,
    Action,
    Books,
    Character,
    Id,
    Refusal,
    Report,
    Section,
    Terms,
    Turn,
    Typed,
)
from rules.engine.audience import entry_if_secret, keep_secret
from rules.ledger.reveal import with_how_to_reveal, withhold_if_secret
from rules.records.records import CAMPAIGN
from rules.text.icons import Icon
from rules.text.lists import is_none
from rules.text.names import match_key, quoted, read_name
from rules.text.words import join_words, plural
from rules.values.readers import ANY


class OpenShop(Action, frozen=True, tag="shop.open"):
    """Makes a shop, or opens one again. Whatever is left out stays as it was."""

    policy = GM_ONLY
    icon = Icon.SHOP

    name: Typed
    system: Typed | None = None
    buys_back: Share | None = None
    channel: Id | None = None
    anywhere: bool = False
    """Frees it from its channel."""

    def run(self, turn: Turn) -> Report:
        books = turn.books
        shop = shop_for(turn, self.name, self.system)
        is_new = books.at(shop.ref) is None
        if is_new:
            shop = replace(shop, secret_entry=entry_if_secret(turn))
        if self.channel and self.anywhere:
            raise Refusal("Give a channel or anywhere, not both.")
        if self.channel or self.anywhere:
            shop = replace(shop, channel=self.channel)
        if self.buys_back is not None:
            shop = replace(shop, buys_back=self.buys_back)
        require_able_to_buy(books, shop)
        books.put(shop, closed=False)
        if is_new or shop.closed:
            return _conclude(turn, shop, cards.opened(shop))
        turn.routine = True
        return _conclude(turn, shop, cards.terms_changed(shop))


class CloseShop(Action, frozen=True, tag="shop.close"):
    """Stops a shop's trade. It keeps its stock."""

    policy = GM_ONLY
    icon = Icon.SHOP

    shop: Id

    def run(self, turn: Turn) -> Report:
        shop = shop_by_id(turn.books, self.shop)
        if shop.closed:
            raise Refusal(f"{shop.name} is closed already.")
        turn.books.put(shop, closed=True)
        return _conclude(turn, shop, cards.closed(shop))


class RenameShop(Action, frozen=True, tag="shop.rename"):
    """Gives a shop another name. Baskets and stock follow it."""

    policy = GM_ONLY
    icon = Icon.SHOP

    shop: Id
    name: Typed

    def run(self, turn: Turn) -> Report:
        shop = shop_by_id(turn.books, self.shop)
        name = read_name(self.name)
        if name == shop.name:
            raise Refusal(f"{shop.name} has that name already.")
        require_unused_name(turn.books, name, shop)
        turn.books.put(shop, name=name)
        turn.routine = True
        return _conclude(turn, shop, cards.renamed(shop, name))


class DeleteShop(Action, frozen=True, tag="shop.delete"):
    """Removes a shop and all of its stock, after asking."""

    policy = GM_ONLY
    icon = Icon.SHOP
    bulk = True

    shop: Id

    def run(self, turn: Turn) -> Report:
        books = turn.books
        shop = shop_by_id(books, self.shop)
        keep_secret(turn, shop.secret_entry)
        turn.confirm("Delete", Terms(cards.asks_to_delete(shop), (shop.name, shop.wares)))
        for stock in [each for each in books.owned(Stock) if each.shop == shop.id]:
            books.drop(stock)
        books.drop(shop)
        turn.routine = shop.closed
        return cards.deleted(shop)


class StockShop(Action, frozen=True, tag="shop.set_stock"):
    """Lists or changes one ware, from text. Whatever is left empty stays as it was."""

    policy = GM_ONLY
    icon = Icon.SHOP

    shop: Id
    item: Typed
    price: Typed = ""
    """`none` takes the ware off the list. A new one costs what the open market asks."""
    stock: Typed = ""
    restock: Typed = ""
    category: Typed = ""
    as_typed: bool = False
    """The GM has said that the item's name is no misspelling."""
    description: Typed = ""
    rarity: Typed = ""
    weight: Typed = ""

    def run(self, turn: Turn) -> Report:
        shop = shop_by_id(turn.books, self.shop)
        meant = None if self.as_typed else self._likely_meant(turn.books, shop)
        card = self._change(turn, shop)
        if meant:  # Only now, so that a name which cannot be kept is refused instead.
            corrected = replace(self, item=meant)
            ask_about_spelling(turn, {self.item: meant}, corrected, replace(self, as_typed=True))
        return conclude_stocking(turn, shop, card)

    def _change(self, turn: Turn, shop: Shop) -> Report:
        line = self.apply(turn.books, shop)
        return cards.stock_changed(shop, line)

    def _likely_meant(self, books: Books, shop: Shop) -> str | None:
        market = market_called(books, shop.system)
        if find_stock(books, shop, self.item) or market.listed_ware(books, self.item):
            return None
        stocked = [each.name for each in shelf_of(books, shop).near(self.item)]
        return slip_for(self.item, [*stocked, *market.names_near(books, self.item)])

    def apply(self, books: Books, shop: Shop) -> str:
        """Write the ware, and word it as it then is."""
        market = market_called(books, shop.system)
        if is_none(self.price):
            return self._take_off(books, shop, market)
        stock = self.write(books, shop)
        return cards.show_stock(stock, stock.price_tag(books, market))

    def write(self, books: Books, shop: Shop) -> Stock:
        """A ware that was drawn at random now stays, and a price ends its formula."""
        market = market_called(books, shop.system)
        stock = find_stock(books, shop, read_name(self.item))
        stock = stock or self._as_listed(books, shop, market)
        if self.price:
            price, currency = read_asking_price(books, market, self.price)
            stock = replace(stock, price=price, currency=currency, formula="")
        if is_none(self.category):
            stock = replace(stock, category="")
        elif self.category:
            stock = replace(stock, category=read_name(self.category, "A category"))
        for field in PARTICULARS:
            if text := getattr(self, field.name):
                stock = replace(stock, **{field.name: field.reader.read(books, text)})
        return books.put(self._counted(books, stock), drawn_by="")

    def _take_off(self, books: Books, shop: Shop, market: Market) -> str:
        stock = find_stock_of(books, market, shop, read_name(self.item))
        if stock is None:
            raise Refusal(f"{shop.name} does not list {quoted(self.item)}.")
        take_off(books, stock)
        return f"{stock.name} is no longer sold."

    def _as_listed(self, books: Books, shop: Shop, market: Market) -> Stock:
        """Find it under the name that the game's catalogue gives it, or else add it.

        With `find_stock_of`, each new ware of an import would search the catalogue twice.
        """
        name = read_name(self.item)
        ware = market.shop_ware(books, name, 0 if self.price else self._listed_price(books, market))
        if ware.name != name and (stock := find_stock(books, shop, ware.name)):
            return stock
        if sum(each.wares for each in books.owned(Shop)) >= MOST_WARES:
            advice = "Take one off with the price none."
            raise Refusal(f"A campaign's shops list {MOST_WARES:,} wares at most. {advice}")
        _count_wares(books, shop.id, 1)
        key = stock_key(shop.id, ware.name)
        return Stock(shop.id, ware.name, ware.price, ware.category, key=key)

    def _listed_price(self, books: Books, market: Market) -> int:
        if listed := market.listed_ware(books, self.item):
            return listed.price
        raise Refusal(f"The open market has no {quoted(self.item)}, so give it a price.")

    def _counted(self, books: Books, stock: Stock) -> Stock:
        is_unlimited = match_key(self.stock) == ANY
        if is_unlimited:
            stock = replace(stock, limited=False, left=0, restock=0)
        elif self.stock:
            stock = replace(stock, limited=True, left=IN_STOCK.read(books, self.stock))
        if self.restock:
            stock = replace(stock, restock=RESTOCK.read(books, self.restock))
        if stock.limited or not stock.restock:
            return stock
        if is_unlimited:
            raise Refusal("A stock with no limit is never restocked. Give stock a number.")
        return replace(stock, limited=True, left=stock.restock)


def take_off(books: Books, stock: Stock) -> None:
    books.drop(stock)
    _count_wares(books, stock.shop, -1)


def _count_wares(books: Books, shop: int, more: int) -> None:
    if found := books.find(Shop, key=str(shop)):
        books.put(found, wares=max(0, found.wares + more))


def conclude_stocking(turn: Turn, shop: Shop, card: Report) -> Report:
    turn.routine = True
    if shop.closed and not is_unrevealed(turn.books, shop.secret_entry):
        return card  # No player sees a closed shop's shelves.
    return _conclude(turn, shop, card)


def _conclude(turn: Turn, shop: Shop, card: Report) -> Report:
    """A secret shop's keeping is secret. A secret change to a known shop waits to be revealed."""
    if not is_unrevealed(turn.books, shop.secret_entry):
        return withhold_if_secret(turn, card)
    turn.secret = True
    return with_how_to_reveal(turn.books, card, shop.secret_entry)


def shop_for(turn: Turn, name: str, system: str | None) -> Shop:
    """Find the shop with this name, or describe a new one."""
    books = turn.books
    shop = find_shop(books, name)
    if shop is None:
        if books.count(Shop, CAMPAIGN) >= MOST_SHOPS:
            raise Refusal(f"A campaign has {MOST_SHOPS} shops at most. Stock one of those.")
        return Shop(read_name(name), system_meant(books, system), key=str(turn.new_id()))
    if not system or system_meant(books, system) == shop.system:
        return shop
    if shop.wares:
        raise Refusal(f"{shop.name} has prices in {shop.system.title()}. Open another shop.")
    return replace(shop, system=system_meant(books, system))


def require_unused_name(books: Books, name: str, own: Shop | None = None) -> None:
    other = find_shop(books, name)
    if other and other != own:
        raise Refusal(f"There is a shop called {other.name} already. Choose another name.")


def require_able_to_buy(books: Books, shop: Shop) -> None:
    if shop.buys_back and not market_called(books, shop.system).buys_back:
        why = "its prices are not money that a shop could pay out"
        raise Refusal(f"A shop in {shop.system.title()} cannot buy back: {why}.")


def system_meant(books: Books, typed: str | None) -> str:
    if typed:
        return market_called(books, match_key(typed)).system
    systems = [market.system for market in markets_on(books)]
    if not systems:
        raise Refusal(
            "No game with money is in play.", for_typists="Turn one on with /campaign systems."
        )
    if len(systems) > 1:
        raise Refusal(f"Say which game the shop deals in: {join_words(systems, 'or')}.")
    return systems[0]


def restock(books: Books, _: Sequence[Character]) -> list[Section]:
    """Refill what is low, but in secret shops. A closed or kept one goes unnamed to the table."""
    secret = {each.id for each in books.owned(Shop) if is_unrevealed(books, each.secret_entry)}
    low = [each for each in books.having(Stock, RUNNING_LOW) if each.shop not in secret]
    for stock in low:
        books.put(stock, left=stock.restock)
    wares = Counter(stock.shop for stock in low)
    shops = [shop for shop in books.owned(Shop) if wares[shop.id]]
    named = [shop for shop in shops if shop.is_for_all]
    lines = [f"{shop.name} restocks {plural(wares[shop.id], 'ware')}." for shop in named]
    if others := len(shops) - len(named):
        lines.append(f"Restocking in {plural(others, 'shop')} closed or kept to a channel.")
    return [Section("Shops", lines)] if lines else []
