"""One entry, opened from the history, and what a GM can do about it."""

from collections.abc import Iterator
from dataclasses import replace

from cogs.ui.pages import DeskPage, Do, Link, Page, Screen, View, page_tagged
from rules.economy.money import currencies_on
from rules.engine import Books
from rules.engine.audience import is_still_secret
from rules.engine.entries import Entry, History
from rules.ledger.history import explain, stamp, visible_entry
from rules.ledger.reveal import Reveal
from rules.ledger.undo.action import Undo, is_undoable, is_undone
from rules.records.records import CAMPAIGN
from rules.records.stored import Count, Id
from rules.text.icons import Icon

HISTORY = "log"
"""The tag of the list, which leads here."""

_MOST_SECTIONS = 3
_MOST_ALIKE = 6
_MOST_NOTES = 2


class OneEntry(Page, frozen=True, tag="entry"):
    """An entry's card, as far as the viewer may see it."""

    bulk = True
    only_reads = True

    number: Id
    whose: Count = CAMPAIGN
    """Of an entry for several characters, the one whose history it was opened from."""

    def open(self, view: View) -> Screen:
        entry = visible_entry(view.books, view.history, self.number)
        links = [*gm_links(view.books, view.history, entry), Link("Details", Details(self.number))]
        if is_undone(view.books, view.history, entry):
            return Screen(
                f"Undone: {entry.report.title}",
                f"Entry {self.number}",
                lines=["A GM took this back, so it no longer counts."],
                links=links,
                back=page_tagged(HISTORY)(),
                icon=Icon.UNDONE,
            )
        sections = [each for each in entry.report.sections if each.lines]
        theirs = [each for each in sections if each.about == self.whose != CAMPAIGN]
        are_alike = len({tuple(each.lines) for each in sections}) == 1  # They are told as one.
        most = _MOST_ALIKE if are_alike else _MOST_SECTIONS
        shown = (theirs if entry.separable and theirs else sections)[:most]
        working = [" · ".join(stamp(view.books, entry, view.person_name))]
        if len(shown) <= 1:  # There is room for the small text that explains its figure.
            working = [*entry.report.working[:_MOST_NOTES], *working]
        if len(shown) < len(sections):
            working.insert(0, "Press Details to see the others.")
        screen = Screen.of(entry.report, links, page_tagged(HISTORY)())
        return replace(screen, subtitle=f"Entry {self.number}", sections=shown, working=working)


class Details(Page, frozen=True, tag="entry.all"):
    """An entry in full: its working, its dice, and who gained and lost what."""

    bulk = True
    only_reads = True

    number: Id

    def open(self, view: View) -> Screen:
        report = explain(view.books, view.history, self.number, view.person_name, plainly=True)
        puzzling = [each for each in currencies_on(view.books) if each.exchange]
        screen = Screen.of(report, back=OneEntry(self.number))
        entry = visible_entry(view.books, view.history, self.number)
        if is_undone(view.books, view.history, entry):
            screen.subtitle = "Undone since. This is what it had done."
        return replace(screen, working=[*report.working, *(each.exchange for each in puzzling)])


class UndoEntry(DeskPage, frozen=True, tag="entry.undo"):
    """Previews the undoing of an opened entry."""

    number: Id

    def open(self, view: View) -> Do:
        return Do(Undo(self.number), OneEntry(self.number))


class RevealEntry(DeskPage, frozen=True, tag="entry.reveal"):
    """Previews the revealing of an opened entry."""

    number: Id

    def open(self, view: View) -> Do:
        return Do(Reveal(self.number), OneEntry(self.number))


def gm_links(books: Books, history: History, entry: Entry) -> Iterator[Link]:
    if not books.viewer.gm:
        return
    if is_undoable(books, history, entry):
        yield Link("Undo", UndoEntry(entry.number))
    if is_still_secret(books, entry):
        yield Link("Reveal", RevealEntry(entry.number))
