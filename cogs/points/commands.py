"""/points"""

from collections.abc import Iterable
from typing import Annotated

from discord.app_commands import Range

from cogs.dispatch import Context, GroupCog, may_be_secret, slash
from cogs.dispatch.scope import Scope
from cogs.options.suggestions import AnyCharacter, OwnCharacter, character_in_options, suggest
from cogs.options.wares import WareOption
from rules.campaign.sheets import system_sheet
from rules.economy.handover import Discard, read_gift, read_spending
from rules.economy.market import Market
from rules.points.economy import POINTS, PointsMarket
from rules.points.equipment import (
    EQUIPMENT,
    TOP_BONUS,
    Buy,
    Gear,
    bonuses_sold,
    equipment_price,
    explain_bonus,
    known_actions,
)
from rules.points.points import show_points
from rules.points.sheet import MOST_XP, PointsSheet
from rules.points.spending import Convert, SetUp
from rules.points.system import points_tables
from rules.text.amounts import read_whole


class _EquipmentOption(WareOption):
    """Finds equipment by the action that it helps too, and prices the bonus that was chosen."""

    def searched(self, scope: Scope, market: Market) -> Iterable[tuple[str, str]]:
        return [(f"{row.name} {row.action}", row.name) for row in EQUIPMENT.on_sale(scope.books)]

    def details(self, scope: Scope, market: Market, name: str) -> list[str]:
        row = EQUIPMENT.get(scope.books, name)
        chosen = scope.interaction.namespace.bonus
        bonus = chosen if chosen in bonuses_sold(row) else 1
        return [show_points(equipment_price(row, bonus)), f"{row.action} +{bonus}"]


def _gear(scope: Scope) -> Iterable[tuple[str, str]]:
    return [
        (str(each), each.key) for each in scope.books.owned(Gear, character_in_options(scope).id)
    ]


def _held(scope: Scope) -> Iterable[str]:
    return [
        f"{count}xR{level}"
        for level, count in PointsSheet.of(scope.books, character_in_options(scope)).counts
    ]


Held = Annotated[str, suggest(_held)]
Owned = Annotated[str, suggest(_gear)]
ActionName = Annotated[
    str, suggest(lambda scope: known_actions(scope.books, character_in_options(scope)))
]


class PointsCog(
    GroupCog, group_name="points", group_description="Resource points and equipment, from Lunos"
):
    """A player's resource points and equipment."""

    system = "points"

    @slash(xp="XP to spend on the best that it buys", points="Or the points you want, such as 2xR3")
    async def setup(
        self,
        ctx: Context,
        xp: str | None = None,
        points: str | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Buy starting points with XP."""
        budget = None if xp is None else read_whole(xp, 0, MOST_XP, "XP")
        await ctx.play(SetUp(ctx.own_character_id(character), budget, points))

    @slash()
    async def show(self, ctx: Context, character: OwnCharacter | None = None) -> None:
        """Show points and equipment."""
        await ctx.show(system_sheet(ctx.books, ctx.own_character(character), "points"))

    @slash()
    async def table(self, ctx: Context) -> None:
        """List the levels, and what equipment costs."""
        await ctx.show(points_tables(ctx.books))

    @slash(item="The equipment, or the action that it helps", bonus="+0 to +3; +1 if left out")
    async def buy(
        self,
        ctx: Context,
        item: Annotated[str, _EquipmentOption(lambda _: [PointsMarket()])],
        bonus: Range[int, 0, TOP_BONUS] = 1,
        character: OwnCharacter | None = None,
    ) -> None:
        """Buy equipment."""
        await ctx.play(Buy(ctx.own_character_id(character), item, bonus))

    @slash(cost="Such as 2xR3 or $80", on="What it pays for")
    async def spend(
        self, ctx: Context, cost: str, on: str | None = None, character: OwnCharacter | None = None
    ) -> None:
        """Pay for anything else. Change is made for you."""
        await ctx.play(read_spending(ctx.books, POINTS, ctx.own_character(character), cost, on))

    @slash(points="Points that you hold, such as 3xR2", to="The level that they become, such as R3")
    async def convert(
        self, ctx: Context, points: Held, to: str, character: OwnCharacter | None = None
    ) -> None:
        """Convert points, three of one level to one of the next, either way."""
        await ctx.play(Convert(ctx.own_character_id(character), points, to))

    @slash(to="Who gets it", amount="Such as 2xR3", item="Equipment, instead of points")
    @may_be_secret
    async def give(
        self,
        ctx: Context,
        to: AnyCharacter,
        amount: Held | None = None,
        item: Owned | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Give points or equipment to another character."""
        giver = ctx.own_character(character)
        taker = ctx.character_id(to)
        await ctx.play(read_gift(ctx.books, POINTS, giver, taker, amount, item))

    @slash(item="Equipment that you own")
    async def discard(
        self, ctx: Context, item: Owned, character: OwnCharacter | None = None
    ) -> None:
        """Throw away or use up equipment."""
        await ctx.play(Discard(ctx.own_character_id(character), self.system, item))

    @slash(action="Such as Climbing", boost="You have a boost, which stands in for tools")
    async def bonus(
        self,
        ctx: Context,
        action: ActionName,
        boost: bool = False,
        character: OwnCharacter | None = None,
    ) -> None:
        """Work out the equipment modifier for an action."""
        await ctx.show(explain_bonus(ctx.books, ctx.own_character(character), action, boost=boost))
