"""Undo, picked from the recent entries."""

from cogs.ledger.statement import gist_of
from cogs.ui.pages import Choose, DeskPage, Do, Link, Row, Screen, View
from rules.engine.entries import Entry
from rules.ledger.history import entry_numbered
from rules.ledger.lines import line_for
from rules.ledger.undo.action import Undo, is_undoable, is_undone
from rules.ledger.undo.dependence import UNDO
from rules.records.records import CAMPAIGN
from rules.text.icons import Icon
from rules.text.words import dotted, join_first

_ON_A_PAGE = 5
_MOST_NAMED = 2
_LONGEST_GIST = 76


class Recent(DeskPage, frozen=True, tag="d.recent"):
    """The ledger, newest first, with a menu of the entries that still stand."""

    bulk = True

    newest: int = 0
    """The entry to start at, if not the latest."""

    def open(self, view: View) -> Screen:
        newest = min(self.newest or view.last_entry, view.last_entry)
        numbers = range(newest, 0, -1)[:_ON_A_PAGE]
        rows = [_row(view, entry_numbered(view.history, number)) for number in numbers]
        links = []
        if newest < view.last_entry:
            links.append(Link("Newer", Recent(newest + _ON_A_PAGE)))
        if newest > _ON_A_PAGE:
            links.append(Link("Older", Recent(newest - _ON_A_PAGE)))
        line = (
            "Pick an event. You see what would change before it does."
            if rows
            else "Nothing has happened yet."
        )
        # Titles repeat, so each option needs its note to tell it apart.
        options = [
            option._replace(note=option.note or row.note)
            for row in rows
            if (option := row.as_option())
        ]
        rows = [row._replace(link=None) for row in rows]
        if view.notice and rows and rows[0].text == view.notice.text:
            del rows[0]  # The notice has just told of it.
        menus = [Choose("Undo one…", options)]
        return Screen(
            "Undo",
            line,
            rows=rows,
            menus=menus,
            links=links,
            icon=Icon.UNDONE,
        )


class TakeBack(DeskPage, frozen=True, tag="d.undo"):
    """Previews the undoing of one entry."""

    entry: int

    def open(self, view: View) -> Do:
        return Do(Undo(self.entry), Recent())


def _row(view: View, entry: Entry) -> Row:
    line = line_for(view.books, entry, CAMPAIGN)
    if not is_undoable(view.books, view.history, entry):
        why = "Undone already" if is_undone(view.books, view.history, entry) else "nothing to undo"
        return Row("", line.title, why, icon=line.icon)
    notes = [_names_in(entry), "" if line.figure else gist_of(line, _LONGEST_GIST)]
    if entry.kind == UNDO:
        notes = ["Pick this to reverse it."]
    note = dotted(*notes) or f"By {view.person_name(entry.person)}"
    return Row("", line.title, note, Link("Undo", TakeBack(entry.number)), line.icon, line.figure)


def _names_in(entry: Entry) -> str:
    """Name those whom an entry for several characters reached, since its title only counts them."""
    names = list(
        {each.about: each.heading for each in entry.report.sections if each.about}.values()
    )
    if not entry.separable or len(names) <= 1:
        return ""
    return join_first(names, _MOST_NAMED)
