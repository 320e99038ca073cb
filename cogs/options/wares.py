"""Options that suggest things for sale, with their prices, and things that are owned."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Annotated

from cogs.dispatch.scope import Scope
from cogs.options.suggestions import (
    AFTER_NAME,
    MOST_CHOICES,
    Autocomplete,
    Suggestion,
    character_in_options,
    character_in_options_if_any,
    matching,
    suggest,
    value_meant,
    with_distinct_labels,
)
from rules.economy.catalogue import catalogues_of
from rules.economy.inventory import Inventory, Item
from rules.economy.market import Market, markets_on
from rules.engine import Character, Refusal
from rules.text.names import match_key

Markets = Callable[[Scope], Sequence[Market]]


class WareOption(Autocomplete):
    """Suggests what is on these markets. Only the rows that are shown get priced."""

    def __init__(self, markets: Markets) -> None:
        super().__init__(self._offered)
        self._markets = markets

    async def read(self, scope: Scope, text: str) -> str:
        searched, is_labelled, _ = text.partition(AFTER_NAME)
        if not is_labelled:
            return text
        return value_meant(scope, text, lambda scope: self.fitting(scope, searched))

    def fitting(self, scope: Scope, typed: str) -> Iterator[tuple[str, str]]:
        """Give the label and the value of each ware that fits what was typed."""
        sellers: dict[tuple[str, str], list[Market]] = {}
        for market in self._markets(scope):
            for row in self.searched(scope, market):
                sellers.setdefault(row, []).append(market)
        for words, name in matching(sellers, typed)[:MOST_CHOICES]:
            markets = sellers[words, name]
            for market in markets:
                value = self.value_for(market, name, markets)
                details = []
                with suppress(Refusal):  # A row with no price for this buyer is still suggested.
                    details = self.details(scope, market, name)
                yield labelled(value, *details)

    def value_for(self, market: Market, name: str, sellers: Sequence[Market]) -> str:
        return name

    def searched(self, scope: Scope, market: Market) -> Iterable[tuple[str, str]]:
        """Give the words that find each row, and its name."""
        for catalogue in catalogues_of(scope.books, market.system):
            yield from ((row.name, row.name) for row in catalogue.on_sale(scope.books))

    def details(self, scope: Scope, market: Market, name: str) -> list[str]:
        """Give what follows a name in its label, the price first."""
        ware = market.find_ware(scope.books, _buyer(scope), name)
        if ware is None:
            return []
        return [market.show_price(scope.books, ware.price), ware.note.partition(AFTER_NAME)[0]]

    def _offered(self, scope: Scope, typed: str) -> Iterable[Suggestion]:
        return with_distinct_labels(self.fitting(scope, typed)).items()


def labelled(name: str, *details: str) -> tuple[str, str]:
    return AFTER_NAME.join(filter(None, [name, *details])), name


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
