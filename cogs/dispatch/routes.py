"""Routing a press on a button or a menu to the cog's method that answers it."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, cast

import discord
import msgspec

from cogs.dispatch.commands import Guarded, Method
from cogs.dispatch.context import Context
from cogs.dispatch.dispatcher import dispatcher_of
from cogs.render.addresses import split_route
from rules.engine import Refusal
from rules.records.stored import HIGHEST_ID

RouteId = Annotated[int, msgspec.Meta(ge=0, le=HIGHEST_ID)]
"""A number in a custom id, within what the database can look up."""

UNKNOWN_CONTROL = "Sorry, that button or menu no longer works. Run its command again."


def route(name: str) -> Callable[[Method], Method]:
    """Make a method answer the custom ids `name:campaign:value:...`.

    After `ctx` it has a parameter for each value, whose annotation says how the value is read.
    Only the last may hold a colon.
    """

    def declare(method: Method) -> Method:
        method.route_name = name  # type: ignore[attr-defined]
        return method

    return declare


@dataclass(frozen=True)
class Route:
    """A loaded cog's method, and the first part of the custom ids that it answers."""

    name: str
    cog: Guarded
    method: Method

    def read_values(self, text: str) -> list[Any]:
        """Read the campaign, then the method's arguments. Raises ValueError if they do not fit."""
        _ctx, *parameters = inspect.signature(self.method).parameters.values()
        types = [RouteId, *(parameter.annotation for parameter in parameters)]
        parts = text.split(":", len(parameters))
        return [
            msgspec.convert(part, kind, strict=False)
            for part, kind in zip(parts, types, strict=True)
        ]


def routes_of(cog: Guarded) -> Iterator[Route]:
    for attribute, name in _routes_declared(type(cog)).items():
        yield Route(name, cog, getattr(cog, attribute))


@cache
def _routes_declared(kind: type) -> Mapping[str, str]:
    """Give the name of each route, by the name of its method."""
    methods = inspect.getmembers(kind, lambda member: hasattr(member, "route_name"))
    return {attribute: method.route_name for attribute, method in methods}


async def answer_press(routes: Mapping[str, Route], interaction: discord.Interaction) -> None:
    dispatcher = dispatcher_of(interaction)
    custom_id = cast("dict[str, str]", interaction.data)["custom_id"]
    name, values = split_route(custom_id)
    try:
        route = routes[name]
        campaign_id, *arguments = route.read_values(values)
    except (KeyError, ValueError, msgspec.ValidationError):
        await dispatcher.dispatch(interaction, _refuse_unknown_control)
        return

    async def handle(ctx: Context) -> None:
        route.cog.check_access(ctx)
        await route.method(ctx, *arguments)

    await dispatcher.dispatch(interaction, handle, campaign_id)


async def _refuse_unknown_control(_: Context) -> None:
    raise Refusal(UNKNOWN_CONTROL)
