"""Wealth's commands under /gm."""

from collections.abc import Iterable
from typing import Annotated

from discord.app_commands import Range

from cogs.dispatch import Context, GmGroupCog, slash
from cogs.dispatch.scope import Scope
from cogs.options.suggestions import CharacterList, suggest
from rules.wealth.market import ITEMS, WIDEST_SHIFT, Shift, ShiftPrice, Travel, describe_regions


def _goods(scope: Scope) -> Iterable[str]:
    items = ITEMS.rows(scope.books)
    return [*sorted({item.category for item in items}), *(item.name for item in items)]


Region = Annotated[str, suggest(lambda scope: [shift.region for shift in scope.books.owned(Shift)])]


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
        by: Range[int, -WIDEST_SHIFT, WIDEST_SHIFT],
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
