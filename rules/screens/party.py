"""A party's fund and stash."""

from rules.core.screens import Page, Screen, View


class PartyPage(Page, frozen=True, tag="party"):
    """A party's fund and stash."""

    def open(self, view: View) -> Screen:
        return Screen("Party", lines=["/party show lists what it holds."])


PAGES = (PartyPage,)
