"""Arranging a card's parts as one of discord.py's layouts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import discord
from discord import ui

Component = ui.Item[ui.LayoutView]

# These mark two parts of a card, so that they can be found on one that was pressed.
FOOTER_ID = 900
STATUS_ID = 901

_BUTTONS_IN_A_ROW = 5


def framed(children: Sequence[Component], colour: int | None) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*children, accent_colour=colour))
    view.stop()  # Presses are routed by custom id, and discord.py keeps no view that has stopped.
    return view


def text_beside(text: str, button: Component | None) -> Component:
    return ui.Section(text, accessory=button) if button else ui.TextDisplay(text)


def attachment(name: str, description: str = "") -> Component:
    """A layout shows an attachment only through a component."""
    address = f"attachment://{name}"
    if name.endswith(".png"):
        return ui.MediaGallery(discord.MediaGalleryItem(address, description=description or None))
    return ui.File(address)


def attachments_in(frame: discord.Container) -> Iterator[Component]:
    """Show a sent card's files again. `Message.attachments` leaves out those that it shows."""
    for child in frame.children:
        if isinstance(child, discord.FileComponent):
            yield attachment(_file_name(child.media))
        elif isinstance(child, discord.MediaGalleryComponent):
            for picture in child.items:
                yield attachment(_file_name(picture.media), picture.description or "")


def _file_name(media: discord.UnfurledMediaItem) -> str:
    address, _, _query = media.url.partition("?")
    return address.rpartition("/")[2]


def action_rows(controls: Iterable[Component]) -> Iterator[Component]:
    """Give each menu a row of its own, and let neighbouring buttons share one."""
    for kind, neighbours in groupby(controls, type):
        width = _BUTTONS_IN_A_ROW if kind is ui.Button else 1
        for row in discord.utils.as_chunks(neighbours, width):
            yield ui.ActionRow(*row)
