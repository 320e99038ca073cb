"""What the desk's pages are built on."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from rules.core.forms import Question, Ticking, Typing
from rules.core.screens import FormPage, Link, Page, View
from rules.screens.home import Home
from rules.screens.lists import turning_links

T = TypeVar("T")

IN_A_MENU = 25
IN_ROWS = 8
"""As many rows with a button as leave room for a menu and a few more buttons."""

REASON = Question("reason", "Reason", Typing(required=False, longest=200), "Shown on the card")
SECRET = Question("secret", "Keep it secret", Ticking(), "Only GMs and those concerned see it")


class DeskPage(Page, frozen=True):
    """A page that only a GM can open."""

    gm_only = True


class DeskForm(FormPage, frozen=True):
    """A form that only a GM can open or send."""

    gm_only = True


class ManagersPage(DeskPage, frozen=True):
    """A page of settings, which Manage Server can open too."""

    admits_managers = True


class ManagersForm(DeskForm, frozen=True):
    """A form of settings, which Manage Server can send too."""

    admits_managers = True


def way_out(view: View) -> Page | None:
    """Give where Back leads from a manager's page: the desk, unless they are no GM."""
    return None if view.actor.gm else Home()


class Paging(NamedTuple):
    """One page of a list. A page beyond the end, as on a stale panel, is the last."""

    total: int
    size: int
    wanted: int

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

    def links(self, page: Callable[[int], Page]) -> list[Link]:
        return list(turning_links(self.number, self.pages, page))
