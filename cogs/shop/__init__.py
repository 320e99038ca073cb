"""/shop"""

from cogs.plumbing import Bot
from cogs.shop.cog import ShopCog
from cogs.shop.pages import ShopPagesCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(ShopCog(bot))
    await bot.add_cog(ShopPagesCog(bot))
