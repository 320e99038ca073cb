"""/gm desk and /gm requests"""

from cogs.desk.home import Desk
from cogs.desk.requests import Requests
from cogs.dispatch import Context, GmCog, slash
from cogs.panel.panel import Panel


class DeskCog(GmCog):
    """The GM's private panel."""

    @slash()
    async def desk(self, ctx: Context) -> None:
        """Run the campaign by tapping."""
        await Panel(ctx).open(Desk())

    @slash()
    async def requests(self, ctx: Context) -> None:
        """Approve or deny what is waiting."""
        await Panel(ctx).open(Requests())
