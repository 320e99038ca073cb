"""Wealth's options: their suggestions, and what they are read as."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal

from cogs.dispatch import Context
from cogs.dispatch.scope import Scope
from cogs.options.reading import read_by
from cogs.options.suggestions import character_in_options, suggest
from cogs.options.wares import suggest_owned, suggest_wares
from rules.characters.naming import find_character
from rules.text.lists import read_list
from rules.wealth.notation import show_worth
from rules.wealth.possessions import POSSESSIONS
from rules.wealth.readers import PDC, PRICE, Sum, read_sum
from rules.wealth.sheet import WealthSheet
from rules.wealth.trade.market import WealthMarket
from rules.wealth.trade.pooling import Pledge

_PLEDGE = re.compile(r"(?P<name>.+) (?P<bonus>[-+−]\d+)")


def _purses(scope: Scope) -> Iterable[str]:
    purses = WealthSheet.of(scope.books, character_in_options(scope)).purses
    return [show_worth(purse).replace("−", "-") for purse in purses]


Purse = Annotated[str, suggest(_purses)]
Held = Annotated[str, suggest_owned(POSSESSIONS)]
Item = Annotated[str, suggest_wares(WealthMarket())]
Pdc = Annotated[int, read_by(PDC)]
Price = Annotated[int, read_by(PRICE)]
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


def read_purse(text: str | None) -> Sum | None:
    return read_sum(text) if text else None


def read_pledges(ctx: Context, partners: str) -> Iterable[Pledge]:
    parts = [partners] if find_character(ctx.books, partners) else read_list(partners)
    for part in parts:
        if (found := _PLEDGE.fullmatch(part)) and not find_character(ctx.books, part):
            yield Pledge(ctx.character_id(found["name"]), read_sum(found["bonus"]))
        else:
            yield from (Pledge(member, None) for member in ctx.character_ids(part))
