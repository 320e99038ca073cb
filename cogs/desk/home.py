"""The first page of `/gm desk`."""

from cogs.desk.calendar.passing import TimePage
from cogs.desk.characters.picking import count_characters
from cogs.desk.characters.roster import Roster
from cogs.desk.economy.orders import OrdersPage
from cogs.desk.economy.parties import PartiesPage
from cogs.desk.economy.paying import PayingPage
from cogs.desk.economy.shops import AllShopsPage
from cogs.desk.files.pages import Files
from cogs.desk.requests import Requests
from cogs.desk.setup.gaps import gaps_row
from cogs.desk.setup.set_up import Welcome
from cogs.desk.setup.settings import AllSettings
from cogs.desk.undo import Recent
from cogs.games import panel_of
from cogs.ui.pages import DESK, Choose, DeskPage, Link, Option, Page, Row, Screen, View
from rules.calendar.passing import days_left
from rules.calendar.schedule import scheduled_end
from rules.economy.market import markets_on
from rules.economy.money import currencies_on
from rules.features.system import systems_on
from rules.text.words import join_words, moment, plural
from rules.values.settings import Calendar, Settings


class Desk(DeskPage, frozen=True, tag=DESK):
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
    return Row(cycle, left, note, Link("Pass time", TimePage()))


def _tools(view: View) -> Choose:
    """Gather the systems' own pages in one menu, however many they bring."""
    options = [
        Option(link.label, link.to, system.title, link.character)
        for system in systems_on(view.books)
        for link in panel_of(system).desk_links(view)
        if isinstance(link.to, Page)
    ]
    return Choose("More for your game…", options)


def _links(view: View) -> list[Link]:
    links = [Link("Pay or charge", PayingPage())]
    if currencies_on(view.books):
        links.append(Link("Wages and rent", OrdersPage()))
    if markets_on(view.books):
        links.append(Link("Shops", AllShopsPage()))
    links.append(Link("Parties", PartiesPage()))
    if view.last_entry:
        links.append(Link("Undo", Recent()))
    return [*links, Link("Files", Files()), Link("Settings", AllSettings())]
