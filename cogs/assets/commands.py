"""/assets"""

from collections.abc import Iterable
from typing import Annotated, Literal

from discord.app_commands import Range, rename

from cogs.dispatch import Context, GroupCog, slash
from cogs.dispatch.scope import Scope
from cogs.options.suggestions import OwnCharacter, character_in_options, suggest
from cogs.options.wares import suggest_wares
from rules.assets.catalogues import MOST_ASSETS, catalogue_card
from rules.assets.economy import PropertyMarket
from rules.assets.property import Buy, Sell
from rules.assets.setup import Backstory, SetUp
from rules.assets.sheet import Property
from rules.campaign.sheets import system_sheet

DESCRIPTIONS = {
    "what": "A Holding or a Vehicle",
    "price": "A changed price in Assets, as agreed with the GM",
    "name": "A name of its own",
}


def _owned(scope: Scope) -> Iterable[str]:
    return [each.name for each in scope.books.owned(Property, character_in_options(scope).id)]


ForSale = Annotated[str, suggest_wares(PropertyMarket())]
Owned = Annotated[str, suggest(_owned)]
Price = Range[int, 0, MOST_ASSETS]


class AssetsCog(
    GroupCog, group_name="assets", group_description="Assets and Property, from Triptycho"
):
    """A player's Assets, and the Property that they buy."""

    system = "assets"
    shared_options = DESCRIPTIONS

    @slash(roles="The Roles that you have, such as Warrior, Hunter")
    async def setup(
        self, ctx: Context, roles: str | None = None, character: OwnCharacter | None = None
    ) -> None:
        """Start with the Assets that your level is owed."""
        await ctx.play(SetUp(ctx.own_character_id(character), roles))

    @slash()
    async def show(self, ctx: Context, character: OwnCharacter | None = None) -> None:
        """Show Assets, Property and its benefits."""
        await ctx.show(system_sheet(ctx.books, ctx.own_character(character), "assets"))

    @slash(kind="Both if left out")
    async def catalogue(
        self, ctx: Context, kind: Literal["Holdings", "Vehicles"] | None = None
    ) -> None:
        """List the Property for sale."""
        for each in ("Holdings", "Vehicles"):
            if kind in (each, None):
                await ctx.show(catalogue_card(ctx.books, each))

    @slash()
    @rename(what="property")
    async def buy(
        self,
        ctx: Context,
        what: ForSale,
        price: Price | None = None,
        name: str | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Ask to buy a Holding or a Vehicle."""
        await ctx.play(Buy(ctx.own_character_id(character), what, price, name))

    @slash()
    @rename(what="property")
    async def sell(
        self,
        ctx: Context,
        what: Owned,
        price: Price | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Ask to sell Property, for what was paid."""
        await ctx.play(Sell(ctx.own_character_id(character), what, price))

    @slash(note="Such as the family farm", remove="Strike it out instead")
    async def backstory(
        self, ctx: Context, note: str, remove: bool = False, character: OwnCharacter | None = None
    ) -> None:
        """Note Property from your past, which has no value or benefit."""
        await ctx.play(Backstory(ctx.own_character_id(character), note, remove))
