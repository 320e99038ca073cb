"""The buttons and menus that the rules put on a card."""

from cogs.dispatch import Bot, Cog, Context, route
from cogs.dispatch.routes import RouteId
from cogs.render.controls import OFFER


class OfferCog(Cog):
    """Answers every offer, whichever system made it."""

    @route(OFFER)
    async def press(self, ctx: Context, offer: RouteId, control: RouteId) -> None:
        await ctx.press(offer, control, ctx.selected_values)


async def setup(bot: Bot) -> None:
    await bot.add_cog(OfferCog(bot))
