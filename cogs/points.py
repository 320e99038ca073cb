"""/points"""

from collections.abc import Iterable
from typing import Annotated

from discord.app_commands import Range

from cogs.plumbing import Acting, Anyone, Group, Visit, suggest
from cogs.plumbing.suggestions import actor_in
from cogs.plumbing.visit import Place
from rules.campaign.sheets import system_sheet
from rules.core import Refusal
from rules.core.amounts import read_whole
from rules.points.equipment import EQUIPMENT, TOP_BONUS, Buy, Gear, HandOver, actions, explain_bonus
from rules.points.sheet import PointsSheet
from rules.points.spending import MOST_XP, Convert, Give, SetUp, Spend
from rules.points.system import tables

points = Group("points", "Resource points and equipment, from Lunos", system="points")
GROUPS = [points]


def _for_sale(place: Place) -> Iterable[tuple[str, str]]:
    return [(f"{row.name} ({row.action})", row.name) for row in EQUIPMENT.rows(place.books)]


def _gear(place: Place) -> Iterable[tuple[str, str]]:
    return [(str(each), each.key) for each in place.books.owned(Gear, actor_in(place).id)]


def _held(place: Place) -> Iterable[str]:
    return [
        f"{count}xR{level}" for level, count in PointsSheet.of(place.books, actor_in(place)).counts
    ]


Held = Annotated[str, suggest(_held)]
Owned = Annotated[str, suggest(_gear)]
ActionName = Annotated[str, suggest(lambda place: actions(place.books, actor_in(place)))]


@points.slash(
    xp="XP to spend on the best that it buys", points="Or the points you want, such as 2xR3"
)
async def setup(
    visit: Visit, xp: str | None = None, points: str | None = None, character: Acting | None = None
) -> None:
    """Buy starting points with XP."""
    budget = None if xp is None else read_whole(xp, 0, MOST_XP, "XP")
    await visit.play(SetUp(visit.acting(character), budget, points))


@points.slash()
async def show(visit: Visit, character: Acting | None = None) -> None:
    """Show points and equipment."""
    await visit.show(system_sheet(visit.books, visit.own(character), "points"))


@points.slash()
async def table(visit: Visit) -> None:
    """List the levels, and what equipment costs."""
    await visit.show(tables(visit.books))


@points.slash(item="The equipment, or the action that it helps", bonus="+0 to +3; +1 if left out")
async def buy(
    visit: Visit,
    item: Annotated[str, suggest(_for_sale)],
    bonus: Range[int, 0, TOP_BONUS] = 1,
    character: Acting | None = None,
) -> None:
    """Buy equipment."""
    await visit.play(Buy(visit.acting(character), item, bonus))


@points.slash(cost="Such as 2xR3 or $80", on="What it pays for")
async def spend(
    visit: Visit, cost: str, on: str | None = None, character: Acting | None = None
) -> None:
    """Pay for anything else. Change is made for you."""
    await visit.play(Spend(visit.acting(character), cost, on))


@points.slash(
    points="Points that you hold, such as 3xR2", to="The level that they become, such as R3"
)
async def convert(visit: Visit, points: Held, to: str, character: Acting | None = None) -> None:
    """Convert points, three of one level to one of the next, either way."""
    await visit.play(Convert(visit.acting(character), points, to))


@points.slash(to="Who gets it", amount="Such as 2xR3", item="Equipment, instead of points")
async def give(
    visit: Visit,
    to: Anyone,
    amount: Held | None = None,
    item: Owned | None = None,
    character: Acting | None = None,
) -> None:
    """Give points or equipment to another character."""
    giver, taker = visit.acting(character), visit.anyone(to)
    if bool(amount) == bool(item):
        raise Refusal("Give either an amount or an item.")
    await visit.play(Give(giver, taker, amount) if amount else HandOver(giver, item or "", taker))


@points.slash(item="Equipment that you own")
async def discard(visit: Visit, item: Owned, character: Acting | None = None) -> None:
    """Throw away or use up equipment."""
    await visit.play(HandOver(visit.acting(character), item))


@points.slash(action="Such as Climbing", boost="You have a boost, which stands in for tools")
async def bonus(
    visit: Visit, action: ActionName, boost: bool = False, character: Acting | None = None
) -> None:
    """Work out the equipment modifier for an action."""
    await visit.show(explain_bonus(visit.books, visit.own(character), action, boost=boost))
