"""Options that suggest things for sale, with their prices, and things that are owned."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated

from cogs.dispatch.scope import Scope
from cogs.options.suggestions import (
    MOST_CHOICES,
    Autocomplete,
    Suggestion,
    character_in_options,
    character_in_options_if_any,
    matching,
    suggest,
)
from rules.economy.catalogue import catalogues_of
from rules.economy.inventory import Inventory, Item
from rules.economy.lots import BEFORE_PRICE, listed_name, without_price
from rules.economy.market import Market, markets_on
from rules.engine import Character, Refusal
from rules.text.names import match_key

Markets = Callable[[Scope], Sequence[Market]]


class WareOption(Autocomplete):
    """Suggests what is on these markets. Only the rows that are shown get priced."""

    def __init__(self, markets: Markets) -> None:
        super().__init__(self._fitting)
        self._markets = markets

    async def read(self, scope: Scope, text: str) -> str:
        return without_price(text, partial(listed_name, scope.books, self._markets(scope)))

    def searched(self, scope: Scope, market: Market) -> Iterable[tuple[str, str]]:
        """Give the words that find each row, and its name."""
        for catalogue in catalogues_of(scope.books, market.system):
            yield from ((row.name, row.name) for row in catalogue.on_sale(scope.books))

    def details(self, scope: Scope, market: Market, name: str) -> list[str]:
        """Give what follows a name in its label, the price first."""
        ware = market.find_ware(scope.books, _buyer(scope), name)
        if ware is None:
            return []
        return [market.show_price(scope.books, ware.price), ware.note.partition(BEFORE_PRICE)[0]]

    def _fitting(self, scope: Scope, typed: str) -> Iterator[Suggestion]:
        sellers: dict[tuple[str, str], list[Market]] = {}
        for market in self._markets(scope):
            for row in self.searched(scope, market):
                sellers.setdefault(row, []).append(market)
        for words, name in matching(sellers, typed)[:MOST_CHOICES]:
            for market in sellers[words, name]:
                yield self._label(scope, market, name), name

    def _label(self, scope: Scope, market: Market, name: str) -> str:
        parts = [name]
        with suppress(Refusal):  # A row that has no price for this buyer is still suggested.
            parts += self.details(scope, market, name)
        return BEFORE_PRICE.join(filter(None, parts))


def suggest_wares(market: Market) -> WareOption:
    return WareOption(lambda _: [market])


def suggest_owned(inventory: Inventory[Item]) -> Autocomplete:
    def stacks(scope: Scope) -> Iterator[Suggestion]:
        for stack in inventory.owned_by(scope.books, character_in_options(scope)):
            has_no_marks = stack.key == match_key(stack.name)
            yield str(stack), stack.name if has_no_marks else stack.key

    return suggest(stacks)


def _buyer(scope: Scope) -> Character | None:
    try:
        return character_in_options_if_any(scope)
    except Refusal:
        return None


def _market_systems(scope: Scope) -> Iterable[str]:
    return [market.system for market in markets_on(scope.books)]


MarketSystem = Annotated[str, suggest(_market_systems)]
"""An option naming a system that is on, and has things for sale."""
