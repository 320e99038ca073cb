"""Selling to a shop, at its stated share of the price."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from rules.economy.inventory import Inventory, Item, Quantity
from rules.economy.lots import inventories_on, not_owned
from rules.economy.market import Market
from rules.economy.shops import cards
from rules.economy.shops.records import (
    Channels,
    Shop,
    Stock,
    find_bundle_of,
    find_stock_of,
    market_called,
    require_trading,
    shop_by_id,
    shops_trading,
    take_in,
)
from rules.engine import Action, Books, Character, Id, Policy, Refusal, Report, Terms, Turn, Typed
from rules.text.counts import is_bundle
from rules.text.icons import Icon
from rules.text.names import quoted
from rules.text.words import join_words

_SHOPS_NAMED = 10
_IN_FULL = 100


class Bid(NamedTuple):
    """What a shop goes by in buying a thing: a percentage of a price, which may be a bundle's."""

    price: int
    per: int
    percentage: int
    stock: Stock | None

    def pays_for(self, market: Market, quantity: int) -> int:
        units = self.price * quantity * self.percentage // (100 * self.per)
        return units - units % market.currency.step


class Sell(Action, frozen=True, tag="shop.sell"):
    """Shows what a shop would pay, and sells on a press. A sale at a profit needs a GM."""

    policy = Policy("player", "sales")
    icon = Icon.SALE

    character: Id
    shop: Id
    item: Typed
    """A stack's key, or its name."""
    quantity: Quantity = 1

    def run(self, turn: Turn) -> Report:
        books = turn.books
        seller = turn.acting(self.character)
        shop = shop_by_id(books, self.shop)
        require_trading(books, shop, turn.channels)
        market = market_called(books, shop.system)
        goods = self._hand_over(books, seller, shop, market)
        bid = _bid(books, market, shop, goods)
        proceeds = bid.pays_for(market, goods.quantity)
        if not proceeds:
            why = "Sell more at once." if bid.price else "It can be had for free."
            raise Refusal(f"{shop.name} would pay nothing for {goods.counted}. {why}")
        show = partial(market.show_price, books)
        rate = cards.show_rate(show(bid.price), bid.per)
        sale = cards.ShopSale(seller, shop, goods.counted, bid.percentage, rate, show(proceeds))
        terms = Terms(cards.asks_to_sell(sale), (proceeds,))
        if goods.profits_from(proceeds):
            turn.ask_gm("it brings more than was paid for it", terms)
        turn.ask_gm_if_strict(terms)
        turn.confirm_sale(terms, f"Sell {sale.deal}?")
        market.currency.change(books, seller, proceeds)
        take_in(books, bid.stock, goods.quantity, bid.per)
        return cards.sold(sale)

    def _hand_over(self, books: Books, seller: Character, shop: Shop, market: Market) -> Item:
        inventory: Inventory[Item] | None = books.declared(Inventory).get(shop.system)
        if not (shop.buys_back and market.buys_back and inventory):
            raise Refusal(
                f"{shop.name} buys nothing.", for_typists="A GM can change that with /shop open."
            )
        stack = inventory.get(books, seller, self.item)
        return inventory.pass_on(books, stack, self.quantity)


def sale_without_a_shop(
    books: Books, seller: Character, item: str, quantity: int, channels: Channels
) -> Action:
    """Sell on the open market if that buys things, or else to the one shop here that does.

    Treasure goes to a shop if it can, since any of them pays its whole worth.
    """
    stack = _owned(books, seller, item)
    market = books.declared(Market).get(stack.group())
    buying = _shops_buying(books, stack.group(), channels)
    if stack.treasure_worth and buying:
        return Sell(seller.id, buying[0].id, stack.key, quantity)
    if market and (sale := market.open_sale(seller, stack, quantity)):
        return sale
    if len(buying) > 1:
        names = [each.name for each in buying[:_SHOPS_NAMED]]
        raise Refusal(f"Name the shop: {join_words(names, 'or')}.")
    if not buying:
        advice = "A GM can let a shop buy things, with /shop open."
        raise Refusal(f"No one here buys {stack.title}.", for_typists=advice)
    return Sell(seller.id, buying[0].id, stack.key, quantity)


def bids_for(books: Books, market: Market, goods: Item, channels: Channels) -> dict[Shop, Bid]:
    """Give each shop here that would pay something for all these goods, the best payer first."""
    bids = {}
    for shop in _shops_buying(books, market.system, channels):
        with suppress(Refusal):
            bids[shop] = _bid(books, market, shop, goods)
    totals = {shop: bid.pays_for(market, goods.quantity) for shop, bid in bids.items()}
    best_first = sorted(totals, key=totals.__getitem__, reverse=True)
    return {shop: bids[shop] for shop in best_first if totals[shop]}


def _shops_buying(books: Books, system: str, channels: Channels) -> list[Shop]:
    trading = shops_trading(books, channels)
    return [shop for shop in trading if shop.buys_back and shop.system == system]


def _owned(books: Books, seller: Character, text: str) -> Item:
    found = [stack for each in inventories_on(books) if (stack := each.find(books, seller, text))]
    if len(found) > 1:
        advice = "Name a shop, or use that game's own command."
        raise Refusal(f"{seller.name} has {quoted(text)} in several games. {advice}")
    if not found:
        raise not_owned(books, seller, text)
    return found[0]


def _bid(books: Books, market: Market, shop: Shop, goods: Item) -> Bid:
    """A shop goes by its own price or, with none in the game's money, by the open market's."""
    stock = find_stock_of(books, market, shop, goods.title)
    if goods.treasure_worth:
        return Bid(goods.treasure_worth, 1, _IN_FULL, stock)
    if stock is None or stock.currency:
        stock = find_bundle_of(books, shop, goods.title)
    if listed := stock or market.listed_as(books, goods.title):
        per = 1 if is_bundle(goods.title) else market.pieces_in(books, listed.name)
        return Bid(listed.price, per, shop.buys_back, stock)
    raise Refusal(
        f"{shop.name} has no price for {goods.title}.",
        for_typists="A GM can add one with /shop stock.",
    )
