"""The options of /shop, and what they suggest."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Annotated

from cogs.dispatch.scope import Scope
from cogs.options.suggestions import (
    MOST_CHOICES,
    MOST_READ,
    categories_found,
    character_in_options_if_any,
    matching,
    suggest,
    suggest_found,
)
from cogs.options.wares import WareOption, labelled, own_items, suggest_stacks
from rules.economy.market import Market
from rules.economy.market import Ware as ListedWare
from rules.economy.shops import browsing
from rules.economy.shops.lines import system_and_name
from rules.economy.shops.records import Shop, market_called, require_trading, shop_called, shops_at
from rules.house.records import RollTable
from rules.house.shops.wares import sources_to_draw

_LIST_SO_FAR = re.compile(r"(.*; ?)?(\d+ ?[x×] )?")


def shop_here(scope: Scope, name: str | None) -> Shop | None:
    """Find the shop named, if any. A player learns nothing of its wares from elsewhere."""
    if not name:
        return None
    shop = shop_called(scope.books, name, scope.channels)
    if not scope.actor.gm:
        require_trading(scope.books, shop, scope.channels)
    return shop


def _shop_in_options(scope: Scope) -> Shop | None:
    return shop_here(scope, scope.interaction.namespace.shop)


def _buyers_markets(scope: Scope) -> list[Market]:
    return browsing.markets_for(scope.books, character_in_options_if_any(scope))


def _wares_found(scope: Scope, market: Market, typed: str) -> Iterator[ListedWare]:
    return islice(market.wares_found(scope.books, typed, MOST_READ), MOST_CHOICES)


class _ShopWares(WareOption):
    """Suggests the wares of the shop that is named, or else those of the open market."""

    def fitting(self, scope: Scope, typed: str) -> Iterator[tuple[str, str]]:
        books = scope.books
        shop = _shop_in_options(scope)
        if shop is None:
            yield from super().fitting(scope, system_and_name(books, typed)[1])
            return
        found = {stock.name: stock for stock in browsing.search_shop(books, shop, typed, MOST_READ)}
        for name in matching(found, typed)[:MOST_CHOICES]:
            yield labelled(name, browsing.offering_of(books, shop, found[name]).price_text(books))

    def searched(self, scope: Scope, market: Market, typed: str) -> Iterable[tuple[str, str]]:
        return [(ware.name, ware.name) for ware in _wares_found(scope, market, typed)]

    def value_for(self, market: Market, name: str, sellers: Sequence[Market]) -> str:
        return f"{market.system}: {name}" if len(sellers) > 1 else name


class _WareList(_ShopWares):
    """Completes the last thing in a list, keeping all before it and any quantity."""

    def fitting(self, scope: Scope, typed: str) -> Iterator[tuple[str, str]]:
        start = _LIST_SO_FAR.match(typed)
        done = start[0] if start else ""
        for label, value in super().fitting(scope, typed.removeprefix(done)):
            yield done + label, done + value

    async def read(self, scope: Scope, text: str) -> str:
        """Typing on after a suggestion leaves its label in the list."""
        read_one = super().read
        return "; ".join([await read_one(scope, part.strip()) for part in text.split(";")])


class _Stockable(_ShopWares):
    """Suggests what a shop lists already, and then what its system's catalogue has.

    With `picks`, it suggests what can be drawn from instead.
    """

    def fitting(self, scope: Scope, typed: str) -> Iterator[tuple[str, str]]:
        scope.actor.require_gm()
        shop = _shop_in_options(scope)
        if shop and scope.interaction.namespace.picks:
            tables = [f"table {each.name}" for each in scope.books.owned(RollTable)]
            sources = matching([*tables, *sources_to_draw(scope.books, shop.system)], typed)
            yield from ((each, each) for each in sources[:MOST_CHOICES])
        elif shop:
            yield from super().fitting(scope, typed)
            market = market_called(scope.books, shop.system)
            wares = islice(market.listed_wares_found(scope.books, typed, MOST_READ), MOST_CHOICES)
            prices = {ware.name: ware.price for ware in wares}
            for name in matching(prices, typed)[:MOST_CHOICES]:
                yield labelled(name, market.price_tag(scope.books, prices[name]))


def _categories(scope: Scope, typed: str) -> Iterable[str]:
    buyer, shop = character_in_options_if_any(scope), _shop_in_options(scope)
    return categories_found(partial(browsing.categories, scope.books, buyer, shop), typed)


def _shops(scope: Scope) -> Iterable[str]:
    return [shop.name for shop in shops_at(scope.books, scope.channels)]


ShopName = Annotated[str, suggest(_shops)]
Category = Annotated[str, suggest_found(_categories)]
Ware = Annotated[str, _ShopWares(_buyers_markets)]
WareList = Annotated[str, _WareList(_buyers_markets)]
Belonging = Annotated[str, suggest_stacks(own_items, lambda stack: stack.key)]
Stockable = Annotated[str, _Stockable(_buyers_markets)]
