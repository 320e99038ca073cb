"""Options that suggest things for sale, with their prices, and things that are owned."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Annotated

from cogs.dispatch.scope import Scope
from cogs.options.suggestions import (
    AFTER_NAME,
    MOST_CHOICES,
    MOST_READ,
    Autocomplete,
    Suggestion,
    character_in_options,
    character_in_options_if_any,
    matching,
    suggest,
    value_meant,
    with_distinct_labels,
)
from rules.economy.catalogue import Listing
from rules.economy.inventory import Inventory, Item
from rules.economy.lots import inventories_on
from rules.economy.market import Market, markets_on
from rules.engine import Character, Refusal
from rules.text.names import holds_all, match_key, search_words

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
            for row in self.searched(scope, market, typed):
                sellers.setdefault(row, []).append(market)
        buyer = _buyer(scope)
        for words, name in matching(sellers, typed)[:MOST_CHOICES]:
            markets = sellers[words, name]
            for market in markets:
                value = self.value_for(market, name, markets)
                details = []
                with suppress(Refusal):  # A row with no price for this buyer is still suggested.
                    details = self.details(scope, market, buyer, name)
                yield labelled(value, *details)

    def value_for(self, market: Market, name: str, sellers: Sequence[Market]) -> str:
        return name

    def searched(self, scope: Scope, market: Market, typed: str) -> Iterable[tuple[str, str]]:
        """Give the first few rows that fit, each as the words that find it and its name."""
        rows = islice(self.rows(scope, market, typed), MOST_CHOICES)
        return [(f"{row.name} {row.searched.removeprefix(row.key)}", row.name) for row in rows]

    def rows(self, scope: Scope, market: Market, typed: str) -> Iterator[Listing]:
        return market.search(scope.books, typed, MOST_READ)

    def details(
        self, scope: Scope, market: Market, buyer: Character | None, name: str
    ) -> list[str]:
        """Give what follows a name in its label, the price first."""
        ware = market.find_ware(scope.books, buyer, name)
        if ware is None:
            return []
        return [market.price_tag(scope.books, ware.price), ware.note.partition(AFTER_NAME)[0]]

    def _offered(self, scope: Scope, typed: str) -> Iterable[Suggestion]:
        return with_distinct_labels(islice(self.fitting(scope, typed), MOST_CHOICES)).items()


class ListedWareOption(WareOption):
    """Also suggests what is off the market, which a GM can still hand out."""

    def rows(self, scope: Scope, market: Market, typed: str) -> Iterator[Listing]:
        scope.actor.require_gm()
        return market.search_listed(scope.books, typed, MOST_READ)


def labelled(name: str, *details: str) -> tuple[str, str]:
    return AFTER_NAME.join(filter(None, [name, *details])), name


def suggest_wares(market: Market) -> WareOption:
    return WareOption(lambda _: [market])


def suggest_stacks(
    stacks: Callable[[Scope], Iterable[Item]], value: Callable[[Item], str]
) -> Autocomplete:
    """Suggest items. Only those that are shown get a label."""

    def with_labels(items: Iterable[Item]) -> list[Suggestion]:
        return [(str(each), value(each)) for each in items]

    def fitting(scope: Scope, typed: str) -> Iterable[Suggestion]:
        return with_distinct_labels(with_labels(_first_fitting(stacks(scope), typed))).items()

    def named_in(scope: Scope, text: str) -> Iterable[Suggestion]:
        label = match_key(text)
        return with_labels(each for each in stacks(scope) if match_key(each.name) in label)

    return Autocomplete(fitting, labelled=named_in)


def _first_fitting(stacks: Iterable[Item], typed: str) -> list[Item]:
    """Give one list's worth: those that start as typed, and then those that hold its words."""
    words, start = search_words(typed), match_key(typed)
    before_a_bonus = {start[:end] for end, letter in enumerate(start) if letter == " "}
    starting: list[Item] = []
    holding: list[Item] = []
    for stack in stacks:
        name = match_key(stack.name)
        if name.startswith(start) or name in before_a_bonus:
            starting.append(stack)
            if len(starting) == MOST_CHOICES:
                break
        elif len(holding) < MOST_CHOICES and holds_all(name, words):
            holding.append(stack)
    return [*sorted(starting, key=lambda each: match_key(each.title)), *holding][:MOST_CHOICES]


def suggest_owned(inventory: Inventory[Item]) -> Autocomplete:
    return suggest_stacks(
        lambda scope: scope.books.owned(inventory.kind, character_in_options(scope).id),
        lambda stack: stack.name if stack.key == match_key(stack.name) else stack.key,
    )


def own_items(scope: Scope) -> list[Item]:
    books, owner = scope.books, character_in_options(scope).id
    return [item for each in inventories_on(books) for item in books.owned(each.kind, owner)]


def _buyer(scope: Scope) -> Character | None:
    try:
        return character_in_options_if_any(scope)
    except Refusal:
        return None


def _market_systems(scope: Scope) -> Iterable[str]:
    return [market.system for market in markets_on(scope.books)]


MarketSystem = Annotated[str, suggest(_market_systems)]
"""An option naming a system that is on, and has things for sale."""
