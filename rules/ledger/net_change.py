"""What a stretch of the ledger came to for one character, with all that cancelled out left out."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from rules.characters.secrets import may_see_books_of
from rules.engine import Books, Record, Refusal
from rules.engine.entries import History, Part
from rules.features.system import System, systems_on
from rules.ledger.rewinding import Rewinder
from rules.records.records import Change, Ref
from rules.text.names import quoted

SECONDS_IN_A_DAY = 24 * 60 * 60

_DAYS_AGO = re.compile(r"(\d{1,4}) ?(d|days?)?( ago)?")


def read_since(text: str, now: int) -> int:
    """Read a date, which begins at midnight in UTC, or a number of real days ago."""
    typed = text.strip().lower()
    if ago := _DAYS_AGO.fullmatch(typed):
        return max(0, now - int(ago[1]) * SECONDS_IN_A_DAY)
    try:
        start = int(datetime.strptime(typed, "%Y-%m-%d").replace(tzinfo=UTC).timestamp())
    except ValueError:
        raise Refusal(f"{quoted(text)} is not a date. Write 2026-03-01, or 7 days.") from None
    if start > now:
        raise Refusal(f"{quoted(text)} is still to come.")
    return max(0, start)


def net_changes(books: Books, history: History, owner: int, since: int) -> list[Change]:
    """Compare a character's records at a time, in seconds, with today's."""
    if not may_see_books_of(books, owner):
        raise Refusal("Only their player or a GM can see what a character has gained and lost.")
    parts = history.parts_after(history.last_before(since), owner)
    return net_of(wind_back(books, history, parts))


def wind_back(books: Books, history: History, parts: Iterable[Part]) -> Iterator[list[Change]]:
    """Give each part's changes. The parts are an owner's latest, newest first, with no gap."""
    return map(Rewinder(books.registry, history.record).past_part, parts)


def net_of(steps: Iterable[list[Change]]) -> list[Change]:
    """Join the changes of neighbouring parts, newest first, into one for each record."""
    then: dict[Ref, Record | None] = {}
    now: dict[Ref, Record | None] = {}
    for changes in steps:
        for change in changes:
            now.setdefault(change.record.ref, change.after)
            then[change.record.ref] = change.before
    return [Change(then[ref], now[ref]) for ref in sorted(now) if then[ref] != now[ref]]


def net_figures(books: Books, changes: list[Change]) -> list[str]:
    """Give how far each system's one figure has moved, such as `+$2,000.00`."""
    figures = []
    for system in systems_on(books):
        if gain := gain_in(system, changes):
            sign = "+" if gain > 0 else "−"
            figures.append(sign + system.fortune.show(books, abs(gain)))
    return figures


def gain_in(system: System, changes: list[Change]) -> int:
    sheets = (each for each in changes if isinstance(each.record, system.sheet))
    return sum(map(system.fortune.gain, sheets))
