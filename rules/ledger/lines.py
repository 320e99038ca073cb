"""The ledger as a list: one line for each entry that the viewer may see."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.characters.secrets import may_see_books_of
from rules.engine import Action, Books, Section
from rules.engine.audience import entry_for_viewer, is_still_secret
from rules.engine.entries import Entry, History
from rules.records.records import CAMPAIGN
from rules.text.names import match_key


class LedgerLine(NamedTuple):
    """An entry in brief."""

    number: int
    time: int
    title: str
    summary: str
    reason: str
    secret: bool


def ledger_lines(
    books: Books, history: History, entries: Iterable[Entry], owner: int, search: str
) -> Iterator[LedgerLine]:
    """List the entries that hold every word sought. Only what the viewer may see is searched."""
    words = match_key(search).split()
    for whole in entries:
        entry = entry_for_viewer(books, history, whole)
        if entry is None:
            continue
        sections = _sections_for(entry, owner)
        if not (sections or _is_theirs_to_list(books, entry, owner)):
            continue
        if words and not _holds(entry, sections, words):
            continue
        summary = _summary(entry, sections, owner)
        secret = is_still_secret(books, entry)
        yield LedgerLine(
            entry.number, entry.time, entry.report.title, summary, entry.reason, secret
        )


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


def _holds(entry: Entry, sections: list[Section], words: list[str]) -> bool:
    texts = [entry.report.title, entry.reason, *entry.report.opening, *entry.report.working]
    for section in sections:
        texts += [section.heading, *section.lines]
    text = match_key(" ".join(texts))
    return all(word in text for word in words)


def _summary(entry: Entry, sections: list[Section], owner: int) -> str:
    about_someone = [each for each in sections if each.about != CAMPAIGN]
    for section in about_someone:
        if section.about == owner:
            return "; ".join(section.lines)
    if entry.report.opening:
        return entry.report.opening[0]
    return "; ".join(about_someone[0].lines) if about_someone else ""
