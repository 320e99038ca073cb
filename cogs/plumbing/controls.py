"""Buttons and menus. A custom id holds all that a press needs, so it outlives any restart."""

from collections.abc import Sequence
from typing import NamedTuple

import discord
from discord import ComponentType

from cogs.plumbing.layout import Component
from cogs.plumbing.markup import as_plain, shortened
from rules.core import Button
from rules.core.forms import Choice, Picking
from rules.core.offers import Control

OFFER = "offer"
LONGEST_CUSTOM_ID = 100

_LONGEST_LABEL = 80
_LONGEST_OPTION = 100
_PICKERS = {
    "roles": (ComponentType.role_select, "role"),
    "channels": (ComponentType.channel_select, "channel"),
    "users": (ComponentType.user_select, "user"),
    "players": (ComponentType.mentionable_select, "user"),
}


class CustomId(NamedTuple):
    """Which handler a press goes to, in which campaign, with what."""

    route: str
    campaign: int
    values: Sequence[object] = ()
    """The arguments of the route's method, in order."""

    def __str__(self) -> str:
        return ":".join(map(str, (self.route, self.campaign, *self.values)))


def button(
    custom_id: CustomId, label: str, style: str = "secondary", *, disabled: bool = False
) -> Component:
    return {
        "type": ComponentType.button.value,
        "style": discord.ButtonStyle[style].value,
        "label": label_text(label, _LONGEST_LABEL),
        "custom_id": str(custom_id),
        "disabled": disabled,
    }


def link(label: str, url: str) -> Component:
    style = discord.ButtonStyle.link.value
    return {"type": ComponentType.button.value, "style": style, "label": label, "url": url}


def menu(custom_id: CustomId | str, label: str, picking: Picking) -> Component:
    frame = {"custom_id": str(custom_id), "min_values": picking.least, "max_values": picking.most}
    frame["required"] = picking.least > 0  # Left out, it means true, which forbids a least of 0.
    if label:
        frame["placeholder"] = label_text(label, _LONGEST_OPTION)
    if isinstance(picking.among, str):
        return frame | _picker(picking.among, picking.chosen)
    options = [_option(choice, picking.chosen) for choice in picking.among]
    most = min(picking.most, len(options))
    return frame | {"type": ComponentType.select.value, "options": options, "max_values": most}


def label_text(label: str, longest: int) -> str:
    return shortened(as_plain(label), longest)


def for_offer(campaign: int, offer: int, controls: Sequence[Control]) -> list[Component]:
    return [
        offer_control(CustomId(OFFER, campaign, (offer, index)), control)
        for index, control in enumerate(controls)
    ]


def offer_control(custom_id: CustomId, control: Control) -> Component:
    if isinstance(control, Button):
        return button(custom_id, control.label, control.style)
    choices = [Choice(each, each) for each in control.options]
    picking = Picking(choices, control.picked, control.least, control.most)
    return menu(custom_id, control.label, picking)


def _option(choice: Choice, chosen: Sequence[str]) -> Component:
    label = label_text(choice.label, _LONGEST_OPTION)
    option = {"label": label, "value": choice.value, "default": choice.value in chosen}
    if choice.note:
        option["description"] = label_text(choice.note, _LONGEST_OPTION)
    return option


def _picker(among: str, chosen: Sequence[str]) -> Component:
    kind, noun = _PICKERS[among]
    picker: Component = {"type": kind.value}
    if chosen:
        picker["default_values"] = [_default_value(each, noun) for each in chosen]
    if among == "channels":
        picker["channel_types"] = [discord.ChannelType.text.value]
    return picker


def _default_value(value: str, noun: str) -> Component:
    """Take an id or, from a picker of both users and roles, a mention."""
    return {"id": value.strip("<@&>"), "type": "role" if value.startswith("<@&") else noun}
