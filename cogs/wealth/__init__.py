"""/wealth, and its commands under /gm"""

from cogs.plumbing import Bot
from cogs.wealth.gm import RegionCog
from cogs.wealth.player import WealthCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(WealthCog(bot))
    await bot.add_cog(RegionCog(bot))
