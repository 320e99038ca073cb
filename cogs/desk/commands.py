"""/gm desk"""

from cogs.desk.home import Desk
from cogs.dispatch import Bot, Context, GmCog, slash
from cogs.panel.panel import Panel


class DeskCog(GmCog):
    """The GM's private panel."""

    @slash()
    async def desk(self, ctx: Context) -> None:
        """Run the campaign by tapping."""
        await Panel(ctx).open(Desk())


async def setup(bot: Bot) -> None:
    await bot.add_cog(DeskCog(bot))
