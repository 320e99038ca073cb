"""Loads the cogs of Resources."""

from cogs.dispatch import Bot
from cogs.resources.commands import ResourcesCog
from cogs.resources.gm import OrganisationCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(ResourcesCog(bot))
    await bot.add_cog(OrganisationCog(bot))
