"""Undo, picked from the recent entries."""

from cogs.ui.pages import DeskPage, Do, Link, Row, Screen, View
from rules.engine.entries import Entry
from rules.ledger.history import entry_numbered
from rules.ledger.undo.action import Undo, is_undoable
from rules.text.words import moment

_ON_A_PAGE = 6


class Recent(DeskPage, frozen=True, tag="d.recent"):
    """The ledger, newest first, with a button on each entry that still stands."""

    bulk = True

    newest: int = 0
    """The entry to start at, if not the latest."""

    def open(self, view: View) -> Screen:
        assert view.history is not None
        newest = min(self.newest or view.last_entry, view.last_entry)
        numbers = range(newest, 0, -1)[:_ON_A_PAGE]
        rows = [_row(view, entry_numbered(view.history, number)) for number in numbers]
        links = []
        if newest < view.last_entry:
            links.append(Link("Newer", Recent(newest + _ON_A_PAGE)))
        if newest > _ON_A_PAGE:
            links.append(Link("Older", Recent(newest - _ON_A_PAGE)))
        line = "You see what would change before it does." if rows else "Nothing has happened yet."
        return Screen("Undo", lines=[line], rows=rows, links=links)


class TakeBack(DeskPage, frozen=True, tag="d.undo"):
    """Previews the undoing of one entry."""

    entry: int

    def open(self, view: View) -> Do:
        return Do(Undo(self.entry), Recent())


def _row(view: View, entry: Entry) -> Row:
    assert view.history is not None
    gist = next(iter(entry.report.opening), "")
    note = f"Entry {entry.number} · {view.person_name(entry.person)} · {moment(entry.time, 'R')}"
    if not is_undoable(view.books, view.history, entry):
        return Row(entry.report.title, note=f"{note} · nothing to undo")
    return Row(entry.report.title, gist and f"· {gist}", note, Link("Undo", TakeBack(entry.number)))
