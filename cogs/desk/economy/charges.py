"""/gm charge and /gm standing"""

from typing import Annotated

from cogs.desk.economy.orders import OrdersPage
from cogs.dispatch import Context, GmCog, GmGroupCog, may_be_secret, slash
from cogs.options.suggestions import CharacterList, suggest
from cogs.panel.panel import Panel
from rules.characters.naming import read_lasting_group
from rules.economy.charges.charge import Charge
from rules.economy.charges.orders import AddOrder, RemoveOrder, StandingOrder
from rules.economy.charges.sums import SUMS

OrderName = Annotated[
    str, suggest(lambda scope: [each.name for each in scope.books.owned(StandingOrder)])
]


class ChargeCog(GmCog):
    """Fines, fees and tolls."""

    @slash(to="Names, a party, or everyone", amount="From each, such as $50")
    @may_be_secret
    async def charge(
        self, ctx: Context, to: CharacterList, amount: str, reason: str | None = None
    ) -> None:
        """Take money from each. What they lack becomes arrears."""
        await ctx.play(Charge(ctx.character_ids(to), SUMS.read(ctx.books, amount)), reason)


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
