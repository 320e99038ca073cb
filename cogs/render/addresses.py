"""What a custom id holds: the route that answers it and, on a panel, a page."""

import msgspec

from cogs.ui.pages import Page, page_tagged
from rules.engine import Refusal

OFFER = "offer"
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
