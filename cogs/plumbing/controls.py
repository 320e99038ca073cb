"""Buttons and menus. A custom id holds all that a press needs, so it outlives any restart."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import discord

from cogs.plumbing.cards import Component
from cogs.plumbing.direction import isolate_right_to_left
from rules.core import Button
from rules.core.offers import Control

OFFER = "offer"
_LONGEST_LABEL = 80
_LONGEST_OPTION = 100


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
    look = discord.ButtonStyle[style]
    label = isolate_right_to_left(label)
    return discord.ui.Button(
        label=label[:_LONGEST_LABEL], style=look, custom_id=str(custom_id), disabled=disabled
    )


def menu(
    custom_id: CustomId, label: str, options: list[discord.SelectOption], least: int, most: int
) -> Component:
    for option in options:
        option.label = isolate_right_to_left(option.label)[:_LONGEST_OPTION]
    select: discord.ui.Select[Any] = discord.ui.Select(
        custom_id=str(custom_id),
        placeholder=isolate_right_to_left(label)[:_LONGEST_OPTION],
        options=options,
        min_values=least,
        max_values=most,
    )
    return select


def for_offer(campaign: int, offer: int, controls: Sequence[Control]) -> list[Component]:
    return [
        _component(CustomId(OFFER, campaign, (offer, index)), control)
        for index, control in enumerate(controls)
    ]


def _component(custom_id: CustomId, control: Control) -> Component:
    if isinstance(control, Button):
        return button(custom_id, control.label, control.style)
    options = [
        discord.SelectOption(label=each, default=each in control.picked) for each in control.options
    ]
    return menu(custom_id, control.label, options, control.least, control.most)
