"""Loads the cogs of Training."""

from cogs.dispatch import Bot
from cogs.training.commands import MentorCog, TrainingCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(TrainingCog(bot))
    await bot.add_cog(MentorCog(bot))
