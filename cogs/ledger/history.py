"""The entries in the ledger, newest first: one character's, or everyone's."""

from collections.abc import Iterator
from itertools import islice

from cogs.ui.forms import Answers, Form
from cogs.ui.lists import ask_search, fit_search
from cogs.ui.pages import Choose, FormPage, Link, Option, Page, Row, Screen, View
from rules.characters.character import name_of, visible
from rules.characters.secrets import may_see_books_of
from rules.engine import Character, Refusal
from rules.ledger.differences import describe_changes
from rules.ledger.history import explain
from rules.ledger.lines import LedgerLine, ledger_lines
from rules.ledger.net_change import SECONDS_IN_A_DAY, net_changes, net_figures
from rules.records.records import CAMPAIGN
from rules.records.report import Section
from rules.records.stored import Count, Id
from rules.text.names import in_quotes, quoted
from rules.text.words import moment, plural

Whose = Count | None
"""A character, `CAMPAIGN` for everyone, or None for the panel's own character."""

LONGEST_SEARCH = 40

_ENTRIES_ON_A_PAGE = 7
_SPANS_IN_DAYS = (1, 7, 30)


class HistoryPage(Page, frozen=True, tag="log"):
    """One page of entries, each as far as the viewer may see it."""

    bulk = True
    only_reads = True

    whose: Whose = None
    search: str = ""
    before: Count = 0
    after: Count = 0
    """One of these is the entry just outside the page. With neither, it starts at the newest."""

    def open(self, view: View) -> Screen:
        owner = view.character.id if self.whose is None else self.whose
        title = _title(view, owner)
        found = self._nearest(view, owner)
        lines = sorted(found[:_ENTRIES_ON_A_PAGE], reverse=True)
        links = [Link("Search", SearchHistory(self.whose)), *self._other_views(view, owner)]
        back = HistoryPage(self.whose) if self.search else None
        if not lines:
            return Screen(title, lines=[self._nothing_found()], links=links, back=back)
        turns = self._turns(lines, more=len(found) > _ENTRIES_ON_A_PAGE)
        menu = Choose("Open an entry…", [self._option(line) for line in lines])
        rows = [_row(line) for line in lines]
        subtitle = f"Entries that hold {quoted(self.search)}" if self.search else "Newest first"
        return Screen(title, subtitle, rows=rows, menus=[menu], links=[*turns, *links], back=back)

    def _nearest(self, view: View, owner: int) -> list[LedgerLine]:
        """Read one line more than a page holds, to learn whether another page follows."""
        assert view.history is not None
        edge = self.after or self.before or view.last_entry + 1
        entries = view.history.entries_beyond(edge, owner, older=not self.after)
        lines = ledger_lines(view.books, view.history, entries, owner, self.search)
        return list(islice(lines, _ENTRIES_ON_A_PAGE + 1))

    def _nothing_found(self) -> str:
        if self.search:
            return f"No entry holds {quoted(self.search)}. Try a shorter word."
        return "Nothing yet. What is bought, paid or given shows here."

    def _option(self, line: LedgerLine) -> Option:
        entry = OneEntry(line.number, self.whose, self.search, self.before, self.after)
        return Option(line.title, entry, line.summary)

    def _turns(self, lines: list[LedgerLine], *, more: bool) -> Iterator[Link]:
        if self.before or (self.after and more):
            yield Link("Newer", HistoryPage(self.whose, self.search, after=lines[0].number))
        if self.after or more:
            yield Link("Older", HistoryPage(self.whose, self.search, before=lines[-1].number))

    def _other_views(self, view: View, owner: int) -> Iterator[Link]:
        if owner != CAMPAIGN:
            if may_see_books_of(view.books, owner):
                yield Link("Sum it up", NetChange(self.whose))
            yield Link("Everyone's", HistoryPage(CAMPAIGN, self.search))
        elif view.played:
            yield Link("Only mine", HistoryPage(search=self.search))


class OneEntry(Page, frozen=True, tag="entry"):
    """An entry in full, as far as the viewer may see it. Its other fields are the way back."""

    bulk = True
    only_reads = True

    number: Id
    whose: Whose = None
    search: str = ""
    before: Count = 0
    after: Count = 0

    def open(self, view: View) -> Screen:
        assert view.history is not None
        report = explain(view.books, view.history, self.number, view.person_name)
        return Screen.of(report, back=HistoryPage(self.whose, self.search, self.before, self.after))


class SearchHistory(FormPage, frozen=True, tag="log.search"):
    """Asks for words that an entry must hold."""

    only_reads = True

    whose: Whose = None

    def form(self, view: View) -> Form:
        words = ask_search("An item, a name or a reason", LONGEST_SEARCH)
        return Form("Search the history", [words])

    def submit(self, view: View, answers: Answers) -> HistoryPage:
        return HistoryPage(self.whose, fit_search(answers.text("search"), LONGEST_SEARCH))


class NetChange(Page, frozen=True, tag="log.net"):
    """What a character has gained and lost in the last few real days, or since a time."""

    bulk = True
    only_reads = True

    whose: Whose = None
    days: Id = 7
    since: Count | None = None
    """In seconds. It takes the place of `days`."""

    def open(self, view: View) -> Screen:
        assert view.history is not None
        owner = self.whose or view.character.id
        start = self._start(view.now)
        changes = net_changes(view.books, view.history, owner, start)
        spans = [NetChange(self.whose, days) for days in _SPANS_IN_DAYS]
        links = [Link(f"Sum up {plural(each.days, 'day')}", each) for each in spans if each != self]
        title = f"What has changed for {name_of(view.books, owner)}"
        figures = " · ".join(net_figures(view.books, changes))
        section = Section(
            figures or "Changes", describe_changes(view.books, changes) or ["Nothing."]
        )
        back = HistoryPage(self.whose)
        return Screen(title, f"Since {moment(start)}", sections=[section], links=links, back=back)

    def _start(self, now: int) -> int:
        if self.since is None:
            return max(0, now - self.days * SECONDS_IN_A_DAY)
        return min(self.since, now)


def _title(view: View, owner: int) -> str:
    if owner == CAMPAIGN:
        return "The campaign's history"
    character = view.books.find(Character, owner)
    if character is None or not visible(view.books, character):
        raise Refusal("That character is not in the campaign now.")
    return f"{character.name}'s history"


def _row(line: LedgerLine) -> Row:
    secret = "secret" if line.secret else ""
    reason = line.reason and in_quotes(line.reason)
    notes = [f"Entry {line.number}", moment(line.time), secret, reason]
    return Row(line.title, line.summary and f"· {line.summary}", " · ".join(filter(None, notes)))
