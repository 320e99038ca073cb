"""Loads the cogs of Wealth."""

from cogs.dispatch import Bot
from cogs.wealth.commands import WealthCog
from cogs.wealth.gm import RegionCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(WealthCog(bot))
    await bot.add_cog(RegionCog(bot))
