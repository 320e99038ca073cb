"""Where a character can shop."""

from rules.core.screens import Page, Screen, View


class Shops(Page, frozen=True, tag="shops"):
    """Where a character can shop."""

    def open(self, view: View) -> Screen:
        return Screen("Shops", lines=["/shop browse lists them."])


PAGES = (Shops,)
