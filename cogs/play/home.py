"""The first page of `/play`: whatever waits, the news, and the character at a glance."""

from collections.abc import Iterator

from cogs.activities.pages import activity_places, project_rows
from cogs.characters.pages import (
    AskToJoin,
    CharacterMenu,
    LevelUp,
    NewCharacter,
    SwitchCharacter,
    resting_row,
)
from cogs.cycle.outlook import Outlook, when_cycle_ends
from cogs.games import panel_of
from cogs.holdings.belongings import BelongingsPage
from cogs.holdings.money import MoneyPage
from cogs.holdings.party import PartyPage
from cogs.ledger.history import HistoryPage
from cogs.play.finds import find_row
from cogs.play.first_steps import first_step_row, money_first, set_up_options
from cogs.play.proposals import proposals_row
from cogs.play.requests import waiting_row
from cogs.shop.shelf import ShopList
from cogs.ui.pages import DESK, HOME, Link, Option, Page, Row, Screen, View, page_tagged
from cogs.ui.parts import lines_taken
from rules.campaign.admission import UNTIL_APPROVED
from rules.campaign.levels import level_due, progress_of
from rules.characters.character import played_by
from rules.characters.standing import stands_for
from rules.economy.charges.charge import show_arrears
from rules.economy.lots import inventories_on
from rules.economy.market import markets_on
from rules.economy.money import currencies_on
from rules.features.system import System, systems_of
from rules.house.counters import counts_of
from rules.ledger.lines import without_name
from rules.text.icons import Icon
from rules.text.words import capitalised, join_first, join_words

_BUTTONS = 3
"""As many as share a line on a phone. The rest are in the menu."""

_LINES = 15
"""As many as a phone shows between the title and the buttons."""

_ITEMS_AT_A_GLANCE = 2
_COUNTERS_AT_A_GLANCE = 3


class Home(Page, frozen=True, tag=HOME):
    """A character at a glance. It never refuses, since every refusal ends here."""

    lists_requests = True
    lists_proposals = True
    lists_finds = True
    tells_news = True

    def open(self, view: View) -> Screen:
        if view.played is None:
            return _welcome(view)
        pressing = list(_pressing_rows(view))
        urgent = [row for row in pressing if row.link][:1]
        lesser = [row for row in pressing if row not in urgent]
        asked = _asked_rows(view)
        games = [*_game_rows(view), *project_rows(view), *_xp_rows(view)]
        places = [*_options_of(lesser), *_economy_places(view), *_options_of(games + asked)]
        places += _shared_places(view)
        links = [Link(each.label, each.to) for each in places[:_BUTTONS]]
        if not urgent:
            links[0] = links[0]._replace(style="primary")
        untold = [row for row in asked if not (view.notice and view.notice.text == row.text)]
        waiting = [*urgent, *_as_lines(lesser)]
        waiting = [row._replace(text=without_name(row.text, view.played.name)) for row in waiting]
        waiting += _as_lines([*untold, *_debt_rows(view)])
        return Screen(
            view.played.name,
            _subtitle(view),
            rows=_fitted(view, waiting, _as_lines(games)),
            links=links,
            more=[*places[_BUTTONS:], *set_up_options(view)],
        )


PLAY = Link("Play", Home(), "primary")


def _fitted(view: View, waiting: list[Row], games: list[Row]) -> list[Row]:
    """On a busy day the glance at the character gives way, since all of it is a tap away."""
    bare = [row._replace(note="") for row in games]
    room = _LINES - _height([view.notice] if view.notice else [])
    waiting = _cut_to(room - _height([*bare[:1], *_news_rows(view, 0)]), waiting)
    room -= _height(waiting)
    news = _news_rows(view, room - _height(bare[:1]))
    room -= _height(news)
    glances = [games + _belongings_rows(view), games, bare]
    fitting = (each for each in glances if _height(each) <= room)
    return [*waiting, *next(fitting, bare[:1]), *news]


def _cut_to(room: int, waiting: list[Row]) -> list[Row]:
    """Drop the small text of all but the most pressing, and then the last rows but warnings."""
    if _height(waiting) <= room:
        return waiting
    rows = [*waiting[:1], *(row._replace(note="") for row in waiting[1:])]
    for row in reversed(rows[1:]):
        if _height(rows) > room and row.icon != Icon.WARNING:
            rows.remove(row)
    return rows


def _height(rows: list[Row]) -> int:
    return sum(map(lines_taken, rows))


def _as_lines(rows: list[Row]) -> list[Row]:
    return [row._replace(link=None) for row in rows]


def _welcome(view: View) -> Screen:
    lines = ["This bot keeps your character's money and belongings. Start with their name."]
    links = [Link("Make a character", NewCharacter(), "primary")]
    if played_by(view.books, view.actor.person):
        lines = ["All of your characters have retired. Make another, or bring one back."]
        links.append(Link("Retired characters", SwitchCharacter()))
    if not view.last_entry:
        lines.append(_no_game_chosen(view))
    if view.actor.gm:
        links.append(Link("GM's desk", _desk()))
    return Screen("Welcome", lines=lines, links=links)


def _no_game_chosen(view: View) -> str:
    if view.actor.gm:
        return "No game is chosen yet. Choose yours at the GM's desk first."
    return "Your GM has yet to choose a game, but you can start now."


def _desk() -> Page:
    """Find the desk by its tag, since it imports this page."""
    return page_tagged(DESK)()


def _subtitle(view: View) -> str:
    character = view.character
    parts = [f"Level {character.level}", when_cycle_ends(view.books)]
    if kind := stands_for(view.books, character):
        parts[0] = capitalised(kind)
    elif character.player is None:
        parts.insert(0, "An NPC" if character.npc else "No one's character")
    elif character.player != view.actor.person:
        parts.insert(0, f"{view.person_name(character.player)}'s character")
    return " · ".join(parts)


def _is_own(view: View) -> bool:
    return view.character.player == view.actor.person


def _pressing_rows(view: View) -> Iterator[Row]:
    """Give what waits for the viewer to act, the most pressing first."""
    character = view.character
    if character.status != "active":
        yield resting_row(character)
    if view.finds:
        yield find_row(view)
    if view.proposals and _is_own(view):
        yield proposals_row(view)
    if first_step := first_step_row(view):
        yield first_step
    if character.status == "active" and not character.approved:
        asked = (each.offer for each in view.requests)
        is_asking = any(offer.request and character.id in offer.about for offer in asked)
        ask = None if is_asking else Link("Ask a GM", AskToJoin(), "primary")
        yield Row("Not approved yet", "", UNTIL_APPROVED, ask, Icon.WARNING)


def _asked_rows(view: View) -> list[Row]:
    return [waiting_row(view)] if view.requests and _is_own(view) else []


def _news_rows(view: View, room: int) -> list[Row]:
    if not view.news:
        return []
    heading = Row("While you were away")
    weightiest, *others = (Row("", line) for line in view.news)
    if others and _height([heading, weightiest, *others]) > room:
        return [heading, weightiest._replace(note="History has the rest.")]
    return [heading, weightiest, *others]


def _game_rows(view: View) -> list[Row]:
    systems = money_first(view, systems_of(view.books, view.character))
    return [*(row for system in systems for row in _rows_of(view, system)), *_counter_rows(view)]


def _counter_rows(view: View) -> list[Row]:
    counts = counts_of(view.books, view.character)
    return [Row("", f"Has {join_first(counts, _COUNTERS_AT_A_GLANCE)}")] if counts else []


def _rows_of(view: View, system: System) -> list[Row]:
    rows = list(panel_of(system).home_rows(view))
    return rows or [Row(system.title, system.glance(view.books, view.character))]


def _xp_rows(view: View) -> list[Row]:
    character = view.character
    advancement = progress_of(view.books, character)
    if advancement is None:
        return []
    link = None
    if character.status == "active" and level_due(view.books, character):
        link = Link("Gain a level", LevelUp(character.level + 1))
    outlook = advancement.outlook and f"· {advancement.outlook}"
    return [Row(advancement.figure, outlook, link=link, icon=Icon.LEVEL)]


def _debt_rows(view: View) -> list[Row]:
    owed = show_arrears(view.books, view.character)
    return [Row(f"Owes {owed}", "in unpaid charges", icon=Icon.WARNING)] if owed else []


def _belongings_rows(view: View) -> list[Row]:
    inventories = inventories_on(view.books)
    owner = view.character.id
    items = [item for each in inventories for item in view.books.owned(each.kind, owner)]
    names = [item.counted for item in items[:_ITEMS_AT_A_GLANCE]]
    if len(items) > len(names):
        names.append(f"{len(items) - len(names):,} more")
    return [Row("", f"Owns {join_words(names)}", icon=Icon.THINGS)] if names else []


def _options_of(rows: list[Row]) -> list[Option]:
    return [
        Option(
            row.link.label,
            row.link.to,
            f"{row.lead} {row.text}".removeprefix(f"{row.link.label} ").strip(),
        )
        for row in rows
        if row.link and isinstance(row.link.to, Page)
    ]


def _economy_places(view: View) -> Iterator[Option]:
    if view.character.status == "retired":
        return
    if markets_on(view.books):
        yield Option("Shop", ShopList())
    yield from activity_places(view)
    if currencies_on(view.books):
        yield Option("Money", MoneyPage())
        if inventories_on(view.books):
            yield Option("Belongings", BelongingsPage())


def _shared_places(view: View) -> Iterator[Option]:
    yield Option("History", HistoryPage(), "All that has happened")
    yield Option("Character", CharacterMenu(), "Gain a level, read your sheet, or switch")
    if view.character.status != "retired" and currencies_on(view.books):
        yield Option("Party", PartyPage(), "The money and things that you share")
    if view.actor.gm:
        yield Option("GM's desk", _desk(), "Requests, pay and time")
    yield Option("Details of the cycle", Outlook(), "What its end will bring and cost")
