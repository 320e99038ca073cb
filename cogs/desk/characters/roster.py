"""The roster: a line for each character, which opens their own panel."""

from collections.abc import Iterable
from itertools import islice

from cogs.desk.base import IN_ROWS
from cogs.desk.characters.picking import characters_from, count_characters
from cogs.desk.files.pages import Files
from cogs.play.home import Home
from cogs.ui.forms import Answers, Form, Picking, Question, Typing
from cogs.ui.menus import played_by_picked
from cogs.ui.pages import DeskForm, DeskPage, Link, Pick, Row, Screen, View
from cogs.ui.paging import Paging, page_links
from rules.campaign.sheets import roster_line
from rules.engine import Character
from rules.features.system import concerns_about
from rules.text.icons import Icon
from rules.text.names import match_key, quoted
from rules.text.words import plural

_MOST_MATCHES_READ = 100


class Roster(DeskPage, frozen=True, tag="d.roster"):
    """Everyone, by name."""

    page: int = 0

    def open(self, view: View) -> Screen:
        paging = Paging(count_characters(view.books), IN_ROWS, self.page)
        if not paging.total:
            line = "Players make theirs with /play, or you can import your spreadsheet."
            links = [Link("Import a file", Files(), "primary")]
            return Screen("No characters yet", lines=[line], links=links)
        screen = Screen(
            f"Roster of {plural(paging.total, 'character')}",
            paging.caption,
            rows=_rows(view, characters_from(view.books, paging.start, IN_ROWS)),
        )
        if paging.pages > 1:
            screen.menus = [Pick("Find by player…", PlayedBy(), Picking("users"))]
            screen.links = [Link("Search", SearchRoster(), "primary"), *page_links(paging, Roster)]
        return screen


class SearchRoster(DeskForm, frozen=True, tag="d.search"):
    """Finds characters by the start of any word of their name."""

    def form(self, view: View) -> Form:
        name = Question("name", "Name", Typing(example="Mar"), "The start of any word of it")
        return Form("Find a character", [name])

    def submit(self, view: View, answers: Answers) -> Screen:
        typed = answers.text("name")
        matches = view.books.starting(Character, f"word {match_key(typed)}")
        found = {each.id: each for each in islice(matches, _MOST_MATCHES_READ)}
        return _results(view, f"Names like {quoted(typed)}", list(found.values()))


class PlayedBy(DeskPage, frozen=True, tag="d.played_by"):
    """The characters of the user who was picked."""

    def open(self, view: View) -> Screen:
        return _results(view, "That player's characters", played_by_picked(view))


def _results(view: View, title: str, found: list[Character]) -> Screen:
    lines = [] if found else ["There are none."]
    if len(found) > IN_ROWS:
        lines.append(f"These are the first {IN_ROWS}. Search by more of the name.")
    rows = _rows(view, found[:IN_ROWS])
    return Screen(
        title, lines=lines, rows=rows, links=[Link("Search", SearchRoster())], back=Roster()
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
