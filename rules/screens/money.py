"""A character's money."""

from rules.core.screens import Page, Screen, View


class Money(Page, frozen=True, tag="money"):
    """A character's money."""

    def open(self, view: View) -> Screen:
        return Screen("Money", lines=["/character sheet shows it."])


PAGES = (Money,)
