"""What a custom id holds: the route that answers it and, on a panel, a page."""

import secrets

import msgspec

from cogs.ui.pages import Page, page_tagged
from rules.engine import Refusal

OFFER = "offer"
OPEN = "go"
CHOOSE = "choose"
SUBMIT = "f"
PRESS_AND_RETURN = "then"

LONGEST_ADDRESS = 65
"""What a control's id has left for a page."""

IN_USE = 0
"""Stands, in a control's id, for whichever character its presser has in use."""

_OPENING = "~"


def new_opening(custom_id: str) -> str:
    """Give a form an id of its own. A phone shows one that it has seen as it was the first time."""
    return custom_id.replace(":", f"{_OPENING}{secrets.token_urlsafe(3)}:", 1)


def split_route(custom_id: str) -> tuple[str, str]:
    """Give the name of the route that answers an id, and the values that follow it."""
    route, _, values = custom_id.partition(":")
    return route.partition(_OPENING)[0], values


def write_page(page: Page) -> str:
    """Write its tag and its fields, which is its JSON without the brackets."""
    return msgspec.json.encode(page).decode()[1:-1]


def read_page(text: str) -> Page:
    try:
        fields = msgspec.json.decode(f"[{text}]", type=list)
        return msgspec.convert(fields, page_tagged(fields[0]))
    except (msgspec.DecodeError, LookupError, TypeError):
        raise Refusal("That panel is from another version. Open it again with /play.") from None
