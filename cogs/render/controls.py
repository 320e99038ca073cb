"""Buttons and menus. A custom id holds all that a press needs, so it outlives any restart."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import Annotated, Any

import discord
from discord import SelectDefaultValueType, ui
from msgspec import Meta

from cogs.render.addresses import CHOOSE, IN_USE, OFFER, OPEN, PRESS_AND_RETURN, write_page
from cogs.render.layout import Component
from cogs.render.markup import as_plain, discord_length, shortened
from cogs.ui.forms import Picking
from cogs.ui.pages import Choose, Link, Page, Pick, ToCog, Widget, finishing, short_id
from cogs.ui.paging import MOST_OPTIONS
from rules.engine import Button
from rules.engine.offers import Control, Menu
from rules.values.reader import Choice

ControlPlace = Annotated[str, Meta(pattern=r"^[0-9]{1,4}(\.[0-9]{1,4})?$")]
"""A control's index in its offer. A long menu's stretches add a dot, and where they start."""

_LONGEST_CUSTOM_ID = 100
_LONGEST_LABEL = 80
_LONGEST_OPTION = 100
_TextChannelSelect = partial(ui.ChannelSelect, channel_types=[discord.ChannelType.text])
_PICKERS: dict[str, tuple[Callable[..., Component], SelectDefaultValueType]] = {
    "roles": (ui.RoleSelect, SelectDefaultValueType.role),
    "channels": (_TextChannelSelect, SelectDefaultValueType.channel),
    "users": (ui.UserSelect, SelectDefaultValueType.user),
    "players": (ui.MentionableSelect, SelectDefaultValueType.user),
}


class ControlWriter:
    """Makes the controls of one message, for one character's panel."""

    def __init__(self, campaign: int, character: int) -> None:
        self._campaign = campaign
        self._character = character
        self._positions = count()  # No two controls may share an id.

    def components(self, widgets: Iterable[Widget]) -> Iterator[Component]:
        """Leave out any menu that has nothing to choose from."""
        for each in widgets:
            if isinstance(each, Link):
                yield self.button(each)
            elif isinstance(each, Pick) and each.picking.among:
                yield menu(self._custom_id(each.to), each.label, each.picking)
            elif isinstance(each, Choose) and each.options:
                yield self._menu_of_pages(each)

    def button(self, link: Link) -> Component:
        label = label_text(link.label, _LONGEST_LABEL)
        if isinstance(link.to, str):
            return ui.Button(label=label, url=link.to)
        custom_id = self._custom_id(link.to, link.character)
        return ui.Button(custom_id=custom_id, label=label, style=discord.ButtonStyle[link.style])

    def _menu_of_pages(self, choose: Choose) -> Component:
        choices = [
            Choice(each.label, f"{each.character or ''}:{write_page(each.to)}", each.note)
            for each in choose.options
        ]
        to = ToCog(CHOOSE, (next(self._positions), self._character))
        return menu(self._custom_id(to), choose.label, Picking(choices))

    def _custom_id(self, to: Page | ToCog, character: int | None = None) -> str:
        if isinstance(to, Page):
            whose = self._character if character is None else character
            to = ToCog(OPEN, (next(self._positions), whose, write_page(to)))
        return to.custom_id(self._campaign)


def menu(custom_id: str, label: str, picking: Picking) -> Component:
    common: dict[str, Any] = {
        "custom_id": custom_id,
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


def for_offer(
    offer: int, controls: Sequence[Control], then: Page | None = None, character: int = IN_USE
) -> Iterator[Link | Pick]:
    """Give an offer's controls. In a character's panel, a press goes on to the page `then`."""

    def pressing(place: ControlPlace) -> ToCog:
        if then is None:
            return ToCog(OFFER, (offer, place))
        return ToCog(PRESS_AND_RETURN, (offer, place, character, write_page(then)))

    for index, control in enumerate(controls):
        if isinstance(control, Button):
            to = finishing(offer) if control.unfinished else pressing(str(index))
            yield Link(control.label, to, control.style)
            continue
        if len(control.options) <= MOST_OPTIONS:
            yield Pick(control.label, pressing(str(index)), _stretch(control, 0))
            continue
        for start in range(0, len(control.options), MOST_OPTIONS):
            stretch = _stretch(control, start)
            label = f"{control.label} ({start + 1}–{start + len(stretch.among)})"
            yield Pick(label, pressing(f"{index}.{start}"), stretch)


def fits_in_an_id(campaign: int, control: Link | Pick) -> bool:
    if not isinstance(control.to, ToCog):
        return True
    return discord_length(control.to.custom_id(campaign)) <= _LONGEST_CUSTOM_ID


def control_index(place: ControlPlace) -> int:
    return int(place.partition(".")[0])


def values_picked(whole: Menu, place: ControlPlace, selected: Sequence[str]) -> list[str]:
    """Give what was selected in one stretch of a menu, with what its other stretches hold."""
    start = int(place.partition(".")[2] or 0)
    shown = [each.value for each in whole.options[start : start + MOST_OPTIONS]]
    elsewhere = [each for each in whole.picked if each not in shown]
    return [*elsewhere, *(each for each in shown if _fitted(each) in selected)]


def _stretch(whole: Menu, start: int) -> Picking:
    """Give as much of a long menu as one of Discord's holds."""
    options = whole.options[start : start + MOST_OPTIONS]
    choices = [each._replace(value=_fitted(each.value)) for each in options]
    return Picking(choices, [_fitted(each) for each in whole.picked], whole.least, whole.most)


def _fitted(value: str) -> str:
    return value if discord_length(value) <= _LONGEST_OPTION else short_id(value)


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
