"""The first page of `/play`."""

from rules.core.registry import systems_of
from rules.core.screens import Link, Page, Screen, View
from rules.screens.characters import NewCharacter


class Home(Page, frozen=True, tag="home"):
    """A character at a glance. It never refuses, since every refusal ends here."""

    def open(self, view: View) -> Screen:
        if view.played is None:
            start = Link("Make a character", NewCharacter(), "primary")
            return Screen("Welcome", lines=["You have no character here yet."], links=[start])
        systems = systems_of(view.books, view.played)
        rows = [row for system in systems for row in system.home_rows(view)]
        return Screen(view.played.name, f"Level {view.played.level}", rows=rows)
