"""While you were away: what others have done to a character since its player last looked."""

from collections.abc import Collection, Iterator
from itertools import groupby, islice
from textwrap import shorten
from typing import NamedTuple

from msgspec.structs import replace

from rules.engine import Books
from rules.engine.entries import Entry, History
from rules.engine.presses import Deny
from rules.features.system import System, systems_on
from rules.ledger.differences import describe_changes
from rules.ledger.net_change import gain_in, net_of, wind_back
from rules.records.records import Change
from rules.text.names import in_quotes
from rules.text.words import plural

MOST_ENTRIES = 200
"""How far back it reads, however long they were away."""

_MOST_ANSWERS = 4
_MOST_CHANGES = 6
_LONGEST_LINE = 140


class News(NamedTuple):
    """What there is to tell one character's player."""

    character: int
    through: int
    """The newest entry that it takes in."""
    lines: list[str]


class _Event(NamedTuple):
    """An entry, and what it did to the character."""

    entry: Entry
    changes: list[Change]
    is_news: bool
    """Someone else typed or pressed it."""


def news_since(books: Books, history: History, character: int, seen: int) -> News:
    """Sum up the entries after `seen`, of which there must be one, for the character's player.

    A player may read any entry that their character is in, and this shows no one else's changes.
    """
    parts = list(islice(history.parts_after(seen, character), MOST_ENTRIES + 1))
    newest = parts[0].entry
    entries = history.entries_beyond(newest + 1, character, older=True)
    steps = wind_back(books, history, parts[:MOST_ENTRIES])
    events = [
        _Event(entry, changes, (entry.approver or entry.person) != books.viewer.person)
        for changes, entry in zip(steps, entries, strict=False)
    ]
    news = [each for each in events if each.is_news]
    money = dict(_money_in_and_out(books, news))
    lines = [
        *_at_most(_MOST_ANSWERS, list(_answers(books, news)), "more answer"),
        *money.values(),
        *_at_most(_MOST_CHANGES, list(_net_changes(books, events, money)), "more change"),
    ]
    if lines and len(parts) > MOST_ENTRIES:
        lines.append(f"That is from the last {MOST_ENTRIES} entries. History goes further back.")
    return News(character, newest, lines)


def _answers(books: Books, news: list[_Event]) -> Iterator[str]:
    for entry, _, _ in news:
        title = _brief(entry.report.title)
        if entry.kind == Deny.tag():
            yield f"{title} · {in_quotes(entry.reason)}" if entry.reason else title
        elif entry.person == books.viewer.person:
            yield f"Agreed: {title}"


def _money_in_and_out(books: Books, news: list[_Event]) -> Iterator[tuple[System, str]]:
    for system in systems_on(books):
        if not system.fortune.purse:
            continue
        gains = [gain_in(system, each.changes) for each in news]
        flows = {
            "came in": sum(gain for gain in gains if gain > 0),
            "went out": -sum(gain for gain in gains if gain < 0),
        }
        told = [f"{system.fortune.show(books, size)} {way}" for way, size in flows.items() if size]
        if told:
            yield system, f"{system.title}: {' · '.join(told)}"


def _net_changes(books: Books, events: list[_Event], told: Collection[System]) -> Iterator[str]:
    """Net each stretch between the player's own entries, so that theirs are left out."""
    for is_news, stretch in groupby(events, key=lambda each: each.is_news):
        if is_news:
            changes = net_of(each.changes for each in stretch)
            untold = [_without_money(change, told) for change in changes]
            yield from map(_brief, describe_changes(books, untold))


def _without_money(change: Change, told: Collection[System]) -> Change:
    """Leave a sheet's purse as it was, where what came in and went out has been told already."""
    for system in told:
        if isinstance(change.after, system.sheet):
            field = system.fortune.purse
            before = change.before or change.after.blank()
            return Change(change.before, replace(change.after, **{field: getattr(before, field)}))
    return change


def _at_most(most: int, lines: list[str], noun: str) -> list[str]:
    """Keep the newest, which come first, and tell them in the order that they happened."""
    told = lines[:most][::-1]
    if len(lines) > most:
        told.append(f"History has {plural(len(lines) - most, noun)}.")
    return told


def _brief(line: str) -> str:
    return shorten(line, _LONGEST_LINE, placeholder="…")
