"""The first page of `/play`, and the steps that a newcomer has still to take."""

from collections.abc import Iterator

from cogs.characters.pages import (
    AskToJoin,
    CharacterMenu,
    NewCharacter,
    SwitchCharacter,
    resting_row,
)
from cogs.cycle.outlook import outlook_row
from cogs.games import panel_of
from cogs.holdings.belongings import BelongingsPage
from cogs.holdings.money import MoneyPage
from cogs.holdings.party import PartyPage
from cogs.ledger.history import HistoryPage
from cogs.play.proposals import proposals_row
from cogs.play.requests import waiting_row
from cogs.shop.shelf import ShopList
from cogs.ui.pages import DESK, HOME, Choose, Link, Option, Page, Row, Screen, View, page_tagged
from rules.campaign.admission import UNTIL_APPROVED
from rules.characters.character import played_by
from rules.economy.lots import inventories_on
from rules.economy.market import Market, markets_of, markets_on
from rules.economy.money import currencies_on
from rules.engine import Section
from rules.features.system import System, systems_of, systems_on
from rules.text.words import join_words
from rules.values.settings import Calendar

# Rows then take up to 25 of a message's 40 components, links 9, the frame 3 and the menu 2.
MOST_ROWS = 11
MOST_ROWS_WITH_BUTTONS = 7

_ITEMS_AT_A_GLANCE = 3

_Steps = dict[System, Page]
"""The next thing that each unfinished system needs filled in."""


class Home(Page, frozen=True, tag=HOME):
    """A character at a glance. It never refuses, since every refusal ends here."""

    lists_requests = True
    lists_proposals = True
    tells_news = True

    def open(self, view: View) -> Screen:
        if view.played is None:
            return _welcome(view)
        steps = _steps_left(view)
        ready = _is_ready(view, steps)
        first = list(_first_rows(view, steps, ready=ready))
        last = list(_last_rows(view, steps, ready=ready))
        own = [*first, *last]
        shown, spilled = _fit(_system_rows(view), MOST_ROWS - len(own))
        room = MOST_ROWS_WITH_BUTTONS - sum(row.link is not None for row in own)
        shown, unbuttoned = _ration_buttons(shown, room)
        return Screen(
            view.played.name,
            _subtitle(view),
            sections=[Section("While you were away", view.news)],
            rows=[*first, *shown, *last],
            menus=[_menu_of([*unbuttoned, *spilled])],
            links=list(_links(view, ready=ready)),
        )


class SetUpSteps(Page, frozen=True, tag="steps"):
    """The systems that a character has yet to fill in, where there are several."""

    def open(self, view: View) -> Screen | Page:
        steps = _steps_left(view)
        if not steps:
            return Home()
        rows = [
            Row(system.title, "", system.about, Link(f"Set up {system.title}", page))
            for system, page in steps.items()
        ]
        lines = ["Fill in only those that your table plays."]
        return Screen(f"Set up {view.character.name}", lines=lines, rows=rows)


def _welcome(view: View) -> Screen:
    lines = ["This keeps your character's money and belongings. Start with their name."]
    links = [Link("Make a character", NewCharacter(), "primary")]
    if played_by(view.books, view.actor.person):
        lines = ["All of your characters have retired. Make another, or bring one back."]
        links.append(Link("Retired characters", SwitchCharacter()))
    if not view.last_entry:
        lines.append(_no_game_chosen(view))
    if view.actor.gm:
        links.append(_desk_link(view))
    return Screen("Welcome", lines=lines, links=links)


def _no_game_chosen(view: View) -> str:
    if view.actor.gm:
        return "This server has no game chosen yet. Run /campaign setup first."
    return "This server has no game chosen yet: ask a GM to run /campaign setup. You can start now."


def _desk_link(view: View) -> Link:
    """Find the desk by its tag, since it imports this page."""
    return Link("GM's desk", page_tagged(DESK)())


def _subtitle(view: View) -> str:
    character = view.character
    now = view.books.get(Calendar)
    parts = [f"Level {character.level}", f"day {now.days_this_cycle + 1:,} of cycle {now.cycle:,}"]
    if character.player is None:
        parts.insert(0, "An NPC" if character.npc else "No one's character")
    elif character.player != view.actor.person:
        parts.insert(0, f"{view.person_name(character.player)}'s character")
    return " · ".join(parts)


def _steps_left(view: View) -> _Steps:
    """Put the systems that have money first, since shopping waits only for those."""
    if view.character.status == "retired":
        return {}
    systems = _money_first(view, systems_on(view.books))
    return {system: page for system in systems if (page := panel_of(system).set_up_page(view))}


def _is_ready(view: View, steps: _Steps) -> bool:
    """Tell whether play can begin: one kind of money is set up, or none is waiting to be."""
    if not markets_on(view.books):
        return not steps
    if not markets_of(view.books, steps):
        return True
    played = systems_of(view.books, view.character)
    return bool(markets_of(view.books, (each for each in played if each not in steps)))


def _has_money(view: View) -> bool:
    return bool(markets_of(view.books, systems_of(view.books, view.character)))


def _first_rows(view: View, steps: _Steps, *, ready: bool) -> Iterator[Row]:
    if view.character.status != "active":
        yield resting_row(view.character)
    elif not view.character.approved:
        is_asking = any(view.character.id in each.offer.about for each in view.requests)
        ask = None if is_asking else Link("Ask a GM", AskToJoin())
        yield Row("Not approved yet", "", UNTIL_APPROVED, ask)
    if view.proposals and view.character.player == view.actor.person:
        yield proposals_row(view)
    if ready:
        if markets_on(view.books) and not _has_money(view):
            yield Row("No money yet", "", "Ask a GM for your starting money.")
        return
    system, page = next(iter(steps.items()))
    if len(markets_of(view.books, steps)) > 1:
        yield Row("Next:", "set up your money", link=Link("Set up", SetUpSteps(), "primary"))
    else:
        yield Row("Next:", f"set up {system.title}", system.about, Link("Set up", page, "primary"))


def _last_rows(view: View, steps: _Steps, *, ready: bool) -> Iterator[Row]:
    if belongings := _belongings(view):
        yield Row("Owns", join_words(belongings))
    if view.requests and view.character.player == view.actor.person:
        yield waiting_row(view)
    yield outlook_row(view)
    if steps and ready:
        titles = join_words(system.title for system in steps)
        first, *others = steps.values()
        yield Row("Not set up:", titles, link=Link("Set up", SetUpSteps() if others else first))


def _belongings(view: View) -> list[str]:
    inventories = inventories_on(view.books)
    owner = view.character.id
    items = [item for each in inventories for item in view.books.owned(each.kind, owner)]
    names = [item.counted for item in items[:_ITEMS_AT_A_GLANCE]]
    if len(items) > len(names):
        names.append(f"{len(items) - len(names):,} more")
    return names


def _system_rows(view: View) -> list[list[Row]]:
    systems = _money_first(view, systems_of(view.books, view.character))
    return [list(panel_of(each).home_rows(view)) or [_glance(view, each)] for each in systems]


def _glance(view: View, system: System) -> Row:
    return Row(system.title, system.glance(view.books, view.character))


def _money_first(view: View, systems: list[System]) -> list[System]:
    return sorted(systems, key=lambda system: system.name not in view.books.declared(Market))


def _fit(groups: list[list[Row]], room: int) -> tuple[list[Row], list[Row]]:
    """Part the rows that are shown from the rest, by cutting the longest group each time."""
    spilled: list[Row] = []
    while sum(map(len, groups)) > room:
        spilled.insert(0, max(reversed(groups), key=len).pop())
    return [row for group in groups for row in group], spilled


def _ration_buttons(rows: list[Row], room: int) -> tuple[list[Row], list[Row]]:
    """Give the rows with only the first buttons kept, and the rows that lost theirs."""
    losers = [row for row in rows if row.link][room:]
    return [row._replace(link=None) if row in losers else row for row in rows], losers


def _menu_of(rows: list[Row]) -> Choose:
    options = [
        Option(row.link.label, row.link.to, f"{row.lead} {row.text}")
        for row in rows
        if row.link and isinstance(row.link.to, Page)
    ]
    return Choose("More…", options)


def _links(view: View, *, ready: bool) -> Iterator[Link]:
    if view.character.status != "retired":
        yield from _economy_links(view, ready=ready)
    yield Link("History", HistoryPage())
    yield Link("Character", CharacterMenu())
    if view.actor.gm:
        yield _desk_link(view)


def _economy_links(view: View, *, ready: bool) -> Iterator[Link]:
    if markets_on(view.books):
        yield Link("Shop", ShopList(), "primary" if ready else "secondary")
    if currencies_on(view.books):
        yield Link("Money", MoneyPage())
        if inventories_on(view.books):
            yield Link("Belongings", BelongingsPage())
        yield Link("Party", PartyPage())
