"""Turning the pages of a long list, or of a long menu."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Annotated, NamedTuple, TypeVar

from msgspec import Meta

from cogs.ui.pages import Choose, Link, Option, Page

T = TypeVar("T")

MOST_OPTIONS = 25
Start = Annotated[int, Meta(ge=0)]
"""How far down a long menu has been turned."""

_OPTIONS_ON_A_PAGE = MOST_OPTIONS - 2


class Paging(NamedTuple):
    """One page of a list. A page beyond the end, as on a stale panel, is the last."""

    total: int
    size: int
    wanted: int
    """The page that was asked for, counted from 0."""

    @property
    def pages(self) -> int:
        return max(1, ceil(self.total / self.size))

    @property
    def number(self) -> int:
        return max(0, min(self.wanted, self.pages - 1))

    @property
    def start(self) -> int:
        return self.number * self.size

    @property
    def caption(self) -> str:
        return f"Page {self.number + 1:,} of {self.pages:,}" if self.pages > 1 else ""

    def cut(self, things: Sequence[T]) -> Sequence[T]:
        return things[self.start : self.start + self.size]


def paged_menu(
    label: str, options: Sequence[Option], start: int, turned_to: Callable[[int], Page]
) -> Choose:
    """Offer any number of options. A long menu's own first and last options turn it."""
    return paged_menu_of(label, options, lambda option: option, start, turned_to)


def paged_menu_of(
    label: str,
    things: Sequence[T],
    as_option: Callable[[T], Option],
    start: int,
    turned_to: Callable[[int], Page],
) -> Choose:
    """Like `paged_menu`, but make options only of the things that are shown."""
    if len(things) <= MOST_OPTIONS:
        return Choose(label, [as_option(each) for each in things])
    if start >= len(things):
        start = 0
    end = start + _OPTIONS_ON_A_PAGE
    shown = [as_option(each) for each in things[start:end]]
    if start:
        shown.insert(0, Option("Earlier…", turned_to(max(0, start - _OPTIONS_ON_A_PAGE))))
    if end < len(things):
        shown.append(Option("More…", turned_to(end), f"From {as_option(things[end]).label}"))
    return Choose(f"{label} ({start + 1}–{min(end, len(things))} of {len(things)})", shown)


def page_links(paging: Paging, turned_to: Callable[[int], Page]) -> list[Link]:
    links = []
    if paging.number:
        links.append(Link("Previous", turned_to(paging.number - 1)))
    if paging.number + 1 < paging.pages:
        links.append(Link("Next", turned_to(paging.number + 1)))
    return links
