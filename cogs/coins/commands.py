"""/coins"""

from typing import Annotated

from cogs.dispatch import Context, GroupCog, may_be_secret
from cogs.options.reading import Quantity
from cogs.options.suggestions import AnyCharacter, character_slash
from cogs.options.wares import suggest_owned
from cogs.panel.reading import show_sheet
from rules.coins.economy import COINS, INVENTORY
from rules.economy.handover import Discard, read_gift, read_spending

Owned = Annotated[str, suggest_owned(INVENTORY)]


class CoinsCog(GroupCog, group_name="coins", group_description="Your money and your inventory"):
    """A player's purse and items. Buying and selling are in /shop."""

    system = "coins"

    @character_slash()
    async def show(self, ctx: Context) -> None:
        """Show your money and items."""
        await show_sheet(ctx, "coins")

    @character_slash(amount="Such as 2 gp 5 sp", on="What it pays for")
    @may_be_secret
    async def spend(self, ctx: Context, amount: str, on: str | None = None) -> None:
        """Pay for a meal, a bribe or anything else. Change is made for you."""
        await ctx.play(read_spending(ctx.books, COINS, ctx.character, amount, on))

    @character_slash(
        to="Who gets it",
        amount="Such as 2 gp 5 sp",
        item="An item, instead of money",
        quantity="How many of the item",
    )
    @may_be_secret
    async def give(
        self,
        ctx: Context,
        to: AnyCharacter,
        amount: str | None = None,
        item: Owned | None = None,
        quantity: Quantity = 1,
    ) -> None:
        """Give money or an item to another character."""
        taker = ctx.character_id(to)
        await ctx.play(read_gift(ctx.books, COINS, ctx.character, taker, amount, item, quantity))

    @character_slash(item="An item that you own", quantity="How many")
    @may_be_secret
    async def discard(self, ctx: Context, item: Owned, quantity: Quantity = 1) -> None:
        """Use up or throw away an item."""
        await ctx.play(Discard(ctx.character.id, self.system, item, quantity))
