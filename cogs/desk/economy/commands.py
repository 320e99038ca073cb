"""/gm award, /gm charge, /gm standing and /gm party"""

from typing import Annotated

from cogs.desk.economy.orders import OrdersPage
from cogs.desk.economy.parties import PartiesPage
from cogs.dispatch import Context, GmCog, GmGroupCog, may_be_secret, slash
from cogs.dispatch.commands import filled_options, text_options
from cogs.options.suggestions import CharacterList, suggest
from cogs.panel.panel import Panel
from rules.campaign.awards import GiveAward
from rules.campaign.parties import Disband, SaveParty
from rules.characters.naming import read_lasting_group
from rules.characters.secrets import parties_known
from rules.economy.charges.charge import Charge
from rules.economy.charges.orders import AddOrder, RemoveOrder, StandingOrder
from rules.economy.charges.payroll import payers_in
from rules.economy.money import SUMS
from rules.features.feature import Award
from rules.systems import REGISTRY

_AWARDS = {
    name: REGISTRY.all(Award)[name].about
    for name in sorted(REGISTRY.all(Award), key=lambda name: name in ("levels", "xp"))
}
OrderName = Annotated[
    str, suggest(lambda scope: [each.name for each in scope.books.owned(StandingOrder)])
]
PartyName = Annotated[
    str, suggest(lambda scope: [each.name for each in parties_known(scope.books)])
]


class AwardCog(GmCog):
    """Awards, with an option for whatever each system can give."""

    @slash(to="Names with commas, a party, or everyone", **_AWARDS)
    @may_be_secret
    @text_options(*_AWARDS, last="reason")
    async def award(
        self, ctx: Context, to: CharacterList, reason: str | None = None, **amounts: str | None
    ) -> None:
        """Award money, XP or anything else to one character or many."""
        await ctx.play(GiveAward(ctx.character_ids(to), filled_options(amounts)), reason)


class ChargeCog(GmCog):
    """Fines, fees and tolls."""

    @slash(to="Names, a party, or everyone", amount="From each, such as $50")
    @may_be_secret
    async def charge(
        self, ctx: Context, to: CharacterList, amount: str, reason: str | None = None
    ) -> None:
        """Take money from each. What they lack becomes a debt."""
        payers = payers_in(ctx.books, read_lasting_group(ctx.books, to, ctx.players))
        await ctx.play(Charge(payers, SUMS.read(ctx.books, amount)), reason)


class StandingCog(GmGroupCog, group_name="standing", group_description="Wages and rent"):
    """Standing orders, which are settled at each cycle's end."""

    shared_options = {"name": "Such as Rent"}

    @slash(to="Names, a party, or everyone", pay="To each", charge="From each")
    @may_be_secret
    async def add(
        self,
        ctx: Context,
        name: OrderName,
        to: CharacterList,
        pay: str | None = None,
        charge: str | None = None,
    ) -> None:
        """Pay or charge at every cycle's end."""
        wages = SUMS.read(ctx.books, pay or "")
        rent = SUMS.read(ctx.books, charge or "")
        group = read_lasting_group(ctx.books, to, ctx.players)
        await ctx.play(AddOrder(name, group, wages, rent))

    @slash()
    async def remove(self, ctx: Context, name: OrderName) -> None:
        """End a standing order."""
        await ctx.play(RemoveOrder(name))

    @slash()
    async def show(self, ctx: Context) -> None:
        """List the standing orders."""
        await Panel(ctx).open(OrdersPage())


class PartyCog(GmGroupCog, group_name="party", group_description="Saved groups of characters"):
    """Saved groups, which stand for their members in a list of names."""

    shared_options = {"name": "The party's name"}

    @slash(members="Names with commas, or other parties")
    async def save(self, ctx: Context, name: PartyName, members: CharacterList) -> None:
        """Save a party, or change who is in it."""
        await ctx.play(SaveParty(name, ctx.character_ids(members)))

    @slash()
    async def remove(self, ctx: Context, name: PartyName) -> None:
        """Forget a party."""
        await ctx.play(Disband(name))

    @slash()
    async def show(self, ctx: Context) -> None:
        """List the parties."""
        await Panel(ctx).open(PartiesPage())
