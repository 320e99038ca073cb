"""`/campaign setup`: from a new server to a Play button."""

from msgspec.structs import replace

from cogs.desk.base import ManagersPage
from cogs.desk.setup.access import (
    channel_picker,
    describe_access,
    describe_table,
    read_ids,
    roles_picker,
    set_channel,
    table_menu,
)
from cogs.desk.setup.ready_made import ready_made_menu
from cogs.ui.forms import Answers, Form, Picking, Question
from cogs.ui.pages import Do, FormPage, Link, Screen, ToCog, View
from rules.calendar.schedule import table_channel
from rules.campaign.settings import (
    SetUpCampaign,
    games_in_play,
    ids_as_text,
    would_lock_out,
)
from rules.engine import Books
from rules.features.system import System, systems_on
from rules.values.reader import Choice
from rules.values.settings import Settings

INVITE = ToCog("invite")


class Welcome(ManagersPage, frozen=True, tag="d.welcome"):
    """Says what is about to be asked."""

    def open(self, view: View) -> Screen:
        lines = ["Pick your game, and you are ready to invite the players."]
        rest = ["You can also say who the GMs are, and give them a channel. Both can wait."]
        links = [Link("Start", FirstChoices(), "primary")]
        return Screen("Set up your campaign", lines=lines, working=rest, links=links)


class FirstChoices(ManagersPage, FormPage, frozen=True, tag="d.set_up"):
    """The three questions, filled in with what has been chosen before."""

    edits = True

    def form(self, view: View) -> Form:
        books = view.books
        settings = books.get(Settings)
        questions = [
            Question("systems", "The games that you play", _systems_picker(books)),
            Question("gms", "Roles that make someone a GM", roles_picker(settings)),
            Question("requests", "A channel for GMs only", channel_picker(settings.gm_channel)),
        ]
        return Form("Your campaign", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        roles = read_ids(answers.values("gms"))
        chosen = replace(
            view.books.get(Settings),
            gm_roles=tuple(roles),
            gm_channel=next(iter(read_ids(answers.values("requests"))), None),
        )
        channels = [("gm_channel", each) for each in chosen.channel("gm_channel")]
        chosen = replace(chosen, table_channel=_likely_table(view, chosen))
        values = {
            "systems": ",".join(answers.values("systems")),
            "gm_roles": ids_as_text(roles),
            "table_channel": ids_as_text(chosen.channel("table_channel")),
            "gm_channel": ids_as_text(chosen.channel("gm_channel")),
        }
        locks_out = would_lock_out(view.books, view.member, roles)
        set_up = SetUpCampaign(values, describe_access(view, chosen), locks_out)
        return Do(set_up, Ready(), tries_channels=channels)


class Ready(ManagersPage, frozen=True, tag="d.ready"):
    """Shows the settings as they stand, since the last step may have been cancelled."""

    def open(self, view: View) -> Screen:
        lines = [
            games_in_play(view.books),
            describe_table(view, table_channel(view.books)),
            "Post the Play button and pin it. Players press it to join and play.",
        ]
        return Screen(
            "Invite your players",
            lines=lines,
            working=["You run the game from /gm desk."],
            menus=[table_menu(SetTable()), ready_made_menu(view, "d.ready")],
            links=[
                Link("Post the Play button", INVITE, "primary"),
                Link("Change set-up", FirstChoices()),
            ],
        )


class SetTable(ManagersPage, frozen=True, tag="d.table"):
    """Takes the table's channel, for which the form has no room."""

    def open(self, view: View) -> Do:
        return set_channel(view, "table_channel", Ready())


def _likely_table(view: View, chosen: Settings) -> int | None:
    """A campaign that knows of no channel takes this one, unless it is kept for the GMs."""
    if table_channel(view.books):
        return view.books.get(Settings).table_channel
    if {chosen.gm_channel, chosen.log_channel} & set(view.places):
        return None
    return next(iter(view.places), None)


def _systems_picker(books: Books) -> Picking:
    """All are on at first, and it is quicker to pick one than to drop the rest."""
    systems = books.declared(System).values()
    choices = [Choice(each.title, each.name, each.about) for each in systems]
    has_chosen = bool(books.get(Settings).systems_on)
    played = [each for each in systems_on(books) if has_chosen or books.has_any(each.sheet)]
    return Picking(choices, [each.name for each in played], most=len(systems))
