"""Who is a GM, and where the log goes, chosen with Discord's own pickers."""

from collections.abc import Sequence

from rules.campaign.settings import change_of_ids
from rules.core.amounts import read_whole
from rules.core.forms import Picking
from rules.core.screens import Do, Pick, Screen, View
from rules.core.settings import Settings
from rules.core.stored import HIGHEST_ID
from rules.core.words import join_words
from rules.screens.desk.base import IN_A_MENU, ManagersPage, way_out


class Access(ManagersPage, frozen=True, tag="d.access"):
    """Both settings, each with its picker."""

    def open(self, view: View) -> Screen:
        settings = view.books.get(Settings)
        menus = [
            Pick("GM roles…", SetRoles(), roles_picker(settings)),
            Pick("Log channel…", SetLog(), log_picker(settings)),
        ]
        lines = in_words(view, settings.gm_roles, settings.log_channel)
        return Screen("GMs and the log", lines=lines, menus=menus, back=way_out(view))


class SetRoles(ManagersPage, frozen=True, tag="d.roles"):
    """Makes GMs of the roles that were picked."""

    def open(self, view: View) -> Do:
        roles = read_ids(view.picked)
        change = change_of_ids(view.books, view.member, "gm_roles", roles, view.place_name)
        return Do(change, Access())


class SetLog(ManagersPage, frozen=True, tag="d.log"):
    """Sends the log to the channel that was picked, or nowhere."""

    def open(self, view: View) -> Do:
        channels = read_ids(view.picked)
        change = change_of_ids(view.books, view.member, "log_channel", channels, view.place_name)
        return Do(change, Access(), tries_log_channel=next(iter(channels), None))


def roles_picker(settings: Settings) -> Picking:
    roles = [str(each) for each in settings.gm_roles[:IN_A_MENU]]
    return Picking("roles", roles, least=0, most=IN_A_MENU)


def log_picker(settings: Settings) -> Picking:
    return Picking("channels", [str(settings.log_channel)] if settings.log_channel else [], least=0)


def read_ids(picked: Sequence[str]) -> list[int]:
    return [read_whole(each, 1, HIGHEST_ID, "An id") for each in picked]


def in_words(view: View, gm_roles: Sequence[int], log_channel: int | None) -> tuple[str, str]:
    holders = join_words(map(view.place_name, gm_roles), "or") if gm_roles else "Manage Server"
    log = "No channel gets a copy of each entry."
    if log_channel:
        log = f"{view.place_name(log_channel)} gets a copy of each entry."
    return f"A GM is anyone with {holders}.", log


PAGES = (Access, SetRoles, SetLog)
