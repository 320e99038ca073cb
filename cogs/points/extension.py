"""Loads the cogs of Points."""

from cogs.dispatch import Bot
from cogs.points.commands import PointsCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(PointsCog(bot))
