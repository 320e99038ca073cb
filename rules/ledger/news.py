"""While you were away: what others have done to a character since its player last looked."""

from collections.abc import Iterator
from itertools import islice
from textwrap import shorten
from typing import NamedTuple

from rules.engine import Books
from rules.engine.audience import entry_for_viewer
from rules.engine.entries import Entry, History
from rules.engine.presses import Deny
from rules.ledger.gains import advances_in, sums_in
from rules.ledger.lines import LedgerLine, line_for
from rules.ledger.net_change import money_in_and_out, net_of, wind_back
from rules.records.records import Change
from rules.text.icons import Icon
from rules.text.names import in_quotes
from rules.text.words import dotted
from rules.values.settings import Switchable, is_on

MOST_ENTRIES = 200
"""How far back it reads, however long they were away."""

_MOST_LINES = 3
_MOST_SUMS = 2
_LONGEST_DETAIL = 60


class News(NamedTuple):
    """What there is to tell one character's player."""

    character: int
    through: int
    """The newest entry that it takes in."""
    lines: list[str]
    """Each starts with its icon. The weightiest come first, and then the newest."""


class _Event(NamedTuple):
    """An entry that someone else typed or pressed, and what it did to the character."""

    entry: Entry
    line: LedgerLine
    changes: list[Change]


def news_since(books: Books, history: History, character: int, seen: int) -> News:
    """Tell of the entries after `seen`, of which there must be one, for the character's player.

    A player may read any entry that their character is in, and this shows no one else's changes.
    """
    parts = list(islice(history.parts_after(seen, character), MOST_ENTRIES + 1))
    newest = parts[0].entry
    entries = history.entries_beyond(newest + 1, character, older=True)
    steps = wind_back(books, history, parts[:MOST_ENTRIES])
    events = []
    for changes, whole in zip(steps, entries, strict=False):
        is_news = (whole.approver or whole.person) != books.viewer.person
        if (
            is_news
            and _is_in_play(books, whole.kind)
            and (entry := entry_for_viewer(books, history, whole))
        ):
            played = [each for each in changes if _is_in_play(books, each.record.tag())]
            events.append(_Event(entry, line_for(books, entry, character), played))
    lines = [*_warnings(events, character), *_by_weight(books, events)]
    is_cut = len(parts) > MOST_ENTRIES
    if len(lines) > _MOST_LINES or (lines and is_cut):
        lines[_MOST_LINES - 1 :] = [_the_rest(books, events, is_cut=is_cut)]
    return News(character, newest, lines)


def _is_in_play(books: Books, tag: str) -> bool:
    group = tag.partition(".")[0]
    return group not in books.declared(Switchable) or is_on(books, group)


def _warnings(events: list[_Event], character: int) -> list[str]:
    sections = (section for each in events for section in each.entry.report.sections)
    urgent = (each for each in sections if each.urgent and each.about == character)
    lines = dict.fromkeys(line for each in urgent for line in each.lines)
    return [_joined(Icon.WARNING, line) for line in lines]


def _by_weight(books: Books, events: list[_Event]) -> Iterator[str]:
    """Give answers to what the player asked, then levels and ranks, then all else."""
    others = []
    for event in events:
        line = event.line
        if event.entry.kind == Deny.tag():
            yield _joined(Icon.FAILED, line.title, line.reason and in_quotes(line.reason))
        elif event.entry.person == books.viewer.person:
            yield _joined(Icon.DONE, f"Agreed: {line.title}", _sums(books, event))
        elif event.changes:
            others.append(event)
    for icon, advance in advances_in(net_of(each.changes for each in others)):
        yield _joined(icon, advance)
    for event in others:
        sums = _sums(books, event)
        if sums or not any(advances_in(event.changes)):
            yield _joined(event.line.icon, event.line.title, sums or event.line.summary)


def _the_rest(books: Books, events: list[_Event], *, is_cut: bool) -> str:
    money = " · ".join(money_in_and_out(books, [each.changes for each in events]))
    if is_cut or not money:
        return "There is more in History."
    return f"{Icon.MONEY} In all, {money}. History has the rest."


def _sums(books: Books, event: _Event) -> str:
    return ", ".join(each.signed for each in sums_in(books, event.changes)[:_MOST_SUMS])


def _joined(icon: str, title: str, detail: str = "") -> str:
    words = dotted(title, shorten(detail, _LONGEST_DETAIL, placeholder="…"))
    return f"{icon} {words}" if icon in set(Icon) else words
