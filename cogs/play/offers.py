"""The buttons and menus that the rules put on a card."""

from cogs.dispatch import Cog, Context, route
from cogs.dispatch.routes import RouteId
from cogs.render.addresses import OFFER
from cogs.render.controls import ControlPlace, control_index


class OfferCog(Cog):
    """Answers every offer, whichever system made it."""

    @route(OFFER)
    async def press(self, ctx: Context, offer: RouteId, place: ControlPlace) -> None:
        await ctx.press(offer, control_index(place), ctx.selected_values)
