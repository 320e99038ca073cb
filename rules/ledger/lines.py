"""The ledger as a list: one line for each entry that the viewer may see."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.characters.character import name_of
from rules.characters.secrets import may_see_books_of
from rules.engine import Action, Books, Section
from rules.engine.audience import entry_for_viewer, is_still_secret
from rules.engine.entries import Entry, History
from rules.records.records import CAMPAIGN
from rules.text.names import match_key
from rules.text.words import capitalised


class LedgerLine(NamedTuple):
    """An entry in brief."""

    number: int
    time: int
    icon: str
    title: str
    figure: str
    """Its card's figure, unless that was for several characters."""
    summary: str
    reason: str
    secret: bool


def ledger_lines(
    books: Books, history: History, entries: Iterable[Entry], owner: int
) -> Iterator[LedgerLine]:
    return (line_for(books, each, owner) for each in _listed(books, history, entries, owner))


def search_lines(
    books: Books, history: History, entries: Iterable[Entry], owner: int, search: str
) -> Iterator[LedgerLine]:
    """List the entries that hold the whole phrase, then those that hold its words apart.

    Only what the viewer may see is searched.
    """
    words = match_key(search).split()
    phrase = " ".join(words)
    apart = []
    for entry in _listed(books, history, entries, owner):
        text = _text_of(entry, owner)
        if phrase in text:
            yield line_for(books, entry, owner)
        elif all(word in text for word in words):
            apart.append(line_for(books, entry, owner))
    yield from apart


def line_for(books: Books, entry: Entry, owner: int) -> LedgerLine:
    """Put in brief an entry that has been cut down to what the viewer may see."""
    report = entry.report
    is_one_persons = owner != CAMPAIGN
    return LedgerLine(
        entry.number,
        entry.time,
        report.icon or books.registry.tagged(Action).get(entry.kind, Action).icon,
        without_name(report.title, name_of(books, owner)) if is_one_persons else report.title,
        "" if entry.separable and is_one_persons else report.figure,
        _summary(entry, _sections_for(entry, owner), owner),
        entry.reason,
        is_still_secret(books, entry),
    )


def _listed(
    books: Books, history: History, entries: Iterable[Entry], owner: int
) -> Iterator[Entry]:
    for whole in entries:
        entry = entry_for_viewer(books, history, whole)
        if entry and (_sections_for(entry, owner) or _is_theirs_to_list(books, entry, owner)):
            yield entry


def without_name(title: str, name: str) -> str:
    """A character's own list need not start or end each line with them."""
    for start in (f"{name} ", f"{name}'s "):
        if title.startswith(start):
            return capitalised(title.removeprefix(start))
    for end in (f" to {name}", f" for {name}", f" ({name})"):
        title = title.removesuffix(end)
    return title


def _text_of(entry: Entry, owner: int) -> str:
    texts = [entry.report.title, entry.reason, *entry.report.opening, *entry.report.working]
    for section in _sections_for(entry, owner):
        texts += [section.heading, *section.lines]
    return match_key(" ".join(texts))


def _sections_for(entry: Entry, owner: int) -> list[Section]:
    """Of an entry that treats each character alone, keep to the one asked about."""
    sections = [each for each in entry.report.sections if each.lines]
    if entry.separable and owner != CAMPAIGN:
        return [each for each in sections if each.about == owner]
    return sections


def _is_theirs_to_list(books: Books, entry: Entry, owner: int) -> bool:
    """A cycle's end that shows nothing of someone must not tell that it paid them in secret."""
    if owner == CAMPAIGN or not entry.separable or may_see_books_of(books, owner):
        return True
    action = books.registry.tagged(Action).get(entry.kind)
    return action is None or action.policy.seen_by != "everyone"


def _summary(entry: Entry, sections: list[Section], owner: int) -> str:
    about_someone = [each for each in sections if each.about != CAMPAIGN]
    for section in about_someone:
        if section.about == owner:
            return "; ".join(section.lines)
    if entry.report.opening:
        return entry.report.opening[0]
    return "; ".join(about_someone[0].lines) if about_someone else ""
