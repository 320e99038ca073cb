"""A switch for each game system."""

from cogs.desk.base import ManagersPage
from cogs.ui.pages import Do, Link, Row, Screen, View
from rules.campaign.settings import SwitchSystem
from rules.features.system import System, systems_on


class Systems(ManagersPage, frozen=True, tag="d.systems"):
    """Lists them all."""

    def open(self, view: View) -> Screen:
        playing = systems_on(view.books)
        rows = [_row(system, playing) for system in view.books.declared(System).values()]
        line = "One that is off is out of sight, and its sheets are kept."
        return Screen("Game systems", lines=[line], rows=rows)


class SwitchOne(ManagersPage, frozen=True, tag="d.switch"):
    """Says which way it goes, so that a stale panel cannot do the opposite of its label."""

    system: str
    on: bool

    def open(self, view: View) -> Do:
        return Do(SwitchSystem(self.system, self.on), Systems())


def _row(system: System, playing: list[System]) -> Row:
    if system not in playing:
        turn_on = Link("Turn on", SwitchOne(system.name, on=True), "success")
        return Row(system.title, "is off", system.about, turn_on)
    turn_off = Link("Turn off", SwitchOne(system.name, on=False)) if len(playing) > 1 else None
    return Row(system.title, "is on", system.about, turn_off)
