"""/points"""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import Annotated

from cogs.dispatch import Context, GroupCog, may_be_secret, slash
from cogs.dispatch.scope import Scope
from cogs.options.reading import read_by
from cogs.options.suggestions import (
    MOST_CHOICES,
    MOST_READ,
    AnyCharacter,
    categories_found,
    character_in_options,
    character_slash,
    suggest,
    suggest_found,
)
from cogs.options.wares import WareOption, suggest_owned
from cogs.panel.panel import Panel
from cogs.panel.reading import show_sheet
from cogs.points.pages import PricesPage
from rules.economy.handover import Discard, read_gift, read_spending
from rules.economy.market import Market
from rules.engine import Character
from rules.points import cards
from rules.points.actions import BuyEquipment, ConvertPoints, PointsSetUp
from rules.points.book import LISTED_BONUS
from rules.points.economy import EQUIPMENT_MARKET, GEAR, POINTS
from rules.points.equipment import EQUIPMENT, Gear, action_called, modifier_for
from rules.points.notation import BONUS, XP, show_points, write_count
from rules.points.sheet import PointsSheet


class _EquipmentOption(WareOption):
    """Finds equipment by the action that it helps too, and prices the bonus that was chosen."""

    def details(
        self, scope: Scope, market: Market, buyer: Character | None, name: str
    ) -> list[str]:
        row = EQUIPMENT.get(scope.books, name)
        chosen = scope.interaction.namespace.bonus
        bonus = chosen if chosen in row.bonuses_sold() else LISTED_BONUS
        return [show_points(row.cost(bonus)), f"{row.action} +{bonus}"]


def _held(scope: Scope) -> Iterable[str]:
    sheet = PointsSheet.of(scope.books, character_in_options(scope))
    return [write_count(count, level) for level, count in sheet.counts]


def _actions(scope: Scope, typed: str) -> Iterable[str]:
    gear = scope.books.owned(Gear, character_in_options(scope).id)
    helped = islice(EQUIPMENT.search(scope.books, typed, MOST_READ), MOST_CHOICES)
    listed = categories_found(partial(EQUIPMENT.categories, scope.books), typed)
    return dict.fromkeys(
        [*listed, *(row.action for row in helped), *(each.action for each in gear if each.action)]
    )


Held = Annotated[str, suggest(_held)]
Owned = Annotated[str, suggest_owned(GEAR)]
ActionName = Annotated[str, suggest_found(_actions)]


class PointsCog(
    GroupCog, group_name="points", group_description="Resource points and equipment, from Lunos"
):
    """A player's resource points and equipment."""

    system = "points"

    @character_slash(
        xp="XP to spend on the best that it buys", points="Or the points you want, such as 2xR3"
    )
    async def setup(
        self,
        ctx: Context,
        xp: Annotated[int, read_by(XP, as_text=True)] | None = None,
        points: str | None = None,
    ) -> None:
        """Buy starting points with XP, or correct them."""
        await ctx.play(PointsSetUp(ctx.character.id, xp, points))

    @character_slash()
    async def show(self, ctx: Context) -> None:
        """Show points and equipment."""
        await show_sheet(ctx, "points")

    @slash()
    async def table(self, ctx: Context) -> None:
        """List the levels, and what equipment costs."""
        await Panel(ctx).open(PricesPage())

    @character_slash(
        item="The equipment, or the action that it helps", bonus="+0 to +3; +1 if left out"
    )
    async def buy(
        self,
        ctx: Context,
        item: Annotated[str, _EquipmentOption(lambda _: [EQUIPMENT_MARKET])],
        bonus: Annotated[int, read_by(BONUS)] = LISTED_BONUS,
    ) -> None:
        """Buy equipment."""
        await ctx.play(BuyEquipment(ctx.character.id, item, bonus))

    @character_slash(cost="Such as 2xR3 or $80", on="What it pays for")
    async def spend(self, ctx: Context, cost: str, on: str | None = None) -> None:
        """Pay for anything else. Change is made for you."""
        await ctx.play(read_spending(ctx.books, POINTS, ctx.character, cost, on))

    @character_slash(
        points="Points that you hold, such as 3xR2", to="The level that they become, such as R3"
    )
    async def convert(self, ctx: Context, points: Held, to: str) -> None:
        """Convert points, three of one level to one of the next, either way."""
        await ctx.play(ConvertPoints(ctx.character.id, points, to))

    @character_slash(to="Who gets it", amount="Such as 2xR3", item="Equipment, instead of points")
    @may_be_secret
    async def give(
        self, ctx: Context, to: AnyCharacter, amount: Held | None = None, item: Owned | None = None
    ) -> None:
        """Give points or equipment to another character."""
        taker = ctx.character_id(to)
        await ctx.play(read_gift(ctx.books, POINTS, ctx.character, taker, amount, item))

    @character_slash(item="Equipment that you own")
    async def discard(self, ctx: Context, item: Owned) -> None:
        """Throw away or use up equipment."""
        await ctx.play(Discard(ctx.character.id, self.system, item))

    @character_slash(action="Such as Climbing", boost="You have a boost, which stands in for tools")
    async def bonus(self, ctx: Context, action: ActionName, boost: bool = False) -> None:
        """Work out the equipment modifier for an action."""
        owner = ctx.character
        PointsSheet.of(ctx.books, owner)  # Refuses someone who does not play Points.
        known = action_called(ctx.books, owner, action)
        await ctx.show(
            cards.explained(owner.name, modifier_for(ctx.books, owner, known, boost=boost))
        )
