"""Wealth's commands under /gm."""

from collections.abc import Iterable
from typing import Annotated

from cogs.dispatch import Context, GmGroupCog, slash
from cogs.dispatch.scope import Scope
from cogs.options.reading import read_by
from cogs.options.suggestions import CharacterList, suggest
from rules.wealth.catalogue import ITEMS, categories, regions
from rules.wealth.readers import SHIFT
from rules.wealth.trade.regions import ShiftPrice, Travel, describe_regions


def _goods(scope: Scope) -> Iterable[str]:
    return [*categories(scope.books), *(item.name for item in ITEMS.rows(scope.books))]


Region = Annotated[str, suggest(lambda scope: regions(scope.books))]


class RegionCog(
    GmGroupCog, group_name="region", group_description="Wealth prices that vary by place"
):
    """Regions, their prices, and who shops in them."""

    system = "wealth"

    @slash(
        region="Any name for the place",
        goods="An item or a category",
        by="The change in PDC; 0 removes it",
    )
    async def price(
        self,
        ctx: Context,
        region: Region,
        goods: Annotated[str, suggest(_goods)],
        by: Annotated[int, read_by(SHIFT)],
    ) -> None:
        """Shift the PDC of an item or a category in a region."""
        await ctx.play(ShiftPrice(region, goods, by))

    @slash(region="Where they now shop, or none", who="Names, or a party; everyone if left out")
    async def move(self, ctx: Context, region: Region, who: CharacterList | None = None) -> None:
        """Say who shops in a region."""
        travellers = ctx.character_ids(who) if who else ()
        await ctx.play(Travel(region, travellers))

    @slash()
    async def show(self, ctx: Context) -> None:
        """List the regions and their prices."""
        await ctx.show(describe_regions(ctx.books))
