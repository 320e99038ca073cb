"""The switch for one's own pings."""

from cogs.ui.pages import Do, Link, Page, Screen, View
from rules.campaign.pings import SetPings, wants_pings


class Pings(Page, frozen=True, tag="pings"):
    """Says whether the viewer is pinged, and for what."""

    def open(self, view: View) -> Screen:
        if wants_pings(view.books, view.actor.person):
            line = "Discord notifies you when your request is answered, or an offer waits for you."
            return Screen(
                "Pings are on", lines=[line], links=[Link("Turn off", SwitchPings(on=False))]
            )
        line = "Discord does not notify you of answers or offers. You see them when you next play."
        return Screen("Pings are off", lines=[line], links=[Link("Turn on", SwitchPings(on=True))])


class SwitchPings(Page, frozen=True, tag="set_pings"):
    """Turns them on or off."""

    on: bool

    def open(self, view: View) -> Do:
        return Do(SetPings(self.on), Pings())
