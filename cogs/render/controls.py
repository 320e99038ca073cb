"""Buttons and menus. A custom id holds all that a press needs, so it outlives any restart."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Annotated, Any, NamedTuple

import discord
from discord import SelectDefaultValueType, ui
from msgspec import Meta
from msgspec.structs import replace

from cogs.render.layout import Component
from cogs.render.markup import as_plain, discord_length, shortened
from cogs.ui.forms import Picking
from cogs.ui.paging import MOST_OPTIONS
from rules.engine import Button
from rules.engine.offers import Control, option_digest
from rules.values.reader import Choice

OFFER = "offer"
LONGEST_CUSTOM_ID = 100

ControlPlace = Annotated[str, Meta(pattern=r"^[0-9]{1,4}(\.[0-9]{1,4})?$")]
"""A control's index in its offer. A long menu's later stretches add a dot, and where they start."""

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
        offer_control(CustomId(OFFER, campaign, (offer, place)), control)
        for place, control in placed(controls)
    ]


def offer_control(custom_id: CustomId, control: Control) -> Component:
    if isinstance(control, Button):
        return button(custom_id, control.label, control.style)
    choices = [Choice(each, _value_of(each)) for each in control.options]
    chosen = [_value_of(each) for each in control.picked]
    return menu(custom_id, control.label, Picking(choices, chosen, control.least, control.most))


def placed(controls: Sequence[Control]) -> Iterator[tuple[ControlPlace, Control]]:
    """Give each of an offer's controls its place, with a long menu split into several."""
    for index, control in enumerate(controls):
        if isinstance(control, Button):
            yield str(index), control
            continue
        yield str(index), replace(control, options=control.options[:MOST_OPTIONS])
        for start in range(MOST_OPTIONS, len(control.options), MOST_OPTIONS):
            options = control.options[start : start + MOST_OPTIONS]
            label = f"{control.label} ({start + 1}–{start + len(options)})"
            yield f"{index}.{start}", replace(control, label=label, options=options)


def control_index(place: ControlPlace) -> int:
    return int(place.partition(".")[0])


def _value_of(option: str) -> str:
    return option if discord_length(option) <= _LONGEST_OPTION else option_digest(option)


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
