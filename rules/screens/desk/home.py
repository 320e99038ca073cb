"""The first page of `/gm desk`."""

from rules.campaign.cycle import days_left
from rules.campaign.schedule.record import scheduled_end
from rules.core.registry import markets_on, systems_on
from rules.core.screens import Choose, Link, Option, Page, Row, Screen, View
from rules.core.settings import Calendar, Settings
from rules.core.words import join_words, moment, plural
from rules.screens.desk.base import DeskPage
from rules.screens.desk.cast import count_characters
from rules.screens.desk.files import Files
from rules.screens.desk.gaps import gaps_row
from rules.screens.desk.orders import Orders
from rules.screens.desk.parties import Parties
from rules.screens.desk.paying import Paying
from rules.screens.desk.requests import Requests
from rules.screens.desk.roster import Roster
from rules.screens.desk.set_up import Welcome
from rules.screens.desk.settings import AllSettings
from rules.screens.desk.shops import Shops
from rules.screens.desk.time import Time
from rules.screens.desk.undo import Recent


class Desk(DeskPage, frozen=True, tag="desk"):
    """The campaign at a glance."""

    lists_requests = True
    lists_gaps = True

    def open(self, view: View) -> Screen:
        titles = join_words(each.title for each in systems_on(view.books))
        rows = [_first_row(view), _roster_row(view), _time_row(view)]
        if view.gaps:
            rows.append(gaps_row(view))
        return Screen("The GM's desk", titles, rows=rows, menus=[_tools(view)], links=_links(view))


def _first_row(view: View) -> Row:
    if not (view.requests or view.books.find(Settings)):
        return Row("No game chosen", "yet", link=Link("Set up", Welcome(), "primary"))
    if not view.requests:
        return Row("No requests", "are waiting.")
    oldest = f"The oldest was asked {moment(view.requests[0].time, 'R')}"
    answer = Link("Answer", Requests(), "primary")
    return Row(plural(len(view.requests), "request"), "waiting", oldest, answer)


def _roster_row(view: View) -> Row:
    return Row(plural(count_characters(view.books), "character"), link=Link("Roster", Roster()))


def _time_row(view: View) -> Row:
    cycle = f"Cycle {view.books.get(Calendar).cycle:,}"
    left = f"has {plural(days_left(view.books), 'game day')} left"
    end = scheduled_end(view.books)
    note = f"It ends by itself {moment(end, 'R')}" if end else ""
    return Row(cycle, left, note, Link("Pass time", Time()))


def _tools(view: View) -> Choose:
    """Gather the systems' own pages in one menu, however many they bring."""
    options = [
        Option(link.label, link.to, system.title, link.character)
        for system in systems_on(view.books)
        for link in system.desk_links(view)
        if isinstance(link.to, Page)
    ]
    return Choose("More for your game…", options)


def _links(view: View) -> list[Link]:
    links = [Link("Pay or charge", Paying())]
    if markets_on(view.books):
        links += [Link("Wages and rent", Orders()), Link("Shops", Shops())]
    links.append(Link("Parties", Parties()))
    if view.last_entry:
        links.append(Link("Undo", Recent()))
    return [*links, Link("Files", Files()), Link("Settings", AllSettings())]
