"""The roster: a line for each character, which opens their own panel."""

from collections.abc import Iterable, Sequence
from itertools import islice

from cogs.desk.characters.adding import AddCharacter
from cogs.desk.characters.picking import characters_from, count_characters
from cogs.desk.files.pages import Files
from cogs.panel.reading import page_of
from cogs.play.home import Home
from cogs.ui.forms import Answers, Form, Picking, Question, Typing
from cogs.ui.pages import DeskForm, DeskPage, Link, Page, Row, Screen, View
from cogs.ui.paging import Paging, page_links
from rules.campaign.roster import concerns, regular_effects
from rules.campaign.sheets import roster_line
from rules.characters.character import played_by
from rules.engine import Character
from rules.features.system import concerns_about
from rules.text.icons import Icon
from rules.text.names import match_key, quoted
from rules.text.words import plural

_ON_A_PAGE = 5
_MOST_MATCHES_READ = 100
_OPEN = "Open one, to act for them…"


class Roster(DeskPage, frozen=True, tag="d.roster"):
    """Everyone, by name."""

    page: int = 0

    def open(self, view: View) -> Screen:
        paging = Paging(count_characters(view.books), _ON_A_PAGE, self.page)
        if not paging.total:
            line = "Players can make their own. You can add them, or import your spreadsheet."
            links = [
                Link("Add a character", AddCharacter(), "primary"),
                Link("Import a file", Files()),
            ]
            return Screen("No characters yet", lines=[line], links=links)
        links = page_links(paging, Roster)
        if paging.pages > 1:
            links.append(Link("Search", SearchRoster(), "primary"))
        return Screen(
            f"Roster of {plural(paging.total, 'character')}",
            paging.caption,
            rows=_rows(view, characters_from(view.books, paging.start, _ON_A_PAGE)),
            row_menu=_OPEN,
            links=[*links, Link("Who needs you", Concerns())],
        )


class Concerns(DeskPage, frozen=True, tag="d.concerns"):
    """Whatever the roster marks, gathered from all of its pages."""

    bulk = True

    page: int = 0

    def open(self, view: View) -> Screen:
        screen = page_of(concerns(view.books), self.page, Concerns)
        screen.links = [*screen.links, Link("Income and costs", Outlook())]
        screen.back = Roster()
        return screen


class Outlook(DeskPage, frozen=True, tag="d.outlook"):
    """What every cycle's end does to each character."""

    bulk = True

    page: int = 0

    def open(self, view: View) -> Screen:
        effects = regular_effects(view.books)
        paging = Paging(len(effects.lines), _ON_A_PAGE, self.page)
        links = page_links(paging, Outlook)
        lines = paging.cut(effects.lines)
        return Screen(effects.title, paging.caption, lines, links=links, back=Concerns())


class SearchRoster(DeskForm, frozen=True, tag="d.search"):
    """Finds characters by the start of any word of their name, or by their player."""

    def form(self, view: View) -> Form:
        typing = Typing(example="Mar", required=False)
        name = Question("name", "Name", typing, "The first few letters will do")
        player = Question("player", "Or their player", Picking("users", least=0))
        return Form("Find a character", [name, player])

    def submit(self, view: View, answers: Answers) -> Screen | Page:
        player = answers.text("player")
        if player.isdecimal():
            return _results(view, "That player's characters", played_by(view.books, int(player)))
        typed = answers.text("name")
        if not typed:
            return Roster()
        matches = view.books.starting(Character, f"word {match_key(typed)}")
        found = {each.id: each for each in islice(matches, _MOST_MATCHES_READ)}
        return _results(view, f"Names like {quoted(typed)}", list(found.values()))


def _results(view: View, title: str, found: Sequence[Character]) -> Screen:
    lines = [] if found else ["There are none."]
    if len(found) > _ON_A_PAGE:
        lines.append(f"These are the first {_ON_A_PAGE}. Search by more of the name.")
    return Screen(
        title,
        lines=lines,
        rows=_rows(view, found[:_ON_A_PAGE]),
        row_menu=_OPEN,
        links=[Link("Search", SearchRoster())],
        back=Roster(),
    )


def _rows(view: View, characters: Iterable[Character]) -> list[Row]:
    return [
        Row(
            each.name,
            _concerns(view, each),
            note=roster_line(view.books, each, view.person_name),
            link=Link("Open", Home(), character=each.id),
        )
        for each in characters
    ]


def _concerns(view: View, character: Character) -> str:
    return " ".join(
        f"{Icon.WARNING} {each.heading}" for each in concerns_about(view.books, character)
    )
