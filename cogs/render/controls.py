"""Buttons and menus. A custom id holds all that a press needs, so it outlives any restart."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import discord
from discord import SelectDefaultValueType, ui

from cogs.render.layout import Component
from cogs.render.markup import as_plain, shortened
from cogs.ui.forms import Picking
from rules.engine import Button
from rules.engine.offers import Control
from rules.text.fields import Choice

OFFER = "offer"
LONGEST_CUSTOM_ID = 100

_LONGEST_LABEL = 80
_LONGEST_OPTION = 100
_TextChannelSelect = partial(ui.ChannelSelect, channel_types=[discord.ChannelType.text])
_PICKERS: dict[str, tuple[Callable[..., Component], SelectDefaultValueType]] = {
    "roles": (ui.RoleSelect, SelectDefaultValueType.role),
    "channels": (_TextChannelSelect, SelectDefaultValueType.channel),
    "users": (ui.UserSelect, SelectDefaultValueType.user),
    "players": (ui.MentionableSelect, SelectDefaultValueType.user),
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
    return ui.Button(
        custom_id=str(custom_id),
        label=label_text(label, _LONGEST_LABEL),
        style=discord.ButtonStyle[style],
        disabled=disabled,
    )


def link(label: str, url: str) -> Component:
    return ui.Button(label=label, url=url)


def menu(custom_id: CustomId | str, label: str, picking: Picking) -> Component:
    common: dict[str, Any] = {
        "custom_id": str(custom_id),
        "placeholder": label_text(label, _LONGEST_OPTION) or None,
        "min_values": picking.least,
        "required": picking.least > 0,  # Discord refuses a required menu with a least of 0.
    }
    if isinstance(picking.among, str):
        picker, kind = _PICKERS[picking.among]
        chosen = [_default_value(each, kind) for each in picking.chosen]
        return picker(default_values=chosen, max_values=picking.most, **common)
    options = [_option(choice, picking.chosen) for choice in picking.among]
    return ui.Select(options=options, max_values=min(picking.most, len(options)), **common)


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


def _option(choice: Choice, chosen: Sequence[str]) -> discord.SelectOption:
    return discord.SelectOption(
        label=label_text(choice.label, _LONGEST_OPTION),
        value=choice.value,
        description=label_text(choice.note, _LONGEST_OPTION) or None,
        default=choice.value in chosen,
    )


def _default_value(value: str, kind: SelectDefaultValueType) -> discord.SelectDefaultValue:
    """Take an id or, from a picker of both users and roles, a mention."""
    if value.startswith("<@&"):
        kind = SelectDefaultValueType.role
    return discord.SelectDefaultValue(id=int(value.strip("<@&>")), type=kind)
