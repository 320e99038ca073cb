"""Who is a GM, and where requests and the log go, chosen with Discord's own pickers."""

from collections.abc import Sequence
from typing import Literal

from cogs.desk.base import ManagersPage
from cogs.ui.forms import Picking
from cogs.ui.pages import Do, Pick, Screen, View
from cogs.ui.paging import MOST_OPTIONS
from rules.campaign.settings import change_of_ids
from rules.records.stored import HIGHEST_ID
from rules.text.amounts import read_whole
from rules.text.words import join_words
from rules.values.settings import Settings


class Access(ManagersPage, frozen=True, tag="d.access"):
    """The three settings, each with its picker."""

    def open(self, view: View) -> Screen:
        settings = view.books.get(Settings)
        menus = [
            Pick("GM roles…", SetRoles(), roles_picker(settings)),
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
    """Sends requests, or the log, to the channel that was picked, or nowhere."""

    setting: Literal["gm_channel", "log_channel"]

    def open(self, view: View) -> Do:
        channels = read_ids(view.picked)
        change = change_of_ids(view.books, view.member, self.setting, channels, view.place_name)
        return Do(change, Access(), tries_channels=[(self.setting, each) for each in channels])


def roles_picker(settings: Settings) -> Picking:
    roles = [str(each) for each in settings.gm_roles[:MOST_OPTIONS]]
    return Picking("roles", roles, least=0, most=MOST_OPTIONS)


def channel_picker(chosen: int | None) -> Picking:
    return Picking("channels", [str(chosen)] if chosen else [], least=0)


def read_ids(picked: Sequence[str]) -> list[int]:
    return [read_whole(each, 1, HIGHEST_ID, "An id") for each in picked]


def describe_access(view: View, settings: Settings) -> tuple[str, ...]:
    holders = "Manage Server"
    if settings.gm_roles:
        holders = join_words(map(view.place_name, settings.gm_roles), "or")
    requests = "With no GM channel, GMs are pinged wherever a request is made."
    if settings.gm_channel:
        requests = f"{view.place_name(settings.gm_channel)} tells the GMs of each request."
    log = "No channel gets a copy of each entry."
    if settings.log_channel:
        log = f"{view.place_name(settings.log_channel)} gets a copy of each entry."
    return f"A GM is anyone with {holders}.", requests, log
