"""/play, and the controls of every panel and every offer."""

import discord

from cogs.dispatch import Cog, Context, route, slash
from cogs.dispatch.routes import UNKNOWN_CONTROL, RouteId
from cogs.panel.panel import Panel
from cogs.play.home import Home
from cogs.render.addresses import CHOOSE, OFFER, OPEN, PRESS_AND_RETURN, SUBMIT, read_page
from cogs.render.controls import ControlPlace, control_index, values_picked
from cogs.render.modals import answers_in
from cogs.ui.pages import FormPage
from rules.engine import Menu, Refusal


class PanelCog(Cog):
    """Each page and each offer checks who may use it, so these routes are open to all."""

    @slash()
    async def play(self, ctx: Context) -> None:
        """Play by tapping: your character, money, shops and training."""
        await Panel(ctx).open(Home())

    @route(OPEN)
    async def open(self, ctx: Context, _position: RouteId, character: RouteId, page: str) -> None:
        await Panel(ctx, character).open(read_page(page))

    @route(CHOOSE)
    async def choose(self, ctx: Context, _position: RouteId, character: RouteId) -> None:
        other, _, page = ctx.selected_value.partition(":")
        await Panel(ctx, int(other) if other.isdecimal() else character).open(read_page(page))

    @route(SUBMIT)
    async def submit(self, ctx: Context, character: RouteId, page: str) -> None:
        form = read_page(page)
        if not isinstance(form, FormPage):
            raise Refusal(UNKNOWN_CONTROL)
        answers = answers_in(ctx.payload)
        await Panel(ctx, character).submit(form, answers)

    @route(OFFER)
    async def press(self, ctx: Context, offer: RouteId, place: ControlPlace) -> None:
        await ctx.press(offer, control_index(place), await _picked(ctx, offer, place))

    @route(PRESS_AND_RETURN)
    async def press_and_return(
        self, ctx: Context, offer: RouteId, place: ControlPlace, character: RouteId, then: str
    ) -> None:
        picked = await _picked(ctx, offer, place)
        await Panel(ctx, character).press(offer, control_index(place), picked, read_page(then))


async def _picked(ctx: Context, offer: int, place: ControlPlace) -> list[str]:
    """Give the values that a press leaves picked in an offer's menu. A button has none."""
    if ctx.payload.get("component_type") == discord.ComponentType.button.value:
        return []
    try:
        found = await ctx.campaign.offers.find(offer)
    except Refusal:
        return []  # The press says why, in its own place.
    control = dict(enumerate(found.offer.controls)).get(control_index(place))
    return values_picked(control, place, ctx.selected_values) if isinstance(control, Menu) else []
