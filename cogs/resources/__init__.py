"""/resources, and its commands under /gm"""

from cogs.plumbing import Bot
from cogs.resources.gm import OrganisationCog
from cogs.resources.player import ResourcesCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(ResourcesCog(bot))
    await bot.add_cog(OrganisationCog(bot))
