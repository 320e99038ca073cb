"""Selling to a shop, at its stated share of the price."""

from contextlib import suppress
from functools import partial

from rules.economy.inventory import Inventory, Item, Quantity
from rules.economy.lots import inventories_on, not_owned
from rules.economy.market import Market
from rules.economy.shops import cards
from rules.economy.shops.records import (
    Channels,
    Shop,
    change_stock,
    find_stock_of,
    market_called,
    require_trading,
    shop_by_id,
    shops_trading,
)
from rules.engine import Action, Books, Character, Id, Policy, Refusal, Report, Terms, Turn, Typed
from rules.text.icons import Icon
from rules.text.names import quoted
from rules.text.words import join_words

_SHOPS_NAMED = 10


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
        price = _price_at(books, market, shop, goods)
        proceeds = _share_of(market, price * goods.quantity, shop.buys_back)
        if not proceeds:
            raise Refusal(f"{shop.name} would pay nothing for {goods.counted}. Sell more at once.")
        show = partial(market.show_price, books)
        sale = cards.ShopSale(seller, shop, goods.counted, show(price), show(proceeds))
        terms = Terms(cards.asks_to_sell(sale), (proceeds,))
        if goods.profits_from(proceeds):
            turn.ask_gm("it brings more than was paid for it", terms)
        turn.ask_gm_if_strict(terms)
        turn.confirm_sale(terms, f"Sell {sale.deal}?")
        market.currency.change(books, seller, proceeds)
        change_stock(books, find_stock_of(books, market, shop, goods.title), goods.quantity)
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
    """Sell on the open market if that buys things, or else to the one shop here that does."""
    stack = _owned(books, seller, item)
    market = books.declared(Market).get(stack.group())
    if market and (sale := market.open_sale(seller, stack, quantity)):
        return sale
    buying = _shops_buying(books, stack.group(), channels)
    if len(buying) > 1:
        names = [each.name for each in buying[:_SHOPS_NAMED]]
        raise Refusal(f"Name the shop: {join_words(names, 'or')}.")
    if not buying:
        advice = "A GM can let a shop buy things, with /shop open."
        raise Refusal(f"No one here buys {stack.title}.", for_typists=advice)
    return Sell(seller.id, buying[0].id, stack.key, quantity)


def bids_for(books: Books, market: Market, goods: Item, channels: Channels) -> dict[Shop, int]:
    """Give what each shop here would pay for one of these goods, the best payer first."""
    bids = {}
    for shop in _shops_buying(books, market.system, channels):
        with suppress(Refusal):
            bids[shop] = _share_of(market, _price_at(books, market, shop, goods), shop.buys_back)
    return dict(sorted(bids.items(), key=lambda bid: bid[1], reverse=True))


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


def _price_at(books: Books, market: Market, shop: Shop, goods: Item) -> int:
    """A shop goes by its own price or, for what it does not list, by the open market's."""
    stock = find_stock_of(books, market, shop, goods.title)
    if listed := stock or market.listed_ware(books, goods.title):
        return listed.price
    raise Refusal(
        f"{shop.name} has no price for {goods.title}.",
        for_typists="A GM can add one with /shop stock.",
    )


def _share_of(market: Market, price: int, percentage: int) -> int:
    units = price * percentage // 100
    return units - units % market.currency.step
