"""/assets, /vehicle, and their commands under /gm"""

from cogs.assets.gm import PropertyCog, ScenarioCog
from cogs.assets.player import AssetsCog
from cogs.assets.vehicle import VehicleCog
from cogs.plumbing import Bot


async def setup(bot: Bot) -> None:
    await bot.add_cog(AssetsCog(bot))
    await bot.add_cog(VehicleCog(bot))
    await bot.add_cog(PropertyCog(bot))
    await bot.add_cog(ScenarioCog(bot))
