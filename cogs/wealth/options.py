"""Wealth's options: their bounds, their suggestions, and what they are read as."""

from collections.abc import Iterable
from typing import Annotated, Literal

from discord.app_commands import Range

from cogs.dispatch.scope import Scope
from cogs.options.suggestions import character_in_options, suggest
from cogs.options.wares import suggest_wares
from rules.text.amounts import read_cents
from rules.wealth.economy import WealthMarket
from rules.wealth.goods import Wanted
from rules.wealth.possessions import POSSESSIONS
from rules.wealth.purses import Sum, read_sum
from rules.wealth.scale import HIGHEST_PDC, LOWEST_PDC, show_worth
from rules.wealth.sheet import WealthSheet


def _purses(scope: Scope) -> Iterable[str]:
    purses = WealthSheet.of(scope.books, character_in_options(scope)).purses
    return [show_worth(purse).replace("−", "-") for purse in purses]


def _possessions(scope: Scope) -> Iterable[tuple[str, str]]:
    return [
        (str(each), each.key)
        for each in POSSESSIONS.owned_by(scope.books, character_in_options(scope))
    ]


Purse = Annotated[str, suggest(_purses)]
Held = Annotated[str, suggest(_possessions)]
Item = Annotated[str, suggest_wares(WealthMarket())]
Pdc = Range[int, LOWEST_PDC, HIGHEST_PDC]
Take = Literal[10, 20]

DESCRIPTIONS = {
    "item": "From the catalogue, or anything with a pdc or price",
    "pdc": "Its Purchase DC",
    "price": "Its price in dollars, such as $1,200",
    "bonus": "The WB to use; the best if left out",
    "take": "Take 10 or 20 instead of rolling",
    "uncommon": "Each try takes its PDC in hours",
    "to": "Who gets it",
    "stolen": "It is stolen",
    "restriction": "For an item that the catalogue lacks",
}


def read_wanted(
    item: str | None, pdc: int | None, price: str | None, quantity: int, uncommon: bool
) -> Wanted:
    cents = None if price is None else read_cents(price, "A price")
    return Wanted(item, pdc, cents, quantity, uncommon)


def read_purse(text: str | None) -> Sum | None:
    return None if text is None else read_sum(text)
