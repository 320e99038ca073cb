"""What a character owns."""

from rules.core.screens import Page, Screen, View


class Belongings(Page, frozen=True, tag="items"):
    """What a character owns."""

    def open(self, view: View) -> Screen:
        return Screen("Belongings", lines=["/character sheet lists them."])


PAGES = (Belongings,)
