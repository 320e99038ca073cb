"""Loads the cogs of Assets."""

from cogs.assets.commands import AssetsCog
from cogs.assets.gm import PropertyCog, ScenarioCog
from cogs.assets.vehicle import VehicleCog
from cogs.dispatch import Bot


async def setup(bot: Bot) -> None:
    await bot.add_cog(AssetsCog(bot))
    await bot.add_cog(VehicleCog(bot))
    await bot.add_cog(PropertyCog(bot))
    await bot.add_cog(ScenarioCog(bot))
