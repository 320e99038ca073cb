"""Pages as custom ids, and screens as cards whose controls carry them."""

from collections.abc import Iterator
from itertools import count

import msgspec

from cogs.render.cards import Card, CardRow
from cogs.render.controls import CustomId, button, menu
from cogs.render.layout import Component
from cogs.ui.forms import Picking
from cogs.ui.pages import Choose, Link, Page, Pick, Screen, ToCog, page_tagged
from rules.engine import Refusal
from rules.values.reader import Choice

OPEN = "go"
CHOOSE = "choose"
SUBMIT = "form"
PRESS_AND_RETURN = "then"

IN_USE = 0
"""Stands, in a control's id, for whichever character its presser has in use."""


def write_page(page: Page) -> str:
    """Write its tag and its fields, which is its JSON without the brackets."""
    return msgspec.json.encode(page).decode()[1:-1]


def read_page(text: str) -> Page:
    try:
        fields = msgspec.json.decode(f"[{text}]", type=list)
        return msgspec.convert(fields, page_tagged(fields[0]))
    except (msgspec.DecodeError, LookupError, TypeError):
        raise Refusal("That panel is from another version. Open it again with /play.") from None


class ScreenWriter:
    """Makes the controls of one message, for one character's panel."""

    def __init__(self, campaign: int, character: int = IN_USE) -> None:
        self._campaign = campaign
        self._character = character
        self._positions: Iterator[int] = count()  # No two controls may share an id.

    def card(self, screen: Screen, footer: str, back: Page | None) -> Card:
        links = [*screen.links, *([Link("Back", back)] if back else [])]
        menus = [self._menu(each) for each in screen.menus if _has_choices(each)]
        rows = [
            CardRow(row.lead, row.text, row.note, self.button(row.link) if row.link else None)
            for row in screen.rows
        ]
        return Card(
            screen.report,
            footer,
            private=True,
            components=[*menus, *map(self.button, links)],
            files=dict(screen.files),
            subtitle=screen.subtitle,
            rows=rows,
        )

    def button(self, link: Link) -> Component:
        if isinstance(link.to, ToCog):
            custom_id = CustomId(link.to.name, self._campaign, link.to.values)
        else:
            custom_id = self._opening(link.to, link.character)
        return button(custom_id, link.label, link.style)

    def _menu(self, described: Choose | Pick) -> Component:
        if isinstance(described, Pick):
            return menu(self._opening(described.to), described.label, described.picking)
        choices = [
            Choice(each.label, f"{each.character or ''}:{write_page(each.to)}", each.note)
            for each in described.options
        ]
        custom_id = CustomId(CHOOSE, self._campaign, (next(self._positions), self._character))
        return menu(custom_id, described.label, Picking(choices))

    def _opening(self, page: Page, character: int | None = None) -> CustomId:
        whose = self._character if character is None else character
        return CustomId(OPEN, self._campaign, (next(self._positions), whose, write_page(page)))


def _has_choices(described: Choose | Pick) -> bool:
    return bool(described.options if isinstance(described, Choose) else described.picking.among)
