"""Discord's layout components, as the JSON that it takes."""

from collections.abc import Iterator, Sequence
from typing import Any

import discord
from discord import ComponentType

Component = dict[str, Any]

# These mark two parts of a card, so that they can be found on one that was pressed.
FOOTER_ID = 900
STATUS_ID = 901

_BUTTONS_IN_A_ROW = 5


class Layout(discord.ui.LayoutView):
    """Carries ready-made components. Presses are routed by custom id, so nothing is stored."""

    def __init__(self, components: list[Component]) -> None:
        super().__init__(timeout=None)
        self._components = components
        self.stop()

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


def text(content: str) -> Component:
    return {"type": ComponentType.text_display.value, "content": content}


def footer(content: str) -> Component:
    return text(content) | {"id": FOOTER_ID}


def status(content: str) -> Component:
    return text(content) | {"id": STATUS_ID}


def beside(content: str, button: Component) -> Component:
    return {"type": ComponentType.section.value, "components": [text(content)], "accessory": button}


def attachment(name: str, description: str = "") -> Component:
    """A layout shows an attachment only through a component."""
    media = {"url": f"attachment://{name}"}
    if not name.endswith(".png"):
        return {"type": ComponentType.file.value, "file": media}
    item = {"media": media, "description": description or None}
    return {"type": ComponentType.media_gallery.value, "items": [item]}


def container(colour: int | None, children: list[Component]) -> Component:
    return {"type": ComponentType.container.value, "accent_color": colour, "components": children}


def action_rows(controls: Sequence[Component]) -> Iterator[Component]:
    """Give each menu a row of its own, and let neighbouring buttons share one."""
    row: list[Component] = []
    for control in controls:
        if row and not (_is_button(control) and _has_room(row)):
            yield _action_row(row)
            row = []
        row.append(control)
    if row:
        yield _action_row(row)


def _action_row(controls: list[Component]) -> Component:
    return {"type": ComponentType.action_row.value, "components": controls}


def _is_button(control: Component) -> bool:
    return bool(control["type"] == ComponentType.button.value)


def _has_room(row: list[Component]) -> bool:
    return _is_button(row[0]) and len(row) < _BUTTONS_IN_A_ROW
