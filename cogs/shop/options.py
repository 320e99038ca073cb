"""The options of /shop, and what they suggest."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated

from cogs.dispatch.scope import Scope
from cogs.options.suggestions import (
    Autocomplete,
    character_in_options,
    character_in_options_if_any,
    matching,
    suggest,
)
from cogs.shop.base import categories_listed
from rules.economy.lots import BEFORE_PRICE, items_of
from rules.economy.shops import browsing
from rules.economy.shops.browsing import Offering
from rules.economy.shops.records import Shop, market_called, require_trading, shop_called, shops_at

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


def _wares(scope: Scope, typed: str) -> Iterator[tuple[str, str]]:
    books = scope.books
    if shop := _shop_in_options(scope):
        found = browsing.search_shop(books, shop, typed)
        offerings = [browsing.offering_of(books, shop, stock) for stock in found]
    else:
        buyer = character_in_options_if_any(scope)
        offerings = browsing.at_list_prices(books, buyer)
    by_name: dict[str, list[Offering]] = {}
    for offering in offerings:
        by_name.setdefault(offering.ware.name, []).append(offering)
    for name in matching(by_name, typed):
        for listed in by_name[name]:
            offering = listed if shop else browsing.priced_for(books, buyer, listed)
            value = f"{offering.market.system}: {name}" if len(by_name[name]) > 1 else name
            yield f"{value}{BEFORE_PRICE}{offering.price_text(books)}", value


def _ware_lists(scope: Scope, typed: str) -> Iterator[tuple[str, str]]:
    """Complete the last thing in a list, keeping all before it and any quantity."""
    start = _LIST_SO_FAR.match(typed)
    done = start[0] if start else ""
    for label, value in _wares(scope, typed.removeprefix(done)):
        yield done + label, done + value


def _stockable(scope: Scope, typed: str) -> Iterator[tuple[str, str]]:
    """Suggest what a shop lists already, and then what its system's catalogue has."""
    scope.actor.require_gm()
    if shop := _shop_in_options(scope):
        yield from _wares(scope, typed)
        market = market_called(scope.books, shop.system)
        prices = {ware.name: ware.price for ware in market.wares(scope.books, None)}
        for name in matching(prices, typed):
            yield f"{name}{BEFORE_PRICE}{market.show_price(scope.books, prices[name])}", name


def _categories(scope: Scope) -> Iterable[str]:
    return categories_listed(
        scope.books, character_in_options_if_any(scope), _shop_in_options(scope)
    )


def _belongings(scope: Scope) -> Iterable[tuple[str, str]]:
    owned = items_of(scope.books, character_in_options(scope))
    return [(str(stack), stack.key) for stack in owned]


def _shops(scope: Scope) -> Iterable[str]:
    return [shop.name for shop in shops_at(scope.books, scope.channels)]


ShopName = Annotated[str, suggest(_shops)]
Category = Annotated[str, suggest(_categories)]
Ware = Annotated[str, Autocomplete(_wares)]
WareList = Annotated[str, Autocomplete(_ware_lists)]
Belonging = Annotated[str, suggest(_belongings)]
Stockable = Annotated[str, Autocomplete(_stockable)]
