"""The entries in the ledger, newest first: one character's, or everyone's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from cogs.ledger.entry import HISTORY
from cogs.ledger.statement import statement
from cogs.ui.forms import Answers, Form
from cogs.ui.lists import ask_search, fit_search
from cogs.ui.pages import FormPage, Link, Page, Row, Screen, ToCog, View
from rules.characters.character import name_of, visible
from rules.characters.secrets import may_see_books_of
from rules.engine import Books, Character, Refusal
from rules.ledger.gains import advances_in, sums_in, things_in
from rules.ledger.lines import ledger_lines, search_lines
from rules.ledger.net_change import money_in_and_out, net_of, steps_since
from rules.records.records import CAMPAIGN, Change
from rules.records.stored import Count, Id
from rules.text.icons import Icon
from rules.text.names import quoted
from rules.text.words import join_first, moment
from rules.values.settings import SECONDS_IN_A_DAY

Whose = Count | None
"""A character, `CAMPAIGN` for everyone, or None for the panel's own character, if it has one."""

LONGEST_SEARCH = 40
CHART = "chart"

_ON_A_PAGE = 5
_MOST_NAMED = 4
_MOST_SUMS = 3
_SPANS_IN_DAYS = {1: "Last 24 hours", 7: "Last 7 days", 30: "Last 30 days"}


class HistoryPage(Page, frozen=True, tag=HISTORY):
    """One page of entries, each as far as the viewer may see it."""

    bulk = True
    only_reads = True

    whose: Whose = None
    before: Count = 0
    after: Count = 0
    """One of these is the entry just outside the page. With neither, it starts at the newest."""

    def open(self, view: View) -> Screen:
        owner = _owner(view, self.whose)
        title = _title(view, owner)
        edge = self.after or self.before or view.last_entry + 1
        entries = view.history.entries_beyond(edge, owner, older=not self.after)
        found = list(islice(ledger_lines(view.books, view.history, entries, owner), _ON_A_PAGE + 1))
        lines = sorted(found[:_ON_A_PAGE], reverse=True)
        if not lines:
            return Screen(title, lines=["Nothing yet. What is bought, paid or given shows here."])
        turns = self._turns(lines[0].number, lines[-1].number, more=len(found) > _ON_A_PAGE)
        screen = statement(view, title, lines, owner)
        return replace(screen, links=[*turns, *self._other_views(view, owner)])

    def _turns(self, newest: int, oldest: int, *, more: bool) -> Iterator[Link]:
        if self.before or (self.after and more):
            yield Link("Newer", HistoryPage(self.whose, after=newest))
        if self.after or more:
            yield Link("Older", HistoryPage(self.whose, before=oldest))

    def _other_views(self, view: View, owner: int) -> Iterator[Link]:
        is_theirs = owner != CAMPAIGN and may_see_books_of(view.books, owner)
        if is_theirs or view.actor.gm:
            yield Link("Chart", ToCog(CHART, [owner]))
        yield Link("Search", SearchHistory(self.whose))
        if is_theirs:
            yield Link("Totals", NetChange(self.whose))
        if owner != CAMPAIGN:
            yield Link("Everyone", HistoryPage(CAMPAIGN))
        elif view.played:
            yield Link("Only mine", HistoryPage())


class Matches(Page, frozen=True, tag="hits"):
    """One page of the entries that a search finds, with the whole phrase first."""

    bulk = True
    only_reads = True

    whose: Whose
    search: str
    skip: Count = 0

    def open(self, view: View) -> Screen:
        owner = _owner(view, self.whose)
        title = _title(view, owner)
        entries = view.history.entries_beyond(view.last_entry + 1, owner, older=True)
        matches = search_lines(view.books, view.history, entries, owner, self.search)
        found = list(islice(matches, self.skip, self.skip + _ON_A_PAGE + 1))
        lines = found[:_ON_A_PAGE]
        links = list(self._links(owner, more=len(found) > _ON_A_PAGE))
        back = HistoryPage(self.whose)
        if not lines:
            nothing = f"Nothing mentions {quoted(self.search)}. Try a shorter word."
            return Screen(title, lines=[nothing], links=links, back=back)
        screen = statement(view, title, lines, owner)
        subtitle = f"Results for {quoted(self.search)}"
        return replace(screen, subtitle=subtitle, links=links, back=back)

    def _links(self, owner: int, *, more: bool) -> Iterator[Link]:
        if self.skip:
            yield Link("Newer", Matches(self.whose, self.search, max(0, self.skip - _ON_A_PAGE)))
        if more:
            yield Link("Older", Matches(self.whose, self.search, self.skip + _ON_A_PAGE))
        yield Link("Search", SearchHistory(self.whose))
        if owner != CAMPAIGN:
            yield Link("Everyone", Matches(CAMPAIGN, self.search))


class SearchHistory(FormPage, frozen=True, tag="log.search"):
    """Asks for words that an entry must hold."""

    only_reads = True

    whose: Whose = None

    def form(self, view: View) -> Form:
        words = ask_search("An item, a name or a reason", LONGEST_SEARCH)
        return Form("Search the history", [words])

    def submit(self, view: View, answers: Answers) -> Page:
        return history_page(self.whose, answers.text("search"))


class NetChange(Page, frozen=True, tag="log.net"):
    """What a character has gained and lost in the last few real days, or since a time."""

    bulk = True
    only_reads = True

    whose: Whose = None
    days: Id = 7
    since: Count | None = None
    """In seconds. It takes the place of `days`."""

    def open(self, view: View) -> Screen:
        owner = self.whose or view.character.id
        start = self._start(view.now)
        rows = list(_summed_up(view.books, steps_since(view.books, view.history, owner, start)))
        spans = [NetChange(self.whose, days) for days in _SPANS_IN_DAYS]
        links = [Link(_SPANS_IN_DAYS[each.days], each) for each in spans if each != self]
        return Screen(
            f"{name_of(view.books, owner)}'s gains and losses",
            f"Since {moment(start)}",
            lines=[] if rows else ["Nothing was gained or lost."],
            rows=rows,
            links=links,
            back=HistoryPage(self.whose),
        )

    def _start(self, now: int) -> int:
        if self.since is None:
            return max(0, now - self.days * SECONDS_IN_A_DAY)
        return min(self.since, now)


def history_page(whose: Whose, typed: str) -> Page:
    search = fit_search(typed, LONGEST_SEARCH)
    return Matches(whose, search) if search else HistoryPage(whose)


def _owner(view: View, whose: Whose) -> int:
    if whose is not None:
        return whose
    return view.played.id if view.played else CAMPAIGN


def _title(view: View, owner: int) -> str:
    if owner == CAMPAIGN:
        return "The campaign's history"
    character = view.books.find(Character, owner)
    if character is None or not visible(view.books, character):
        raise Refusal("That character is not in the campaign now.")
    return f"{character.name}'s history"


def _summed_up(books: Books, steps: Sequence[list[Change]]) -> Iterator[Row]:
    changes = net_of(steps)
    sums = " · ".join(each.signed for each in sums_in(books, changes)[:_MOST_SUMS])
    flows = " · ".join(money_in_and_out(books, steps))
    if sums or flows:
        yield Row(sums or "Broke even", note=flows, icon=Icon.MONEY)
    since_set_up = net_of([each for each in step if each.before] for step in steps)
    for icon, advance in islice(advances_in(since_set_up), _MOST_NAMED):
        yield Row("", advance, icon=icon)
    things = list(things_in(books, changes))
    if gained := [each.what for each in things if each.size > 0]:
        yield Row("", f"Got {join_first(gained, _MOST_NAMED)}", icon=Icon.THINGS)
    if lost := [each.what for each in things if each.size < 0]:
        yield Row("", f"Parted with {join_first(lost, _MOST_NAMED)}", icon=Icon.THINGS)
