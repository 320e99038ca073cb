"""/gm desk"""

from cogs.plumbing import Bot, Context, GmCog, slash
from cogs.plumbing.panel import Panel
from rules.screens.desk import Desk


class DeskCog(GmCog):
    """The GM's private panel."""

    @slash()
    async def desk(self, ctx: Context) -> None:
        """Run the campaign by tapping."""
        await Panel(ctx).open(Desk())


async def setup(bot: Bot) -> None:
    await bot.add_cog(DeskCog(bot))
