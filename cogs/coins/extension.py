"""Loads the cogs of Coins."""

from cogs.coins.commands import CoinsCog
from cogs.dispatch import Bot


async def setup(bot: Bot) -> None:
    await bot.add_cog(CoinsCog(bot))
