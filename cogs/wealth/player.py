"""/wealth"""

import re
from typing import Literal

from discord.app_commands import Range

from cogs.plumbing import Acting, Anyone, Group, Several, Visit
from cogs.wealth.options import (
    DESCRIPTIONS,
    Held,
    Item,
    Pdc,
    Purse,
    Quantity,
    Restriction,
    Take,
    purse,
    wanted,
)
from rules.campaign.sheets import system_sheet
from rules.core import Refusal
from rules.core.characters import find_character
from rules.core.words import read_list
from rules.wealth import convert as scale
from rules.wealth.folding import Fold, Split
from rules.wealth.goods import Wanted
from rules.wealth.occupation import RollOccupation
from rules.wealth.planner import Odds
from rules.wealth.pooling import Pledge, Pool
from rules.wealth.possessions import held
from rules.wealth.profession import OTHER, WISDOM, ProfessionCheck, SetUp, Windfall
from rules.wealth.purses import read_sum, read_sums
from rules.wealth.selling import Sell
from rules.wealth.shopping import WealthCheck
from rules.wealth.trading import Discard, GiveItem, GiveMoney

wealth = Group("wealth", "Wealth Bonuses, for d20 Modern", DESCRIPTIONS, system="wealth")

_PLEDGE = re.compile(r"(?P<name>.+) (?P<bonus>[-+−]\d+)")


@wealth.slash(
    ranks="Ranks in Profession: one figure, or one for each level",
    wisdom="Wisdom modifier",
    business="Five ranks or more in Knowledge (business)",
    other="Other modifiers to Profession",
)
async def setup(
    visit: Visit,
    ranks: str,
    wisdom: Range[int, WISDOM[0], WISDOM[1]] | None = None,
    business: bool | None = None,
    other: Range[int, OTHER[0], OTHER[1]] | None = None,
    character: Acting | None = None,
) -> None:
    """Set Profession, and get a WB for each level."""
    await visit.play(SetUp(visit.acting(character), ranks, wisdom, business, other))


@wealth.slash(feat="A feat that gives +2 to two skills, to add to the menu")
async def occupation(
    visit: Visit, feat: str | None = None, character: Acting | None = None
) -> None:
    """Roll Occupation Points, once, and spend them."""
    await visit.play(RollOccupation(visit.acting(character), feat))


@wealth.slash()
async def show(visit: Visit, character: Acting | None = None) -> None:
    """Show WBs, Profession and possessions."""
    await visit.show(system_sheet(visit.books, visit.own(character), "wealth"))


@wealth.slash()
async def check(
    visit: Visit,
    item: Item | None = None,
    pdc: Pdc | None = None,
    price: str | None = None,
    bonus: Purse | None = None,
    take: Take | None = None,
    uncommon: bool = False,
    quantity: Quantity = 1,
    character: Acting | None = None,
) -> None:
    """Look for something to buy, then choose how to pay."""
    goods = wanted(item, pdc, price, quantity, uncommon)
    await visit.play(WealthCheck(visit.acting(character), goods, purse(bonus), take))


@wealth.slash()
async def odds(
    visit: Visit,
    item: Item | None = None,
    pdc: Pdc | None = None,
    price: str | None = None,
    bonus: Purse | None = None,
    uncommon: bool = False,
    quantity: Quantity = 1,
    character: Acting | None = None,
) -> None:
    """Compare every way to buy something, and find the cheapest."""
    goods = wanted(item, pdc, price, quantity, uncommon)
    await visit.play(Odds(visit.acting(character), goods, purse(bonus)))


@wealth.slash(bonus="The WB to split", into="How far below it each part is")
async def split(
    visit: Visit,
    bonus: Purse,
    into: Literal["-1 -7", "-2 -5 -13", "-3 -3"],
    character: Acting | None = None,
) -> None:
    """Split a WB into smaller ones."""
    await visit.play(Split(visit.acting(character), read_sum(bonus), into))


@wealth.slash(bonuses="Such as 14, 8; all of them if left out")
async def fold(visit: Visit, bonuses: str | None = None, character: Acting | None = None) -> None:
    """Fold WBs into one."""
    await visit.play(Fold(visit.acting(character), tuple(read_sums(bonuses)) if bonuses else ()))


@wealth.slash(item="A possession, or loot", buyer_came="The buyer sought you out")
async def sell(
    visit: Visit,
    item: Held | None = None,
    pdc: Pdc | None = None,
    quantity: Quantity = 1,
    buyer_came: bool = False,
    stolen: bool = False,
    restriction: Restriction | None = None,
    character: Acting | None = None,
) -> None:
    """Sell something for a new WB."""
    seller = visit.own(character)
    loot = not (item and held(visit.books, seller, item))
    await visit.play(Sell(seller.id, item, pdc, quantity, buyer_came, stolen, restriction, loot))


@wealth.slash(item="A possession", by="PDC gained: 1, 2, or 3 for a level of mastercraft")
async def upgrade(
    visit: Visit,
    item: Held,
    by: Literal[1, 2, 3] = 1,
    bonus: Purse | None = None,
    take: Take | None = None,
    uncommon: bool = False,
    character: Acting | None = None,
) -> None:
    """Look for an upgrade to a possession, then choose how to pay."""
    goods = Wanted(item, uncommon=uncommon, upgrade_by=by)
    await visit.play(WealthCheck(visit.acting(character), goods, purse(bonus), take))


@wealth.slash(
    amount="A WB such as +4, or dollars such as $500", item="A possession, instead of money"
)
async def give(
    visit: Visit,
    to: Anyone,
    amount: Purse | None = None,
    item: Held | None = None,
    quantity: Quantity = 1,
    character: Acting | None = None,
) -> None:
    """Give money or a possession to another character."""
    giver, taker = visit.acting(character), visit.anyone(to)
    if amount and not item:
        await visit.play(GiveMoney(giver, taker, read_sum(amount)))
    elif item and not amount:
        await visit.play(GiveItem(giver, taker, item, quantity))
    else:
        raise Refusal("Give either an amount or an item.")


@wealth.slash(item="A possession")
async def discard(
    visit: Visit, item: Held, quantity: Quantity = 1, character: Acting | None = None
) -> None:
    """Throw away or use up a possession."""
    await visit.play(Discard(visit.acting(character), item, quantity))


@wealth.slash(partners="Who joins, with their best WB or the one named: Ben, Cy +4")
async def pool(
    visit: Visit,
    partners: Several,
    item: Item | None = None,
    pdc: Pdc | None = None,
    price: str | None = None,
    bonus: Purse | None = None,
    take: Take | None = None,
    uncommon: bool = False,
    quantity: Quantity = 1,
    character: Acting | None = None,
) -> None:
    """Buy something together. You get it, and what is left is shared back."""
    pledges = (Pledge(visit.acting(character), purse(bonus)), *_pledges(visit, partners))
    await visit.play(Pool(pledges, wanted(item, pdc, price, quantity, uncommon), take))


@wealth.slash()
async def windfall(visit: Visit, character: Acting | None = None) -> None:
    """Take the Windfall feat: +3 to Profession, and a new WB."""
    await visit.play(Windfall(visit.acting(character)))


@wealth.slash(dc="The DC, if the GM gave one")
async def profession(
    visit: Visit,
    dc: Range[int, 0, 200] | None = None,
    take: Take | None = None,
    character: Acting | None = None,
) -> None:
    """Roll a Profession check."""
    await visit.play(ProfessionCheck(visit.acting(character), dc, take))


@wealth.slash(value="Such as +17, PDC 31 or $500")
async def convert(visit: Visit, value: str) -> None:
    """Convert between WB, PDC and dollars."""
    await visit.show(scale.convert(value))


def _pledges(visit: Visit, partners: str) -> list[Pledge]:
    pledges = []
    for part in [partners] if find_character(visit.books, partners) else read_list(partners):
        if (found := _PLEDGE.fullmatch(part)) and not find_character(visit.books, part):
            pledges.append(Pledge(visit.anyone(found["name"]), read_sum(found["bonus"])))
        else:
            pledges += [Pledge(member, None) for member in visit.several(part)]
    return pledges
