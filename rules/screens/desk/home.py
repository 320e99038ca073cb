"""The first page of `/gm desk`."""

from rules.core.screens import Page, Screen, View
from rules.core.words import plural


class Desk(Page, frozen=True, tag="desk"):
    """The campaign at a glance."""

    gm_only = True
    lists_requests = True

    def open(self, view: View) -> Screen:
        return Screen("The GM's desk", lines=[f"{plural(len(view.requests), 'request')} waiting"])
