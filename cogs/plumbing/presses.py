"""Routing a press on a button or a menu to its handler."""

from collections.abc import Awaitable, Callable
from typing import Any, cast

import discord

from cogs.plumbing.controls import OFFER
from cogs.plumbing.reception import reception_of
from cogs.plumbing.visit import Visit

Route = Callable[[Visit, str], Awaitable[None]]
"""Takes what follows the campaign in the custom id."""

_ROUTES: dict[str, Route] = {}


def route(name: str) -> Callable[[Route], Route]:
    return lambda handler: _ROUTES.setdefault(name, handler)


async def on_press(interaction: discord.Interaction) -> None:
    name, campaign, rest = f"{_data(interaction)['custom_id']}".split(":", 2)
    handler = _ROUTES[name]
    await reception_of(interaction).serve(
        interaction, lambda visit: handler(visit, rest), int(campaign)
    )


def picked(visit: Visit) -> list[str]:
    return list(_data(visit.interaction).get("values", ()))


@route(OFFER)
async def _press_offer(visit: Visit, rest: str) -> None:
    offer, control = map(int, rest.split(":"))
    await visit.press(offer, control, picked(visit))


def _data(interaction: discord.Interaction) -> dict[str, Any]:
    return cast("dict[str, Any]", interaction.data)
