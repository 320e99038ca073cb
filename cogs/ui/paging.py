"""Turning the pages of a long list, or of a long menu."""

from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec import Meta

from cogs.ui.pages import Choose, Link, Option, Page
from rules.text.paging import Paging

MOST_OPTIONS = 25
Start = Annotated[int, Meta(ge=0)]
"""How far down a long menu has been turned."""

_OPTIONS_ON_A_PAGE = MOST_OPTIONS - 2


def paged_menu(
    label: str, options: Sequence[Option], start: int, turned_to: Callable[[int], Page]
) -> Choose:
    """Offer any number of options. A long menu's own first and last options turn it."""
    if len(options) <= MOST_OPTIONS:
        return Choose(label, options)
    if start >= len(options):
        start = 0
    end = start + _OPTIONS_ON_A_PAGE
    shown = list(options[start:end])
    if start:
        shown.insert(0, Option("Earlier…", turned_to(max(0, start - _OPTIONS_ON_A_PAGE))))
    if end < len(options):
        shown.append(Option("More…", turned_to(end), f"From {options[end].label}"))
    return Choose(f"{label} ({start + 1}–{min(end, len(options))} of {len(options)})", shown)


def page_links(paging: Paging, turned_to: Callable[[int], Page]) -> list[Link]:
    links = []
    if paging.number:
        links.append(Link("Previous", turned_to(paging.number - 1)))
    if paging.number + 1 < paging.pages:
        links.append(Link("Next", turned_to(paging.number + 1)))
    return links
