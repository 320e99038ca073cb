"""/assets"""

from collections.abc import Iterable
from typing import Annotated, Literal

from discord.app_commands import Range, rename

from cogs.plumbing import Acting, Group, Visit, suggest
from cogs.plumbing.suggestions import actor_in, listings
from cogs.plumbing.visit import Place
from rules.assets.catalogues import HOLDINGS, MODELS, MOST_ASSETS, brochure
from rules.assets.property import Buy, Sell
from rules.assets.setup import Backstory, SetUp
from rules.assets.sheet import Property
from rules.campaign.sheets import system_sheet

DESCRIPTIONS = {
    "what": "A Holding or a Vehicle",
    "price": "A changed price in Assets, as agreed with the GM",
    "name": "A name of its own",
}

assets = Group("assets", "Assets and Property, from Triptycho", DESCRIPTIONS, system="assets")


def _owned(place: Place) -> Iterable[str]:
    return [each.name for each in place.books.owned(Property, actor_in(place).id)]


ForSale = Annotated[str, listings(HOLDINGS, MODELS)]
Owned = Annotated[str, suggest(_owned)]
Price = Range[int, 0, MOST_ASSETS]


@assets.slash(roles="The Roles that you have, such as Warrior, Hunter")
async def setup(visit: Visit, roles: str | None = None, character: Acting | None = None) -> None:
    """Start with the Assets that your level is owed."""
    await visit.play(SetUp(visit.acting(character), roles))


@assets.slash()
async def show(visit: Visit, character: Acting | None = None) -> None:
    """Show Assets, Property and its benefits."""
    await visit.show(system_sheet(visit.books, visit.own(character), "assets"))


@assets.slash(kind="Both if left out")
async def catalogue(visit: Visit, kind: Literal["Holdings", "Vehicles"] | None = None) -> None:
    """List the Property for sale."""
    for each in [kind] if kind else ["Holdings", "Vehicles"]:
        await visit.show(brochure(visit.books, each))


@assets.slash()
@rename(what="property")
async def buy(
    visit: Visit,
    what: ForSale,
    price: Price | None = None,
    name: str | None = None,
    character: Acting | None = None,
) -> None:
    """Ask to buy a Holding or a Vehicle."""
    await visit.play(Buy(visit.acting(character), what, price, name))


@assets.slash()
@rename(what="property")
async def sell(
    visit: Visit, what: Owned, price: Price | None = None, character: Acting | None = None
) -> None:
    """Ask to sell Property, for what was paid."""
    await visit.play(Sell(visit.acting(character), what, price))


@assets.slash(note="Such as the family farm", remove="Strike it out instead")
async def backstory(
    visit: Visit, note: str, remove: bool = False, character: Acting | None = None
) -> None:
    """Note Property from your past, which has no value or benefit."""
    await visit.play(Backstory(visit.acting(character), note, remove))
