"""Wealth's commands under /gm."""

from collections.abc import Iterable
from typing import Annotated

from discord.app_commands import Range

from cogs.gm import gm
from cogs.plumbing import Anyone, Group, Several, Visit, suggest
from cogs.plumbing.visit import Place
from cogs.wealth.options import DESCRIPTIONS, Item, Pdc, Quantity, Restriction
from rules.wealth.market import ITEMS, WIDEST_SHIFT, Shift, ShiftPrice, Travel, regions
from rules.wealth.trading import GrantItem

region = Group("region", "Wealth prices that vary by place", system="wealth", parent=gm)


def _goods(place: Place) -> Iterable[str]:
    items = ITEMS.rows(place.books)
    return [*sorted({item.category for item in items}), *(item.name for item in items)]


Region = Annotated[str, suggest(lambda place: [shift.region for shift in place.books.owned(Shift)])]


@gm.slash(unlicensed="It came with no licence", **DESCRIPTIONS)
async def grant(
    visit: Visit,
    to: Anyone,
    item: Item,
    pdc: Pdc | None = None,
    quantity: Quantity = 1,
    stolen: bool = False,
    unlicensed: bool = False,
    restriction: Restriction | None = None,
    reason: str | None = None,
) -> None:
    """Give a character a Wealth possession."""
    await visit.play(
        GrantItem(visit.anyone(to), item, pdc, quantity, stolen, unlicensed, restriction), reason
    )


@region.slash(
    region="Any name for the place",
    goods="An item or a category",
    by="The change in PDC; 0 removes it",
)
async def price(
    visit: Visit,
    region: Region,
    goods: Annotated[str, suggest(_goods)],
    by: Range[int, -WIDEST_SHIFT, WIDEST_SHIFT],
) -> None:
    """Shift the PDC of an item or a category in a region."""
    await visit.play(ShiftPrice(region, goods, by))


@region.slash(region="Where they now shop, or none", who="Names, or a party; everyone if left out")
async def move(visit: Visit, region: Region, who: Several | None = None) -> None:
    """Say who shops in a region."""
    await visit.play(Travel(region, visit.several(who) if who else ()))


@region.slash()
async def show(visit: Visit) -> None:
    """List the regions and their prices."""
    await visit.show(regions(visit.books))
