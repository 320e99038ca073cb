"""A switch for each game system."""

from cogs.desk.base import ManagersPage
from cogs.ui.pages import Choose, Do, Option, Row, Screen, View
from rules.campaign.settings import SwitchSystem
from rules.features.system import System, systems_on


class Systems(ManagersPage, frozen=True, tag="d.systems"):
    """Lists those in play. The others wait in a menu."""

    def open(self, view: View) -> Screen:
        playing = systems_on(view.books)
        others = [each for each in view.books.declared(System).values() if each not in playing]
        turn_on = [Option(each.title, SwitchOne(each.name, on=True), each.about) for each in others]
        turn_off = [
            Option(
                each.title,
                SwitchOne(each.name, on=False),
                "Nothing is lost, and you can turn it back on",
            )
            for each in playing
            if len(playing) > 1
        ]
        return Screen(
            "Your games",
            rows=[Row(each.title, note=each.about) for each in playing],
            menus=[Choose("Turn on a game…", turn_on), Choose("Turn off a game…", turn_off)],
        )


class SwitchOne(ManagersPage, frozen=True, tag="d.switch"):
    """Says which way it goes, so that a stale panel cannot do the opposite of its label."""

    system: str
    on: bool

    def open(self, view: View) -> Do:
        return Do(SwitchSystem(self.system, self.on), Systems())
