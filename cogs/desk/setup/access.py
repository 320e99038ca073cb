"""Who is a GM, and what goes to which channel, chosen with Discord's own pickers."""

from collections.abc import Sequence
from typing import Literal

from cogs.desk.base import ManagersPage
from cogs.ui.forms import Picking
from cogs.ui.pages import Do, Page, Pick, Screen, View
from cogs.ui.paging import MOST_OPTIONS
from rules.calendar.schedule import table_channel
from rules.campaign.settings import change_of_ids, read_id
from rules.text.words import join_words
from rules.values.settings import Settings


class Access(ManagersPage, frozen=True, tag="d.access"):
    """The four settings, each with its picker."""

    def open(self, view: View) -> Screen:
        settings = view.books.get(Settings)
        menus = [
            Pick("GM roles…", SetRoles(), roles_picker(settings)),
            table_menu(SetChannel("table_channel")),
            Pick("GM channel…", SetChannel("gm_channel"), channel_picker(settings.gm_channel)),
            Pick("Log channel…", SetChannel("log_channel"), channel_picker(settings.log_channel)),
        ]
        lines = describe_access(view, settings)
        return Screen("GMs and channels", lines=lines, menus=menus)


class SetRoles(ManagersPage, frozen=True, tag="d.roles"):
    """Makes GMs of the roles that were picked."""

    def open(self, view: View) -> Do:
        roles = read_ids(view.picked)
        change = change_of_ids(view.books, view.member, "gm_roles", roles, view.place_name)
        return Do(change, Access())


class SetChannel(ManagersPage, frozen=True, tag="d.channel"):
    """Sends the table's news, requests or the log to the channel that was picked, or nowhere."""

    setting: Literal["table_channel", "gm_channel", "log_channel"]

    def open(self, view: View) -> Do:
        return set_channel(view, self.setting, Access())


def set_channel(view: View, setting: str, then: Page) -> Do:
    channels = read_ids(view.picked)
    change = change_of_ids(view.books, view.member, setting, channels, view.place_name)
    return Do(change, then, tries_channels=[(setting, each) for each in channels])


def table_menu(to: Page) -> Pick:
    """It opens empty, since today's channel may be a thread, which a picker cannot show."""
    return Pick("Table's channel…", to, Picking("channels"))


def roles_picker(settings: Settings) -> Picking:
    roles = [str(each) for each in settings.gm_roles[:MOST_OPTIONS]]
    return Picking("roles", roles, least=0, most=MOST_OPTIONS)


def channel_picker(chosen: int | None) -> Picking:
    return Picking("channels", [str(chosen)] if chosen else [], least=0)


def read_ids(picked: Sequence[str]) -> list[int]:
    return [read_id(each) for each in picked]


def describe_table(view: View, table: int | None) -> str:
    if table is None:
        return "There is no channel yet for the players' news."
    return f"{view.place_name(table)} is the table's channel, where players get the news."


def describe_access(view: View, settings: Settings) -> tuple[str, ...]:
    holders = "Manage Server"
    if settings.gm_roles:
        holders = join_words(map(view.place_name, settings.gm_roles), "or")
    table = describe_table(view, settings.table_channel or table_channel(view.books))
    requests = "GMs are pinged wherever a request is made."
    if settings.gm_channel:
        requests = (
            f"{view.place_name(settings.gm_channel)} tells the GMs when a player needs approval."
        )
    log = "A log channel would get a copy of each public result."
    if settings.log_channel:
        log = f"{view.place_name(settings.log_channel)} is the log of every public result."
    return f"A GM is anyone with {holders}.", table, requests, log
