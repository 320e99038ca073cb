"""/gm grant"""

from collections.abc import Iterable
from typing import Annotated

from discord.app_commands import Range

from cogs.dispatch import Bot, Context, GmCog, may_be_secret, slash
from cogs.dispatch.scope import Scope
from cogs.options.reading import Quantity
from cogs.options.suggestions import CharacterList
from cogs.options.wares import MarketSystem, WareOption
from rules.economy.grants import Grant, markets_in_play
from rules.economy.market import Market, markets_on
from rules.engine import Refusal
from rules.text.names import match_key
from rules.wealth.market import RestrictionName
from rules.wealth.scale import HIGHEST_PDC, LOWEST_PDC
from rules.wealth.trading import GrantItem


def _markets(scope: Scope) -> Iterable[Market]:
    chosen = match_key(scope.interaction.namespace.system or "")
    named = [market for market in markets_on(scope.books) if market.system == chosen]
    return named or markets_in_play(scope.books)


class GrantCog(GmCog):
    """The GM's gifts of items."""

    @slash(
        to="Who gets it: names, players or a party",
        item="From a catalogue, or any name",
        system="Inferred if left out",
        pdc="Wealth: its Purchase DC",
        stolen="Wealth: it is stolen",
        unlicensed="Wealth: it has no licence",
        restriction="Wealth: if the catalogue lacks it",
    )
    @may_be_secret
    async def grant(
        self,
        ctx: Context,
        to: CharacterList,
        item: Annotated[str, WareOption(_markets)],
        pdc: Range[int, LOWEST_PDC, HIGHEST_PDC] | None = None,
        quantity: Quantity = 1,
        stolen: bool = False,
        unlicensed: bool = False,
        restriction: RestrictionName | None = None,
        system: MarketSystem | None = None,
        reason: str | None = None,
    ) -> None:
        """Give an item to one character or many."""
        takers = ctx.character_ids(to)
        if pdc is None and not (stolen or unlicensed or restriction):
            await ctx.play(Grant(takers, item, quantity, system), reason)
            return
        if system and match_key(system) != GrantItem.group():
            raise Refusal(
                "Only Wealth has pdc, stolen, unlicensed and restriction. Leave them out."
            )
        grant = GrantItem(
            takers[0], item, pdc, quantity, stolen, unlicensed, restriction, takers[1:]
        )
        await ctx.play(grant, reason)


async def setup(bot: Bot) -> None:
    await bot.add_cog(GrantCog(bot))
