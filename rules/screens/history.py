"""A character's entries in the ledger, newest first."""

from itertools import islice

from rules.campaign.history import explain
from rules.campaign.ledger_lines import Line, ledger_lines
from rules.core.records import CAMPAIGN
from rules.core.screens import Choose, Link, Option, Page, Row, Screen, View
from rules.core.stored import Id
from rules.core.words import moment

ENTRIES_ON_A_PAGE = 7


class Entries(Page, frozen=True, tag="history"):
    """One page of the character's history or, with no character, of the campaign's."""

    bulk = True

    edge: Id | None = None
    """The number of the entry just outside the page. Without one, it starts at the newest."""
    older: bool = True
    """Whether the page lies before its edge, or after it."""

    def open(self, view: View) -> Screen:
        title = "The campaign's history"
        if view.played:
            title = f"{view.played.name}'s history"
        found = self._nearest(view)
        lines = sorted(found[:ENTRIES_ON_A_PAGE], reverse=True)
        if not lines:
            return Screen(title, lines=["Nothing yet. What is bought, paid or given shows here."])
        turns = self._turns(lines, more=len(found) > ENTRIES_ON_A_PAGE)
        menu = Choose("Open an entry…", [self._option(line) for line in lines])
        rows = [_row(line) for line in lines]
        return Screen(title, "Newest first", rows=rows, menus=[menu], links=turns)

    def _nearest(self, view: View) -> list[Line]:
        """Read one line more than a page holds, to learn whether another page follows."""
        assert view.history is not None
        owner = view.played.id if view.played else CAMPAIGN
        edge = self.edge or view.last_entry + 1
        entries = view.history.entries_beyond(edge, owner, older=self.older)
        lines = ledger_lines(view.books, view.history, entries, owner, "")
        return list(islice(lines, ENTRIES_ON_A_PAGE + 1))

    def _option(self, line: Line) -> Option:
        return Option(line.title, OneEntry(line.number, self.edge, self.older), line.summary)

    def _turns(self, lines: list[Line], *, more: bool) -> list[Link]:
        has_newer = self.edge is not None if self.older else more
        links = []
        if has_newer:
            links.append(Link("Newer", Entries(lines[0].number, older=False)))
        if more or not self.older:
            links.append(Link("Older", Entries(lines[-1].number)))
        return links


class OneEntry(Page, frozen=True, tag="entry"):
    """An entry in full, as far as the viewer may see it. Its other fields are the way back."""

    bulk = True

    number: Id
    edge: Id | None = None
    older: bool = True

    def open(self, view: View) -> Screen:
        assert view.history is not None
        report = explain(view.books, view.history, self.number, view.person_name)
        return Screen.of(report, back=Entries(self.edge, self.older))


def _row(line: Line) -> Row:
    notes = [moment(line.time), "secret" if line.secret else "", line.reason]
    return Row(line.title, line.summary, " · ".join(filter(None, notes)))


PAGES = (Entries, OneEntry)
