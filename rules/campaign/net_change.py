"""What a stretch of the ledger came to for one character, with all that cancelled out left out."""

import re
from datetime import UTC, datetime

from rules.campaign.audience import may_see_books_of
from rules.core import Books, Record, Refusal
from rules.core.entries import History
from rules.core.records import Change, Ref
from rules.core.registry import systems_on
from rules.core.words import quoted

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
    then: dict[Ref, Record | None] = {}
    now: dict[Ref, Record | None] = {}
    for part in history.parts_after(history.last_before(since), owner):
        for patch in part.patches:
            ref = patch.ref(owner)
            if ref not in now:
                now[ref] = then[ref] = history.record(ref)
            then[ref] = patch.reversed().apply(books.registry, owner, then[ref])
    return [Change(then[ref], now[ref]) for ref in sorted(now) if then[ref] != now[ref]]


def net_figures(books: Books, changes: list[Change]) -> list[str]:
    """Give how far each system's one figure has moved, such as `+$2,000.00`."""
    figures = []
    for system in systems_on(books):
        sheets = (each for each in changes if isinstance(each.record, system.sheet))
        if gain := sum(map(system.fortune.gain, sheets)):
            sign = "+" if gain > 0 else "−"
            figures.append(sign + system.show_fortune(books, abs(gain)))
    return figures
