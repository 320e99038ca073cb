"""/assets"""

from collections.abc import Iterable
from typing import Annotated

from discord.app_commands import rename

from cogs.assets.pages.property import CataloguePage, shelf_of
from cogs.dispatch import Context, GroupCog, slash
from cogs.dispatch.scope import Scope
from cogs.options.reading import read_by
from cogs.options.suggestions import character_in_options, character_slash, suggest
from cogs.options.wares import suggest_wares
from cogs.panel.panel import Panel
from cogs.panel.reading import show_sheet
from rules.assets.catalogues import PRICE, PropertyKind
from rules.assets.market import PROPERTY_MARKET
from rules.assets.property import BuyProperty, SellProperty
from rules.assets.setup import AssetsSetUp, Backstory
from rules.assets.sheet import Property

DESCRIPTIONS = {
    "what": "A Holding or a Vehicle",
    "price": "A changed price in Assets, as agreed with the GM",
    "name": "A name of its own",
}


def _owned(scope: Scope) -> Iterable[str]:
    return [each.name for each in scope.books.owned(Property, character_in_options(scope).id)]


ForSale = Annotated[str, suggest_wares(PROPERTY_MARKET)]
Owned = Annotated[str, suggest(_owned)]
AgreedPrice = Annotated[int, read_by(PRICE)]


class AssetsCog(
    GroupCog, group_name="assets", group_description="Assets and Property, from Triptycho"
):
    """A player's Assets, and the Property that they buy."""

    system = "assets"
    shared_options = DESCRIPTIONS

    @character_slash(roles="The Roles that you have, such as Warrior, Hunter")
    async def setup(self, ctx: Context, roles: str | None = None) -> None:
        """Start with the Assets that your level is owed."""
        await ctx.play(AssetsSetUp(ctx.character.id, roles))

    @character_slash()
    async def show(self, ctx: Context) -> None:
        """Show Assets, Property and its benefits."""
        await show_sheet(ctx, "assets")

    @slash(kind="Both if left out")
    async def catalogue(self, ctx: Context, kind: PropertyKind | None = None) -> None:
        """List the Property for sale."""
        await Panel(ctx).open(shelf_of(kind) if kind else CataloguePage())

    @character_slash()
    @rename(what="property")
    async def buy(
        self, ctx: Context, what: ForSale, price: AgreedPrice | None = None, name: str | None = None
    ) -> None:
        """Ask to buy a Holding or a Vehicle."""
        await ctx.play(BuyProperty(ctx.character.id, what, price, name))

    @character_slash()
    @rename(what="property")
    async def sell(self, ctx: Context, what: Owned, price: AgreedPrice | None = None) -> None:
        """Ask to sell Property, for what was paid."""
        await ctx.play(SellProperty(ctx.character.id, what, price))

    @character_slash(note="Such as the family farm", remove="Strike it out instead")
    async def backstory(self, ctx: Context, note: str, remove: bool = False) -> None:
        """Note Property from your past, which has no value or benefit."""
        await ctx.play(Backstory(ctx.character.id, note, remove))
