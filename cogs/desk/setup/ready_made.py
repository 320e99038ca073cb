"""The menu of ready-made house rules."""

from typing import Literal

from cogs.desk.base import ManagersPage
from cogs.ui.pages import Choose, Do, Option, View, page_tagged
from data.house_rules.bundled import EDITIONS, ready_made
from rules.engine import Refusal
from rules.values.settings import is_on

OfferedOn = Literal["d.ready", "d.house"]
"""The tags of the pages that have the menu."""

_ABOUT = {
    "5e": "Downtime, work, crafting, lifestyles, and levels by XP",
    "3.5": "Downtime, work, performing, gems, and levels by XP",
}


class AdoptReadyMade(ManagersPage, frozen=True, tag="d.ready_made"):
    """Shows what a set would add, and then adds it."""

    edition: str
    then: OfferedOn

    def open(self, view: View) -> Do:
        if self.edition not in EDITIONS:
            raise Refusal("There are no such rules.")
        return Do(ready_made(self.edition), page_tagged(self.then)())


def ready_made_menu(view: View, offered_on: OfferedOn) -> Choose:
    """Both sets count in coins."""
    options = [
        Option(f"For {each}", AdoptReadyMade(each, offered_on), _ABOUT[each])
        for each in EDITIONS
        if is_on(view.books, "coins")
    ]
    return Choose("Add ready-made rules…", options)
