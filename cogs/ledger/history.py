"""A character's entries in the ledger, newest first."""

from itertools import islice

from cogs.ui.forms import Answers, Form
from cogs.ui.lists import ask_search, read_search
from cogs.ui.pages import Choose, FormPage, Link, Option, Page, Row, Screen, View
from rules.ledger.history import explain
from rules.ledger.lines import LedgerLine, ledger_lines
from rules.ledger.net_change import SECONDS_IN_A_DAY, SPANS_IN_DAYS, net_report
from rules.records.records import CAMPAIGN
from rules.records.report import Section
from rules.records.stored import Id
from rules.text.words import in_quotes, moment, plural, quoted

ENTRIES_ON_A_PAGE = 7


class Entries(Page, frozen=True, tag="history"):
    """One page of the character's history or, with no character, of the campaign's."""

    bulk = True

    edge: Id | None = None
    """The number of the entry just outside the page. Without one, it starts at the newest."""
    older: bool = True
    """Whether the page lies before its edge, or after it."""
    search: str = ""

    def open(self, view: View) -> Screen:
        title = "The campaign's history"
        if view.played:
            title = f"{view.played.name}'s history"
        found = self._nearest(view)
        lines = sorted(found[:ENTRIES_ON_A_PAGE], reverse=True)
        search = Link("Search", SearchHistory())
        back = Entries() if self.search else None
        if self.search and not lines:
            nothing = f"No entry holds {quoted(self.search)}. Try a shorter word."
            return Screen(title, lines=[nothing], links=[search], back=back)
        if not lines:
            return Screen(title, lines=["Nothing yet. What is bought, paid or given shows here."])
        links = [*self._turns(lines, more=len(found) > ENTRIES_ON_A_PAGE), search]
        if view.played:
            links.append(Link("Sum it up", NetChange()))
        menu = Choose("Open an entry…", [self._option(line) for line in lines])
        rows = [_row(line) for line in lines]
        subtitle = f"Entries that hold {quoted(self.search)}" if self.search else "Newest first"
        return Screen(title, subtitle, rows=rows, menus=[menu], links=links, back=back)

    def _nearest(self, view: View) -> list[LedgerLine]:
        """Read one line more than a page holds, to learn whether another page follows."""
        assert view.history is not None
        owner = view.played.id if view.played else CAMPAIGN
        edge = self.edge or view.last_entry + 1
        entries = view.history.entries_beyond(edge, owner, older=self.older)
        lines = ledger_lines(view.books, view.history, entries, owner, self.search)
        return list(islice(lines, ENTRIES_ON_A_PAGE + 1))

    def _option(self, line: LedgerLine) -> Option:
        entry = OneEntry(line.number, self.edge, self.older, self.search)
        return Option(line.title, entry, line.summary)

    def _turns(self, lines: list[LedgerLine], *, more: bool) -> list[Link]:
        has_newer = self.edge is not None if self.older else more
        links = []
        if has_newer:
            links.append(Link("Newer", Entries(lines[0].number, older=False, search=self.search)))
        if more or not self.older:
            links.append(Link("Older", Entries(lines[-1].number, search=self.search)))
        return links


class OneEntry(Page, frozen=True, tag="entry"):
    """An entry in full, as far as the viewer may see it. Its other fields are the way back."""

    bulk = True

    number: Id
    edge: Id | None = None
    older: bool = True
    search: str = ""

    def open(self, view: View) -> Screen:
        assert view.history is not None
        report = explain(view.books, view.history, self.number, view.person_name)
        return Screen.of(report, back=Entries(self.edge, self.older, self.search))


class SearchHistory(FormPage, frozen=True, tag="history.search"):
    """Asks for words that an entry must hold."""

    def form(self, view: View) -> Form:
        return Form("Search the history", [ask_search("An item, a name or a reason")])

    def submit(self, view: View, answers: Answers) -> Entries:
        return Entries(search=read_search(answers))


class NetChange(Page, frozen=True, tag="history.net"):
    """What the character has gained and lost in the last few real days."""

    bulk = True

    days: Id = 7

    def open(self, view: View) -> Screen:
        assert view.history is not None
        since = max(0, view.now - self.days * SECONDS_IN_A_DAY)
        report = net_report(view.books, view.history, view.character.id, since)
        others = (days for days in SPANS_IN_DAYS if days != self.days)
        links = [Link(f"Sum up {plural(days, 'day')}", NetChange(days)) for days in others]
        since_when, *changes = report.lines
        section = Section(report.figure or "Changes", changes)
        return Screen(report.title, since_when, sections=[section], links=links, back=Entries())


def _row(line: LedgerLine) -> Row:
    reason = line.reason and in_quotes(line.reason)
    notes = [moment(line.time), "secret" if line.secret else "", reason]
    return Row(line.title, line.summary and f"· {line.summary}", " · ".join(filter(None, notes)))
