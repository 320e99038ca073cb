"""The first page of `/gm desk`."""

from collections.abc import Iterator

from cogs.desk.backups import Backups
from cogs.desk.calendar.passing import TimePage
from cogs.desk.characters.adding import AddCharacter, AddNpc
from cogs.desk.characters.picking import count_characters
from cogs.desk.characters.roster import Roster
from cogs.desk.economy.orders import OrdersPage
from cogs.desk.economy.parties import PartiesPage
from cogs.desk.economy.paying import PayingPage
from cogs.desk.economy.sessions import SessionForm
from cogs.desk.economy.shops import AllShopsPage
from cogs.desk.files.pages import Files
from cogs.desk.house.home import HouseRulesPage
from cogs.desk.requests import Requests, queue_of
from cogs.desk.secrets import Secrets
from cogs.desk.setup.gaps import Gaps, gaps_row
from cogs.desk.setup.set_up import Welcome
from cogs.desk.setup.settings import AllSettings
from cogs.desk.undo import Recent
from cogs.games import panel_of
from cogs.ledger.history import HistoryPage
from cogs.ui.pages import DESK, Choose, DeskPage, Link, Option, Page, Row, Screen, View
from rules.calendar.passing import days_left
from rules.calendar.schedule import scheduled_end
from rules.economy.market import markets_on
from rules.economy.money import currencies_on
from rules.features.system import systems_on
from rules.records.records import CAMPAIGN
from rules.text.icons import Icon
from rules.text.words import join_words, moment, plural
from rules.values.settings import Calendar, Settings


class Desk(DeskPage, frozen=True, tag=DESK):
    """The campaign at a glance."""

    lists_requests = True
    lists_gaps = True
    gms_stand_in = True

    def open(self, view: View) -> Screen:
        games = join_words(each.title for each in systems_on(view.books))
        cast = plural(count_characters(view.books), "character")
        return Screen(
            "The GM's desk",
            f"{games} rules · {cast}",
            rows=list(_rows(view)),
            links=list(_daily_work(view)),
            more=list(_rarer_work(view)),
            menus=[_game_tools(view)],
            menus_last=True,
        )


class DeskHistory(HistoryPage, frozen=True, tag="d.history"):
    """The ledger as one of the desk's own pages, so that Back leads to the desk."""

    gm_only = True


def _is_new(view: View) -> bool:
    return not (queue_of(view) or view.books.find(Settings))


def _rows(view: View) -> Iterator[Row]:
    if _is_new(view):
        yield Row("No game chosen", "yet", icon=Icon.SETTINGS)
    if queue := queue_of(view):
        oldest = f"The oldest was asked {moment(min(each.time for each in queue), 'R')}"
        yield Row(plural(len(queue), "request"), "waiting", oldest, icon=Icon.WAITING)
    yield _time_row(view)
    if view.gaps:
        yield gaps_row(view)


def _time_row(view: View) -> Row:
    cycle = f"Cycle {view.books.get(Calendar).cycle:,}"
    left = f"has {plural(days_left(view.books), 'game day')} left"
    end = scheduled_end(view.books)
    note = "Wages and rent fall due at its end."
    if end:
        note += f" In real time, that is {moment(end, 'R')}."
    return Row(cycle, left, note, icon=Icon.TIME)


def _daily_work(view: View) -> Iterator[Link]:
    if _is_new(view):
        yield Link("Set up", Welcome(), "primary")
    queue = queue_of(view)
    if queue:
        yield Link("Answer", Requests(), "primary")
    is_idle = not (_is_new(view) or queue)
    yield Link("Pay or charge", PayingPage(), "primary" if is_idle else "secondary")
    yield Link("Pass time", TimePage())
    yield Link("Roster", Roster())
    if count_characters(view.books):
        yield Link("Log a session", SessionForm())
    if markets_on(view.books):
        yield Link("Shops", AllShopsPage())
    if view.last_entry:
        yield Link("History", DeskHistory(CAMPAIGN))
        yield Link("Undo", Recent())
    if view.gaps:
        yield Link("Mend", Gaps())


def _rarer_work(view: View) -> Iterator[Option]:
    if currencies_on(view.books):
        yield Option("Wages and rent", OrdersPage(), "Paid and taken at every cycle's end")
    yield Option("Parties", PartiesPage(), "Groups that are paid as one, and their funds")
    yield Option(
        "House rules", HouseRulesPage(), "Invent your own jobs, random tables and things to count"
    )
    yield Option("Add a character", AddCharacter(), "For one of your players")
    yield Option("Add an NPC", AddNpc(), "Known to the players, or hidden")
    yield Option("Reveal a secret", Secrets(), "Tell the table of something done in secret")
    yield Option("Settings", AllSettings(), "Games, their optional rules, channels and approvals")
    yield Option("Files", Files(), "Import or download spreadsheets")
    yield Option("Restore a backup", Backups(), "Or download one")


def _game_tools(view: View) -> Choose:
    """Gather the games' own pages in one menu, however many they bring."""
    options = [
        Option(link.label, link.to, system.title, link.character)
        for system in systems_on(view.books)
        for link in panel_of(system).desk_links(view)
        if isinstance(link.to, Page)
    ]
    return Choose("More for your game…", options)
