"""/wealth"""

import re
from collections.abc import Iterable
from typing import Annotated, Literal

from cogs.dispatch import Context, GroupCog, may_be_secret, slash
from cogs.dispatch.scope import Scope
from cogs.options.reading import Quantity, read_by
from cogs.options.suggestions import (
    AnyCharacter,
    CharacterList,
    character_in_options,
    character_slash,
    suggest,
)
from cogs.options.wares import suggest_owned, suggest_wares
from cogs.panel.panel import Panel
from cogs.panel.reading import show_sheet
from cogs.wealth.pages.setup import OccupationPage
from rules.characters.naming import find_character
from rules.economy.handover import Discard, read_gift
from rules.text.lists import read_list
from rules.text.names import read_name
from rules.wealth import readers
from rules.wealth.book import RestrictionName, SplitName, Take
from rules.wealth.cards.purses import conversion
from rules.wealth.goods import Wanted
from rules.wealth.notation import show_worth
from rules.wealth.possessions import POSSESSIONS
from rules.wealth.profession.actions import ProfessionCheck, WealthSetUp, Windfall
from rules.wealth.purses import DOLLARS, Fold, Split
from rules.wealth.readers import read_purse, read_sum, read_sums
from rules.wealth.sheet import WealthSheet
from rules.wealth.trade.check import WealthCheck
from rules.wealth.trade.market import WealthMarket
from rules.wealth.trade.odds import WealthOdds
from rules.wealth.trade.pooling import Pledge, Pool
from rules.wealth.trade.selling import WealthSell

_PLEDGE = re.compile(r"(?P<name>.+) (?P<bonus>[-+−]\d+)")


def _purses(scope: Scope) -> Iterable[str]:
    purses = WealthSheet.of(scope.books, character_in_options(scope)).purses
    return [show_worth(purse).replace("−", "-") for purse in purses]


Purse = Annotated[str, suggest(_purses)]
Held = Annotated[str, suggest_owned(POSSESSIONS)]
Item = Annotated[str, suggest_wares(WealthMarket())]
Pdc = Annotated[int, read_by(readers.PDC)]
Price = Annotated[int, read_by(readers.PRICE)]


class WealthCog(GroupCog, group_name="wealth", group_description="Wealth Bonuses, for d20 Modern"):
    """A player's buying, selling and sharing with Wealth Bonuses."""

    system = "wealth"
    shared_options = {
        "item": "From the catalogue, or anything with a pdc or price",
        "pdc": "Its Purchase DC",
        "price": "Its price in dollars, such as $1,200",
        "bonus": "The WB to use; the best if left out",
        "take": "Take 10 or 20 instead of rolling",
        "uncommon": "Each try takes its PDC in hours",
        "to": "Who gets it",
        "stolen": "It is stolen",
        "restriction": "For an item that the catalogue lacks",
    }

    @character_slash(feat="A feat that gives +2 to two skills, to add to the menu")
    async def occupation(self, ctx: Context, feat: str | None = None) -> None:
        """Roll Occupation Points, once, and spend them."""
        named = read_name(feat, "A feat", 60) if feat else None
        await Panel(ctx, ctx.character.id).open(OccupationPage(named))

    @character_slash(
        ranks="Ranks in Profession: one figure, or one for each level",
        wisdom="Wisdom modifier",
        business="Five ranks or more in Knowledge (business)",
        other="Other modifiers to Profession",
    )
    async def setup(
        self,
        ctx: Context,
        ranks: str,
        wisdom: Annotated[int, read_by(readers.WISDOM)] | None = None,
        business: bool | None = None,
        other: Annotated[int, read_by(readers.OTHER)] | None = None,
    ) -> None:
        """Set Profession, and get a WB for each level."""
        await ctx.play(WealthSetUp(ctx.character.id, ranks, wisdom, business, other))

    @character_slash()
    async def show(self, ctx: Context) -> None:
        """Show WBs, Profession and possessions."""
        await show_sheet(ctx, "wealth")

    @character_slash()
    @may_be_secret
    async def check(
        self,
        ctx: Context,
        item: Item | None = None,
        pdc: Pdc | None = None,
        price: Price | None = None,
        bonus: Purse | None = None,
        take: Take = None,
        uncommon: bool = False,
        quantity: Quantity = 1,
    ) -> None:
        """Look for something to buy, then choose how to pay."""
        wanted = Wanted(item, pdc, price, quantity, uncommon)
        check = WealthCheck(ctx.character.id, wanted, read_purse(bonus), take)
        await ctx.play(check)

    @character_slash()
    async def odds(
        self,
        ctx: Context,
        item: Item | None = None,
        pdc: Pdc | None = None,
        price: Price | None = None,
        bonus: Purse | None = None,
        uncommon: bool = False,
        quantity: Quantity = 1,
    ) -> None:
        """Compare every way to buy something, and find the cheapest."""
        wanted = Wanted(item, pdc, price, quantity, uncommon)
        await ctx.play(WealthOdds(ctx.character.id, wanted, read_purse(bonus)))

    @character_slash(bonus="The WB to split", into="How far below it each part is")
    async def split(self, ctx: Context, bonus: Purse, into: SplitName) -> None:
        """Split a WB into smaller ones."""
        await ctx.play(Split(ctx.character.id, read_sum(bonus), into))

    @character_slash(bonuses="Such as 14, 8; all of them if left out")
    async def fold(self, ctx: Context, bonuses: str | None = None) -> None:
        """Fold WBs into one."""
        sums = read_sums(bonuses) if bonuses else []
        await ctx.play(Fold(ctx.character.id, tuple(sums)))

    @character_slash(item="A possession, or loot", buyer_came="The buyer sought you out")
    async def sell(
        self,
        ctx: Context,
        item: Held | None = None,
        pdc: Pdc | None = None,
        quantity: Quantity = 1,
        buyer_came: bool = False,
        stolen: bool = False,
        restriction: RestrictionName | None = None,
    ) -> None:
        """Sell something for a new WB."""
        seller = ctx.character
        loot = not (item and POSSESSIONS.find(ctx.books, seller, item))
        sale = WealthSell(seller.id, item, pdc, quantity, buyer_came, stolen, restriction, loot)
        await ctx.play(sale)

    @character_slash(item="A possession", by="PDC gained: 1, 2, or 3 for a level of mastercraft")
    @may_be_secret
    async def upgrade(
        self,
        ctx: Context,
        item: Held,
        by: Literal[1, 2, 3] = 1,
        bonus: Purse | None = None,
        take: Take = None,
        uncommon: bool = False,
    ) -> None:
        """Look for an upgrade to a possession, then choose how to pay."""
        wanted = Wanted(item, uncommon=uncommon, upgrade_by=by)
        check = WealthCheck(ctx.character.id, wanted, read_purse(bonus), take)
        await ctx.play(check)

    @character_slash(
        amount="Dollars such as $500, or a Wealth Bonus such as +4",
        item="A possession, instead of money",
    )
    @may_be_secret
    async def give(
        self,
        ctx: Context,
        to: AnyCharacter,
        amount: Purse | None = None,
        item: Held | None = None,
        quantity: Quantity = 1,
    ) -> None:
        """Give money or a possession to another character."""
        taker = ctx.character_id(to)
        await ctx.play(read_gift(ctx.books, DOLLARS, ctx.character, taker, amount, item, quantity))

    @character_slash(item="A possession")
    async def discard(self, ctx: Context, item: Held, quantity: Quantity = 1) -> None:
        """Throw away or use up a possession."""
        await ctx.play(Discard(ctx.character.id, self.system, item, quantity))

    @character_slash(partners="Who joins, with their best WB or the one named: Ben, Cy +4")
    async def pool(
        self,
        ctx: Context,
        partners: CharacterList,
        item: Item | None = None,
        pdc: Pdc | None = None,
        price: Price | None = None,
        bonus: Purse | None = None,
        take: Take = None,
        uncommon: bool = False,
        quantity: Quantity = 1,
    ) -> None:
        """Buy something together. You get it, and what is left is shared back."""
        own = Pledge(ctx.character.id, read_purse(bonus))
        wanted = Wanted(item, pdc, price, quantity, uncommon)
        await ctx.play(Pool((own, *_read_pledges(ctx, partners)), wanted, take))

    @character_slash()
    async def windfall(self, ctx: Context) -> None:
        """Take the Windfall feat: +3 to Profession, and a new WB."""
        await ctx.play(Windfall(ctx.character.id))

    @character_slash(dc="The DC, if the GM gave one")
    @may_be_secret
    async def profession(
        self, ctx: Context, dc: Annotated[int, read_by(readers.DC)] | None = None, take: Take = None
    ) -> None:
        """Roll a Profession check."""
        await ctx.play(ProfessionCheck(ctx.character.id, dc, take))

    @slash(value="Such as +17, PDC 31 or $500")
    async def convert(
        self, ctx: Context, value: Annotated[int, read_by(readers.ANY_SCALE)]
    ) -> None:
        """Convert between WB, PDC and dollars."""
        await ctx.show(conversion(value))


def _read_pledges(ctx: Context, partners: str) -> Iterable[Pledge]:
    parts = [partners] if find_character(ctx.books, partners) else read_list(partners)
    for part in parts:
        if (found := _PLEDGE.fullmatch(part)) and not find_character(ctx.books, part):
            yield Pledge(ctx.character_id(found["name"]), read_sum(found["bonus"]))
        else:
            yield from (Pledge(member, None) for member in ctx.character_ids(part))
